#include "settlements/sidecar.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <nlohmann/json.hpp>

#include "base/guarded_write.h"
#include "base/secrets.h"
#include "base/text.h"
#include "body/file_names.h"
#include "settlements/geojson.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// Gives whatever `job` throws a place, and makes it a `Failure`.
template <class Failure>
auto blaming(const std::string& place, const auto& job) {
    try {
        return job();
    } catch (const Error& error) {
        throw Failure(place.empty() ? error.what() : fmt::format("{}: {}", place, error.what()));
    }
}

std::optional<std::string> text_at(const Path& path) {
    // A link to nowhere, or a folder that cannot be searched, may well hide a file.
    std::error_code ignored;
    if (fs::symlink_status(path, ignored).type() == fs::file_type::not_found) return {};
    return blaming<UnreadableSidecar>("", [&] { return read_text(path); });
}

Json document_of(const Sidecar& sidecar, const std::optional<std::string>& text) {
    if (!text) return completed(sidecar.body_id.empty() ? Json::object() : Json{{"body", sidecar.body_id}});
    return blaming<UnreadableSidecar>(sidecar.path.string(), [&] {
        if (trim(*text).empty()) throw Error("is empty; delete it to start afresh");
        return completed(parse_exactly(*text));
    });
}

/// An entry to a line, which suits both people and version control.
std::string file_text(const Json& document) {
    return json_text(document, 2);
}

HumanLayer layer_in(const Path& path, const Warn& warn) {
    const std::string text = read_text(path);
    return blaming<UnreadableSidecar>(path.string(), [&] {
        Json json = parse_exactly(text);
        if (!is_geojson(json)) return layer_of(completed(std::move(json)));
        Json document = completed(Json::object());
        for (const std::string& warning : import_geojson(json, document).warnings)
            warn(fmt::format("{}: {}", path.string(), warning));
        return layer_of(document);
    });
}

}  // namespace

Sidecar sidecar_of(const Path& source, const std::string& id) {
    std::string stem = safe_file_name(id);
    if (names_database(source.string())) return {sidecar_path({}, stem), id};
    std::error_code ignored;
    const bool is_folder = fs::is_directory(source, ignored) && extension_of(source) != ".gdb";
    // `generate` numbers the files of bodies whose ids clash.
    const std::string name = source.filename().string();
    if (name.starts_with(stem + '~') && (name.ends_with(definition_suffix) || name.ends_with(world_suffix)))
        stem = name.substr(0, name.rfind('_'));
    return {sidecar_path(is_folder ? source : source.parent_path(), stem), id};
}

Path sidecar_path(const Path& folder, const std::string& stem) {
    return folder / (stem + "_settlements.json");
}

SidecarCopy::SidecarCopy(Sidecar sidecar) : sidecar_(std::move(sidecar)), text_(text_at(sidecar_.path)) {}

std::string SidecarCopy::version() const {
    return text_ ? fmt::format("{:016x}", XXH3_64bits(text_->data(), text_->size())) : "none";
}

std::string SidecarCopy::json() const {
    return file_text(document_of(sidecar_, text_));
}

std::string SidecarCopy::geojson() const {
    return file_text(geojson_of(document_of(sidecar_, text_)));
}

HumanLayer SidecarCopy::layer() const {
    return layer_of(document_of(sidecar_, text_));
}

void SidecarCopy::replace(std::string_view json) {
    const Json original = document_of(sidecar_, text_);
    Json edited = blaming<BadEdit>("", [&] { return completed(parse_exactly(json)); });
    restore_entry_digits(edited, original);
    save(file_text(edited));
}

std::vector<ImportReport> SidecarCopy::import(std::span<const GeoJsonText> texts) {
    Json document = document_of(sidecar_, text_);
    std::vector<ImportReport> reports;
    for (const GeoJsonText& geojson : texts) {
        reports.push_back(blaming<BadEdit>(
            geojson.origin, [&] { return import_geojson(parse_exactly(geojson.text), document); }));
    }
    save(file_text(document));
    return reports;
}

void SidecarCopy::add_settlements(std::span<const Place> places) {
    Json document = document_of(sidecar_, text_);
    for (const Place& place : places) {
        Json entry{{"name", place.name}, {"lon", place.at.lon_deg}, {"lat", place.at.lat_deg}};
        if (place.population) entry["population"] = std::llround(*place.population);
        entry["kind"] = place.kind;
        document["settlements"].push_back(std::move(entry));
    }
    save(file_text(completed(std::move(document))));
}

void SidecarCopy::save(std::string text) {
    if (!write_text_if(sidecar_.path, text, [&] { return text_at(sidecar_.path) == text_; })) {
        throw StaleSidecar(
            fmt::format("{}: has just been changed by another program, so nothing was saved; try again",
                        sidecar_.path.string()));
    }
    text_ = std::move(text);
}

HumanLayer read_human_layer(std::span<const Path> paths, const Warn& warn) {
    HumanLayer all;
    const auto append = [](auto& from, auto& to) { std::ranges::move(from, std::back_inserter(to)); };
    for (const Path& path : paths) {
        HumanLayer layer = layer_in(path, warn);
        if (layer.settlements.size() + layer.markers.size() + layer.roads.size() + layer.regions.size() == 0)
            warn(fmt::format("{}: has no settlements, markers, roads or regions", path.string()));
        if (all.body_id.empty()) all.body_id = layer.body_id;
        append(layer.settlements, all.settlements);
        append(layer.markers, all.markers);
        append(layer.roads, all.roads);
        append(layer.regions, all.regions);
    }
    return all;
}

}  // namespace terrella
