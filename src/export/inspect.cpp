#include "export/inspect.h"

#include <nlohmann/json.hpp>

#include "export/figures.h"
#include "export/pack_export.h"
#include "pack/forecast.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

/// The same facts for people and for programs.
struct Description {
    std::string text;
    Json json = Json::object();

    void add(const char* key, std::string_view label, const Json& value, std::string_view unit = "") {
        json[key] = value;
        const std::string shown = value.is_string()         ? value.get<std::string>()
                                  : value.is_number_float() ? fmt::to_string(value.get<double>())
                                                            : value.dump();
        text += fact(label, shown + std::string(unit));
    }
};

void describe_planet(const Source& source, Description& out) {
    const Planet& planet = source.terrain->planet();
    out.add("kind", "Kind", source.kind);
    out.add("planet", "Planet", source.id);
    if (planet.body) out.add("planet_class", "Class", kind_of(planet.body->planet_class).name);
    if (planet.body) out.add("subtype", "Subtype", planet.body->subtype_row().name);
    if (planet.radius_m > 0) out.add("radius_m", "Radius", planet.radius_m, " m");
    out.text += fact(source.pack ? "Range" : "Heights", describe({planet.lowest_m, planet.highest_m}));
    out.json["lowest_m"] = planet.lowest_m;
    out.json["highest_m"] = planet.highest_m;
    out.add("has_sea", "Has a sea", planet.has_sea);
    if (!source.contours) return;
    out.add("layer", "Layer", source.contours->layer);
    out.add("field", "Heights from", source.contours->field);
    out.add("features", "Features", source.contours->features);
    out.add("points", "Points", source.contours->points);
}

void describe_header(const PackFile& pack, Description& out) {
    const Layout& layout = pack.layout();
    const PackHeader& header = pack.header();
    out.json["header"] = {{"version", header.version},
                          {"tile_res", header.tile_res},
                          {"nside_min", header.nside_min},
                          {"nside_max", header.nside_max},
                          {"flags", header.flags},
                          {"encoding", name_of(layout.encoding)},
                          {"sparse", layout.is_sparse},
                          {"blob_start", header.tiles_offset},
                          {"manifest_bytes", header.manifest_bytes}};
    out.json["bytes"] = pack.tiles().end_offset();
    out.text += fact("Header", fmt::format("DSHP version {}, {}, {}, tiles from byte {}", header.version,
                                           name_of(layout.encoding), layout.is_sparse ? "sparse" : "dense",
                                           header.tiles_offset)) +
                fact("Tiling", describe_tiling(layout)) +
                fact("Ground spacing", describe_spacing(layout, pack.manifest().radius_m)) +
                fact("Size", fmt::format("{}, of {} if dense", describe_bytes(pack.tiles().end_offset()),
                                         describe_bytes(layout.dense_bytes())));

    out.text += '\n';
    for (int level = layout.coarsest; level <= layout.finest; ++level) {
        const std::uint64_t stored = pack.tiles().stored_in(level);
        out.json["levels"].push_back(
            {{"nside", Layout::nside_of(level)}, {"tiles", Layout::tiles_in(level)}, {"stored", stored}});
        out.text += describe_level(level, stored) + '\n';
    }
}

void describe_manifests(const PackFile& pack, Description& out) {
    out.json["manifest"] = Json::parse(pack.embedded_json());
    out.text += fmt::format("\nEmbedded manifest\n{}\n\n", out.json["manifest"].dump(2));

    const std::vector<Disagreement> disagreements = pack.disagreements();
    const std::string_view state = !pack.loose_fault().empty() ? "unreadable"
                                   : !pack.loose_json()        ? "absent"
                                   : disagreements.empty()     ? "agrees"
                                                               : "disagrees";
    out.add("loose_manifest", "Loose manifest", state);
    out.json["disagreements"] = Json::array();
    for (const auto& [key, loose, embedded] : disagreements) {
        const auto value = [](const std::string& json) { return json.empty() ? Json() : Json::parse(json); };
        const auto shown = [](const std::string& json) { return json.empty() ? "absent" : json; };
        out.json["disagreements"].push_back(
            {{"key", key}, {"loose", value(loose)}, {"embedded", value(embedded)}});
        out.text += fmt::format("  {}: {} in the loose manifest, {} in the embedded one\n", key, shown(loose),
                                shown(embedded));
    }
}

void describe_pruning(const Source& source, std::uint64_t sample, Reporter& reporter, Description& out) {
    PackRecipe recipe = pack_recipe(source);
    if (source.pack) {
        recipe.layout = source.pack->layout();
        recipe.layout.is_sparse = recipe.tolerance_m > 0;
        recipe.manifest.range = source.range;
    }
    const Layout& layout = recipe.layout;
    Json pruning{{"epsilon_m", recipe.tolerance_m}};
    out.text += fmt::format("\nPacked at {} with a tolerance of {} m:\n", describe_tiling(layout),
                            recipe.tolerance_m);
    std::uint64_t bytes = tiles_offset(layout, 0);
    for (int level = layout.coarsest;
         const auto [sampled, stored] : forecast_pruning(recipe, sample, reporter.stage("Pruning"))) {
        const auto all_stored = static_cast<std::uint64_t>(
            std::round(to_double(stored) / to_double(sampled) * to_double(Layout::tiles_in(level))));
        bytes += all_stored * layout.tile_bytes();
        pruning["levels"].push_back({{"nside", Layout::nside_of(level)},
                                     {"sampled", sampled},
                                     {"pruned", sampled - stored},
                                     {"estimated_stored", all_stored}});
        out.text += describe_level(level, all_stored) +
                    (sampled < Layout::tiles_in(level) ? fmt::format(", going by {}\n", sampled) : "\n");
        ++level;
    }
    pruning["estimated_bytes"] = bytes;
    out.text += fact("Estimated size", describe_bytes(bytes));
    out.json["pruning"] = pruning;
}

Description describe_table(const Catalogue& catalogue) {
    Description out;
    out.add("kind", "Kind", "table");
    for (const Entry& entry : catalogue.entries) {
        const std::string_view what = entry.body             ? kind_of(entry.body->planet_class).name
                                      : entry.errors.empty() ? "not a planet"
                                                             : "has errors";
        out.json["bodies"].push_back({{"id", entry.id}, {"planet_class", entry.body ? Json(what) : Json()}});
        out.text += fmt::format("  {:<13} {}\n", entry.id, what);
    }
    out.text += "--body ID describes one of them.\n";
    return out;
}

Description describe_source(const Source& source, std::optional<std::uint64_t> sample, Reporter& reporter) {
    Description out;
    describe_planet(source, out);
    if (source.pack) {
        describe_header(*source.pack, out);
        describe_manifests(*source.pack, out);
    }
    if (sample) describe_pruning(source, *sample, reporter, out);
    return out;
}

}  // namespace

void inspect(const Path& path, SourceOptions source_options, const InspectOptions& options,
             Reporter& reporter) {
    std::optional<std::uint64_t> sample = options.sample;
    if (source_options.settings.tolerance_m && !sample) sample = InspectOptions::default_sample;
    source_options.needs_radius = false;
    source_options.is_for_pack = sample.has_value();

    Catalogue catalogue;
    if (names_bodies(path) && !source_options.body_id)
        catalogue = read_catalogue({&path, 1}, source_options.overrides);
    const Description description =
        catalogue.entries.size() > 1
            ? describe_table(catalogue)
            : describe_source(open_source(path, source_options, reporter), sample, reporter);
    reporter.result(options.as_json
                        ? description.json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'
                        : description.text);
}

}  // namespace terrella
