#include "generate/sheets.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "image/png.h"

namespace terrella {

void Sheets::finish(const Path& page, Reporter& reporter) {
    if (portraits_.empty()) return;
    const std::string name = safe_file_name(page.stem().string());
    std::string stem = name;
    for (int count = 2; !stems_.insert(lower(stem)).second; ++count) stem = fmt::format("{}~{}", name, count);

    std::string title = portraits_.front().body.system;
    if (title.empty()) title = first_bad_utf8(name) ? "System" : as_label(name);
    const Path path = out_dir_ / (stem + "_system.png");
    write_png(system_sheet(std::exchange(portraits_, {}), title), path);
    reporter.result(path.string() + '\n');
}

}  // namespace terrella
