#include "formats/sidecar.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

constexpr int sidecar_format = 1;
constexpr const char* maker = "terrella export";

std::string text_of(const Json& value, std::size_t indent) {
    constexpr std::size_t longest_line = 120;
    const auto compact = [](const Json& own) {
        return own.dump(-1, ' ', false, Json::error_handler_t::replace);
    };
    if (!value.is_structured() || value.empty()) return compact(value);
    std::vector<std::string> items;
    for (const auto& [key, item] : value.items())
        items.push_back((value.is_object() ? compact(key) + ": " : "") + text_of(item, indent + 2));
    const std::string_view ends = value.is_object() ? "{}" : "[]";
    std::string line = fmt::format("{}{}{}", ends[0], fmt::join(items, ", "), ends[1]);
    if (indent > 0 && line.size() <= longest_line) return line;
    const std::string margin = '\n' + std::string(indent, ' ');
    return fmt::format("{}{}  {}{}{}", ends[0], margin, fmt::join(items, ',' + margin + "  "), margin,
                       ends[1]);
}

}  // namespace

Path sidecar_path(const Path& raster) {
    return raster.string() + ".json";
}

bool is_sidecar(const Path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    const Json facts = Json::parse(std::ifstream(path), nullptr, false);
    return facts.is_object() && facts.value("made_by", Json()) == maker;
}

void require_replaceable(const Path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored) || is_sidecar(path)) return;
    throw Error(fmt::format("{}: is in the way, and no export wrote it; move it, or give -o another name",
                            path.string()));
}

std::string sidecar_text(const Json& facts) {
    Json marked{{"format", sidecar_format}, {"made_by", maker}};
    marked.update(facts);
    return text_of(marked, 0) + '\n';
}

Json whereabouts_of(const RasterLayer& layer, const Planet& planet) {
    Json facts{
        {"planet", {{"name", planet.name}, {"radius_m", planet.radius_m}, {"has_sea", planet.has_sea}}}};
    if (layer.placement) return facts;
    const auto [left, across, unused, top, also_unused, down] = layer.transform();
    Json placement{{"projection", "equirectangular"},
                   {"crs", fmt::format("+proj=longlat +R={}", planet.radius_m)},
                   {"unit", "degree"},
                   {"first_sample", {left + across / 2, top + down / 2}},
                   {"step", {across, down}}};
    if (layer.window) {
        const auto [lat_deg, lon_deg] = layer.window->origin();
        placement.update(
            {{"projection", "azimuthal_equidistant"},
             {"crs", fmt::format("+proj=aeqd +lat_0={} +lon_0={} +R={}", lat_deg, lon_deg, planet.radius_m)},
             {"unit", "m"},
             {"lat", lat_deg},
             {"lon", lon_deg}});
    }
    facts["spacing_m"] = layer.window ? across : radians(across) * planet.radius_m;
    facts["placement"] = placement;
    return facts;
}

}  // namespace terrella
