#include "coat/landform.h"

#include "plane/filters.h"
#include "plane/row_sampler.h"

namespace terrella {
namespace {

/// Relief below this share of its width is the noise of a survey, and is not magnified.
constexpr float least_steepness = 0.0012F;

Raster halved(const Raster& raster) {
    return blurred(averaged_down(raster, 2), 1.3 * raster.grid.cell_m);
}

/// What one level of a Laplacian pyramid holds.
struct Octave {
    Raster relief_m;
    /// Its mean square close by and farther round, on coarser grids.
    Raster near_m2, round_m2;
};

Octave octave_between(const Raster& height_m, const Raster& coarser_m) {
    const PlaneGrid& grid = height_m.grid;
    Octave octave{enlarged(coarser_m, grid), Raster(grid.coarser(2)), {}};
    Raster& relief_m = octave.relief_m;
    parallel_each(grid.size(),
                  [&](std::size_t i) { relief_m.values[i] = height_m.values[i] - relief_m.values[i]; });
    for_each_cell(octave.near_m2.grid, [&](int column, int row) {
        for (const int down : {0, 1}) {
            for (const int across : {0, 1})
                octave.near_m2(column, row) +=
                    square(relief_m.clamped(2 * column + across, 2 * row + down)) / 4;
        }
    });
    octave.near_m2 = blurred(octave.near_m2, 2 * grid.cell_m);
    octave.round_m2 = blurred(averaged_down(octave.near_m2, 4), 16 * grid.cell_m);
    return octave;
}

/// Adds an octave to sums that are on its grid.
void add_octave(const Octave& octave, double unit_m, Landform& sums) {
    const PlaneGrid& grid = octave.relief_m.grid;
    const float size = to_float(std::log2(grid.cell_m / unit_m));
    const auto weight = [&](float centre) { return 0.62F * smoothstep(3, 0, std::abs(size - centre)); };
    const float fine = weight(1.5F), middle = weight(4), broad = weight(6.5F);
    const float rough = 0.3F * smoothstep(7.5F, 4, size) * smoothstep(-1, 1, size);
    const float least_m2 = square(least_steepness * to_float(grid.cell_m));
    const RowSampler near(octave.near_m2, grid), round(octave.round_m2, grid);
    parallel_runs(to_size(grid.rows), 16, [&](std::size_t top, std::size_t bottom) {
        std::vector<float> near_m2(to_size(grid.columns)), round_m2(near_m2.size());
        for (int row = to_int(top); row < to_int(bottom); ++row) {
            near.read(row, near_m2);
            round.read(row, round_m2);
            for (std::size_t i = 0, at = grid.index_of(0, row); i < near_m2.size(); ++i, ++at) {
                // Dividing by the relief close by keeps a cliff from ringing itself with a halo.
                const float position =
                    octave.relief_m.values[at] / std::sqrt(0.4F * near_m2[i] + 0.6F * round_m2[i] + least_m2);
                sums.fine.values[at] += fine * position;
                sums.middle.values[at] += middle * position;
                sums.broad.values[at] += broad * position;
                const float own = std::sqrt(near_m2[i] + least_m2),
                            usual = std::sqrt(0.7F * round_m2[i] + least_m2);
                sums.rough.values[at] += rough * 3 * (own - usual) / (own + usual);
            }
        }
    });
}

}  // namespace

Landform landform_of(const Raster& height_m, double unit_m, double coarsest_m) {
    const PlaneGrid& grid = height_m.grid;
    const auto is_last = [&](const PlaneGrid& level) {
        return level.cell_m >= std::min(0.99 * coarsest_m, 600 * unit_m) ||
               std::min(level.columns, level.rows) < 6;
    };
    Landform sums;
    const std::array fields{&Landform::fine, &Landform::middle, &Landform::broad, &Landform::rough};
    const Raster coarser_m = halved(height_m);
    if (is_last(coarser_m.grid)) {
        for (const auto field : fields) sums.*field = Raster(grid);
    } else {
        const Landform coarser = landform_of(coarser_m, unit_m, coarsest_m);
        for (const auto field : fields) sums.*field = enlarged(coarser.*field, grid);
    }
    if (!is_last(grid)) add_octave(octave_between(height_m, coarser_m), unit_m, sums);
    return sums;
}

}  // namespace terrella
