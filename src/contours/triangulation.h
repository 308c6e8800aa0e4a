#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/progress.h"
#include "terrain/contours.h"

namespace terrella {

using VertexId = std::uint32_t;
using FaceId = std::uint32_t;

/// The convex hull of points on the unit sphere. Its front faces, which look away from the centre, are the
/// Delaunay triangles; where the points fit in one hemisphere, back faces close it.
///
/// A vertex's true place is the exact point of the sphere that projects to its `projected` coordinates.
/// `direction` is that place but for rounding.
struct Triangulation {
    struct Vertex {
        Vec3 direction;
        double height_m = 0;
        /// Stereographic, from `pole`.
        std::array<double, 2> projected{};
    };

    /// Anticlockwise from outside. Each neighbour lies opposite the corner of the same number.
    struct Face {
        std::array<VertexId, 3> corners{};
        std::array<FaceId, 3> neighbours{};
    };

    std::vector<Vertex> vertices;
    std::vector<Face> faces;
    VertexId pole = 0;
    /// Points at one place share a vertex, which has the height of the first.
    std::vector<VertexId> vertex_of_point;

    /// Exactly: 1 if `c` lies to the left of the great circle from `a` to `b`, -1 if to the right, else 0.
    [[nodiscard]] int side(VertexId a, VertexId b, VertexId c) const;

    [[nodiscard]] bool is_front(const Face& face) const {
        return side(face.corners[0], face.corners[1], face.corners[2]) > 0;
    }
};

constexpr std::size_t next_corner(std::size_t corner) {
    return corner == 2 ? 0 : corner + 1;
}

constexpr std::size_t previous_corner(std::size_t corner) {
    return corner == 0 ? 2 : corner - 1;
}

/// Of one or more points, however they lie. The triangles do not depend on the points' order.
Triangulation triangulate(std::span<const ContourPoint> points, const Progress& progress = {});

}  // namespace terrella
