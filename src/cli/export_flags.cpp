#include "cli/source_flags.h"

namespace terrella {
namespace {

void add_flags(Flags& flags, ExportCommand& command) {
    ExportRequest& request = command.request;
    flags
        .path("-o,--output,--out-dir", "FILE", request.path,
              "A raster (.tif .png .r16 .exr .npy), vectors (.gpkg .geojson),\n"
              "a mesh (.glb), or with --for a folder")
        .required();
    flags.text("--for", "ENGINE", request.engine,
               "Write a window, or a site, for unreal, unity, godot or blender");
    flags.number("--size", request.width, std::size_t{4}, ExportRequest::max_width,
                 "Samples round a planet (default 4096), or along a window or\na cube's face (default 1024)");
    flags.text("--layer", "NAME", request.layer,
               "height (default), temperature, rain, koppen, wind, current, snow,\n"
               "moisture, biome, plate, basin, clouds, hillshade, color, normal,\n"
               "object_normal, roughness or emission; as vectors, rivers, lakes,\n"
               "coast, basins, plates or contours");
    add_month_flag(flags, request.month);
    flags.number("--tiles", request.tiles, std::size_t{1}, std::size_t{256},
                 "Split it into this many files across, which share their edges");
    add_range_flag(flags, "--range", request.range, "The values that 16 bits span (default: those found)");
    flags.flag("--cog", request.is_cloud_optimised, "Make a .tif a cloud-optimised GeoTIFF");
    flags.flag("--cube", request.is_cube,
               "Write a cube map: six faces in a column, or six files if the\nname has {face}");
    flags.number("--exaggeration", request.exaggeration, 0.0, 1000.0,
                 "Multiply a mesh's heights (default 1)");
    flags.number("--vertices", request.vertices, std::size_t{2}, std::size_t{4096},
                 "A mesh's vertices round a planet (default 512), or along a\nwindow (default 513)");
    flags.number("--interval-m", request.interval_m, 0.001, 1e6,
                 "The height between contours (default: a round step)");
    add_window_flags(flags, command.window);
    add_source_flags(flags, command);
}

}  // namespace

void add_export_command(Commands& commands) {
    commands.add<ExportCommand>(
        "export", add_flags, "Write files for a game engine, a GIS or a program",
        {"terrella export examples/ran.md --body GJ144d -o height.tif --size 2160",
         "terrella export out/GJ144d_world.npz -o july.tif --layer temperature --month 7",
         "terrella export out/GJ144d_world.npz -o planet.png --size 16384 --tiles 4",
         "terrella export out/GJ144d_world.npz --for unreal -o land --lat 9 --lon -7 --width-km 8",
         "terrella export examples/pele.toml --for blender -o scene --size 1025",
         "terrella export out/GJ144d_world.npz -o atlas.gpkg",
         "terrella export out/GJ144d_world.npz -o water.gpkg --layer rivers,lakes,coast",
         "terrella export out/GJ144d_world.npz -o rivers.geojson --layer rivers",
         "terrella export out/GJ144d_world.npz -o a.tif --lat 9 --lon -7 --width-km 10",
         "terrella export out/GJ144d_world.npz -o b.tif --lat 9 --lon -7 --width-km 10 --offset-km 10 0",
         "terrella export out/GJ144d_world.npz -o coast.geojson --layer coast --size 8192"});
}

}  // namespace terrella
