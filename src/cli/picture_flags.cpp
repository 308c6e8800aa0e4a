// The commands that draw one picture.
#include "cli/source_flags.h"

namespace terrella {
namespace {

void add_flags(Flags& flags, MapCommand& command) {
    flags.path("-o,--output", "FILE.png", command.output, "The picture to write").required();
    flags.number("--size", command.width, min_picture_size, MapOptions::max_width,
                 "A planet's width (default 4096), or a window's or hemisphere's (2048)");
    flags.value("--layer", "NAME",
                "cartographic (default), photographic, color, hillshade, temperature,\n"
                "rain, koppen, wind, current, snow, plate, basin, biome, moisture,\n"
                "clouds, normal, object_normal, roughness or emission",
                [&](const std::string& text) { command.layer = find_map_layer(text); });
    add_month_flag(flags, command.month);
    flags.text("--projection", "NAME", command.projection,
               "equirectangular (default), equal-earth, robinson, mollweide,\n"
               "winkel-tripel, mercator, orthographic, polar-stereographic,\n"
               "north-polar or south-polar. Without --width-km, --lon is the\n"
               "central meridian, and --lat centres a hemisphere");
    add_window_flags(flags, command.window);
    flags
        .value("--contours", "[INTERVAL_M]", "Draw contour lines in a window (default: to suit its relief)",
               [&](const std::string& text) {
                   command.contours.emplace();
                   if (!text.empty()) command.contours->interval_m = parse_number(text, 0.01F, 1e5F);
               })
        .may_be_bare();
    flags
        .value("--overlay", "FILE",
               "Print the settlements, markers, roads and regions of a sidecar\nor of GeoJSON, with their "
               "names; may be repeated",
               [&](const std::string& path) { command.overlays.emplace_back(path); })
        .repeated();
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, GlobeCommand& command) {
    GlobeOptions& globe = command.globe;
    flags.path("-o,--output", "FILE.png", command.output, "The picture to write").required();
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
    flags.path("-o,--output", "FILE.png", command.output, "The picture to write").required();
    add_place_flags(flags, view.place);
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

}  // namespace

std::variant<Projection, WindowPlace> MapCommand::extent() const {
    require_months(name_of(layer), month);
    if (contours && !takes_contours(layer))
        throw UsageError("--contours needs --layer cartographic, photographic or hillshade");
    if (!overlays.empty() && !takes_overprint(layer))
        throw UsageError(
            "--overlay: this layer is a texture of numbers, which names would spoil; choose another --layer");
    const bool is_window = window.width_km || !window.offset_km.empty() ||
                           (projection ? projection == "aeqd" : window.lat_deg.has_value());
    if (!is_window) {
        if (contours) throw UsageError("--contours needs a window; add --lat, --lon and --width-km");
        return Projection::named(projection.value_or("equirectangular"), window.lat_deg, window.lon_deg);
    }
    if (projection.value_or("aeqd") != "aeqd")
        throw UsageError(
            "--projection: a window is always aeqd; leave out either --projection, or --width-km and "
            "--offset-km");
    const std::optional<WindowPlace> place = window.place(width.value_or(default_side));
    if (!place) throw UsageError("--projection aeqd needs a window; add --lat, --lon and --width-km");
    return *place;
}

void add_picture_commands(Commands& commands) {
    commands.add<MapCommand>(
        "map", add_flags, "Draw a map of a whole planet, or of a window on it",
        {"terrella map examples/ran.md --body GJ144d -o kallast.png --size 8192",
         "terrella map out/GJ144d_world.npz -o rain.png --layer rain --month 7",
         "terrella map out/GJ144d_world.npz -o zones.png --layer koppen --projection equal-earth --lon 150",
         "terrella map out/GJ144d_world.npz -o ice.png --layer snow --projection south-polar",
         "terrella map out/GJ144d_world.npz -o winds.png --layer winds --projection orthographic --lat 30",
         "terrella map out/GJ144d_world.npz -o close.png --lat 9 --lon -7 --width-km 20 --contours",
         "terrella map out/GJ144d_world.npz -o towns.png --overlay out/GJ144d_settlements.json",
         "terrella map out/GJ144d_world.npz -o pole.png --lat 90 --lon 0 --width-km 2000"});
    commands.add<GlobeCommand>(
        "globe", add_flags, "Draw a planet from space",
        {"terrella globe examples/ran.md --body GJ144d -o globe.png",
         "terrella globe out/GJ144d_world.npz -o south.png --lat -60 --lon 20 --opaque"});
    commands.add<ViewCommand>(
        "view", add_flags, "Draw a landscape, from the air or from the ground",
        {"terrella view examples/ran.md --body GJ144d -o hills.png --lat 20 --lon 30",
         "terrella view out/GJ144d_world.npz -o dusk.png --lat 20 --lon 30 --eye-height-m 2 --sun-elevation "
         "2",
         "terrella view mars.tif -o canyon.png --lat -10 --lon -72 --width-km 600 --heading 90"});
}

}  // namespace terrella
