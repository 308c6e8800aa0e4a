#include "earthworks/shaping.h"

#include <fmt/format.h>

#include <numeric>

#include "base/error.h"
#include "noise/noise.h"
#include "plane/filters.h"
#include "plane/patch.h"

namespace terrella {
namespace {

constexpr float noise_deviation = 0.39F;
/// Of a hill and its hollow, at a frequency of 1.
constexpr double noise_wavelength = 1.5;

}  // namespace

float Ring::at(double angle_rad) const {
    const double turns = angle_rad / (2 * pi), step = (turns - std::floor(turns)) * to_double(values.size());
    const std::size_t before = to_size(step);
    return mix(values[before % values.size()], values[(before + 1) % values.size()],
               to_float(step - to_double(before)));
}

float Ring::mean() const {
    return to_float(std::accumulate(values.begin(), values.end(), 0.0) / to_double(values.size()));
}

Ring Ring::smoothed(double width_rad) const {
    const int reach = to_int(width_rad / angle_rad(1)) + 1;
    return make_ring(values.size(), [&](double angle) {
        double sum = 0, weights = 0;
        for (int step = -reach; step <= reach; ++step) {
            const double weight = bump(to_float(step) / to_float(reach));
            sum += weight * at(angle + step * angle_rad(1));
            weights += weight;
        }
        return sum / weights;
    });
}

Ring ring_noise(Key key, double waves, int octaves, float gain) {
    constexpr std::size_t steps = 2048;
    const Ring x = make_ring(steps, [](double angle) { return std::cos(angle); });
    const Ring y = make_ring(steps, [](double angle) { return std::sin(angle); });
    const Noise noise{key, to_float(waves * noise_wavelength / (2 * pi)), octaves, gain};
    Ring ring{noise.at(x.values, y.values, std::vector<float>(steps))};
    const float mean = ring.mean();
    for (float& value : ring.values) value = (value - mean) / noise_deviation;
    return ring;
}

Raster plane_noise(const PlaneGrid& grid, Key key, double longest_m, double shortest_m, float gain) {
    Raster raster(grid);
    const int octaves =
        1 + to_int(std::floor(std::log2(longest_m / std::max(shortest_m, 2.5 * grid.cell_m))));
    if (octaves < 1) return raster;
    const Noise noise{key, to_float(noise_wavelength / longest_m), octaves, gain};
    parallel_runs(to_size(grid.rows), 16, [&](std::size_t top, std::size_t bottom) {
        std::vector<float> x(to_size(grid.columns)), y(x.size());
        const std::vector<float> z(x.size());
        for (int column = 0; column < grid.columns; ++column)
            x[to_size(column)] = to_float(grid.centre_of(column, 0).east_m);
        for (int row = to_int(top); row < to_int(bottom); ++row) {
            std::ranges::fill(y, to_float(grid.centre_of(0, row).north_m));
            std::ranges::transform(noise.at(x, y, z), &raster(0, row),
                                   [](float value) { return value / noise_deviation; });
        }
    });
    return raster;
}

Raster softened(const Raster& height_m, double sigma_m) {
    const int times = to_int(sigma_m / (2.5 * height_m.grid.cell_m));
    if (times < 2) return blurred(height_m, sigma_m);
    return resampled(blurred(averaged_down(height_m, times), sigma_m), height_m.grid);
}

void mark(const Raster& patch, const PlaneGrid& site, Raster& mask) {
    if (mask.empty()) mask = Raster(site);
    merge(patch, mask, [](float old, float value) { return std::max(old, value); });
}

void require_room(const PlaneGrid& site, EastNorth centre, double reach_m) {
    if (site.inset_m(centre) >= reach_m) return;
    throw Error(
        fmt::format("it does not fit: it reaches {:.0f} m from a place that is {:.0f} m from the map's edge; "
                    "move it, or make it smaller",
                    reach_m, site.inset_m(centre)));
}

}  // namespace terrella
