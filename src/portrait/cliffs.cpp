#include "portrait/cliffs.h"

namespace terrella {
namespace {

constexpr float bed_m = 6.5F;

struct Bed {
    int index = 0;
    /// From 0 at its foot to 1 at its top.
    float rise = 0;
    float thickness_m = 0;
};

/// Beds swell and pinch out along the face, as the lobes of flows do.
Bed bed_at(Vec3f point, float level_m) {
    const auto foot_of = [&](int index) {
        return to_float(index) + 0.75F * Dice(index, 0, 1).either(0) +
               0.7F * ripples(point.x * (1 / 70.0F), point.y * (1 / 70.0F), index).x;
    };
    const float level = level_m * (1 / bed_m);
    int index = floor_of(level) + 1;
    float top = foot_of(index + 1), foot = foot_of(index);
    while (foot > level) {
        top = foot;
        foot = foot_of(--index);
    }
    return {index, saturate((level - foot) / std::max(top - foot, 0.01F)),
            std::max(top - foot, 0.01F) * bed_m};
}

/// The columns that a flow cracks into as it cools, and the blocks that they break into.
void add_joints(const Glimpse& glimpse, const Bed& bed, Vec3f warp, float strength, Look& look) {
    float size_m = 0.55F * bed.thickness_m + 1;
    size_m = size_m > 4.5F ? 5 : 3;
    const Vec3f point = glimpse.point + warp;
    int course = bed.index;
    for (int scale = 0; scale < 3; ++scale, size_m *= 0.36F) {
        const float shown = strength * resolved(size_m, glimpse.footprint_m);
        if (shown == 0) return;
        const SeedPolygon shard = shard_at(point.x / size_m, point.y / size_m, course);
        look.tilt = look.tilt + tinted(shard.dice.way(), {0.45F, 0.45F, 0.22F}) * shown;
        look.albedo = look.albedo * (1 + 0.09F * shown * shard.dice.either(3));
        look.open *= 1 - 0.6F * shown * square(shard.dice.unit(2)) *
                             smoothstep(0.09F * shard.dice.unit(2) + 0.01F, 0, shard.edge);
        course = floor_of(point.z / (0.6F * size_m) + 4 * shard.dice.unit(3)) + 977 * scale;
    }
}

}  // namespace

Look cliff_look(const Glimpse& glimpse, const CliffColors& colors, float age, Vec3f dust) {
    const Vec3f point = glimpse.point;
    const Vec3f broad = ripples(point.x * (1 / 310.0F), point.y * (1 / 310.0F), 21);
    const Vec3f patches = ripples(point * (1 / 23.0F), 22);
    const Vec3f near = ripples(point * (1 / 3.1F), 23) * resolved(3.1F, glimpse.footprint_m);
    // Faults drop whole blocks of beds.
    const float throw_m =
        5 * shard_at((point.x + 0.25F * point.z + near.y) / 85, (point.y + 3 * patches.y) / 85, 27)
                .dice.either(0);
    const float level_m =
        point.z + throw_m + 9 * broad.x + 1.3F * patches.x + 0.45F * near.x + 0.1F * glimpse.grain;
    const Bed bed = bed_at(point, level_m);
    const Vec3f drips =
        ripples(tinted(point, {1 / 2.7F, 1 / 2.7F, 1 / 30.0F}), 26) * resolved(2.7F, glimpse.breadth_m);
    const Dice dice(bed.index, 0, 2);
    const float shown = resolved(bed_m, glimpse.footprint_m);

    // Runs of beds come from one eruption, and share a tone that shows from further off.
    const Vec3f run = ripples(level_m * (1 / 21.0F), 0.4F * broad.y, 24);
    Look look{colors.rock * (0.85F + 0.5F * run.x + 0.2F * patches.y + 0.36F * shown * dice.either(0)), {}};
    look.albedo = tinted(look.albedo, {1 + 0.12F * run.y, 1, 1 - 0.16F * run.y});
    // Gases stain a wall in broad patches, which follow some beds further than others.
    const float stain =
        0.7F * ripples(point * (1 / 75.0F), 25).x + 0.3F * patches.z + 0.3F * dice.either(1) + 0.15F * near.z;
    look.albedo = blend(look.albedo, colors.rust, (0.15F + 0.3F * age) * smoothstep(-0.1F, 0.7F, stain));
    look.albedo = blend(look.albedo * (1 + 0.22F * drips.z), colors.sulphur * 0.6F,
                        0.5F * smoothstep(0.35F, 1.3F, 0.6F * drips.x - stain + 0.15F * glimpse.grain));
    look.roughness = 0.9F;

    // Each flow has a dense core, and rubble above that has weathered back, and red if it is old.
    const float core = mix(0.9F, 0.4F, square(dice.unit(1))) + 0.15F * patches.z;
    const float rubble = shown * smoothstep(core - 0.06F, core + 0.06F, bed.rise + 0.1F * near.y);
    const float redness =
        age * smoothstep(0.35F, 0.9F, 0.8F * dice.unit(2) + 0.3F * run.z + 0.45F * patches.y + 0.3F * near.x);
    look.albedo =
        blend(look.albedo, blend(colors.rock * 0.6F, colors.scoria, redness), rubble + 0.15F * (1 - shown));
    // It has baked the rock under it, and washed down over that.
    look.albedo = blend(look.albedo, colors.scoria,
                        0.5F * shown * redness * smoothstep(core - 0.6F, core, bed.rise + 0.3F * drips.y));
    add_joints(glimpse, bed, near * 0.35F, 1 - 0.5F * rubble, look);
    look.tilt = look.tilt - glimpse.bumps * (0.07F + 0.16F * rubble);
    look.albedo = look.albedo * (1 + (0.1F + 0.16F * rubble) * glimpse.grain);

    // Cores stand steeper than the face and shade what is under them. Rubble lies back.
    const float proud = shown * saturate(0.55F + 0.9F * patches.z + 0.3F * dice.either(3));
    look.tilt.z += proud * mix(-0.3F, 0.4F, rubble);
    look.open *= 1 - 0.75F * proud * smoothstep(1.7F + 1.4F * near.z, 0.1F, (1 - bed.rise) * bed.thickness_m);

    const float ledge = smoothstep(0.55F, 0.95F, glimpse.normal.z + look.tilt.z + 0.25F * glimpse.hollow);
    look.albedo = blend(look.albedo, dust, 0.06F + 0.6F * ledge);
    return look;
}

}  // namespace terrella
