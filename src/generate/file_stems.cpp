#include "generate/file_stems.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/unicode.h"

namespace terrella {

std::vector<std::string> assign_file_stems(std::span<Entry> entries) {
    std::vector<std::string> stems(entries.size());
    std::set<std::string> taken;
    std::vector<std::size_t> clashes;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!entries[i].body) continue;
        stems[i] = safe_file_name(entries[i].id);
        if (!taken.insert(case_folded(stems[i])).second) clashes.push_back(i);
    }
    // Numbered last, so that none takes the name of a body that is really called so.
    std::map<std::string, int> numbers_used;
    for (const std::size_t i : clashes) {
        const std::string plain = stems[i];
        int& used = numbers_used[case_folded(plain)];
        while (!taken.insert(case_folded(stems[i])).second)
            stems[i] = fmt::format("{}~{}", plain, ++used + 1);
        entries[i].warnings.push_back(
            fmt::format("an earlier body has the same file names, so this one's start with {}", stems[i]));
    }
    return stems;
}

}  // namespace terrella
