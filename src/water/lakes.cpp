#include "water/lakes.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>
#include <unordered_set>
#include <utility>

#include "base/numbers.h"
#include "base/parallel.h"

namespace terrella {
namespace {

/// Hollows shallower or smaller than these silt up.
constexpr float least_lake_depth_m = 22;
constexpr std::size_t least_lake_cells = 6;

/// The cells that each sill would hold under water, by the sill. Raises `level_m` to the brim.
std::map<Cell, std::vector<Cell>> find_hollows(const Drainage& drainage, const Field& height_m,
                                               Field& level_m) {
    std::vector<Cell> sill(height_m.size());
    std::iota(sill.begin(), sill.end(), 0);
    std::vector<Cell> count(height_m.size());
    std::vector<Cell> drowned;
    for (const Cell cell : drainage.order) {
        const Cell below = drainage.receiver[cell];
        if (level_m[below] <= level_m[cell]) continue;
        level_m[cell] = level_m[below];
        sill[cell] = sill[below];
        if (level_m[cell] - height_m[cell] < least_lake_depth_m) continue;
        drowned.push_back(cell);
        ++count[sill[cell]];
    }
    std::map<Cell, std::vector<Cell>> hollows;
    for (const Cell cell : drowned) {
        if (count[sill[cell]] >= least_lake_cells) hollows[sill[cell]].push_back(cell);
    }
    return hollows;
}

float evaporation_from(const std::vector<Cell>& cells, const WaterBudget& budget) {
    return std::accumulate(cells.begin(), cells.end(), 0.0F,
                           [&](float sum, Cell cell) { return sum + budget.evaporation_m3_s[cell]; });
}

/// The cells of a hollow in the order that water rising from its lowest would cover them.
std::vector<Cell> in_flooding_order(const Mesh& mesh, const std::vector<Cell>& hollow,
                                    const Field& height_m) {
    const auto is_higher = [&](Cell a, Cell b) {
        return std::pair(height_m[a], a) > std::pair(height_m[b], b);
    };
    std::unordered_set<Cell> dry(hollow.begin(), hollow.end());
    std::priority_queue<Cell, std::vector<Cell>, decltype(is_higher)> shore(is_higher);
    shore.push(*std::max_element(hollow.begin(), hollow.end(), is_higher));
    dry.erase(shore.top());
    std::vector<Cell> order;
    while (!shore.empty()) {
        order.push_back(shore.top());
        shore.pop();
        for (const Cell neighbour : mesh.neighbours[order.back()]) {
            if (dry.erase(neighbour) != 0) shore.push(neighbour);
        }
    }
    return order;
}

/// Covers the floor of a hollow that never overflows with as much lake as evaporates its inflow,
/// and round that the pan that wetter years leave. `hollow` is in flooding order.
void settle(const std::vector<Cell>& hollow, float inflow_m3_s, const Field& height_m,
            const WaterBudget& budget, Waters& waters) {
    std::size_t lake_cells = 0;
    std::size_t pan_cells = 0;
    for (float lost_m3_s = 0; pan_cells < hollow.size() && lost_m3_s < 2.5F * inflow_m3_s; ++pan_cells) {
        lost_m3_s += budget.evaporation_m3_s[hollow[pan_cells]];
        lake_cells += lost_m3_s < 0.8F * inflow_m3_s ? 1 : 0;
    }
    pan_cells = std::min(std::max(pan_cells, least_lake_cells), hollow.size());
    float level_m = -HUGE_VALF;
    for (std::size_t i = 0; i < pan_cells; ++i) level_m = std::max(level_m, height_m[hollow[i]]);
    for (std::size_t i = 0; i < pan_cells; ++i) {
        const bool is_lake = i < lake_cells && lake_cells >= least_lake_cells;
        waters.wet[hollow[i]] = is_lake ? Wet::lake : Wet::salt_pan;
        waters.level_m[hollow[i]] = level_m;
    }
}

}  // namespace

Waters fill_lakes(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_sea,
                  const WaterBudget& budget, Key key) {
    Waters waters{{}, std::vector<Wet>(mesh.size()), height_m, budget.runoff_m3_s};
    std::vector<std::uint8_t> is_outlet = is_sea;
    parallel_each(mesh.size(),
                  [&](std::size_t cell) { waters.wet[cell] = is_sea[cell] != 0 ? Wet::sea : Wet::land; });

    // First suppose that every hollow overflows, and go downstream finding those that cannot.
    waters.drainage = drain(mesh, height_m, is_outlet, key);
    Field brim_m = height_m;
    const auto hollows = find_hollows(waters.drainage, height_m, brim_m);
    std::vector<bool> is_sill(mesh.size());
    for (const auto& [sill, cells] : hollows) is_sill[sill] = true;
    Field& flow_m3_s = waters.discharge_m3_s;
    bool has_dry_hollow = false;
    for (auto cell = waters.drainage.order.rbegin(); cell != waters.drainage.order.rend(); ++cell) {
        if (is_sill[*cell]) {
            const std::vector<Cell>& hollow = hollows.at(*cell);
            if (evaporation_from(hollow, budget) >= flow_m3_s[*cell]) {
                settle(in_flooding_order(mesh, hollow, height_m), std::exchange(flow_m3_s[*cell], 0.0F),
                       height_m, budget, waters);
                for (const Cell wet : hollow) is_outlet[wet] = waters.wet[wet] != Wet::land ? 1 : 0;
                has_dry_hollow = true;
            }
        }
        flow_m3_s[waters.drainage.receiver[*cell]] += flow_m3_s[*cell];
    }

    if (has_dry_hollow) waters.drainage = drain(mesh, height_m, is_outlet, key);
    waters.discharge_m3_s = waters.drainage.accumulate(budget.runoff_m3_s);
    for (const auto& [sill, cells] : find_hollows(waters.drainage, height_m, waters.level_m)) {
        // Side hollows of a dry basin silt up.
        if (evaporation_from(cells, budget) >= waters.discharge_m3_s[sill]) continue;
        for (const Cell cell : cells) waters.wet[cell] = Wet::lake;
    }
    return waters;
}

std::vector<std::uint32_t> number_basins(const Mesh& mesh, const Waters& waters) {
    const Drainage& drainage = waters.drainage;
    std::vector<std::uint32_t> basin(mesh.size());
    std::vector<std::size_t> areas{0};

    // A lake with no outlet is one basin with all that feeds it; on a coast, each stream has its own.
    const auto is_terminal = [&](Cell cell) {
        return drainage.is_outlet(cell) && waters.wet[cell] != Wet::sea;
    };
    for (const std::vector<Cell>& floor : connected_regions(mesh, is_terminal)) {
        for (const Cell cell : floor) basin[cell] = static_cast<std::uint32_t>(areas.size());
        areas.push_back(floor.size());
    }
    for (const Cell cell : drainage.order) {
        basin[cell] = basin[drainage.receiver[cell]];
        if (basin[cell] == 0) {
            basin[cell] = static_cast<std::uint32_t>(areas.size());
            areas.push_back(0);
        }
        ++areas[basin[cell]];
    }

    std::vector<std::uint32_t> by_area(areas.size());
    std::iota(by_area.begin(), by_area.end(), 0);
    std::stable_sort(by_area.begin() + 1, by_area.end(), [&](auto a, auto b) { return areas[a] > areas[b]; });
    std::vector<std::uint32_t> number(areas.size());
    for (std::uint32_t place = 0; place < by_area.size(); ++place) number[by_area[place]] = place;
    parallel_each(mesh.size(), [&](std::size_t cell) { basin[cell] = number[basin[cell]]; });
    return basin;
}

}  // namespace terrella
