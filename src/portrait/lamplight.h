#pragma once

#include "portrait/subject.h"

namespace terrella {

/// The light that lava lakes and their fountains throw on the walls round them, with its shadows.
class Lamplight {
public:
    /// `subject` must outlive it.
    explicit Lamplight(const SiteSubject& subject);

    /// Points towards the light. A white surface that faces it is as bright as lava that emits its length.
    [[nodiscard]] Vec3f at(Vec3f point) const;

    /// The light of the fountains that a glossy surface mirrors along `mirrored`, as emission.
    [[nodiscard]] float glint_at(Vec3f point, Vec3f mirrored) const;

private:
    const SiteSubject& subject_;
    /// Round each lake, and each fountain on land: east, north and up.
    std::vector<std::array<Raster, 3>> pools_;
};

}  // namespace terrella
