#include "lava/lava_field.h"
#include "lava/tune.h"
#include <cstdio>

#include <numeric>

#include "lava/breakouts.h"
#include "lava/fronts.h"
#include "lava/schedule.h"

namespace terrella {
namespace {

double lost_m3(const SpreadLava& spread, const PlaneGrid& grid) {
    double beyond_m = 0;
    for (const LatticeNode node : spread.covered) {
        if (grid.inset_m(spread.lattice.place_of(node)) < 0) beyond_m += spread.at(node).thickness_m;
    }
    return spread.drained_m3 + beyond_m * spread.lattice.node_area_m2();
}

/// Scales the blocks to hold exactly `volume_m3`. A unit too small to draw fills the cell of its source.
void lay_unit(const std::vector<LavaBlock>& blocks, double volume_m3, EastNorth source, float age, LavaField& field) {
    const PlaneGrid& grid = field.thickness_m.grid;
    const auto add = [&](int column, int row, double thickness_m) {
        field.thickness_m(column, row) += to_float(thickness_m);
        field.age(column, row) = age;
    };
    double drawn_m = 0;
    for (const LavaBlock& block : blocks) drawn_m = std::accumulate(block.thickness_m.begin(), block.thickness_m.end(), drawn_m);
    const double wanted_m = volume_m3 / square(grid.cell_m);
    if (T(V,0) > 0) std::printf("scale %.3f\n", wanted_m / drawn_m);
    if (drawn_m == 0) {
        return add(std::clamp(to_int(std::lround(grid.column_at(source))), 0, grid.columns - 1),
                   std::clamp(to_int(std::lround(grid.row_at(source))), 0, grid.rows - 1), wanted_m);
    }
    for (const LavaBlock& block : blocks) {
        for (int cell = 0; cell < square(LavaBlock::cells); ++cell) {
            const float thickness_m = block.thickness_m[to_size(cell)];
            if (thickness_m > 0)
                add(block.left + cell % LavaBlock::cells, block.top + cell / LavaBlock::cells, thickness_m * wanted_m / drawn_m);
        }
    }
}

}  // namespace

LavaField pour_lava(const Raster& ground_m, const Raster& obstacle, std::span<const Eruption> eruptions,
                    double gravity_m_s2, const Progress& progress) {
    LavaField field;
    field.thickness_m = field.age = Raster(ground_m.grid);
    const LavaBed bed{ground_m, field.thickness_m, obstacle};
    std::vector<std::vector<LavaUnit>> schedules;
    std::size_t total = 0, done = 0;
    for (const Eruption& eruption : eruptions) {
        schedules.push_back(units_of(eruption, bed, gravity_m_s2));
        total += schedules.back().size();
    }
    for (std::size_t index = 0; index < eruptions.size(); ++index) {
        const Eruption& eruption = eruptions[index];
        field.vents.insert(field.vents.end(), eruption.vents.begin(), eruption.vents.end());
        Breakouts breakouts(bed);
        for (LavaUnit& unit : schedules[index]) {
            const auto breakout = unit.may_break_out ? breakouts.take(unit.key["breakout"]) : std::nullopt;
            if (breakout) unit.sources = {*breakout};
            if (!breakout && eruption.vents.empty()) field.vents.push_back(unit.sources[unit.sources.size() / 2]);
            const SpreadLava spread = spread_unit(bed, unit);
            breakouts.add(spread, unit);
            const double lost = std::min(lost_m3(spread, bed.grid()), unit.volume_m3);
            const float age = total == 1 ? 0 : 1 - to_float(done) / to_float(total - 1);
            lay_unit(draw_unit(spread, unit, bed, eruption.crust), unit.volume_m3 - lost,
                     unit.sources.front(), age, field);
            field.erupted_m3 += unit.volume_m3;
            field.lost_m3 += lost;
            ++done;
            if (progress) progress(done, total);
        }
    }
    return field;
}

}  // namespace terrella
