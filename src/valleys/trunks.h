#pragma once

#include "sphere/cube.h"
#include "sphere/grid.h"
#include "valleys/reach.h"

namespace terrella {

/// How a world's grid drains, one value a cell.
struct Catchments {
    /// A cell from which nothing flows names itself.
    std::vector<Cell> receiver;
    Field bed_m;
    Field relief_m;
    Field drained_km2;
    Field discharge_m3_s;
    Field runoff_m3_s_km2;
    /// The level of a lake's cells, and otherwise `no_lake_m`.
    Field lake_m;
    Field glaciation;
    /// The open sea has none.
    std::vector<std::uint8_t> has_stream;
};

/// A mouth this large may split over a delta, whose cells are marked by a bed this near the sea's level.
inline constexpr float least_delta_m3_s = 2500;
inline constexpr float delta_front_m = -0.4F;

/// The coarsest streams: one from each cell of the simulation's grid to the next.
class Trunks {
public:
    Trunks(const Grid& grid, Catchments catchments, const Scale& scale, float sea_level_m);

    [[nodiscard]] std::vector<Reach> carrying(float least_m3_s) const;

    /// A cell's stream, or the surface of its lake, drawn straight.
    struct Line {
        Vec3f from, step;
        float bed_m = 0, fall_m = 0, relief_m = 0;
    };
    [[nodiscard]] Line line_from(Cell cell) const;

    /// What a square kilometre of land gives to the streams, on average.
    [[nodiscard]] double mean_runoff_m3_s_km2() const;

    /// All within `margin` cells of a tract, in order of cell.
    [[nodiscard]] std::vector<Reach> near(cube::Square tract, float margin) const;

private:
    [[nodiscard]] std::pair<float, float> size_of(Cell cell) const {
        return {cells_.discharge_m3_s[cell], cells_.drained_km2[cell]};
    }
    /// Its receiver, or itself where that is open sea.
    [[nodiscard]] Cell below_of(Cell cell) const;
    /// From 1 for a stream that drains only its own cell to 0 for a river.
    [[nodiscard]] float smallness_of(Cell cell) const;
    /// The same, for mountain streams alone.
    [[nodiscard]] float unruliness_of(Cell cell) const;
    [[nodiscard]] Vec3f place_of(Cell cell) const;
    [[nodiscard]] Vec3f clear_of_others(Cell cell) const;
    [[nodiscard]] Node node_of(Cell cell) const;
    /// The greater stream that it joins half way to the cell that both drain to, or itself.
    [[nodiscard]] Cell host_of(Cell cell) const;
    [[nodiscard]] Reach whole_reach(Cell cell) const;
    /// In two halves, if it is a host.
    [[nodiscard]] std::vector<Reach> parts_of(Cell cell) const;
    [[nodiscard]] Reach reach_between(Cell from, Cell to) const;
    void add_reaches(Cell cell, std::vector<Reach>& reaches) const;

    const Grid& grid_;
    Catchments cells_;
    Scale scale_;
    Key stray_key_ = scale_.key["stray"], lift_key_ = scale_.key["lift"], massif_key_ = scale_.key["massif"];
    float sea_level_m_;
    /// Each cell's greatest source, or itself.
    std::vector<Cell> donor_;
    std::vector<Vec3f> places_;
};

}  // namespace terrella
