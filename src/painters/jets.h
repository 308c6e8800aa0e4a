#pragma once

#include <vector>

#include "body/body.h"
#include "sphere/geometry.h"

namespace terrella {

/// From pole to pole. By the Rhines scale, their number goes as the square root of the equator's speed.
std::size_t jet_count(const Body& body);

/// An oval storm, longest from east to west.
struct Oval {
    Vec3f centre;
    float reach = 0;
    Vec3f east, north;
    float half_length = 0, half_width = 0;
    /// How far it has wound the clouds round it, as the tangent of a quarter of the angle.
    float winding = 0;
    float tone = 0, stain = 0;
};

/// A giant's weather.
struct Jets {
    /// The tables run from the south pole to the north, by the sine of the latitude.
    static constexpr std::size_t steps = 1024;

    Jets(const Giant& form, const Body& body, Key key);

    std::vector<float> tone, stain;
    /// Eastward, from -1 to 1.
    std::vector<float> speed;
    std::vector<float> turbulence;
    std::vector<Oval> ovals;
};

struct GiantPlan {
    Giant form;
    Jets jets;
    std::uint32_t seed;
    float mean_k;
};

}  // namespace terrella
