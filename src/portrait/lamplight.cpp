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
std::vector<Lamp> lake_lamps(const SiteSubject& subject, const PlacedPit& pit) {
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
                (0.004F + value_at(subject.surface.emission, place)) * to_float(square(fine.cell_m));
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

Vec3f light_at(const SiteSubject& subject, std::span<const Lamp> lamps, Vec3f point) {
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

Lamp lamp_of(const SiteSubject& subject, const Fountain& fountain) {
    return {subject.point_at(fountain.place, 0.22 * fountain.height_m),
            to_float(fountain.height_m * fountain.radius_m), to_float(0.25 * fountain.height_m), false};
}

/// The light within twice `radius_m` of a place. Fume dims it with height above `level_m`, by e every
/// `fume_m`.
std::array<Raster, 3> pool_of(const SiteSubject& subject, std::span<const Lamp> lamps, EastNorth centre,
                              double radius_m, float level_m, float fume_m) {
    // Light varies little within a cell of the ground.
    const int cells = to_int(std::clamp(6 * radius_m / subject.grid().cell_m, 64.0, 256.0));
    const Raster dark(PlaneGrid::square_round(centre, cells, 4 * radius_m / cells));
    std::array pool{dark, dark, dark};
    for_each_cell(dark.grid, [&](int column, int row) {
        const EastNorth place = dark.grid.centre_of(column, row);
        const float within = smoothstep(1.95F, 1.2F, to_float(length(place - centre) / radius_m));
        const float clear = within * std::exp(-std::max(subject.ground_m(place) - level_m, 0.0F) / fume_m);
        if (clear < 0.002F) return;
        const Vec3f light = light_at(subject, lamps, subject.point_at(place, dark.grid.cell_m)) * clear;
        pool[0](column, row) = light.x;
        pool[1](column, row) = light.y;
        pool[2](column, row) = light.z;
    });
    return pool;
}

}  // namespace

Lamplight::Lamplight(const SiteSubject& subject) : subject_(subject) {
    for (const PlacedPit& pit : subject.ground.pits) {
        if (!pit.lake_level_m) continue;
        std::vector<Lamp> lamps = lake_lamps(subject, pit);
        for (const Fountain& fountain : subject.fountains) {
            if (length(fountain.place - pit.centre) < 1.5 * pit.radius_m)
                lamps.push_back(lamp_of(subject, fountain));
        }
        // Without fume, the walls would be lit as evenly as a room's.
        const float depth_m = std::max(pit.rim_m - *pit.lake_level_m, 1.0F);
        pools_.push_back(
            pool_of(subject, lamps, pit.centre, pit.radius_m, *pit.lake_level_m, 0.24F * depth_m));
    }
    if (!subject.ground.lava_lake.empty()) return;
    for (const Fountain& fountain : subject.fountains) {
        pools_.push_back(pool_of(subject, std::array{lamp_of(subject, fountain)}, fountain.place,
                                 4 * fountain.height_m, subject.ground_m(fountain.place),
                                 to_float(fountain.height_m)));
    }
}

float Lamplight::glint_at(Vec3f point, Vec3f mirrored) const {
    constexpr float blur2 = 0.03F;
    float glint = 0;
    for (const Fountain& fountain : subject_.fountains) {
        const Lamp lamp = lamp_of(subject_, fountain);
        const Vec3f offset = lamp.point - point, miss = normalized(offset) - mirrored;
        const float size2 = square(lamp.radius_m) / (dot(offset, offset) + 1);
        // Ripples draw a reflection out towards the eye.
        const float miss2 = square(miss.x) + square(miss.y) + 0.2F * square(miss.z);
        glint += size2 / (size2 + blur2) / square(1 + miss2 / (0.25F * size2 + blur2));
    }
    return glint;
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
