#pragma once

#include <vector>

#include "base/numbers.h"
#include "sphere/geometry.h"

namespace terrella {

/// Those features, in order, that can touch any of a batch of points. Each has a `centre`, and does exactly
/// nothing beyond its `reach`, so that no answer depends on the rest of the batch.
template <class Feature>
std::vector<const Feature*> features_near(const std::vector<Feature>& features, const Points& points) {
    std::vector<const Feature*> near;
    if (points.size() == 0) return near;
    const Vec3f centre = (points[0] + points[points.size() - 1]) * 0.5F;
    float spread_squared = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        spread_squared = std::max(spread_squared, dot(points[i] - centre, points[i] - centre));
    }
    const float spread = std::sqrt(spread_squared) + 1e-5F;
    for (const Feature& feature : features) {
        if (dot(feature.centre - centre, feature.centre - centre) < square(spread + feature.reach))
            near.push_back(&feature);
    }
    return near;
}

/// A random direction along the ground.
inline Vec3f random_heading(Vec3f place, Key key) {
    return normalized(cross(place, random_direction(key)));
}

}  // namespace terrella
