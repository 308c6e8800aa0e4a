// The commands that give out numbers.
#include "cli/source_flags.h"

namespace terrella {
namespace {

void add_tiling_flags(Flags& flags, SourceCommand& command) {
    PlanetSettings& settings = command.settings;
    flags.value(
        "--nside", "N", "The finest level has 12 N² tiles (default 64)",
        [&](const std::string& text) { settings.nside = parse_power_of_two(text, 1, Layout::max_nside); });
    flags.number("--tile-res", settings.tile_res, 1, Layout::max_tile_res,
                 "Samples along a tile's edge (default 25)");
    flags.number("--epsilon-m", settings.tolerance_m, 0.0, largest_height_m,
                 "Leave out tiles that read back within this (default 1; 0 keeps all)");
    add_range_flag(flags, "--elev-range", settings.range,
                   "Pin the range of heights, in metres (default: the source's)");
    flags.flag("--float32", settings.is_float32, "Store floats instead of 16 bits");
    command.nside_flag = "--world-nside";
}

void add_flags(Flags& flags, ClimateCommand& command) {
    add_place_flags(flags, command.place);
    const Flag output = flags.path("-o,--output", "FILE.png", command.output, "Also draw a climograph");
    flags
        .number("--size", command.width, min_picture_size, max_climograph_width,
                fmt::format("The climograph's width (default {})", default_climograph_width))
        .needs(output);
    flags.flag("--json", command.as_json, "Print one JSON object");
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
    flags.flag("--resume", command.pack.resumes,
               "Keep checkpoints, and go on from those of a run that was cut short");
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

}  // namespace

void add_data_commands(Commands& commands) {
    commands.add<ClimateCommand>(
        "climate", add_flags, "Print a place's twelve months, and draw its climograph",
        {"terrella climate examples/ran.md --body GJ144d --lat 20 --lon 30",
         "terrella climate out/GJ144d_world.npz --lat 43 --lon 115 -o climograph.png",
         "terrella climate out/GJ144d_world.npz --lat -60 --lon 0 --json"});
    commands.add<SampleCommand>("sample", add_flags,
                                "Print the height in metres for each \"lat lon\" on stdin",
                                {"echo 12.5 -40 | terrella sample examples/ran.md --body GJ144d",
                                 "terrella sample height.tif --spacing-m 50000 < places.txt"});
    commands.add<PackCommand>(
        "pack", add_flags, "Write a height pack for the game DyingStar",
        {"terrella pack tarsis_3.gpkg --out-dir export --radius-m 6356000 --nside 1024 --tile-res 32",
         "terrella pack \"PG:dbname=planets\" --planet tarsis_3 --out-dir export --plan",
         "terrella pack examples/ran.md --body GJ144d --out-dir export"});
    commands.add<InspectCommand>("inspect", add_flags, "Describe a height pack or any other source",
                                 {"terrella inspect export/tarsis_3_chunks/heights.pack",
                                  "terrella inspect export/tarsis_3_chunks --epsilon-m 5 --sample 1000",
                                  "terrella inspect tarsis_3.gpkg --json"});
}

}  // namespace terrella
