#pragma once

#include <set>
#include <vector>

#include "base/files.h"
#include "base/reporter.h"
#include "render/system_sheet.h"

namespace terrella {

/// Writes a system sheet for each page, as its last body is done.
class Sheets {
public:
    explicit Sheets(Path out_dir) : out_dir_(std::move(out_dir)) {}

    void add(Portrait portrait) { portraits_.push_back(std::move(portrait)); }

    /// Of the portraits added since the last call, if there are any.
    void finish(const Path& page, Reporter& reporter);

private:
    Path out_dir_;
    std::vector<Portrait> portraits_;
    /// In lower case, since pages in different folders may share a name.
    std::set<std::string> stems_;
};

}  // namespace terrella
