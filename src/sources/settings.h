// terrella.toml, which is described in docs/packs.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "terrain/height_range.h"

namespace terrella {

/// What the flags or a terrella.toml say of one planet.
struct PlanetSettings {
    static constexpr double largest_radius_m = 1e9;

    std::optional<double> radius_m;
    std::optional<bool> has_sea;
    std::optional<bool> thins;
    std::optional<bool> is_constrained;
    std::optional<int> nside;
    std::optional<int> tile_res;
    std::optional<double> tolerance_m;
    std::optional<HeightRange> range;
    std::optional<bool> is_float32;

    /// These, with what they leave open taken from `fallback`.
    [[nodiscard]] PlanetSettings over(const PlanetSettings& fallback) const;
};

struct SettingsFile {
    Path path;
    /// The planet's own table, over the keys at the top of the file.
    PlanetSettings settings;
    std::vector<std::string> planets;
};

/// `given` if there is one, or else the terrella.toml beside `source` or in the working folder, if any.
std::optional<Path> find_settings(const std::optional<Path>& given, const Path& source);

/// Throws if any of the file will not do, even for another planet.
SettingsFile read_settings(const Path& path, const std::string& planet);

}  // namespace terrella
