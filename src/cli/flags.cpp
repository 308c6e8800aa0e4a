// The only file that sees CLI11, which is slow to compile.
#include "cli/flags.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <bit>
#include <charconv>

#include "base/numbers.h"
#include "base/simd_target.h"
#include "base/text.h"
#include "export/export.h"
#include "sources/palette_file.h"
#include "sphere/grid.h"
#include "world/simulate.h"

namespace terrella {
namespace {

constexpr std::size_t min_picture_size = 16;

/// CLI11's own conversions would take 010 for eight, wrap -1 round and let "nan" through a range.
template <class Number>
Number parse_number(std::string_view text, Number low, Number high) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= low && number <= high) {
        return number;
    }
    throw Error(fmt::format("expected a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "",
                            low, high));
}

int parse_power_of_two(std::string_view text, int low, int high) {
    const int number = parse_number(text, low, high);
    if (!std::has_single_bit(to_size(number))) throw Error("expected a power of two");
    return number;
}

/// The flags of one command.
class Flags {
public:
    using Read = std::function<void(const std::string&)>;

    explicit Flags(CLI::App& app) : app_(app) {}

    /// `read` throws an `Error` that says what it expected, or a `UsageError` that is complete.
    CLI::Option* value(const std::string& names, const std::string& type, const std::string& help,
                       Read read) {
        const auto read_all = [name = names.substr(names.find(',') + 1),
                               read = std::move(read)](const CLI::results_t& texts) {
            for (const std::string& text : texts) {
                try {
                    read(text);
                } catch (const UsageError&) {
                    throw;
                } catch (const Error& error) {
                    throw UsageError(fmt::format("{}: cannot use \"{}\"; {}", name, text, error.what()));
                }
            }
            return true;
        };
        return app_.add_option(names, CLI::callback_t(read_all), help)->type_name(type);
    }

    template <class Target, class Number>
    void number(const std::string& name, Target& target, Number low, Number high, const std::string& help) {
        value(name, std::is_integral_v<Number> ? "N" : "X", help,
              [&target, low, high](const std::string& text) { target = parse_number(text, low, high); });
    }

    template <class Target>
    CLI::Option* path(const std::string& names, const std::string& type, Target& target,
                      const std::string& help) {
        return value(names, type, help, [&target, is_png = type == "FILE.png"](const std::string& text) {
            if (text.empty()) throw Error("expected a path");
            if (is_png && extension_of(text) != ".png") throw Error("expected a name that ends in .png");
            target = text;
        });
    }

    void text(const std::string& name, const std::string& type, std::optional<std::string>& target,
              const std::string& help) {
        value(name, type, help, [&target](const std::string& text) { target = text; });
    }

    CLI::Option* paths(const std::string& name, std::vector<Path>& target, const std::string& help) {
        return value(name, "", help, [&target](const std::string& text) { target.emplace_back(text); })
            ->expected(1, -1)
            ->allow_extra_args()
            ->take_all();
    }

    template <class Target>
    CLI::Option* flag(const std::string& name, Target& target, const std::string& help, bool meaning = true) {
        return app_.add_flag_callback(
            name, [&target, meaning] { target = meaning; }, help);
    }

    /// For a file that is read at once. What is wrong with it is bad input, not bad usage.
    void file(const std::string& name, const std::string& help, const Read& read) {
        app_.add_option_function<std::string>(name, read, help)->type_name("FILE");
    }

private:
    CLI::App& app_;
};

void add_body_flags(Flags& flags, BodyOptions& options) {
    flags.file("--palette", "Your own colours: a .toml, or a picture of eight vertical ramps",
               [&](const std::string& path) { options.overrides.recolor = read_palette(path); });
    flags.text("--body", "ID", options.body_id, "Take only this body of a table, by ID or name");
    flags.number("--seed", options.overrides.reroll, std::uint64_t{0},
                 std::numeric_limits<std::uint64_t>::max(), "Reroll: mix this into each body's own seed");
    flags
        .value("--set", "KEY=VALUE", "Change a value of the definition; may be repeated",
               [&](const std::string& text) { options.overrides.add(text); })
        ->take_all();
}

void add_simulation_flags(Flags& flags, BodyOptions& options) {
    add_body_flags(flags, options);
    flags.value(std::string(options.nside_flag), "N",
                fmt::format("Simulate on 12 N² cells (default {})", default_nside),
                [&](const std::string& text) {
                    options.nside = parse_power_of_two(text, min_nside, Grid::max_nside);
                });
}

void add_source_flags(Flags& flags, SourceCommand& command) {
    PlanetSettings& settings = command.settings;
    flags
        .path("SOURCE", "", command.source,
              "A page, a definition, a world file, an elevation raster, a height pack,\n"
              "a site's recipe, or contours in a vector file or a \"PG:dbname=...\" database")
        ->required();
    flags.number("--radius-m", settings.radius_m, 1.0, PlanetSettings::largest_radius_m,
                 "The planet's radius, for contours, or in place of a raster's or pack's");
    flags.value("--planet", "NAME",
                "The planet's name, in packs and in terrella.toml (default: the source's)",
                [&](const std::string& text) {
                    if (text != safe_file_name(text) || first_bad_utf8(text))
                        throw Error("expected a name that a folder can have");
                    command.planet = text;
                });
    flags.path("--config", "FILE", command.settings_file,
               "Settings (default: terrella.toml beside the source, or here)");
    flags.text("--contour-layer", "NAME", command.contour_layer,
               "The layer (default: the first named like contour or elevation)");
    flags.text("--field", "NAME", command.field,
               "The contours' heights (default: elev, elevation, height, z or alt)");
    flags.flag("--constrained", settings.is_constrained, "Let no triangle cross a contour");
    flags.flag("--no-thin", settings.thins, "Keep every point of the contours, even above 1.2 million",
               false);
    CLI::Option* sea = flags.flag("--sea", settings.has_sea, "Ground below 0 m is under water");
    flags.flag("--no-sea", settings.has_sea, "Ground is dry at every height", false)->excludes(sea);
    add_simulation_flags(flags, command);
}

void add_window_flags(Flags& flags, WindowFlags& window) {
    constexpr double farthest_km = 1e6;
    flags.number("--lat", window.lat_deg, -90.0, 90.0, "A window's centre, in degrees north");
    flags.number("--lon", window.lon_deg, -360.0, 360.0, "A window's centre, in degrees east");
    flags.number("--width-km", window.width_km, 0.001, farthest_km,
                 "A window's side; without these three, the whole planet");
    flags
        .value("--offset-km", "EAST NORTH", "Slide the window along its plane, so that neighbours join",
               [&](const std::string& text) {
                   window.offset_km.push_back(parse_number(text, -farthest_km, farthest_km));
               })
        ->type_size(2);
}

void add_tiling_flags(Flags& flags, SourceCommand& command) {
    PlanetSettings& settings = command.settings;
    flags.value(
        "--nside", "N", "The finest level has 12 N² tiles (default 64)",
        [&](const std::string& text) { settings.nside = parse_power_of_two(text, 1, Layout::max_nside); });
    flags.number("--tile-res", settings.tile_res, 1, Layout::max_tile_res,
                 "Samples along a tile's edge (default 25)");
    flags.number("--epsilon-m", settings.tolerance_m, 0.0, largest_height_m,
                 "Leave out tiles that read back within this (default 1; 0 keeps all)");
    flags
        .value("--elev-range", "MIN MAX", "Pin the range of heights, in metres (default: the source's)",
               [&](const std::string& text) {
                   const double height_m = parse_number(text, -largest_height_m, largest_height_m) + 0.0;
                   if (!settings.range) {
                       settings.range = {height_m, height_m};
                   } else if (height_m > settings.range->min_m) {
                       settings.range->max_m = height_m;
                   } else {
                       throw Error("expected the lowest height and then a higher one");
                   }
               })
        ->type_size(2);
    flags.flag("--float32", settings.is_float32, "Store floats instead of 16 bits");
    command.nside_flag = "--world-nside";
}

void add_flags(Flags& flags, ListOptions& options) {
    flags.paths("TABLE", options.inputs, "Pages, folders of pages or definitions")->required();
    flags.flag("--json", options.as_json, "Print an array of definitions");
    flags.path("--out-dir", "DIR", options.out_dir, "Write <id>_def.json here for each body");
    add_body_flags(flags, options);
}

void add_flags(Flags& flags, GenerateOptions& options) {
    flags.paths("INPUT", options.inputs, "Pages, folders of pages, definitions or world files");
    flags.path("--out-dir", "DIR", options.out_dir, "Where the files go (default out)");
    add_simulation_flags(flags, options);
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
}

void add_flags(Flags& flags, MapCommand& command) {
    flags.path("-o,--output", "FILE.png", command.output, "The picture to write")->required();
    flags.number("--size", command.width, min_picture_size, MapOptions::max_width,
                 "A planet's width (default 4096), or a window's side (default 2048)");
    flags.value("--layer", "NAME",
                "cartographic (default), photographic, color, hillshade, temperature,\n"
                "rain, moisture, biome, plate, basin, clouds, normal, object_normal,\n"
                "roughness or emission",
                [&](const std::string& text) { command.layer = find_map_layer(text); });
    flags.value("--projection", "NAME", "equirectangular for a planet; aeqd for a window",
                [&](const std::string& text) {
                    if (text != "equirectangular" && text != "aeqd")
                        throw Error("expected equirectangular, or aeqd for a window");
                    command.projection = text;
                });
    add_window_flags(flags, command.window);
    flags
        .value("--contours", "[INTERVAL_M]", "Draw contour lines in a window (default: to suit its relief)",
               [&](const std::string& text) {
                   command.contours.emplace();
                   if (!text.empty()) command.contours->interval_m = parse_number(text, 0.01F, 1e5F);
               })
        ->expected(0, 1);
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, GlobeCommand& command) {
    GlobeOptions& globe = command.globe;
    flags.path("-o,--output", "FILE.png", command.output, "The picture to write")->required();
    flags.number("--size", globe.size, min_picture_size, GlobeOptions::max_size,
                 "The width and height (default 2048)");
    flags.number("--lat", globe.lat_deg, -90.0, 90.0, "Latitude below the camera, in degrees north");
    flags.number("--lon", globe.lon_deg, -360.0, 360.0, "Longitude below the camera, in degrees east");
    flags.number("--sun-lat", globe.sun_lat_deg, -90.0, 90.0, "Latitude below the star");
    flags.number("--sun-lon", globe.sun_lon_deg, -360.0, 360.0, "Longitude below the star");
    flags.flag("--opaque", globe.is_opaque, "Keep the sky instead of making it transparent");
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, ViewCommand& command) {
    ViewOptions& view = command.view;
    flags.path("-o,--output", "FILE.png", command.output, "The picture to write")->required();
    flags
        .value("--lat", "X", "Latitude of the place, in degrees north",
               [&](const std::string& text) { view.place.lat_deg = parse_number(text, -90.0, 90.0); })
        ->required();
    flags
        .value("--lon", "X", "Longitude of the place, in degrees east",
               [&](const std::string& text) { view.place.lon_deg = parse_number(text, -360.0, 360.0); })
        ->required();
    flags.number("--width-km", view.width_km, 0.01, 1e5,
                 "How wide the picture is at the place (default 12; more for bare heights)");
    flags.number("--heading", view.heading_deg, -360.0, 360.0,
                 "Degrees clockwise from north (default: towards high ground)");
    flags.number("--pitch", view.pitch_deg, -90.0, 90.0,
                 "Degrees below level (default: so that some sky shows)");
    flags.number("--eye-height-m", view.eye_height_m, 1.0, 1e7,
                 "The camera's height above the ground; without --width-km, at the place");
    flags.number("--size", view.size, min_picture_size, ViewOptions::max_size,
                 "The width (default 1920); the height is 9/16 of it");
    flags.number("--sun-azimuth", view.sun_azimuth_deg, -360.0, 360.0,
                 "Degrees clockwise from north (default: on the camera's left)");
    flags.number("--sun-elevation", view.sun_elevation_deg, -90.0, 90.0,
                 "Degrees above level at the place (default 20)");
    flags.number("--exposure", view.exposure_stops, -10.0, 10.0, "Stops brighter than the metered exposure");
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, ExportCommand& command) {
    flags
        .path("-o,--output", "FILE", command.output,
              "A .tif for a raster, a .png for a texture, or a .geojson for vectors")
        ->required();
    flags.number("--size", command.width, std::size_t{4}, Export::max_width,
                 "Samples round a planet (default 4096), or along a window (default 1024)");
    flags.text("--layer", "NAME", command.layer,
               "height (default), temperature, rain, moisture, biome, plate, basin,\n"
               "clouds, hillshade, color, normal, object_normal, roughness,\n"
               "emission, rivers, lakes or coast");
    add_window_flags(flags, command.window);
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, SampleCommand& command) {
    flags.number("--spacing-m", command.spacing_m, 0.0, 1e9,
                 "Leave out detail finer than this (default: none)");
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, PackCommand& command) {
    flags.path("--out-dir", "DIR", command.pack.out_dir, "Where <planet>_chunks goes (default out)");
    flags.flag("--plan", command.pack.only_plans, "Print the plan and write nothing");
    add_tiling_flags(flags, command);
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, InspectCommand& command) {
    flags.flag("--json", command.inspection.as_json, "Print one JSON object");
    flags.number("--sample", command.inspection.sample, std::uint64_t{1}, std::uint64_t{1} << 32,
                 fmt::format("Try --epsilon-m on this many tiles a level (default {})",
                             InspectOptions::default_sample));
    add_tiling_flags(flags, command);
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, SiteOptions& options) {
    flags.path("RECIPE", "", options.recipe, "The site's recipe, in TOML")->required();
    flags.path("--out-dir", "DIR", options.out_dir, "Where the files go (default out)");
    CLI::Option* none = flags.flag("--no-pictures", options.draws_pictures, "Write only the maps", false);
    flags
        .value("--camera", "NAME", "Draw only this camera's picture; may be repeated",
               [&](const std::string& text) { options.cameras.push_back(text); })
        ->take_all()
        ->excludes(none);
    flags
        .value("--debug", "[NAME]",
               "Draw albedo, emission or one material's weight alone; may be\n"
               "repeated, and with no name draws them all",
               [&](const std::string& text) { options.debug.push_back(text); })
        ->expected(0, 1)
        ->take_all()
        ->excludes(none);
    flags.flag("--no-cache", options.uses_cache, "Run every stage, and keep none in DIR/.cache", false);
}

template <class Options>
void add_command(CLI::App& app, Request& request, const std::string& name, const std::string& summary,
                 std::initializer_list<std::string_view> examples) {
    CLI::App& command = *app.add_subcommand(name, summary);
    command.footer(fmt::format("Examples:\n  {}", fmt::join(examples, "\n  ")));
    const auto options = std::make_shared<Options>();
    command.callback([options, &request] { request.command = *options; });

    Flags flags(command);
    add_flags(flags, *options);
    flags.number("--threads", request.threads, 0, 1024, "How many threads to use (default: one a core)");
    flags.flag("-q,--quiet", request.is_quiet, "Print no progress or notices");
}

void add_commands(CLI::App& app, Request& request) {
    add_command<ListOptions>(app, request, "bodies", "List the bodies of a star system's page",
                             {"terrella bodies examples/ran.md", "terrella bodies examples/ran.md --json",
                              "terrella bodies examples/ran.md --out-dir definitions"});
    add_command<GenerateOptions>(
        app, request, "generate", "Make a map, a globe and a definition for every body",
        {"terrella generate examples/ran.md", "terrella generate examples/ran.md --body GJ144d --save-grids",
         "terrella generate --seed 7 --set planet_class=arid --small"});
    add_command<MapCommand>(
        app, request, "map", "Draw a map of a whole planet, or of a window on it",
        {"terrella map examples/ran.md --body GJ144d -o kallast.png --size 8192",
         "terrella map out/GJ144d_world.npz -o rain.png --layer rain",
         "terrella map out/GJ144d_world.npz -o close.png --lat 9 --lon -7 --width-km 20 --contours",
         "terrella map out/GJ144d_world.npz -o pole.png --lat 90 --lon 0 --width-km 2000"});
    add_command<GlobeCommand>(
        app, request, "globe", "Draw a planet from space",
        {"terrella globe examples/ran.md --body GJ144d -o globe.png",
         "terrella globe out/GJ144d_world.npz -o south.png --lat -60 --lon 20 --opaque"});
    add_command<ViewCommand>(
        app, request, "view", "Draw a landscape, from the air or from the ground",
        {"terrella view examples/ran.md --body GJ144d -o hills.png --lat 20 --lon 30",
         "terrella view out/GJ144d_world.npz -o dusk.png --lat 20 --lon 30 --eye-height-m 2 --sun-elevation "
         "2",
         "terrella view mars.tif -o canyon.png --lat -10 --lon -72 --width-km 600 --heading 90"});
    add_command<ExportCommand>(
        app, request, "export", "Write a layer as GeoTIFF, PNG or GeoJSON",
        {"terrella export examples/ran.md --body GJ144d -o height.tif --size 2160",
         "terrella export out/GJ144d_world.npz -o rivers.geojson --layer rivers",
         "terrella export out/GJ144d_world.npz -o a.tif --lat 9 --lon -7 --width-km 10",
         "terrella export out/GJ144d_world.npz -o b.tif --lat 9 --lon -7 --width-km 10 --offset-km 10 0",
         "terrella export out/GJ144d_world.npz -o coast.geojson --layer coast --size 8192"});
    add_command<SampleCommand>(app, request, "sample",
                               "Print the height in metres for each \"lat lon\" on stdin",
                               {"echo 12.5 -40 | terrella sample examples/ran.md --body GJ144d",
                                "terrella sample height.tif --spacing-m 50000 < places.txt"});
    add_command<PackCommand>(
        app, request, "pack", "Write a height pack for the game DyingStar",
        {"terrella pack tarsis_3.gpkg --out-dir export --radius-m 6356000 --nside 1024 --tile-res 32",
         "terrella pack \"PG:dbname=planets\" --planet tarsis_3 --out-dir export --plan",
         "terrella pack examples/ran.md --body GJ144d --out-dir export"});
    add_command<InspectCommand>(app, request, "inspect", "Describe a height pack or any other source",
                                {"terrella inspect export/tarsis_3_chunks/heights.pack",
                                 "terrella inspect export/tarsis_3_chunks --epsilon-m 5 --sample 1000",
                                 "terrella inspect tarsis_3.gpkg --json"});
    add_command<SiteOptions>(
        app, request, "site", "Build a volcanic site: its maps, features and pictures",
        {"terrella site examples/pele.toml --out-dir pele",
         "terrella site examples/pele.toml --out-dir pele --no-pictures",
         "terrella site examples/pele.toml --out-dir pele --camera vent --debug albedo"});
}

/// CLI11 would say only that a command is required.
void require_command(const CLI::App& app, std::string_view word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) return;
    const std::string problem =
        word.empty() ? "no command is given" : fmt::format("unknown command \"{}\"", word);
    throw UsageError(fmt::format("{}; expected {} (see `terrella --help`)", problem, one_of(names)));
}

}  // namespace

std::optional<Request> parse_arguments(int argc, const char* const* argv) {
    CLI::App app("Terrella makes planets.", "terrella");
    app.set_version_flag("--version", fmt::format("terrella {} (SIMD: {})", TERRELLA_VERSION, simd_target()));
    app.footer("Start with `terrella generate examples/ran.md`. Each command has its own --help.");
    app.require_subcommand(1);
    Request request;
    add_commands(app, request);
    require_command(app, argc > 1 ? argv[1] : "");
    try {
        app.parse(argc, argv);
        return request;
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return {};
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + ' ';
        throw UsageError(fmt::format("{} (see `terrella {}--help`)", error.what(), command));
    }
}

}  // namespace terrella
