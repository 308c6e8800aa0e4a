#pragma once

#include "lava/lattice.h"

namespace terrella {

struct SpreadNode {
    float ground_m = 0, thickness_m = 0;
    /// The volume that has passed, for each metre of width.
    float passed_east_m2 = 0, passed_north_m2 = 0;

    [[nodiscard]] EastNorth passed_m2() const { return {passed_east_m2, passed_north_m2}; }
};

/// One unit, at rest on its lattice.
struct SpreadLava {
    /// Nodes this near to lava know their ground.
    static constexpr int margin_nodes = 4;

    Lattice lattice;
    LatticeWindow window;
    std::vector<SpreadNode> nodes;
    std::vector<LatticeNode> covered;
    /// What ran so far beyond the map that it was let go.
    double drained_m3 = 0;
    /// How much chance shaped it.
    double lobing = 0;

    [[nodiscard]] SpreadNode at(LatticeNode node) const {
        return window.holds(node) ? nodes[window.index_of(node)] : SpreadNode{};
    }
    [[nodiscard]] float thickness_m(EastNorth place) const {
        float sum_m = 0;
        for (const auto& [node, weight] : lattice.triangle_at(place)) sum_m += weight * at(node).thickness_m;
        return sum_m;
    }
    [[nodiscard]] double area_m2() const { return to_double(covered.size()) * lattice.node_area_m2(); }
    [[nodiscard]] double volume_m3() const {
        double sum_m = 0;
        for (const LatticeNode node : covered) sum_m += at(node).thickness_m;
        return sum_m * lattice.node_area_m2();
    }
    [[nodiscard]] double mean_thickness_m() const { return covered.empty() ? 0 : volume_m3() / area_m2(); }
};

}  // namespace terrella
