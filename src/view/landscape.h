#pragma once

#include <array>
#include <bit>
#include <compare>
#include <map>

#include "render/palette.h"
#include "view/camera.h"

namespace terrella {

/// What is known at a node of the ground. Each lies within ±1.
struct NodeChannel {
    enum : std::uint8_t {
        /// Along the chart's axes, over `steepest_slope`.
        slope_u,
        slope_v,
        /// Of open ground, in sRGB.
        red,
        green,
        blue,
        /// The shares of the sun and of the sky that are in sight.
        sun,
        sky,
        /// d / (|d| + `half_depth_m`), for a depth of water d that is negative on land.
        water,
        /// These covers have their edges at 0, where shading frays them.
        snow,
        rock,
        forest,
        /// As a share of the palette's hottest.
        heat,
        count
    };

    static constexpr float steepest_slope = 6;
    static constexpr float half_depth_m = 10;
};

/// Channels in 16 bits, since a view has millions of nodes.
using Node = std::array<std::int16_t, NodeChannel::count>;
using Readings = std::array<float, NodeChannel::count>;
inline constexpr float node_unit = 32767;

/// A square of the chart, with nodes 2^level metres apart.
struct PlotKey {
    static constexpr std::size_t steps = 64;

    int level = 0;
    int row = 0;
    int column = 0;

    [[nodiscard]] float spacing_m() const { return std::bit_cast<float>((127 + level) << 23); }
    /// What to ask a terrain for.
    [[nodiscard]] double terrain_spacing_m(const Camera& camera) const {
        return std::max(spacing_m(), camera.finest_m);
    }
    [[nodiscard]] float side_m() const { return spacing_m() * steps; }
    [[nodiscard]] float u_m() const { return to_float(column) * side_m(); }
    [[nodiscard]] float v_m() const { return to_float(row) * side_m(); }
    [[nodiscard]] PlotKey parent() const { return {level + 1, row >> 1, column >> 1}; }
    [[nodiscard]] PlotKey sunward() const { return {level, row + 1, column}; }
    /// Where it starts among its parent's nodes.
    [[nodiscard]] std::size_t row_in_parent() const { return to_size(row & 1) * steps / 2; }
    [[nodiscard]] std::size_t column_in_parent() const { return to_size(column & 1) * steps / 2; }

    friend auto operator<=>(const PlotKey&, const PlotKey&) = default;
};

struct PlantedTree {
    float u_m, v_m, ground_m;
    float height_m;
    /// Of its leaves.
    Pixel color;
    std::uint8_t shape;
    /// Out of 255: the sun and sky that the land leaves it, and how close its neighbours stand.
    std::uint8_t sun, sky, crowding;
};

/// Arrays run row by row, and neighbours share the nodes on their edge.
struct Plot {
    static constexpr std::size_t side = PlotKey::steps + 1;
    static constexpr std::size_t margin = 2;
    static constexpr std::size_t padded_side = side + 2 * margin;

    static constexpr std::size_t padded(std::size_t row, std::size_t column) {
        return (row + margin) * padded_side + column + margin;
    }

    /// Between nodes, in steps from the first.
    [[nodiscard]] Readings read(float column, float row) const;
    [[nodiscard]] float height_at(float column, float row) const;

    PlotKey key;
    /// Of the ground or water as it is drawn, and as the terrain gave it at this spacing.
    std::vector<float> height_m, own_height_m;
    /// How far each node has turned into its parent's ground, so that no step shows where they meet.
    std::vector<float> fade;
    /// Empty for a plot that only casts shadows.
    std::vector<Node> nodes;
    /// Padded: how hollow the ground is, at this scale and all larger ones.
    std::vector<float> hollow;
    /// The share of its trees that are conifers.
    float conifers = 0;
    std::vector<PlantedTree> trees;
    bool is_drawn = false;
};

using Plots = std::map<PlotKey, Plot>;

/// Calls `work` for the plots of each level in turn, from the coarsest.
void for_each_level(Plots& plots, const std::function<void(std::span<Plot*>)>& work);

/// The value at a node of a child, from those of its parent.
template <class Value>
float from_parent(PlotKey child, std::size_t row, std::size_t column, const Value& value) {
    const std::size_t first =
        (child.row_in_parent() + row / 2) * Plot::side + child.column_in_parent() + column / 2;
    // A node in the middle of a square lies on the diagonal that parts its triangles.
    return (to_float(value(first)) + to_float(value(first + row % 2 * Plot::side + column % 2))) / 2;
}

/// Of the nodes of a plot, with `margin` more on each side.
Directions directions_in(const Stage& stage, PlotKey key, std::size_t margin);

/// A quadtree of the ground in sight, split until its nodes are a `fineness`th of their distance apart.
Plots survey_ground(const Terrain& terrain, const Palette& palette, const Camera& camera, float fineness,
                    const Progress& progress);

}  // namespace terrella
