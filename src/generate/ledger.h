#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "generate/generate.h"
#include "generate/report.h"

namespace terrella {

/// The stamps of what has been finished in a folder. A whole run leaves them in its report. Until then each
/// process keeps them in a hidden journal of its own, so that a run which is killed loses none.
class Ledger {
public:
    Ledger(const Path& folder, const std::optional<BatchShard>& shard, std::size_t rank);

    [[nodiscard]] const Path& report_path() const { return report_path_; }

    /// Reads what earlier runs and other shards left. What cannot be read only means that more is made again.
    void recall();

    /// The warnings that came of making it, or null if it is not known.
    [[nodiscard]] const std::vector<std::string>* find(const std::string& stamp) const;

    /// From any thread. So many of its warnings, from the first, came from reading it.
    void note(const Outcome& outcome, std::size_t reading_warnings);

    /// Before `report` replaces the last one, moves the stamps that it lacks to a hidden file. Otherwise a
    /// run of one body would make a whole batch forgotten.
    void spare_others(const Report& report) const;

    /// Once the report has been written, removes the journals that it covers.
    void close() const;

private:
    /// Those that this run's report replaces.
    [[nodiscard]] std::vector<Path> covered_journals() const;

    Path folder_;
    Path report_path_;
    std::string journals_prefix_;
    Path journal_path_;
    Path spared_path_;
    bool is_shard_;
    std::mutex journal_mutex_;
    std::map<std::string, std::vector<std::string>> warnings_of_stamp_;
};

}  // namespace terrella
