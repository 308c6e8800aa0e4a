#include "generate/ledger.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/folder.h"
#include "body/report_name.h"

namespace terrella {
namespace {

using nlohmann::json;

constexpr std::string_view journal_name = ".terrella-journal";

std::string suffix_of(const std::optional<BatchShard>& shard) {
    return shard ? fmt::format("-{}-of-{}", shard->number, shard->count) : "";
}

}  // namespace

Ledger::Ledger(const Path& folder, const std::optional<BatchShard>& shard, std::size_t rank)
    : folder_(folder),
      report_path_(folder / fmt::format("report{}.json", suffix_of(shard))),
      journals_prefix_(fmt::format("{}{}.", journal_name, suffix_of(shard))),
      journal_path_(folder / (journals_prefix_ + std::to_string(rank))),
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
        if (name.starts_with(journal_name)) {
            std::ifstream journal(folder_ / name);
            for (std::string line; std::getline(journal, line);) take(json::parse(line, nullptr, false));
        } else if (is_report(name) && std::filesystem::is_regular_file(folder_ / name, ignored)) {
            const json report = json::parse(std::ifstream(folder_ / name), nullptr, false);
            for (const char* list : {"bodies", "sheets"}) {
                if (!report.contains(list)) continue;
                for (const json& entry : report[list]) take(entry);
            }
        }
    }
}

const std::vector<std::string>* Ledger::find(const std::string& stamp) const {
    const auto found = warnings_of_stamp_.find(stamp);
    return stamp.empty() || found == warnings_of_stamp_.end() ? nullptr : &found->second;
}

void Ledger::note(const std::string& stamp, std::span<const std::string> warnings) {
    if (stamp.empty()) return;
    const json entry{{"stamp", stamp}, {"warnings", std::vector(warnings.begin(), warnings.end())}};
    const std::scoped_lock lock(journal_mutex_);
    // The line break comes first, in case a killed run left half a line.
    std::ofstream(journal_path_, std::ios::app) << '\n'
                                                << entry.dump(-1, ' ', false, json::error_handler_t::replace);
}

void Ledger::close() const {
    std::error_code ignored;
    for (const std::string& name : Folder(folder_).names()) {
        if (name.starts_with(journals_prefix_)) std::filesystem::remove(folder_ / name, ignored);
    }
}

}  // namespace terrella
