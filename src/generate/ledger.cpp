#include "generate/ledger.h"

#include <nlohmann/json.hpp>

#include "generate/report.h"

namespace terrella {

using nlohmann::json;

Ledger::Ledger(const Path& folder)
    : report_path_(folder / report_file_name), journal_path_(folder / ".terrella-journal") {}

void Ledger::recall() {
    const auto take = [&](const json& entry) {
        try {
            warnings_of_stamp_[entry.at("stamp")] = entry.value("warnings", std::vector<std::string>());
        } catch (const json::exception&) {
            // It failed, or its line was cut short.
        }
    };
    const json report = json::parse(std::ifstream(report_path_), nullptr, false);
    for (const char* list : {"bodies", "sheets"}) {
        if (!report.contains(list)) continue;
        for (const json& entry : report[list]) take(entry);
    }
    std::ifstream journal(journal_path_);
    for (std::string line; std::getline(journal, line);) take(json::parse(line, nullptr, false));
}

const std::vector<std::string>* Ledger::find(const std::string& stamp) const {
    const auto found = warnings_of_stamp_.find(stamp);
    return stamp.empty() || found == warnings_of_stamp_.end() ? nullptr : &found->second;
}

void Ledger::note(const std::string& stamp, const std::vector<std::string>& warnings) {
    if (!journal_.is_open()) journal_.open(journal_path_, std::ios::app);
    // The line break comes first, in case a killed run left half a line.
    journal_ << '\n'
             << json{{"stamp", stamp}, {"warnings", warnings}}.dump(-1, ' ', false,
                                                                    json::error_handler_t::replace)
             << std::flush;
}

void Ledger::close() {
    journal_.close();
    std::error_code ignored;
    std::filesystem::remove(journal_path_, ignored);
}

}  // namespace terrella
