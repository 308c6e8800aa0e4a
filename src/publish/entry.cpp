#include "publish/entry.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace terrella {

std::string version_of(const Json& entry) {
    return text_at(entry, "data_version");
}

bool is_other_dataset(const Json& entry) {
    return (entry.contains("dataset") || entry.contains("file")) && text_at(entry, "dataset") != "heights";
}

Json with_unknown_keys(Json entry, const Json& old) {
    constexpr std::array<std::string_view, 6> defined{"data_version", "nside_min",       "nside_max",
                                                      "shard_tiles",  "floor_nside_max", "tile_res"};
    if (!entry.is_object() || !old.is_object() || is_other_dataset(old) || is_other_dataset(entry))
        return entry;
    for (const auto& [key, value] : old.items()) {
        if (std::ranges::count(defined, key) == 0) entry.emplace(key, Json(value));
    }
    return entry;
}

}  // namespace terrella
