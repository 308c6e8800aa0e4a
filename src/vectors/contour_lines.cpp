#include "vectors/contour_lines.h"

#include <utility>

#include "base/numbers.h"
#include "base/parallel.h"
#include "render/window_look.h"
#include "terrain/height_range.h"
#include "vectors/tracer.h"

namespace terrella {
namespace {

struct Levels {
    std::optional<double> interval_m;

    /// The lowest that is not below this height.
    [[nodiscard]] int over(double height_m) const {
        if (!interval_m) return height_m > 0 ? 1 : 0;
        return to_int(std::ceil(height_m / *interval_m));
    }
    [[nodiscard]] double height_m(int level) const { return level * interval_m.value_or(0); }
};

void trace_cell(LatticeCell cell, std::array<float, 4> heights_m, std::array<int, 4> overs, Levels levels,
                Tracer& tracer) {
    const auto [lowest, highest] = std::ranges::minmax(overs);
    for (int level = lowest; level < highest; ++level) {
        const double level_m = levels.height_m(level);
        for (std::size_t i = 0; i < 4; ++i) {
            const auto [from, to] = LatticeCell::ends[i];
            cell.labels[i] = overs[i] > level ? 1 : no_label;
            cell.shares[i] = zero_between(heights_m[from] - level_m, heights_m[to] - level_m);
        }
        tracer.add(cell, static_cast<std::uint32_t>(level));
    }
}

}  // namespace

Sampler heights_of(const Terrain& terrain, const SampleLattice& lattice) {
    return [&terrain, spacing_m = lattice.frame().spacing_m()](const Directions& directions,
                                                               std::span<float> heights_m) {
        terrain.heights(directions, spacing_m, heights_m);
    };
}

ReliefSurvey::ReliefSurvey(const Terrain& terrain, const SampleLattice& lattice) {
    // A few whole rows and columns.
    constexpr std::size_t each_way = 24;
    std::array<HeightRange, 2 * each_way> ranges;
    std::array<double, 2 * each_way> climbs_m{};
    parallel_runs(ranges.size(), 1, [&](std::size_t index, std::size_t) {
        const bool is_row = index < each_way;
        const double lines = to_double(is_row ? lattice.rows() : lattice.columns());
        const double across = std::floor((to_double(index % each_way) + 0.5) / each_way * lines);
        std::vector<Spot> spots(is_row ? lattice.columns() : lattice.rows());
        for (std::size_t at = 0; at < spots.size(); ++at)
            spots[at] = is_row ? Spot{to_double(at), across} : Spot{across, to_double(at)};
        const std::vector<float> heights_m = lattice.sample(spots, heights_of(terrain, lattice));
        for (float last_m = heights_m.front(); const float height_m : heights_m) {
            ranges[index].add(height_m);
            climbs_m[index] += std::abs(height_m - std::exchange(last_m, height_m)) * lines / each_way;
        }
    });
    HeightRange range;
    for (const HeightRange& part : ranges) range.add(part);
    span_m = range.span_m();
    // A planet's only hill may lie between the lines.
    const Planet& planet = terrain.planet();
    if (lattice.wraps()) span_m = std::max<double>(span_m, (planet.highest_m - planet.lowest_m) / 2);
    for (const double part_m : climbs_m) climb_m += part_m;
}

double ReliefSurvey::usual_interval_m() const {
    return span_m > 0 ? round_step(std::max(span_m / 50, 0.01)) : 100;
}

void trace_contours(const Terrain& terrain, const SampleLattice& lattice, std::optional<double> interval_m,
                    const ContourTaker& take, const Progress& progress) {
    const Levels levels{interval_m};
    Tracer tracer(lattice, false,
                  [&](const Border& line) { take(line.spots, static_cast<int>(line.sheet)); });
    const std::size_t columns = lattice.columns();
    lattice.for_each_strip(progress, [&](Strip strip) {
        std::vector<float> heights_m = lattice.sample(strip, heights_of(terrain, lattice));
        std::vector<int> overs(heights_m.size());
        std::ranges::transform(heights_m, overs.begin(),
                               [&](float height_m) { return levels.over(height_m); });
        return [&, strip, heights_m = std::move(heights_m), overs = std::move(overs)] {
            for (std::size_t row = 0; row + 1 < strip.rows; ++row) {
                for (std::size_t column = 0; column + 1 < columns; ++column) {
                    const std::size_t at = row * columns + column;
                    const std::array<int, 4> around = corners_of(overs, at, columns);
                    if (are_alike(around)) continue;
                    trace_cell({column, strip.top + row}, corners_of(heights_m, at, columns), around, levels,
                               tracer);
                }
            }
        };
    });
}

}  // namespace terrella
