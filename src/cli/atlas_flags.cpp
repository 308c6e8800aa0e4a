#include "cli/source_flags.h"

namespace terrella {
namespace {

void add_flags(Flags& flags, StaticAtlasOptions& options) {
    flags
        .path("DIR", "", options.source,
              "A folder that `generate` filled, a folder of pages, or any other source")
        .required();
    flags.path("-o,--output,--out-dir", "SITE", options.out_dir, "The folder to write, for any web server")
        .required();
    flags.number("--max-zoom", options.max_zoom, 0, StaticAtlasOptions::deepest_zoom,
                 "The finest imagery; each level takes four times the room\n(default: 4 for one body, 3 for "
                 "up to 16, or else 2)");
    flags
        .value("--layer", "NAME,...",
               "Only these layers, with all their months (default: all, or for\nover 16 bodies photographic, "
               "cartographic and biome)",
               [&](const std::string& text) {
                   std::ranges::copy(atlas_layer_ids(text), std::back_inserter(options.layers));
               })
        .repeated();
    add_opening_flags(flags, options);
}

}  // namespace

void add_atlas_command(Commands& commands) {
    commands.add<StaticAtlasOptions>(
        "atlas", add_flags, "Write a read-only copy of the atlas, for a wiki or any web server",
        {"terrella atlas out --out-dir site",
         "terrella atlas examples/ran.md --body GJ144d --out-dir site --max-zoom 6",
         "terrella atlas out --out-dir site --layer photographic,koppen,temperature"});
}

}  // namespace terrella
