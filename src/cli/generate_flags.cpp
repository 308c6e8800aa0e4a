// The commands that fill a folder.
#include "cli/source_flags.h"

namespace terrella {
namespace {

void add_flags(Flags& flags, ListOptions& options) {
    flags.paths("TABLE", options.inputs, "Pages, folders of pages or definitions").required();
    flags.flag("--json", options.as_json, "Print an array of definitions");
    flags.path("--out-dir", "DIR", options.out_dir, "Write <id>_def.json here for each body");
    add_body_flags(flags, options);
}

/// Each sets a key of the definition.
void add_ground_flags(Flags& flags, Overrides& overrides) {
    const auto set = [&overrides](const std::string& key) {
        return [&overrides, key](const std::string& text) {
            if (text.empty()) throw Error("expected a value");
            overrides.add_ground(key, text);
        };
    };
    const Flag terrain = flags.value("--terrain", "SOURCE",
                                     "Keep this ground's heights and coasts: a raster, a grey picture,\n"
                                     "a height pack, contours or a world file",
                                     set("terrain"));
    flags
        .value("--height-range", "MIN MAX", "The heights of black and white in a grey picture, in metres",
               [set, count = std::make_shared<int>()](const std::string& text) {
                   set((*count)++ == 0 ? "terrain.lowest_m" : "terrain.highest_m")(text);
               })
        .in_pairs();
    flags.value("--sea-level", "X",
                "The height in the terrain at which its sea stands, in metres (default 0)",
                set("terrain.sea_level_m"));
    flags
        .value("--sketch", "FILE",
               "Keep this picture's continents: land and sea in any two colours,\n"
               "and mountains in a third",
               set("sketch"))
        .excludes(terrain);
    flags.value("--land-color", "COLOR",
                "The sketch's land, as #30a030, green or transparent (default: guess)", set("sketch.land"));
    flags.value("--sea-color", "COLOR", "Its sea", set("sketch.sea"));
    flags.value("--mountain-color", "COLOR", "Its mountains, or none", set("sketch.mountains"));
}

BatchShard parse_shard(std::string_view text) {
    constexpr std::size_t most_shards = 1'000'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) throw Error("expected a shard and their count, such as 3/16");
    const std::size_t count = parse_number(text.substr(slash + 1), std::size_t{1}, most_shards);
    return {parse_number(text.substr(0, slash), std::size_t{0}, count), count};
}

void add_flags(Flags& flags, GenerateOptions& options) {
    flags.paths("INPUT", options.inputs, "Pages, folders of pages, definitions or world files");
    flags.path("--out-dir", "DIR", options.out_dir, "Where the files go (default out)");
    add_simulation_flags(flags, options);
    add_ground_flags(flags, options.overrides);
    flags.flag("--small", options.is_small, "A 1024 x 512 map and a 512 x 512 globe");
    flags.value("--render-mode", "MODE", "cartographic (default), photographic or both",
                [&](const auto& text) {
                    constexpr std::array<std::string_view, 3> modes{"cartographic", "photographic", "both"};
                    const auto* mode = std::find(modes.begin(), modes.end(), text);
                    if (mode == modes.end()) throw Error("expected " + one_of(modes));
                    options.render_mode = static_cast<RenderMode>(mode - modes.begin());
                });
    flags.number("--out-w", options.map_width, min_picture_size, MapOptions::max_width,
                 "The map's width (default 4096, or twice --out-h)");
    flags.number("--out-h", options.map_height, min_picture_size / 2, MapOptions::max_width,
                 "The map's height (default half the width)");
    flags.number("--globe-size", options.globe_size, min_picture_size, GlobeOptions::max_size,
                 "The globe's width and height (default 2048)");
    flags.path("--output", "FILE.png", options.map_path, "The map's file, for a single body");
    flags.path("--globe-output", "FILE.png", options.globe_path, "The globe's file, for a single body");
    flags.flag("--save-grids", options.saves_grids, "Also write <id>_world.npz, for NumPy or as a source");
    flags.flag("--resume", options.resumes, "Skip bodies that are already made, with these settings");
    flags.value("--shard", "I/N", "Make only the Ith of N equal shares of the bodies; count from 0 or from 1",
                [&](const std::string& text) { options.shard = parse_shard(text); });
}

void add_flags(Flags& flags, SiteOptions& options) {
    flags.path("RECIPE", "", options.recipe, "The site's recipe, in TOML").required();
    flags.path("--out-dir", "DIR", options.out_dir, "Where the files go (default out)");
    const Flag none = flags.flag("--no-pictures", options.draws_pictures, "Write only the maps", false);
    flags
        .value("--camera", "NAME", "Draw only this camera's picture; may be repeated",
               [&](const std::string& text) { options.cameras.push_back(text); })
        .repeated()
        .excludes(none);
    flags
        .value("--debug", "[NAME]",
               "Draw albedo, emission or one material's weight alone; may be\n"
               "repeated, and with no name draws them all",
               [&](const std::string& text) { options.debug.push_back(text); })
        .may_be_bare()
        .repeated()
        .excludes(none);
    flags.flag("--no-cache", options.uses_cache, "Run every stage, and keep none in DIR/.cache", false);
}

}  // namespace

void add_generate_commands(Commands& commands) {
    commands.add<ListOptions>("bodies", add_flags, "List the bodies of a star system's page",
                              {"terrella bodies examples/ran.md", "terrella bodies examples/ran.md --json",
                               "terrella bodies examples/ran.md --out-dir definitions"});
    commands.add<GenerateOptions>(
        "generate", add_flags, "Make a map, a globe and a definition for every body",
        {"terrella generate examples/ran.md", "terrella generate examples/ran.md --body GJ144d --save-grids",
         "terrella generate --seed 7 --set planet_class=arid --small",
         "terrella generate examples/earth.json --terrain elevation.tif --save-grids",
         "terrella generate --terrain grey.png --height-range -6000 5000 --sea-level 200",
         "terrella generate galaxy.csv --shard 3/16 --resume",
         "terrella generate --sketch examples/sketch.png",
         "terrella generate --seed 7 --set sea_rise_m=120 --set crust.pole_lat_deg=60"});
    commands.add<SiteOptions>(
        "site", add_flags, "Build a volcanic site: its maps, features and pictures",
        {"terrella site examples/pele.toml --out-dir pele",
         "terrella site examples/pele.toml --out-dir pele --no-pictures",
         "terrella site examples/pele.toml --out-dir pele --camera vent --debug albedo"});
}

}  // namespace terrella
