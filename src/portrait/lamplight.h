#pragma once

#include "portrait/subject.h"

namespace terrella {

/// The light that lava lakes and their fountains throw on the walls round them, with its shadows.
class Lamplight {
public:
    explicit Lamplight(const Subject& subject);

    /// Points towards the light. A white surface that faces it is as bright as lava that emits its length.
    [[nodiscard]] Vec3f at(Vec3f point) const;

private:
    /// For each lake: east, north and up.
    std::vector<std::array<Raster, 3>> pools_;
};

}  // namespace terrella
