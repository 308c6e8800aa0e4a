#pragma once

#include "base/error.h"
#include "body/body.h"
#include "sphere/grid.h"
#include "terrain/plate_edge.h"

namespace terrella {

/// The ground before water and ice have worked on it. About `land_fraction` of it lies above 0 m.
struct Relief {
    Field height_m;
    /// The height of the hills within a cell.
    Field roughness_m;
    /// How far the ground is still sinking, in rifts and sags, faster than rivers can fill it.
    Field subsidence_m;
    Field volcanism;
    std::vector<std::uint32_t> plate;
    std::vector<PlateEdge> plate_edge;
};

struct CrustSketch;

/// Steered by the body's `plates`, `continents` and turn of the crust.
Relief raise_relief(const Grid& grid, const Body& body, Key key, const Warn& warn = {});

/// With the sketch's continents.
Relief raise_relief(const Grid& grid, const Body& body, const CrustSketch& sketch, Key key);

}  // namespace terrella
