#include "atlas/listing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/secrets.h"
#include "base/text.h"
#include "body/definition.h"
#include "body/file_names.h"
#include "body/page.h"
#include "gis/dataset_files.h"
#include "site/recipe.h"
#include "sources/recipe_outline.h"
#include "world/world_file.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// The file's name without `suffix`, if it ends so.
std::optional<std::string> stem_of(const Path& file, std::string_view suffix) {
    const std::string name = file.filename().string();
    if (!name.ends_with(suffix)) return {};
    return name.substr(0, name.size() - suffix.size());
}

/// Another of the files that `generate` writes for the same body. It is empty if `file` is not one of them.
Path sibling_of(const Path& file, std::string_view suffix, std::string_view other_suffix) {
    const std::optional<std::string> stem = stem_of(file, suffix);
    return stem ? file.parent_path() / (*stem + std::string(other_suffix)) : Path();
}

bool changes_bodies(const BodyOptions& options) {
    return options.overrides.reroll || !options.overrides.values.empty() || options.nside;
}

/// As its written definition would read back, so that what was measured of its ground does not count.
std::string settled_text(const Body& body) {
    const Warn ignore = [](const std::string&) {};
    return definition_json(Overrides().resolve(parse_definition(definition_json(body), "", ignore)));
}

class Lister {
public:
    explicit Lister(const Identify& identify) : identify_(identify) {}

    void add(const ListedFile& file) {
        const Path& path = file.path;
        if (names_database(path.string())) return add_drawn_ground(file);
        if (const auto pack = find_pack(path)) return add_pack(file, *pack);
        if (is_recipe(path)) return add_recipe(file);
        if (is_world_file(path)) return add_world(file);
        if (!names_bodies(path)) return file.is_found ? void() : add_drawn_ground(file);
        is_page(path) ? add_page(file) : add_definition(file);
    }

    Listing finish() && {
        drop_repeats();
        // What `generate` made keeps its key, whatever else is put in its folder.
        std::ranges::stable_sort(bodies_, {}, [](const ListedBody& listed) {
            return !listed.body ? 2 : is_page(listed.file) ? 1 : 0;
        });
        Listing listing{{}, std::move(problems_)};
        std::set<std::string> taken;
        for (ListedBody& listed : bodies_) {
            const std::string plain = first_bad_utf8(listed.id) ? "planet" : safe_file_name(listed.id);
            listed.key = plain;
            for (int number = 2; !taken.insert(lower(listed.key)).second; ++number)
                listed.key = fmt::format("{}~{}", plain, number);
            listing.bodies.push_back(std::make_shared<const ListedBody>(std::move(listed)));
        }
        return listing;
    }

private:
    /// With only the flags that apply to it, if it was found in a folder.
    static ListedBody start(const ListedFile& file, std::string_view kind, const std::string& id) {
        ListedBody listed{.key = {}, .id = id, .kind = kind, .file = file.path};
        SourceOptions& options = listed.options;
        if (!file.is_found) {
            options = file.options;
        } else if (kind == "simulated") {
            static_cast<BodyOptions&>(options) = file.options;
        } else if (kind != "site") {
            options.overrides.recolor = file.options.overrides.recolor;
            options.palette_file = file.options.palette_file;
        }
        if (kind == "simulated" || file.is_found) options.body_id.reset();
        listed.stamps.add(file.path);
        return listed;
    }

    /// Whatever `read` throws becomes the body's error.
    void keep(ListedBody listed, const std::function<void(ListedBody&)>& read) {
        try {
            read(listed);
        } catch (const UsageError&) {
            throw;
        } catch (const Error& error) {
            listed.error = without_passwords(error.what());
        }
        if (listed.body) {
            listed.id = listed.body->id;
            listed.radius_m = listed.body->radius_m();
        }
        if (listed.version.empty()) listed.seal();
        bodies_.push_back(std::move(listed));
    }

    static void take_entry(const Entry& entry, ListedBody& listed) {
        listed.definition = listed.file;
        listed.warnings = entry.warnings;
        listed.body = entry.body;
        if (!entry.body) throw Error(fmt::format("{}", fmt::join(entry.errors, "\n")));
    }

    void add_page(const ListedFile& file) {
        ListedBody blank = start(file, "simulated", "");
        Catalogue catalogue;
        try {
            const bool has_table = read_page(file.path, blank.options.overrides, catalogue);
            if (!has_table && !file.is_found) catalogue = read_catalogue({&file.path, 1}, {});
        } catch (const Error& error) {
            catalogue.errors.emplace_back(error.what());
        }
        problems_.insert(problems_.end(), catalogue.errors.begin(), catalogue.errors.end());
        for (const Entry& entry : catalogue.entries) {
            if (entry.body) blank.system = entry.body->system;
        }
        std::set<std::string> ids;
        for (const Entry& entry : catalogue.entries) {
            const bool is_repeat = !ids.insert(entry.id).second;
            if (!entry.why_skipped.empty()) continue;
            keep(blank, [&](ListedBody& listed) {
                listed.options.body_id = listed.id = entry.id;
                if (is_repeat) {
                    throw Error(fmt::format("{}: an earlier row has the ID {} too; give this one its own",
                                            file.path.string(), entry.id));
                }
                take_entry(entry, listed);
            });
        }
    }

    void add_definition(const ListedFile& file) {
        constexpr std::uintmax_t largest_bytes = 1 << 20;
        const std::optional<std::string> stem = stem_of(file.path, definition_suffix);
        const bool is_in_doubt = file.is_found && !stem;
        std::error_code ignored;
        if (is_in_doubt && fs::file_size(file.path, ignored) > largest_bytes) return;
        const ListedBody blank = start(file, "simulated", stem.value_or(file.path.stem().string()));
        const Catalogue catalogue = read_catalogue({&file.path, 1}, blank.options.overrides);
        if (is_in_doubt && catalogue.entries.empty()) return;
        keep(blank, [&](ListedBody& listed) {
            if (catalogue.entries.empty()) throw Error(catalogue.errors.front());
            take_entry(catalogue.entries.front(), listed);
            if (changes_bodies(listed.options)) return;
            find_drawn_globe(definition_suffix, listed);
            if (file.is_found) prefer_world_file(listed);
        });
    }

    /// One that is older than the file shows what the body used to be.
    static void find_drawn_globe(std::string_view suffix, ListedBody& listed) {
        const Path globe = sibling_of(listed.file, suffix, "_globe.png");
        std::error_code ignored;
        if (!listed.options.palette_file &&
            fs::last_write_time(globe, ignored) >= fs::last_write_time(listed.file, ignored))
            listed.drawn_globe = globe;
    }

    /// Unless the definition has been edited since the world file was written.
    static void prefer_world_file(ListedBody& listed) {
        const Path world = sibling_of(listed.file, definition_suffix, world_suffix);
        if (world.empty()) return;
        listed.stamps.add(world);
        std::error_code ignored;
        if (!fs::exists(world, ignored)) return;
        try {
            Body stored = load_world_body(world);
            if (listed.options.overrides.recolor) listed.options.overrides.recolor(stored);
            if (settled_text(stored) != settled_text(*listed.body)) {
                throw Error(
                    fmt::format("{}: differs from {}", world.string(), listed.file.filename().string()));
            }
            listed.kind = "world";
            listed.file = world;
            listed.body = std::move(stored);
        } catch (const Error& error) {
            listed.warnings.push_back(fmt::format("{}; the definition is shown instead", error.what()));
        }
    }

    void add_world(const ListedFile& file) {
        const std::optional<std::string> stem = stem_of(file.path, world_suffix);
        std::error_code ignored;
        if (file.is_found &&
            (!stem || fs::exists(sibling_of(file.path, world_suffix, definition_suffix), ignored)))
            return;
        keep(start(file, "world", stem.value_or(file.path.stem().string())), [&](ListedBody& listed) {
            listed.options.refuse_for(file.path.string(), "a world file");
            listed.body = load_world_body(file.path);
            if (listed.options.overrides.recolor) listed.options.overrides.recolor(*listed.body);
            find_drawn_globe(world_suffix, listed);
        });
    }

    void add_recipe(const ListedFile& file) {
        try {
            if (file.is_found && !outline_of_recipe(file.path).is_site) return;
        } catch (const Error& error) {
            problems_.emplace_back(error.what());
            return;
        }
        keep(start(file, "site", file.path.stem().string()), [&](ListedBody& listed) {
            listed.options.refuse_for(file.path.string(), "a site's recipe");
            listed.id = listed.options.planet.value_or(outline_of_recipe(file.path).name);
        });
    }

    void add_pack(ListedFile file, const Path& pack) {
        file.path = pack;
        const Path folder = fs::absolute(pack).lexically_normal().parent_path();
        keep(start(file, "pack", folder.filename().string()), [&](ListedBody& listed) {
            listed.stamps.add(folder / manifest_file_name);
            listed.options.refuse_for(pack.string(), "a pack");
            const Manifest manifest = PackFile(pack).manifest();
            listed.id = listed.options.planet.value_or(safe_file_name(manifest.planet_name));
            listed.radius_m = listed.options.settings.radius_m.value_or(manifest.radius_m);
        });
    }

    void add_drawn_ground(const ListedFile& file) {
        const bool is_database = names_database(file.path.string());
        keep(start(file, "raster", is_database ? "planet" : file.path.stem().string()),
             [&](ListedBody& listed) {
                 for (const Path& part : files_of_dataset(file.path)) listed.stamps.add(part);
                 if (const auto settings = find_settings(listed.options.settings_file, file.path))
                     listed.stamps.add(*settings);
                 listed.seal();
                 identify_(listed);
             });
    }

    /// Drops the rows that a definition repeats, and the recipes that are places on a planet.
    void drop_repeats() {
        std::set<std::string> defined;
        std::set<Path> laid;
        std::error_code ignored;
        for (const ListedBody& listed : bodies_) {
            if (!listed.body) continue;
            if (!is_page(listed.file)) defined.insert(definition_json(*listed.body));
            for (const ListedSite& site : listed.body->sites)
                laid.insert(fs::weakly_canonical(site.recipe, ignored));
        }
        std::erase_if(bodies_, [&](const ListedBody& listed) {
            if (listed.kind == "site") return laid.contains(fs::weakly_canonical(listed.file, ignored));
            return listed.body && is_page(listed.file) && defined.contains(definition_json(*listed.body));
        });
    }

    const Identify& identify_;
    std::vector<ListedBody> bodies_;
    std::vector<std::string> problems_;
};

}  // namespace

SharedBody Listing::find(std::string_view key) const {
    const auto found =
        std::ranges::find_if(bodies, [&](const SharedBody& listed) { return listed->key == key; });
    return found == bodies.end() ? nullptr : *found;
}

Listing list_files(std::span<const ListedFile> files, const Identify& identify) {
    Lister lister(identify);
    for (const ListedFile& file : files) lister.add(file);
    return std::move(lister).finish();
}

}  // namespace terrella
