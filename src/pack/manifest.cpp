#include "pack/manifest.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"

namespace terrella {
namespace {

using Json = nlohmann::json;

std::string json_text(std::string_view text) {
    return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

/// The shortest text that reads back exactly, which the JSON library does not promise.
std::string real(double value) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Json parse_object(std::string_view text) {
    // Printing and comparing recurse, so depth is bounded.
    const auto shallow = [](int depth, Json::parse_event_t, const Json&) {
        if (depth > 32) throw Error("it is nested too deeply");
        return true;
    };
    Json json = Json::parse(text, shallow, false);
    if (!json.is_object()) throw Error("it is not a JSON object");
    return json;
}

double number_at(const Json& json, const char* key) {
    if (!json.contains(key) || !json[key].is_number())
        throw Error(fmt::format("it has no number \"{}\"", key));
    return json[key].get<double>();
}

std::string text_at(const Json& json, const char* key) {
    return json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : "";
}

}  // namespace

std::string version_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

std::string manifest_json(const Manifest& manifest, const Layout& layout) {
    const std::string nside = fmt::to_string(Layout::nside_of(layout.finest));
    const std::vector<std::pair<std::string_view, std::string>> entries{
        {"planet_name", json_text(manifest.planet_name)},
        {"radius", real(manifest.radius_m)},
        {"nside", nside},
        {"chunk_export_depth", fmt::to_string(layout.finest)},
        {"tile_res", fmt::to_string(layout.tile_res)},
        {"format", json_text(layout.encoding == Encoding::u16 ? "u16_normalized" : "r32_f32_normalized")},
        {"pyramid", "true"},
        {"nside_min", fmt::to_string(Layout::nside_of(layout.coarsest))},
        {"nside_max", nside},
        {"layout", json_text("n{nside}/face_{face}/f{ipix}.r32")},
        {"elev_min", real(manifest.range.min_m)},
        {"elev_max", real(manifest.range.max_m)},
        {"height_offset", real(manifest.range.min_m)},
        {"max_height", real(manifest.range.span_m())},
        {"count", fmt::to_string(layout.tile_count())},
        {"data_version", json_text(manifest.data_version)},
        {"packed", "true"},
        {"pack_file", json_text(pack_file_name)}};
    std::string json = "{";
    for (const auto& [key, value] : entries)
        json += fmt::format("{}\n  \"{}\": {}", json.size() > 1 ? "," : "", key, value);
    return json + "\n}";
}

Manifest parse_manifest(std::string_view json) {
    const Json object = parse_object(json);
    // The game reads the offset and the span, not the two ends.
    const double offset_m = number_at(object, "height_offset");
    const double span_m = number_at(object, "max_height");
    Manifest manifest{text_at(object, "planet_name"),
                      number_at(object, "radius"),
                      {offset_m, offset_m + span_m},
                      text_at(object, "data_version")};
    if (object.contains("elev_max") && object["elev_max"].is_number() &&
        number_at(object, "elev_max") - offset_m == span_m) {
        manifest.range.max_m = number_at(object, "elev_max");
    }
    if (!(manifest.radius_m > 0)) throw Error(fmt::format("its radius is {}", manifest.radius_m));
    if (!(span_m > 0) || std::max(-manifest.range.min_m, manifest.range.max_m) > largest_height_m) {
        throw Error(fmt::format("its height_offset is {} and its max_height {}", offset_m, span_m));
    }
    return manifest;
}

std::vector<Disagreement> compare_manifests(std::string_view first_json, std::string_view second_json) {
    const Json first = parse_object(first_json);
    const Json second = parse_object(second_json);
    Json both = first;
    both.update(second);
    std::vector<Disagreement> disagreements;
    for (const auto& entry : both.items()) {
        const std::string& key = entry.key();
        if (first.contains(key) && second.contains(key) && first[key] == second[key]) continue;
        disagreements.push_back({key, first.contains(key) ? first[key].dump() : "",
                                 second.contains(key) ? second[key].dump() : ""});
    }
    return disagreements;
}

std::vector<Disagreement> compare_with_layout(std::string_view json, const Layout& layout) {
    std::vector<Disagreement> disagreements =
        compare_manifests(json, manifest_json({"", 1, {0, 1}, ""}, layout));
    std::erase_if(disagreements, [](const Disagreement& one) {
        return one.first.empty() ||
               !is_listed(one.key, "nside,nside_min,nside_max,chunk_export_depth,tile_res,format,count");
    });
    return disagreements;
}

}  // namespace terrella
