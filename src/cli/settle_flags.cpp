// The commands that write sidecars.
#include "body/quantity.h"
#include "cli/source_flags.h"

namespace terrella {
namespace {

void add_flags(Flags& flags, SettleCommand& command) {
    SettleOptions& options = command.settling;
    flags.value("--population", "N",
                "How many people live there, as 40000 or \"2 billion\" (default: the body's)",
                [&](const std::string& text) {
                    options.population = parse_quantity(text, Measure::count).value_or(0);
                    if (options.population < 1 || options.population > 9e15)
                        throw Error("expected a number from 1 to 9e15");
                });
    flags.number("--count", options.count, std::size_t{1}, SettleOptions::max_count,
                 "How many settlements to propose (default: to suit the population)");
    flags.flag("--add", options.adds, "Add to a sidecar that exists, keeping all that is in it");
    const Flag folder =
        flags.path("--out-dir", "DIR", options.out_dir, "Where sidecars go (default: beside the source)");
    flags.path("-o,--output", "FILE.json", options.output, "The sidecar of a single body").excludes(folder);
    add_source_flags(flags, command);
}

void add_flags(Flags& flags, ExchangeOptions& options) {
    flags.path("SIDECAR", "", options.sidecar, "A body's <id>_settlements.json; --import makes it if need be")
        .required();
    flags
        .value("--import", "FILE", "Add the features of this GeoJSON; may be repeated",
               [&](const std::string& path) { options.imports.emplace_back(path); })
        .repeated();
    flags.path("--export", "FILE", options.export_path, "Write it all as GeoJSON");
}

}  // namespace

void add_settle_command(Commands& commands) {
    commands.add<SettleCommand>(
        "settle", add_flags, "Propose settlements, in <id>_settlements.json",
        {"terrella settle out/GJ144d_world.npz", "terrella settle examples/ran.md --out-dir out",
         "terrella settle out/GJ144d_def.json --add --count 50",
         "terrella settle earth.tif --population \"8 billion\""});
    commands.add<ExchangeOptions>(
        "settlements", add_flags, "Check a file of settlements, or import or export GeoJSON",
        {"terrella settlements out/GJ144d_settlements.json",
         "terrella settlements out/GJ144d_settlements.json --export kallast.geojson",
         "terrella settlements out/GJ144d_settlements.json --import borders.geojson"});
}

}  // namespace terrella
