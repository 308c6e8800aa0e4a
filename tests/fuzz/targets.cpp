#include "targets.h"

#include <fmt/format.h>
#include <unistd.h>
#include <zip.h>

#include <charconv>
#include <cmath>
#include <fstream>

#include "base/encoding.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "body/definition.h"
#include "body/keys.h"
#include "body/page.h"
#include "opening/packs.h"
#include "pack/pack_terrain.h"
#include "site/recipe.h"
#include "tables/document.h"
#include "world/simulate.h"
#include "world/world.h"
#include "world/world_file.h"

namespace terrella::test {
namespace {

namespace fs = std::filesystem;

void ignore(const std::string&) {}

void require(bool holds, std::string_view property) {
    if (!holds) throw std::logic_error(std::string(property));
}

/// In a folder that lasts as long as the process.
Path scratch_file(const std::string& name, std::string_view bytes) {
    static const struct Folder {
        Path path = fs::temp_directory_path() / fmt::format("terrella-fuzz-{}", getpid());
        ~Folder() {
            std::error_code ignored;
            fs::remove_all(path, ignored);
        }
    } folder;
    fs::create_directories(folder.path);
    std::ofstream(folder.path / name, std::ios::binary) << bytes;
    return folder.path / name;
}

template <void (*Read)(std::string_view)>
bool accepts(std::string_view bytes) {
    try {
        with_threads(1, [&] { Read(bytes); });
        return true;
    } catch (const Error&) {
        return false;
    }
}

void require_sound(const Body& body) {
    const std::string json = definition_json(body);
    try {
        require(definition_json(Overrides().resolve(parse_definition(json, "again", ignore))) == json,
                "a body's definition gives another body:\n" + json);
    } catch (const Error& error) {
        require(false, fmt::format("a body's definition is refused: {}\n{}", error.what(), json));
    }
}

void require_finite(const Terrain& terrain) {
    Directions places(3);
    places.set(0, direction_of({90, 0}));
    places.set(1, direction_of({12, 180}));
    places.set(2, direction_of({-41.8, 45}));
    std::vector<float> heights_m(places.size());
    for (const double spacing_m : {1e3, 1e6}) {
        terrain.heights(places, spacing_m, heights_m);
        for (const float height_m : heights_m) require(std::isfinite(height_m), "a height is not finite");
    }
}

void read_tables(std::string_view bytes) {
    const std::string text = decode_text(std::string(bytes), "fuzz");
    const auto parse = text.find("{|") != std::string::npos   ? parse_mediawiki
                       : text.find("-|") != std::string::npos ? parse_markdown
                                                              : parse_delimited;
    Catalogue catalogue;
    if (!read_page(parse(text), "fuzz", {}, catalogue)) throw Error("no bodies");
    for (const Entry& entry : catalogue.entries) {
        require(entry.body.has_value() == (entry.errors.empty() && entry.why_skipped.empty()),
                "a body is lost, and nothing says why");
        if (entry.body) require_sound(*entry.body);
    }
}

/// A value, and on a second line any unit.
void read_quantities(std::string_view bytes) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    Body body;
    for (const BodyKey& key : body_keys()) {
        try {
            if (key.measure != Measure::plain || key.name == "star.type")
                set_value(body, key.name, bytes.substr(0, end), {bytes.substr(end), DecimalMark::unknown});
        } catch (const Error&) {
            // It is not of this measure.
        }
    }
    if (body.given.empty()) throw Error("no quantity");
    set_value(body, "id", "fuzz");
    require_sound(Overrides().resolve(body));
}

void read_recipes(std::string_view bytes) {
    static const std::shared_ptr<const Terrain> moon = [] {
        const Body body =
            Overrides().resolve(parse_definition(R"({"id": "moon", "planet_class": "barren"})", "", ignore));
        return world_terrain(simulate(body, min_nside, ignore));
    }();
    // A recipe may name any file, and the fuzzer has no business outside its folder.
    if (bytes.find_first_of("/\\:") != std::string_view::npos) throw Error("names a path");
    scratch_file("base.json", "{}");
    const Recipe recipe = read_recipe(scratch_file("fuzz.toml", bytes), [](const Path&, const auto&) {
        return OpenedBase{moon, ""};
    });
    require(recipe.frame().grid.size() > 0 && recipe.gravity_m_s2 > 0, "a site has no cells, or no gravity");
}

void read_packs(std::string_view bytes) {
    const auto pack = read_pack(scratch_file("fuzz.pack", bytes), ignore);
    require_finite(*pack_terrain(bare_planet("fuzz", 1e6, {-1, 1}), pack));
}

/// Random bytes never pass an archive's checksums. So the first line names an array and an offset, and the
/// rest is written there in a sound world file.
void read_world_files(std::string_view bytes) {
    static const std::string sound = [] {
        const Path path = scratch_file("sound.npz", "");
        save_world(
            simulate(Overrides().resolve(parse_definition(R"({"id": "a"})", "", ignore)), min_nside, ignore),
            path);
        return read_bytes(path, max_text_bytes);
    }();
    const std::size_t gap = bytes.find(' ');
    const std::size_t end = bytes.find('\n', gap);
    if (end == std::string_view::npos) return void(load_world(scratch_file("raw.npz", bytes)));
    std::size_t offset = 0;
    std::from_chars(&bytes[gap + 1], &bytes[end], offset);

    const Path path = scratch_file("fuzz.npz", sound);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path.c_str(), 0, nullptr), zip_discard);
    zip_stat_t member{};
    if (zip_stat(archive.get(), fmt::format("{}.npy", bytes.substr(0, gap)).c_str(), 0, &member) != 0)
        throw Error("no such array");
    std::string array(member.size, '\0');
    zip_file_t* const file = zip_fopen_index(archive.get(), member.index, 0);
    zip_fread(file, array.data(), array.size());
    zip_fclose(file);
    const std::string_view patch = bytes.substr(end + 1);
    array.replace(offset % array.size(), patch.size(), patch);
    zip_file_replace(archive.get(), member.index,
                     zip_source_buffer(archive.get(), array.data(), array.size(), 0), 0);
    zip_set_file_compression(archive.get(), member.index, ZIP_CM_STORE, 0);
    require(zip_close(archive.release()) == 0, "the archive cannot be written");
    require_finite(*world_terrain(load_world(path)));
}

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    static constexpr std::array<FuzzTarget, 5> targets{{{"tables", accepts<read_tables>},
                                                        {"quantities", accepts<read_quantities>},
                                                        {"recipes", accepts<read_recipes>},
                                                        {"packs", accepts<read_packs>},
                                                        {"world_files", accepts<read_world_files>}}};
    return targets;
}

}  // namespace terrella::test
