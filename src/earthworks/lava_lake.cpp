#include "earthworks/lava_lake.h"

#include <fmt/format.h>

#include <queue>

#include "base/error.h"
#include "plane/patch.h"

namespace terrella {
namespace {

constexpr float floor_share_of_depth = 0.2F;

/// A cell, and the level at which a rising lake reaches it.
struct Flooded {
    float level_m;
    int column, row;

    auto operator<=>(const Flooded&) const = default;
};

Flooded lowest_place(const Raster& height_m, const PitRim& rim) {
    Flooded lowest{HUGE_VALF, 0, 0};
    const double least_inset_m = 0.3 * rim.radius_m.mean();
    for (int row = 0; row < height_m.grid.rows; ++row) {
        for (int column = 0; column < height_m.grid.columns; ++column) {
            if (height_m(column, row) < lowest.level_m &&
                rim.inset_m(height_m.grid.centre_of(column, row)) > least_inset_m)
                lowest = {height_m(column, row), column, row};
        }
    }
    return lowest;
}

/// In the order in which they drown. The last is on the raster's edge, so its level is that of the spill.
std::vector<Flooded> flooding_order(const Raster& height_m, Flooded start) {
    const PlaneGrid& grid = height_m.grid;
    std::vector<bool> is_reached(grid.size());
    std::priority_queue<Flooded, std::vector<Flooded>, std::greater<>> shore;
    shore.push(start);
    is_reached[grid.index_of(start.column, start.row)] = true;
    std::vector<Flooded> order;
    while (true) {
        const auto [level_m, column, row] = order.emplace_back(shore.top());
        shore.pop();
        if (column == 0 || row == 0 || column == grid.columns - 1 || row == grid.rows - 1) return order;
        for (const auto& [x, y] :
             {std::pair{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
            if (is_reached[grid.index_of(x, y)]) continue;
            is_reached[grid.index_of(x, y)] = true;
            shore.push({std::max(level_m, height_m(x, y)), x, y});
        }
    }
}

std::size_t count_below(const std::vector<Flooded>& order, float level_m) {
    return to_size(std::ranges::lower_bound(order, level_m, {}, &Flooded::level_m) - order.begin());
}

float level_of(const LakeFill& fill, const std::vector<Flooded>& order, float rim_m) {
    const float lowest_m = order.front().level_m, spill_m = order.back().level_m;
    if (spill_m <= lowest_m) throw Error("this pit has no closed hollow to hold a lake");
    if (!fill.level_m && !fill.depth_m) {
        const std::size_t floor =
            count_below(order, std::min(mix(lowest_m, std::max(rim_m, spill_m), floor_share_of_depth),
                                        mix(lowest_m, spill_m, 0.9F)));
        return std::nextafter(
            order[to_size(*fill.share * to_double(std::max<std::size_t>(floor, 1) - 1))].level_m, HUGE_VALF);
    }
    const float level_m = to_float(fill.level_m ? *fill.level_m : lowest_m + *fill.depth_m);
    if (level_m > lowest_m && level_m <= spill_m) return level_m;
    throw Error(
        fmt::format("a lake at {:.1f} m would {}; this pit's floor is at {:.1f} m, and it spills at {:.1f} m",
                    level_m, level_m > spill_m ? "spill out" : "be dry", lowest_m, spill_m));
}

}  // namespace

float flood_pit(const PitRim& rim, const LakeFill& fill, SiteGround& ground) {
    const PlaneGrid& site = ground.height_m.grid;
    const Raster bed_m = cropped(ground.height_m, patch_round(site, rim.centre, rim.reach_m() + site.cell_m));
    std::vector<Flooded> order = flooding_order(bed_m, lowest_place(bed_m, rim));
    const float level_m = level_of(fill, order, rim.heights_m(bed_m).mean());
    order.resize(count_below(order, level_m));

    Raster surface_m = bed_m, lake(bed_m.grid);
    for (const auto& [reached_m, column, row] : order) {
        surface_m(column, row) = level_m;
        // A cell on the shore is only partly covered.
        const double rise_m = length(bed_m.gradient(column, row)) * site.cell_m;
        lake(column, row) = saturate(to_float(0.5 + (level_m - bed_m(column, row)) / (rise_m + 1e-6)));
    }
    paste(surface_m, ground.height_m);
    mark(lake, site, ground.lava_lake);
    return level_m;
}

}  // namespace terrella
