#include "geology/hotspots.h"

#include "base/numbers.h"

namespace terrella {
namespace {

struct Volcano {
    Vec3f place;
    float radius_rad;
    /// Above the sea, if it stands in the sea, and otherwise above the land.
    float summit_m;
    float volcanism;
};

void build(const Grid& grid, const Volcano& volcano, Relief& relief) {
    const float ground_m = relief.height_m[grid.cell_at(volcano.place)];
    const float rise_m = volcano.summit_m - std::min(ground_m, 0.0F);
    if (rise_m <= 0) return;
    for (const Cell cell : grid.cells_near(volcano.place, volcano.radius_rad)) {
        const float nearness = std::max(1 - length(grid.centres[cell] - volcano.place) / volcano.radius_rad, 0.0F);
        const float cone = nearness * nearness * (2 - nearness);
        relief.height_m[cell] += rise_m * cone;
        relief.roughness_m[cell] = std::max(relief.roughness_m[cell], 0.09F * rise_m * nearness);
        relief.volcanism[cell] = std::max(relief.volcanism[cell], volcano.volcanism * saturate(1.6F * nearness));
    }
}

void build_chain(const Grid& grid, Key key, float height_scale, Relief& relief) {
    Vec3f place = random_direction(key["place"]);
    Vec3f axis = normalized(cross(place, random_direction(key["heading"])));
    const std::size_t count = 5 + key["count"].below(16);
    const float youngest_m = key["summit"].between(700, 2900) * height_scale;
    const float bend_rad = key["bend"].between(-0.09F, 0.09F);
    for (std::size_t step = 0; step < count; ++step) {
        const Key own = key[step];
        const float age = to_float(step) / to_float(count);
        build(grid,
              {normalized(place + random_direction(own["stray"]) * 0.007F),
               own["radius"].between(0.012F, 0.021F) * (1.15F - 0.4F * age),
               youngest_m * own["summit"].between(0.3F, 1) * (1 - age) - 2100 * age * age, square(square(1 - age))},
              relief);
        place = rotated(place, axis, own["gap"].between(0.013F, 0.03F));
        axis = rotated(axis, place, bend_rad);
    }
}

}  // namespace

void add_hotspots(const Grid& grid, Key key, float activity, float height_scale, Relief& relief) {
    for (std::size_t chain = 0; chain < to_size(8 + 16 * activity); ++chain) {
        build_chain(grid, key["chain"][chain], height_scale, relief);
    }
    for (std::size_t index = 0; index < 420; ++index) {
        const Key own = key["seamount"][index];
        const Vec3f province = random_direction(key["province"][index % 14]);
        const Vec3f place = normalized(province + random_direction(own["place"]) * own["stray"].between(0, 0.34F));
        if (relief.height_m[grid.cell_at(place)] > -2500) continue;
        build(grid, {place, own["radius"].between(0.007F, 0.013F), -3400 + 4100 * square(own.unit()), 0}, relief);
    }
}

}  // namespace terrella
