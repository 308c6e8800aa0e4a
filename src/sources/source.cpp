#include "sources/source.h"

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/digest.h"
#include "base/secrets.h"
#include "base/text.h"
#include "body/definition.h"
#include "body/file_names.h"
#include "contours/contour_terrain.h"
#include "gis/contour_layer.h"
#include "gis/elevation.h"
#include "opening/packs.h"
#include "pack/pack_terrain.h"
#include "site/site_terrain.h"
#include "site/stage_cache.h"
#include "sources/body_reporter.h"
#include "sources/inputs.h"
#include "sources/own_world.h"
#include "sources/sites.h"
#include "world/simulate.h"
#include "world/world.h"
#include "world/world_file.h"

namespace terrella {
namespace {

WorldGrids simulate_source(const Path& path, const BodyOptions& options, Reporter& reporter) {
    const Warn warn = reporter.warner();
    const Body body = choose_body(path, options, warn);
    BodyReporter of_body([&](const std::string& label) { return reporter.stage(label); },
                         [&](const std::string& notice) { reporter.notice(notice); },
                         [&](const std::string& warning) { warn(body.id + ": " + warning); });
    return make_world(body, options.nside.value_or(default_nside), of_body);
}

class Opener {
public:
    Opener(const Path& path, const SourceOptions& options, Reporter& reporter)
        : path_(path), options_(options), reporter_(reporter), warn_(reporter.warner()) {}

    Source open() && {
        std::error_code ignored;
        if (names_database(path_.string())) {
            open_vectors();
        } else if (const auto pack = find_pack(path_)) {
            open_pack(*pack);
        } else if (is_recipe(path_)) {
            open_recipe();
        } else if (names_bodies(path_)) {
            refuse_flags_of_drawn_ground(is_definition(path_) ? "a definition" : "a table");
            take_world("simulated", simulate_source(path_, options_, reporter_));
        } else {
            if (path_.string().ends_with(world_suffix) && !std::filesystem::exists(path_, ignored)) {
                throw Error(fmt::format(
                    "{}: cannot read: there is no such file; generate writes one with --save-grids",
                    path_.string()));
            }
            if (!std::filesystem::is_directory(path_, ignored)) require_readable(path_);
            if (is_world_file(path_)) {
                open_world();
            } else if (!open_vectors()) {
                open_raster();
            }
        }
        return std::move(source_);
    }

private:
    void refuse_contour_flags(std::string_view kind) const {
        const auto refuse = [&](bool is_given, std::string_view flag) {
            refuse_flag(is_given, flag, "contours", path_.string(), kind);
        };
        refuse(options_.contour_layer.has_value(), "--contour-layer");
        refuse(options_.field.has_value(), "--field");
        refuse(options_.settings.thins.has_value(), "--no-thin");
        refuse(options_.settings.is_constrained.has_value(), "--constrained");
    }

    void refuse_flags_of_drawn_ground(std::string_view kind) const {
        refuse_contour_flags(kind);
        constexpr std::string_view meant_for = "rasters, contours and packs";
        const std::optional<bool> has_sea = options_.settings.has_sea;
        refuse_flag(options_.settings.radius_m.has_value(), "--radius-m", meant_for, path_.string(), kind);
        refuse_flag(has_sea.has_value(), has_sea == true ? "--sea" : "--no-sea", meant_for, path_.string(),
                    kind);
    }

    void identify(std::string_view kind, const std::string& name, bool needs_settings) {
        source_.kind = kind;
        source_.id =
            options_.planet.value_or(name.empty() || first_bad_utf8(name) ? "planet" : safe_file_name(name));
        source_.settings = options_.settings;
        if (!needs_settings && !options_.is_for_pack && !options_.settings_file) return;
        const std::optional<Path> file = find_settings(options_.settings_file, path_);
        if (!file) return;
        source_.settings_file = read_settings(*file, source_.id);
        source_.settings = options_.settings.over(source_.settings_file->settings);
    }

    void take(std::unique_ptr<Terrain> terrain) {
        source_.range =
            stored_range({std::floor(terrain->planet().lowest_m), std::ceil(terrain->planet().highest_m)});
        source_.terrain = std::move(terrain);
    }

    /// Files are read for the digest only if it is asked for.
    void depend_on(std::string values, std::vector<Path> files) {
        source_.digest = [values = std::move(values), files = std::move(files), read_at = opened_at_] {
            const std::string inputs = digest_of_inputs(files, read_at);
            return inputs.empty() ? inputs : digest_of(values + inputs);
        };
    }

    void take_world(std::string_view kind, WorldGrids grids) {
        Body body = grids.body;
        if (!options_.lays_sites) body.sites.clear();
        // A world file holds its own ground.
        if (kind == "world") body.own_ground = {};
        std::vector<Path> files = files_named_by(body);
        if (kind == "world") files.push_back(path_);
        depend_on(fmt::format("{} {}", grids.nside, definition_json(body)), std::move(files));
        auto terrain = world_terrain(std::move(grids));
        take(options_.lays_sites ? with_listed_sites(std::move(terrain), reporter_) : std::move(terrain));
        identify(kind, source_.terrain->planet().body->id, false);
    }

    void open_world() {
        refuse_flags_of_drawn_ground("a world file");
        options_.refuse_for(path_.string(), "a world file");
        WorldGrids grids = load_world(path_);
        if (options_.overrides.recolor) options_.overrides.recolor(grids.body);
        take_world("world", std::move(grids));
    }

    void open_recipe() {
        refuse_flags_of_drawn_ground("a site's recipe");
        options_.refuse_for(path_.string(), "a site's recipe");
        refuse_flag(options_.overrides.recolor != nullptr, "--palette", "planets", path_.string(),
                    "a site's recipe");
        SiteBuilder builder = site_builder(cache_folder(user_cache_folder()), reporter_);
        source_.site = only_for_pictures(builder.build(builder.read(path_)));
        take(site_terrain(source_.site));
        depend_on(source_.site->recipe.inputs.all, {});
        identify("site", source_.site->recipe.name, false);
    }

    /// Ground that has only heights takes the ramp that Earth would.
    [[nodiscard]] std::string color_ramp() const {
        Body earth;
        if (options_.overrides.recolor) options_.overrides.recolor(earth);
        return earth.color_ramp;
    }

    void open_raster() {
        if (options_.as_ground) {
            source_.ground = read_ground_raster(*options_.as_ground, warn_);
            return;
        }
        identify("raster", path_.stem().string(), true);
        // Opened first, so that a file of an unknown kind is reported as such.
        take(read_elevation(path_, {source_.settings.radius_m, source_.settings.has_sea, color_ramp()},
                            warn_));
        depend_on(fmt::format("{}", source_.terrain->planet().has_sea), {path_});
        options_.refuse_for(path_.string(), "a raster");
        refuse_contour_flags("a raster");
    }

    [[nodiscard]] Planet planet_of(double radius_m) const {
        Planet planet = bare_planet(source_.id, source_.settings.radius_m.value_or(radius_m), source_.range);
        planet.color_ramp = color_ramp();
        planet.has_sea = source_.settings.has_sea.value_or(planet.has_sea);
        return planet;
    }

    void open_pack(const Path& path) {
        options_.refuse_for(path.string(), "a pack");
        refuse_contour_flags("a pack");
        source_.pack = read_pack(path, warn_);
        const PackFile& pack = *source_.pack;
        identify("pack", pack.manifest().planet_name, false);
        source_.range = pack.manifest().range;
        depend_on(manifest_json(pack.manifest(), pack.layout()), {path});
        source_.terrain = pack_terrain(planet_of(pack.manifest().radius_m), source_.pack);
    }

    bool open_vectors() {
        const auto layer =
            read_contours(path_, {options_.contour_layer, options_.field, options_.planet}, warn_);
        if (!layer) return false;
        const Contours& contours = layer->contours;
        options_.refuse_for(contours.origin, "a layer of contours");
        identify("contours", layer->planet_name, true);
        PlanetSettings of_file;
        of_file.radius_m = layer->radius_m;
        of_file.has_sea = layer->has_sea;
        source_.settings = source_.settings.over(of_file);
        const PlanetSettings& settings = source_.settings;
        if (!settings.radius_m && options_.needs_radius) {
            throw Error(fmt::format(
                "{}: contours do not say how large the planet is; give --radius-m, or put radius_m under "
                "[planets.{}] in {}",
                contours.origin, source_.id,
                source_.settings_file ? source_.settings_file->path.string() : "a terrella.toml"));
        }
        source_.contours = {layer->name, layer->field, layer->feature_count, contours.points.size(),
                            layer->unusable_count};
        source_.is_flat = contours.points.size() < least_contour_points;
        source_.range = settings.range.value_or(stored_range(contours.range));
        const ContourOptions how{settings.thins.value_or(true), settings.is_constrained.value_or(false),
                                 source_.range.min_m};
        depend_on(fmt::format("{} {} {} {} {}", digest_of(text_of(bytes_of(contours.points))),
                              digest_of(text_of(bytes_of(contours.lines))), contours.is_traced, how.thins,
                              how.is_constrained),
                  {});
        source_.terrain =
            contour_terrain(planet_of(0), contours, how, warn_, reporter_.stage("Triangulating"));
        return true;
    }

    const Path& path_;
    const SourceOptions& options_;
    Reporter& reporter_;
    Warn warn_;
    std::filesystem::file_time_type opened_at_ = std::chrono::file_clock::now();
    Source source_;
};

}  // namespace

Source open_source(const Path& path, const SourceOptions& options, Reporter& reporter) {
    return Opener(path, options, reporter).open();
}

bool names_bodies(const Path& path) {
    return !names_database(path.string()) && holds_bodies(path);
}

}  // namespace terrella
