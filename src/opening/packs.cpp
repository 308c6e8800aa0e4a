#include "opening/packs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace terrella {

std::shared_ptr<const PackFile> read_pack(const Path& path, const Warn& warn) {
    auto pack = std::make_shared<const PackFile>(path);
    const std::string loose = (path.parent_path() / manifest_file_name).string();
    if (!pack->loose_fault().empty()) {
        warn(fmt::format("{}: cannot be used ({}), so the embedded manifest is", loose, pack->loose_fault()));
    }
    std::vector<std::string> keys;
    for (const Disagreement& disagreement : pack->disagreements()) keys.push_back(disagreement.key);
    if (!keys.empty()) {
        warn(
            fmt::format("{}: differs from the embedded manifest in {}; its name, radius and range are "
                        "used, as in the game",
                        loose, fmt::join(keys, ", ")));
    }
    return pack;
}

Planet bare_planet(const std::string& name, double radius_m, HeightRange range) {
    Planet planet;
    planet.name = name;
    planet.radius_m = radius_m;
    planet.has_sea = range.min_m < 0;
    return planet;
}

}  // namespace terrella
