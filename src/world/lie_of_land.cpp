#include "world/lie_of_land.h"

#include "noise/noise.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// Broad patches with torn edges, drawn out by the winds from east to west.
struct Provinces {
    Key key;

    [[nodiscard]] Field at(const Points& centres) const {
        const Field tears = Noise{key["tears"], 9, 3, 0.62F}.at(centres);
        Points torn(centres.size());
        for (std::size_t i = 0; i < torn.size(); ++i) {
            torn.set(i, Vec3f{centres.x[i], centres.y[i], 1.6F * centres.z[i]} +
                            Vec3f{1, 1, -1} * (0.06F * tears[i]));
        }
        Field patches = Noise{key["patches"], 2.1F, 2, 0.4F}.at(torn);
        for (std::size_t i = 0; i < patches.size(); ++i) patches[i] += 0.48F * tears[i];
        return patches;
    }
};

}  // namespace

FieldStack lie_of_land(const Grid& fine, const Field& fine_height_m, Key key) {
    const Grid& grid = Grid::of(fine.nside / 2);
    const Field height_m = resampled(fine_height_m, fine, grid);
    Points uphill(grid.size());
    parallel_each(grid.size(), [&](std::size_t cell) {
        const Vec3f rise_m = gradient(grid, height_m, cell);
        constexpr float flank_m_per_rad = 40000;
        uphill.set(cell, rise_m * (1 / std::sqrt(dot(rise_m, rise_m) + square(flank_m_per_rad))));
    });
    const Field provinces = make_field_by_patch(grid, Provinces{key});
    return {grid.nside, {&uphill.x, &uphill.y, &uphill.z, &provinces}};
}

}  // namespace terrella
