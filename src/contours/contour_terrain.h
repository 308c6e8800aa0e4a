#pragma once

#include <memory>

#include "base/error.h"
#include "base/progress.h"
#include "terrain/contours.h"
#include "terrain/terrain.h"

namespace terrella {

struct ContourOptions {
    /// Whether very many points are thinned. They never are when constrained.
    bool thins = true;
    /// Whether every segment becomes an edge, so that no triangle crosses a contour.
    bool is_constrained = false;
    /// The height of a planet with too few points.
    double flat_m = 0;
};

/// Fewer make a flat planet.
inline constexpr std::size_t least_contour_points = 4;

/// The range that the game's exporter stores these heights in: from 0 m or the lowest, to the highest.
HeightRange stored_range(HeightRange drawn);

/// The spherical Delaunay surface through the points, at any spacing. Fills in the planet's range of
/// heights, and warns of faults in the drawing.
std::unique_ptr<Terrain> contour_terrain(Planet planet, const Contours& contours,
                                         const ContourOptions& options, const Warn& warn,
                                         const Progress& progress = {});

}  // namespace terrella
