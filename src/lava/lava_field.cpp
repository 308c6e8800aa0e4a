#include "lava/lava_field.h"

#include <atomic>
#include <utility>

#include "lava/breakouts.h"
#include "lava/fronts.h"
#include "lava/schedule.h"
#include "plane/patch.h"

namespace terrella {
namespace {

double lost_m3(const SpreadLava& spread, const PlaneGrid& grid) {
    double beyond_m = 0;
    for (const LatticeNode node : spread.covered) {
        if (grid.inset_m(spread.lattice.place_of(node)) < 0) beyond_m += spread.at(node).thickness_m;
    }
    return spread.drained_m3 + beyond_m * spread.lattice.node_area_m2();
}

double gap_m(const LavaUnit& first, const LavaUnit& second) {
    double least_m = HUGE_VAL;
    for (const EastNorth source : second.sources) least_m = std::min(least_m, first.distance_m(source));
    return least_m;
}

/// Whether `second` covers or borders any of `first`.
bool touches(const SpreadLava& first, const SpreadLava& second) {
    return std::ranges::any_of(second.covered, [&](LatticeNode node) {
        return std::ranges::any_of(
            first.lattice.spline_at(second.lattice.place_of(node)),
            [&](const WeightedNode& near) { return first.at(near.node).thickness_m > 0; });
    });
}

/// Units that flow at once, and lie apart.
struct LavaWave {
    explicit LavaWave(std::vector<LavaUnit> placed)
        : units(std::move(placed)), spreads(units.size()), drawn(units.size()) {}

    std::vector<LavaUnit> units;
    std::vector<SpreadLava> spreads;
    std::vector<std::vector<LavaBlock>> drawn;
};

/// The next unit, if any, with the one after it if they start too far apart to be likely to meet.
LavaWave wave_of(std::span<const LavaUnit> units, Breakouts& breakouts, double width_m) {
    std::vector<LavaUnit> placed;
    if (!units.empty()) placed.push_back(breakouts.placed(units[0]));
    if (units.size() > 1) {
        LavaUnit second = breakouts.placed(units[1]);
        if (gap_m(placed[0], second) > 2 * width_m) placed.push_back(std::move(second));
    }
    return LavaWave(std::move(placed));
}

class FieldBuilder {
public:
    FieldBuilder(LavaField& field, const LavaBed& bed, std::size_t unit_count, const Progress& progress)
        : field_(field), bed_(bed), unit_count_(unit_count), progress_(progress) {}

    /// Each wave is drawn while the next flows, over it as it lies on its lattices.
    void pour(const Eruption& eruption, std::span<const LavaUnit> units) {
        for (const EastNorth vent : eruption.vents) note_vent(vent);
        LavaWave last({units.front()});
        std::optional<Course> course;
        run_together([&] { course.emplace(bed_, units); },
                     [&] { last.spreads[0] = spread_unit(bed_, units[0]); });

        LavaBed soft_bed = bed_;
        soft_bed.give_m = [&](EastNorth place, double lava_m) { return course->give_m(place, lava_m); };
        Breakouts breakouts(soft_bed, *course);
        while (!last.units.empty()) {
            units = units.subspan(last.units.size());
            soft_bed.undrawn = last.spreads;
            for (std::size_t i = 0; i < last.units.size(); ++i) breakouts.add(last.units[i], last.spreads[i]);
            LavaWave next = wave_of(units, breakouts, std::sqrt(last.spreads.back().area_m2()));
            flow_and_draw(next, soft_bed, last, eruption.crust);
            // They met after all, so the second must flow again.
            if (next.units.size() == 2 && touches(next.spreads[0], next.spreads[1])) {
                next.units.pop_back();
                next.spreads.pop_back();
            }
            lay(std::exchange(last, std::move(next)));
        }
    }

private:
    /// Flows come first, since a thread that runs out of jobs can help only with drawing.
    void flow_and_draw(LavaWave& next, const LavaBed& soft_bed, LavaWave& last,
                       const CrustStyle& style) const {
        std::atomic<std::size_t> flows_taken = 0, drawings_taken = 0;
        const auto work = [&] {
            for (std::size_t i = 0; (i = flows_taken++) < next.units.size();)
                next.spreads[i] = spread_unit(soft_bed, next.units[i]);
            for (std::size_t i = 0; (i = drawings_taken++) < last.units.size();)
                last.drawn[i] = draw_unit(last.spreads[i], last.units[i], bed_, style);
        };
        run_together(work, work);
    }

    void lay(const LavaWave& wave) {
        for (std::size_t i = 0; i < wave.units.size(); ++i)
            lay(wave.units[i], wave.spreads[i], wave.drawn[i]);
    }

    void note_vent(EastNorth vent) {
        if (std::ranges::find(field_.vents, vent) == field_.vents.end()) field_.vents.push_back(vent);
    }

    void lay(const LavaUnit& unit, const SpreadLava& spread, const std::vector<LavaBlock>& blocks) {
        if (!unit.breaks_out) note_vent(unit.sources[unit.sources.size() / 2]);
        const double lost = std::min(lost_m3(spread, bed_.grid()), unit.volume_m3);
        add_blocks(blocks, unit.volume_m3 - lost, unit.sources.front());
        field_.erupted_m3 += unit.volume_m3;
        field_.lost_m3 += lost;
        ++units_laid_;
        if (progress_) progress_(units_laid_, unit_count_);
    }

    /// Scales the blocks to hold exactly `volume_m3`. A unit too small to draw fills the cell of its source.
    void add_blocks(const std::vector<LavaBlock>& blocks, double volume_m3, EastNorth source) {
        const PlaneGrid& grid = bed_.grid();
        const double wanted_m = volume_m3 / square(grid.cell_m);
        double drawn_m = 0;
        for (const LavaBlock& block : blocks) drawn_m += block.total_m;
        if (drawn_m == 0) {
            const auto [column, row] = cell_near(grid, source);
            return add(column, row, wanted_m);
        }
        parallel_runs(blocks.size(), 1, [&](std::size_t index, std::size_t) {
            const LavaBlock& block = blocks[index];
            for (int cell = 0; cell < square(LavaBlock::cells); ++cell) {
                add(block.left + cell % LavaBlock::cells, block.top + cell / LavaBlock::cells,
                    block.thickness_m[to_size(cell)] * (wanted_m / drawn_m));
            }
        });
    }

    void add(int column, int row, double thickness_m) {
        if (thickness_m <= 0) return;
        field_.thickness_m(column, row) += to_float(thickness_m);
        field_.age(column, row) =
            to_float(unit_count_ - 1 - units_laid_) / std::max(to_float(unit_count_ - 1), 1.0F);
    }

    LavaField& field_;
    const LavaBed& bed_;
    std::size_t unit_count_, units_laid_ = 0;
    const Progress& progress_;
};

}  // namespace

LavaField pour_lava(const Raster& ground_m, const Raster& obstacle, std::span<const Eruption> eruptions,
                    double gravity_m_s2, const Progress& progress) {
    LavaField field;
    run_together([&] { field.thickness_m = Raster(ground_m.grid); },
                 [&] { field.age = Raster(ground_m.grid); });
    const Obstacles obstacles(obstacle);
    const LavaBed bed{ground_m, field.thickness_m, obstacles};
    std::size_t unit_count = 0;
    for (const Eruption& eruption : eruptions) unit_count += to_size(eruption.units);
    FieldBuilder builder(field, bed, unit_count, progress);
    for (const Eruption& eruption : eruptions) builder.pour(eruption, units_of(eruption, bed, gravity_m_s2));
    return field;
}

}  // namespace terrella
