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

void build(const Grid& grid, const Volcano& volcano, Key key, Relief& relief) {
    const float ground_m = relief.height_m[grid.cell_at(volcano.place)];
    const float rise_m = ground_m > 0 ? 0.4F * volcano.summit_m : volcano.summit_m - ground_m;
    if (rise_m <= 0) return;
    // Under a continent the heat spreads, and feeds a field of many small vents.
    const float radius_rad = volcano.radius_rad * (ground_m > 0 ? 2.2F : 1);
    const Vec3f rift = random_direction(key["rift"]);
    for (const Cell cell : grid.cells_near(volcano.place, radius_rad)) {
        const Vec3f offset = (grid.centres[cell] - volcano.place) * (1 / radius_rad);
        const float nearness =
            std::max(1 - std::sqrt(dot(offset, offset) + 1.5F * square(dot(offset, rift))), 0.0F);
        const float vents = key[cell].between(0.88F, 1.12F);
        relief.height_m[cell] += rise_m * nearness * nearness * (2 - nearness) * vents;
        relief.roughness_m[cell] =
            std::max(relief.roughness_m[cell], std::min(0.25F * rise_m * nearness, 260.0F));
        relief.volcanism[cell] =
            std::max(relief.volcanism[cell], 0.8F * volcano.volcanism * saturate(1.3F * nearness));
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
               own["radius"].between(0.014F, 0.026F) * (1.15F - 0.4F * age),
               youngest_m * own["summit"].between(0.3F, 1) * (1 - age) - 2100 * age * age,
               square(square(1 - age))},
              own, relief);
        place = rotated(place, axis, own["gap"].between(0.008F, 0.028F));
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
        const Vec3f place =
            normalized(province + random_direction(own["place"]) * own["stray"].between(0, 0.34F));
        if (relief.height_m[grid.cell_at(place)] > -2500) continue;
        const float size = square(square(own.unit()));
        build(grid, {place, 0.008F + 0.012F * size, -3500 + 4400 * size, 0}, own, relief);
    }
}

}  // namespace terrella
