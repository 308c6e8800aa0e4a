#include "generate/ledger.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "base/atomic_file.h"
#include "base/folder.h"
#include "body/file_names.h"

namespace terrella {
namespace {

using nlohmann::json;

constexpr std::string_view journal_name = ".terrella-journal", spared_name = ".terrella-stamps";

std::string suffix_of(const std::optional<BatchShard>& shard) {
    return shard ? fmt::format("-{}-of-{}", shard->number, shard->count) : "";
}

/// One to a line. A line that was cut short gives a value that is not an object.
std::vector<json> journal_entries(const Path& path) {
    std::vector<json> entries;
    std::ifstream journal(path);
    for (std::string line; std::getline(journal, line);) entries.push_back(json::parse(line, nullptr, false));
    return entries;
}

/// Its bodies and sheets.
std::vector<json> report_entries(const Path& path) {
    std::vector<json> entries;
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return entries;
    const json report = json::parse(std::ifstream(path), nullptr, false);
    for (const char* list : {"bodies", "sheets"}) {
        if (report.contains(list)) entries.insert(entries.end(), report[list].begin(), report[list].end());
    }
    return entries;
}

/// A body's first file, or a sheet's only one. Empty if it has no stamp.
std::string stamped_file(const json& entry) {
    if (!entry.contains("stamp")) return {};
    json file = entry.value("files", entry.value("file", json()));
    if (file.is_array() && !file.empty()) file = json(file.front());
    return file.is_string() ? file.get<std::string>() : "";
}

std::string line_of(const json& entry) {
    return entry.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace

Ledger::Ledger(const Path& folder, const std::optional<BatchShard>& shard, std::size_t rank)
    : folder_(folder),
      report_path_(folder / fmt::format("report{}.json", suffix_of(shard))),
      journals_prefix_(fmt::format("{}{}.", journal_name, suffix_of(shard))),
      journal_path_(folder / (journals_prefix_ + std::to_string(rank))),
      spared_path_(folder / fmt::format("{}{}", spared_name, suffix_of(shard))),
      is_shard_(shard.has_value()) {}

void Ledger::recall() {
    const auto take = [&](const json& entry) {
        try {
            const auto warnings = entry.value("warnings", std::vector<std::string>());
            const auto own = std::span(warnings).subspan(
                std::min(entry.value("reading_warnings", std::size_t{0}), warnings.size()));
            warnings_of_stamp_[entry.at("stamp")] = {own.begin(), own.end()};
        } catch (const json::exception&) {
            // It failed, or its line was cut short.
        }
    };
    // A whole run takes over what its shards left.
    if (!is_shard_) journals_prefix_ = journal_name;
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder_, ignored)) return;
    for (const std::string& name : Folder(folder_).names()) {
        if (name.starts_with(journal_name) || name.starts_with(spared_name))
            std::ranges::for_each(journal_entries(folder_ / name), take);
        if (is_report(name)) std::ranges::for_each(report_entries(folder_ / name), take);
    }
}

const std::vector<std::string>* Ledger::find(const std::string& stamp) const {
    const auto found = warnings_of_stamp_.find(stamp);
    return stamp.empty() || found == warnings_of_stamp_.end() ? nullptr : &found->second;
}

void Ledger::note(const Outcome& outcome, std::size_t reading_warnings) {
    if (outcome.stamp.empty()) return;
    const json entry{{"stamp", outcome.stamp},
                     {"file", outcome.files.front().filename().string()},
                     {"warnings", outcome.warnings},
                     {"reading_warnings", reading_warnings}};
    const std::scoped_lock lock(journal_mutex_);
    // The line break comes first, in case a killed run left half a line.
    std::ofstream(journal_path_, std::ios::app) << '\n' << line_of(entry);
}

void Ledger::spare_others(const Report& report) const {
    std::map<std::string, json> entries;
    const auto take = [&](const json& entry) { entries[stamped_file(entry)] = entry; };
    std::ranges::for_each(journal_entries(spared_path_), take);
    std::ranges::for_each(report_entries(report_path_), take);
    for (const Path& journal : covered_journals()) std::ranges::for_each(journal_entries(journal), take);
    for (const Outcome& body : report.bodies) {
        if (!body.stamp.empty()) entries.erase(body.files.front().filename().string());
    }
    for (const MadeSheet& sheet : report.sheets) entries.erase(sheet.file.filename().string());
    std::string lines;
    std::error_code ignored;
    for (const auto& [file, entry] : entries) {
        if (!file.empty() && std::filesystem::exists(folder_ / file, ignored)) lines += line_of(entry) + '\n';
    }
    if (!lines.empty()) return write_text(spared_path_, lines);
    std::filesystem::remove(spared_path_, ignored);
}

void Ledger::close() const {
    std::error_code ignored;
    for (const Path& journal : covered_journals()) std::filesystem::remove(journal, ignored);
}

std::vector<Path> Ledger::covered_journals() const {
    std::vector<Path> journals;
    for (const std::string& name : Folder(folder_).names()) {
        if (name.starts_with(journals_prefix_)) journals.push_back(folder_ / name);
    }
    return journals;
}

}  // namespace terrella
