#pragma once

#include <array>

#include "plane/raster.h"

namespace terrella {

inline EastNorth turned_left(EastNorth step) {
    return {-step.north_m, step.east_m};
}

/// Of length 1, or `otherwise` if the step has none.
inline EastNorth direction_of(EastNorth step, EastNorth otherwise = {1, 0}) {
    return length(step) > 1e-9 ? step * (1 / length(step)) : otherwise;
}

struct LatticeNode {
    int along = 0, across = 0;

    bool operator==(const LatticeNode&) const = default;
};

struct WeightedNode {
    LatticeNode node;
    float weight = 0;
};

/// The centres of hexagons. A step `across` is 60° to the left of a step `along`.
struct Lattice {
    static constexpr double sin_60 = std::numbers::sqrt3 / 2;

    EastNorth origin;
    /// The direction of a step `along`, of length 1.
    EastNorth heading{1, 0};
    double spacing_m = 1;

    [[nodiscard]] double node_area_m2() const { return sin_60 * square(spacing_m); }
    [[nodiscard]] EastNorth step(LatticeNode by) const {
        return (heading * (by.along + by.across / 2.0) + turned_left(heading) * (by.across * sin_60)) *
               spacing_m;
    }
    [[nodiscard]] EastNorth place_of(LatticeNode node) const { return origin + step(node); }
    /// The corners of the triangle round a place, with their barycentric weights.
    [[nodiscard]] std::array<WeightedNode, 3> triangle_at(EastNorth place) const;
    [[nodiscard]] LatticeNode node_near(EastNorth place) const;
    /// The weights of the quartic box spline, which is smooth, never negative and exact on planes.
    [[nodiscard]] std::array<WeightedNode, 12> spline_at(EastNorth place) const;
};

/// In order, anticlockwise from a step `along`.
inline constexpr std::array<LatticeNode, 6> lattice_steps{
    {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

inline LatticeNode operator+(LatticeNode a, LatticeNode b) {
    return {a.along + b.along, a.across + b.across};
}

inline LatticeNode operator-(LatticeNode a, LatticeNode b) {
    return {a.along - b.along, a.across - b.across};
}

/// A parallelogram of nodes, kept in rows.
struct LatticeWindow {
    LatticeNode corner;
    int columns = 0, rows = 0;

    [[nodiscard]] std::size_t size() const { return to_size(columns) * to_size(rows); }
    [[nodiscard]] bool holds(LatticeNode node, int margin = 0) const {
        const auto [column, row] = node - corner;
        return column >= margin && column < columns - margin && row >= margin && row < rows - margin;
    }
    [[nodiscard]] std::size_t index_of(LatticeNode node) const {
        return to_size(node.across - corner.across) * to_size(columns) + to_size(node.along - corner.along);
    }
    [[nodiscard]] LatticeNode node_at(std::size_t index) const {
        return corner + LatticeNode{to_int(index % to_size(columns)), to_int(index / to_size(columns))};
    }
};

}  // namespace terrella
