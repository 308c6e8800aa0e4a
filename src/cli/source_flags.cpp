#include "cli/source_flags.h"

#include <limits>

#include "sources/palette_file.h"
#include "sphere/grid.h"
#include "world/simulate.h"

namespace terrella {

void add_body_flags(Flags& flags, BodyOptions& options) {
    flags.file("--palette", "Your own colours: a .toml, or a picture of eight vertical ramps",
               [&](const std::string& path) {
                   options.overrides.recolor = read_palette(path);
                   options.palette_file = path;
               });
    flags.text("--body", "ID", options.body_id, "Take only this body of a table, by ID or name");
    flags.number("--seed", options.overrides.reroll, std::uint64_t{0},
                 std::numeric_limits<std::uint64_t>::max(), "Reroll: mix this into each body's own seed");
    flags
        .value("--set", "KEY=VALUE", "Change a value of the definition; may be repeated",
               [&](const std::string& text) { options.overrides.add(text); })
        .repeated();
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
    flags
        .path("SOURCE", "", command.source,
              "A page, a definition, a world file, an elevation raster, a height pack,\n"
              "a site's recipe, or contours in a vector file or a \"PG:dbname=...\" database")
        .required();
    add_opening_flags(flags, command);
}

void add_opening_flags(Flags& flags, SourceOptions& command) {
    PlanetSettings& settings = command.settings;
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
    const Flag sea = flags.flag("--sea", settings.has_sea, "Ground below 0 m is under water");
    flags.flag("--no-sea", settings.has_sea, "Ground is dry at every height", false).excludes(sea);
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
        .in_pairs();
}

void add_place_flags(Flags& flags, LatLon& place) {
    flags.number("--lat", place.lat_deg, -90.0, 90.0, "Latitude of the place, in degrees north").required();
    flags.number("--lon", place.lon_deg, -360.0, 360.0, "Longitude of the place, in degrees east").required();
}

void add_range_flag(Flags& flags, const std::string& name, std::optional<HeightRange>& range,
                    const std::string& help) {
    const auto read = [&range](const std::string& text) {
        const double height_m = parse_number(text, -largest_height_m, largest_height_m) + 0.0;
        if (!range) {
            range = {height_m, height_m};
        } else if (height_m > range->min_m) {
            range->max_m = height_m;
        } else {
            throw Error("expected the lowest height and then a higher one");
        }
    };
    flags.value(name, "MIN MAX", help, read).in_pairs();
}

void add_month_flag(Flags& flags, int& month) {
    flags.number("--month", month, 1, months,
                 "A twelfth of the year, from 1 to 12, of temperature, rain, wind,\ncurrent or snow "
                 "(default: the whole year)");
}

}  // namespace terrella
