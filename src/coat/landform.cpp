#include "coat/landform.h"

#include "plane/filters.h"
#include "plane/row_sampler.h"

namespace terrella {
namespace {

/// Relief below this height, or this share of its width, is the noise of a survey and is not magnified.
constexpr float least_relief_m = 0.04F, least_steepness = 0.003F;

/// With a border, in which the ground runs on as if turned about its edge. If it were level there instead,
/// the foot of any slope would pass for a hollow.
Raster halved(const Raster& raster) {
    constexpr int border = 4;
    const Raster half = averaged_down(raster, 2);
    const int columns = raster.grid.columns / 2, rows = raster.grid.rows / 2;
    const double cell_m = half.grid.cell_m;
    const PlaneGrid grid{columns + 2 * border, rows + 2 * border, cell_m,
                         half.grid.north_west + EastNorth{-1, 1} * (border * cell_m)};
    const Raster bordered = make_raster(grid, [&](int column, int row) {
        const int x = column - border, y = row - border;
        const int edge_x = std::clamp(x, 0, columns - 1), edge_y = std::clamp(y, 0, rows - 1);
        return 2 * half(edge_x, edge_y) - half.clamped(2 * edge_x - x, 2 * edge_y - y);
    });
    return blurred(bordered, 0.65 * cell_m);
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

/// Makes sure that `sum` is on `grid`, and calls `share(relief_m, near_m2, round_m2)` for what to add to each
/// cell.
template <class Share>
void add_to(Raster& sum, const Octave& octave, float weight, const Share& share) {
    if (weight <= 0) return;
    const PlaneGrid& grid = octave.relief_m.grid;
    sum = sum.empty() ? Raster(grid) : enlarged(sum, grid);
    const RowSampler near(octave.near_m2, grid), round(octave.round_m2, grid);
    parallel_runs(to_size(grid.rows), 16, [&](std::size_t top, std::size_t bottom) {
        std::vector<float> near_m2(to_size(grid.columns)), round_m2(near_m2.size());
        for (int row = to_int(top); row < to_int(bottom); ++row) {
            near.read(row, near_m2);
            round.read(row, round_m2);
            for (std::size_t i = 0, at = grid.index_of(0, row); i < near_m2.size(); ++i, ++at)
                sum.values[at] += weight * share(octave.relief_m.values[at], near_m2[i], round_m2[i]);
        }
    });
}

void add_octave(const Octave& octave, double unit_m, Landform& sums) {
    const double cell_m = octave.relief_m.grid.cell_m;
    const float size = to_float(std::log2(cell_m / unit_m)),
                least_m2 = square(least_relief_m) + square(least_steepness * to_float(cell_m));
    // Dividing by the relief close by keeps a cliff from ringing itself with a halo.
    const auto position = [=](float relief_m, float near_m2, float round_m2) {
        return relief_m / std::sqrt(0.55F * near_m2 + 0.45F * round_m2 + least_m2);
    };
    const auto roughness = [=](float, float near_m2, float round_m2) {
        const float own = std::sqrt(near_m2 + least_m2), usual = std::sqrt(0.7F * round_m2 + least_m2);
        // Ground with no relief at all says nothing, or a lone cone would stand in a smooth halo.
        return (own - usual) / (own + usual) * near_m2 / (near_m2 + 0.05F * least_m2);
    };
    const auto near_size = [&](float centre) { return 0.66F * smoothstep(2.5F, 0, std::abs(size - centre)); };
    add_to(sums.fine, octave, near_size(1.6F), position);
    add_to(sums.middle, octave, near_size(4), position);

    add_to(sums.rough, octave, 0.9F * smoothstep(7.5F, 4, size) * smoothstep(-1, 1, size), roughness);
}

}  // namespace

Landform landform_of(const Raster& height_m, double unit_m, double coarsest_m) {
    const PlaneGrid& grid = height_m.grid;
    if (grid.cell_m >= 0.99 * coarsest_m || std::min(grid.columns, grid.rows) < 2) return {};
    const Raster coarser_m = halved(height_m);
    Landform sums = landform_of(coarser_m, unit_m, coarsest_m);
    add_octave(octave_between(height_m, coarser_m), unit_m, sums);
    return sums;
}

Raster finest_position(const Raster& height_m) {
    const double cell_m = height_m.grid.cell_m;
    return landform_of(height_m, cell_m / 3, 2 * cell_m).fine;
}

Raster slopes_over(const Raster& height_m, double reach_m) {
    const int times = std::max(to_int(reach_m / height_m.grid.cell_m), 1);
    const Raster smooth_m = blurred(averaged_down(height_m, times), reach_m);
    return make_raster(smooth_m.grid,
                       [&](int column, int row) { return length(smooth_m.gradient(column, row)); });
}

Raster position_m(const Raster& height_m, double reach_m) {
    if (std::min(height_m.grid.columns, height_m.grid.rows) < 2) return Raster(height_m.grid);
    Raster mean_m = halved(height_m);
    while (mean_m.grid.cell_m < reach_m / 4) mean_m = halved(mean_m);
    const double left_m = std::sqrt(std::max(square(reach_m) - square(mean_m.grid.cell_m), 0.0));
    Raster relief_m = enlarged(blurred(mean_m, left_m), height_m.grid);
    parallel_each(relief_m.values.size(),
                  [&](std::size_t i) { relief_m.values[i] = height_m.values[i] - relief_m.values[i]; });
    return relief_m;
}

Raster uneven_share(const Raster& height_m) {
    const double reach_m = 2 * height_m.grid.cell_m;
    const float least_m = 0.1F * least_steepness * to_float(reach_m);
    Raster share = position_m(height_m, reach_m);
    for (float& value : share.values) value = smoothstep(0.3F * least_m, least_m, std::abs(value));
    share = blurred(share, 5 * reach_m);
    for (float& value : share.values) value = smoothstep(0.1F, 0.8F, value);
    return share;
}

Raster relative_position(const Raster& height_m, double reach_m) {
    const PlaneGrid& grid = height_m.grid;
    Raster position = position_m(height_m, reach_m);
    // Mean sizes, since one deep pit would swamp a mean square.
    const Raster sizes_m =
        make_raster(grid, [&](int column, int row) { return std::abs(position(column, row)); });
    const Raster coarse_m = averaged_down(sizes_m, std::max(to_int(reach_m / grid.cell_m), 1));
    const Raster usual_m = enlarged(blurred(coarse_m, 2.5 * reach_m), grid);
    const float least_m = least_steepness * to_float(reach_m);
    parallel_each(grid.size(), [&](std::size_t i) {
        position.values[i] /= usual_m.values[i] + 0.25F * sizes_m.values[i] + least_m;
    });
    return position;
}

}  // namespace terrella
