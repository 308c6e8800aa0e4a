#include "generate/file_stems.h"

#include <fmt/format.h>

#include <set>

#include "base/text.h"

namespace terrella {

std::vector<std::string> assign_file_stems(std::span<Entry> entries) {
    std::vector<std::string> stems(entries.size());
    std::set<std::string> taken;
    std::vector<std::size_t> clashes;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!entries[i].body) continue;
        stems[i] = safe_file_name(entries[i].id);
        if (!taken.insert(lower(stems[i])).second) clashes.push_back(i);
    }
    // Numbered last, so that none takes the name of a body that is really called so.
    for (const std::size_t i : clashes) {
        const std::string plain = stems[i];
        for (int number = 2; !taken.insert(lower(stems[i])).second; ++number) {
            stems[i] = fmt::format("{}~{}", plain, number);
        }
        entries[i].warnings.push_back(
            fmt::format("an earlier body has the same file names, so this one's start with {}", stems[i]));
    }
    return stems;
}

}  // namespace terrella
