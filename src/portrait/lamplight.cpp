#include "portrait/lamplight.h"

namespace terrella {
namespace {

struct Lamp {
    Vec3f point;
    /// Its area times its emission.
    float power_m2 = 0;
    float radius_m = 0;
    /// A patch of lake shines upwards, and a fountain all round.
    bool is_flat = true;
};

/// Each stands for a square of the lake.
std::vector<Lamp> lake_lamps(const Subject& subject, const PlacedPit& pit) {
    constexpr int squares = 12, samples = 16;
    const PlaneGrid fine =
        PlaneGrid::square_round(pit.centre, squares * samples, 2.6 * pit.radius_m / (squares * samples));
    std::vector<Lamp> lamps(to_size(square(squares)));
    for (int row = 0; row < fine.rows; ++row) {
        for (int column = 0; column < fine.columns; ++column) {
            const EastNorth place = fine.centre_of(column, row);
            if (subject.grid().inset_m(place) < 0 || value_at(subject.ground.lava_lake, place) < 0.5F)
                continue;
            // The crust is too dull to see beside its seams, but there is far more of it.
            const float power_m2 =
                (0.02F + value_at(subject.surface.emission, place)) * to_float(square(fine.cell_m));
            Lamp& lamp = lamps[to_size(row / samples * squares + column / samples)];
            lamp.point = lamp.point + subject.point_at(place, 2) * power_m2;
            lamp.power_m2 += power_m2;
        }
    }
    std::erase_if(lamps, [](const Lamp& lamp) { return lamp.power_m2 == 0; });
    for (Lamp& lamp : lamps) {
        lamp.point = lamp.point * (1 / lamp.power_m2);
        lamp.radius_m = to_float(0.5 * samples * fine.cell_m);
    }
    return lamps;
}

Vec3f light_at(const Subject& subject, std::span<const Lamp> lamps, Vec3f point) {
    Vec3f light;
    for (const Lamp& lamp : lamps) {
        if (!subject.is_clear(point, lamp.point, 10)) continue;
        const Vec3f offset = lamp.point - point;
        const Vec3f way = normalized(offset);
        const float shown = lamp.is_flat ? std::max(-way.z, 0.0F) + 0.1F : 1;
        light =
            light + way * (shown * lamp.power_m2 / (pi_f * (dot(offset, offset) + square(lamp.radius_m))));
    }
    return light;
}

}  // namespace

Lamplight::Lamplight(const Subject& subject) {
    constexpr int cells = 256;
    for (const PlacedPit& pit : subject.ground.pits) {
        if (!pit.lake_level_m) continue;
        std::vector<Lamp> lamps = lake_lamps(subject, pit);
        for (const Fountain& fountain : subject.features.fountains) {
            if (length(fountain.place - pit.centre) > 1.5 * pit.radius_m) continue;
            lamps.push_back({subject.point_at(fountain.place, 0.4 * fountain.height_m),
                             to_float(1.5 * fountain.height_m * fountain.radius_m),
                             to_float(0.4 * fountain.height_m), false});
        }
        const Raster dark(PlaneGrid::square_round(pit.centre, cells, 4 * pit.radius_m / cells));
        auto& pool = pools_.emplace_back(std::array{dark, dark, dark});
        for_each_cell(dark.grid, [&](int column, int row) {
            const EastNorth place = dark.grid.centre_of(column, row);
            const float within = smoothstep(1.95F, 1.4F, to_float(length(place - pit.centre) / pit.radius_m));
            if (within == 0) return;
            // Fume dims the upper wall, which would otherwise be lit as evenly as a room.
            const float up = (value_at(subject.ground.height_m, place) - *pit.lake_level_m) /
                             std::max(pit.rim_m - *pit.lake_level_m, 1.0F);
            const float clear = mix(0.04F, 1.0F, std::exp(-2.4F * std::max(up, 0.0F)));
            const Vec3f light =
                light_at(subject, lamps, subject.point_at(place, dark.grid.cell_m)) * (within * clear);
            pool[0](column, row) = light.x;
            pool[1](column, row) = light.y;
            pool[2](column, row) = light.z;
        });
    }
}

Vec3f Lamplight::at(Vec3f point) const {
    Vec3f light;
    const EastNorth place = flat(point);
    for (const auto& [east, north, up] : pools_) {
        if (east.grid.inset_m(place) <= 0) continue;
        light = light + Vec3f{east.bilinear(place), north.bilinear(place), up.bilinear(place)};
    }
    return light;
}

}  // namespace terrella
