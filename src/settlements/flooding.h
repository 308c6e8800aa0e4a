#pragma once

#include <span>

#include "base/error.h"
#include "base/files.h"
#include "terrain/terrain.h"

namespace terrella {

enum class Wetness : std::uint8_t { dry, sea, fresh };

/// The ground at some places, and what covers it. A sea under a shell of ice can be walked on, so is dry.
struct Underfoot {
    Underfoot(const Terrain& terrain, std::span<const Vec3> places, double spacing_m);

    /// Of a terrain with only heights, it has only those.
    Surface ground;
    std::vector<Wetness> wetness;
};

/// Of each of the sidecar's settlements that lies under water at full detail, or else of why it cannot be
/// read.
void warn_of_flooding(const Terrain& terrain, const Path& sidecar, const Warn& warn);

}  // namespace terrella
