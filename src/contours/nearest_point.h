#pragma once

#include <span>
#include <vector>

#include "contours/triangulation.h"

namespace terrella {

/// Finds the vertex nearest to a direction. Any vertex but the nearest has a nearer neighbour in the hull.
class NearestPoint {
public:
    /// Squared distances that differ by less than this may be in the wrong order.
    static constexpr double tie = 2e-14;

    /// Of a mesh that has not been constrained.
    explicit NearestPoint(const Triangulation& mesh);

    /// The same from any `start`, and quickest from one nearby.
    [[nodiscard]] VertexId find(Vec3 direction, VertexId start) const;

    [[nodiscard]] Vec3 direction_of(VertexId vertex) const { return vertices_[vertex].direction; }
    [[nodiscard]] double height_m(VertexId vertex) const { return vertices_[vertex].height_m; }

    [[nodiscard]] std::span<const VertexId> neighbours_of(VertexId vertex) const {
        return {neighbours_.data() + first_neighbour_[vertex],
                neighbours_.data() + first_neighbour_[vertex + 1]};
    }

private:
    struct Vertex {
        Vec3 direction;
        double height_m;
    };

    [[nodiscard]] VertexId break_tie(Vec3 direction, VertexId start) const;

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> first_neighbour_;
    std::vector<VertexId> neighbours_;
};

}  // namespace terrella
