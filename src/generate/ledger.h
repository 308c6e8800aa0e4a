#pragma once

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace terrella {

/// The stamps of what has been finished in a folder. A whole run leaves them in its report. Until then they
/// go in a hidden journal, so that a run which is killed loses none.
class Ledger {
public:
    explicit Ledger(const Path& folder);

    /// Reads what earlier runs left. What cannot be read only means that more is made again.
    void recall();

    /// The warnings that came with this stamp, or null if it is not known.
    [[nodiscard]] const std::vector<std::string>* find(const std::string& stamp) const;

    void note(const std::string& stamp, const std::vector<std::string>& warnings);

    /// Once the report has been written.
    void close();

private:
    Path report_path_;
    Path journal_path_;
    std::ofstream journal_;
    std::map<std::string, std::vector<std::string>> warnings_of_stamp_;
};

}  // namespace terrella
