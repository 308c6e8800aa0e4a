#include "view/bloom.h"

#include "plane/filters.h"

namespace terrella {
namespace {

struct Ring {
    /// As a share of the picture's width.
    double sigma;
    float strength;
};

constexpr std::array<Ring, 3> rings{{{0.002, 0.06F}, {0.008, 0.05F}, {0.035, 0.04F}}};

/// On a plane where the picture is 1 wide, from its top left corner.
Raster halo_of(Film film, const std::vector<float>& channel) {
    Raster sharp(PlaneGrid{to_int(film.width), to_int(film.height), 1 / to_double(film.width), {}});
    sharp.values = channel;

    Raster halo(sharp.grid);
    for (const Ring ring : rings) {
        const Raster soft = blurred(sharp, ring.sigma);
        for (std::size_t at = 0; at < halo.values.size(); ++at)
            halo.values[at] += ring.strength * soft.values[at];
    }
    return halo;
}

}  // namespace

Bloom::Bloom(Film film, const Points& glow)
    : halo_{halo_of(film, glow.x), halo_of(film, glow.y), halo_of(film, glow.z)} {}

void Bloom::add(Film film, std::size_t row, Points& glow) const {
    if (halo_[0].empty()) return;
    const PlaneGrid& grid = halo_[0].grid;
    const double down = (to_double(row) + 0.5) / to_double(film.width);
    // One more at the end, for the last samples to lean on.
    std::vector<Vec3f> line(to_size(grid.columns) + 1);
    for (int column = 0; column <= grid.columns; ++column) {
        const EastNorth place{grid.centre_of(column, 0).east_m, -down};
        line[to_size(column)] = {halo_[0].bilinear(place), halo_[1].bilinear(place),
                                 halo_[2].bilinear(place)};
    }
    const float step = to_float(1 / (grid.cell_m * to_double(film.width)));
    for (int x = 0; x < to_int(film.width); ++x) {
        const float at = std::max((to_float(x) + 0.5F) * step - 0.5F, 0.0F);
        const int left = to_int(at);
        const Vec3f* pair = &line[to_size(left)];
        glow.set(to_size(x), glow[to_size(x)] + pair[0] + (pair[1] - pair[0]) * (at - to_float(left)));
    }
}

}  // namespace terrella
