#include "valleys/scale.h"

#include "base/numbers.h"

namespace terrella {
namespace {

/// Below this, water creeps and trickles instead of cutting valleys.
constexpr float least_valley_cell_m = 260;
constexpr float least_cell_m = 4;

/// The share of its rise that the coarsest level adds to the mean height, as measured.
constexpr float coarsest_share = 0.11F;

/// A level's new valleys take away much of what its steeper hillsides add, and nearly all once those are as
/// steep as they can be. The shares are measured.
float mean_rise_of(const Scale& scale) {
    return scale.rise * 0.2F / (1 + square(2700 / scale.cell_m));
}

/// Smaller streams are steeper (Flint 1974), until valleys are a kilometre or so apart.
float rise_of(float cell_m) {
    const float size = cell_m / 1000;
    return 3.9F * size / ((size + 2.4F) * (1 + size / 34));
}

}  // namespace

std::vector<Scale> scales_of(int nside, double radius_m, Key key) {
    std::vector<Scale> scales;
    for (int cells = 3 * nside / 2; cells < 1 << 26; cells *= 2) {
        const double cell_rad = std::sqrt(4 * pi / 6) / cells;
        const float cell_m = to_float(cell_rad * radius_m);
        if (!scales.empty() && cell_m < least_cell_m) break;
        const bool has_valleys = scales.empty() || cell_m >= least_valley_cell_m;
        scales.push_back({.level = to_int(scales.size()),
                          .cells = cells,
                          .cell_rad = to_float(cell_rad),
                          .cell_m = cell_m,
                          .radius_m = radius_m,
                          .has_valleys = has_valleys,
                          .rise = has_valleys ? rise_of(cell_m) : 0,
                          .coarser_rise = rise_of(2 * cell_m),
                          .quantum = std::ldexp(1.0, std::ilogb(cell_rad) - 13),
                          .key = key[to_size(cells)]});
    }
    for (std::size_t level = scales.size() - 1; level > 0; --level) {
        scales[level - 1].rise_to_come = scales[level].rise_to_come + mean_rise_of(scales[level]);
    }
    return scales;
}

float whole_rise(const std::vector<Scale>& scales) {
    return scales.front().rise_to_come + coarsest_share * scales.front().rise;
}

}  // namespace terrella
