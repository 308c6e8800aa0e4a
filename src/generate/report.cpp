#include "generate/report.h"

#include <nlohmann/json.hpp>

#include "base/atomic_file.h"

namespace terrella {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// From the report's folder where possible, so that the folder can be moved.
std::string listed_name(const Path& file, const Path& folder) {
    const Path absolute = fs::absolute(file).lexically_normal();
    const Path relative = absolute.lexically_relative(fs::absolute(folder).lexically_normal());
    return relative.empty() || *relative.begin() == ".." ? absolute.string() : relative.string();
}

Json to_json(const Outcome& outcome, const Path& folder) {
    Json files = Json::array();
    for (const Path& file : outcome.files) files.push_back(listed_name(file, folder));
    Json json{
        {"id", outcome.id}, {"status", outcome.status()}, {"files", files}, {"warnings", outcome.warnings}};
    if (!outcome.stamp.empty()) json["stamp"] = outcome.stamp;
    if (!outcome.stamp.empty() && outcome.reading_warnings > 0)
        json["reading_warnings"] = outcome.reading_warnings;
    if (!outcome.why_skipped.empty()) json["reason"] = outcome.why_skipped;
    if (!outcome.errors.empty()) json["errors"] = outcome.errors;
    return json;
}

}  // namespace

void write_report(const Report& report, const Path& path) {
    const Path folder = path.has_parent_path() ? path.parent_path() : ".";
    Json bodies = Json::array();
    for (const Outcome& outcome : report.bodies) bodies.push_back(to_json(outcome, folder));
    Json sheets = Json::array();
    for (const MadeSheet& sheet : report.sheets)
        sheets.push_back({{"file", listed_name(sheet.file, folder)}, {"stamp", sheet.stamp}});
    const Json json{{"format", 1}, {"bodies", bodies}, {"sheets", sheets}, {"errors", report.errors}};
    write_text(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

// CBOR, unlike JSON, carries names that are not UTF-8.
std::vector<std::uint8_t> serialised(const Outcome& outcome) {
    const std::vector<std::string> files(outcome.files.begin(), outcome.files.end());
    return Json::to_cbor(Json::array({outcome.id, files, outcome.warnings, outcome.errors,
                                      outcome.why_skipped, outcome.notices, outcome.is_kept, outcome.stamp}));
}

Outcome outcome_from(const std::vector<std::uint8_t>& bytes) {
    const Json json = Json::from_cbor(bytes);
    const std::vector<std::string> files = json[1];
    return {json[0], {files.begin(), files.end()}, json[2], json[3], json[4], json[5], json[6], json[7]};
}

}  // namespace terrella
