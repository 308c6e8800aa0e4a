#include "portrait/grit.h"

namespace terrella {

void add_dust(const Glimpse& glimpse, float strength, Look& look) {
    const float close = 1 / (1 + 2 * glimpse.footprint_m);
    const Vec3f drifts =
        ripples(glimpse.point.x / 13, glimpse.point.y / 13, 31) * resolved(13, glimpse.footprint_m) +
        ripples(glimpse.point.x / 3.7F, glimpse.point.y / 3.7F, 32) *
            (0.5F * resolved(3.7F, glimpse.footprint_m));
    // Where it lies deep it is darker and redder.
    const float deep = strength * std::clamp(1.5F * glimpse.hollow + 0.8F * drifts.x, -0.5F, 1.0F);
    look.albedo = tinted(look.albedo, Vec3f{1, 1, 1} - Vec3f{0.33F, 0.38F, 0.33F} * deep);
    // Close up, it wears through in sheets where it lies thin, and not on every small crest.
    const float wear = 1.1F * glimpse.slope() - (2.2F - 1.2F * close) * glimpse.hollow +
                       0.13F * glimpse.grain + 0.4F * close * (0.6F * drifts.y - 0.9F * drifts.x + 0.15F);
    const float crust = smoothstep(0.2F - 0.06F * close, 0.34F + 0.12F * close, wear);
    const float rock = smoothstep(0.55F, 0.9F, wear + 0.12F * glimpse.grain);
    const Vec3f grey = Vec3f{1.1F, 0.88F, 0.6F} * dot(look.albedo, {0.3F, 0.5F, 0.2F});
    look.albedo = blend(look.albedo, grey * mix(0.7F, 0.3F, rock),
                        strength * ((0.22F + 0.05F * close) * crust + 0.5F * rock)) *
                  (1 + (0.05F + 0.02F * close + 0.05F * crust) * glimpse.grain);
    look.tilt = look.tilt - glimpse.bumps * (0.014F + 0.02F * close + (0.014F + 0.02F * close) * crust);
}

void add_gravel(const Glimpse& glimpse, Vec3f rock, Look& look) {
    constexpr float size_m = 0.22F;
    const float shown = resolved(size_m, 0.7F * glimpse.footprint_m);
    if (shown == 0) return;
    const float drift = ripples(glimpse.point.x / 5, glimpse.point.y / 5, 33).x - 2 * glimpse.hollow;
    const SeedPolygon shard = shard_at(glimpse.point.x / size_m, glimpse.point.y / size_m, 34);
    if (shard.dice.unit(0) > 0.1F + 0.6F * smoothstep(-0.2F, 0.9F, drift)) return;
    const float pebble = shown * smoothstep(0, 0.06F,
                                            shard.edge - 0.25F * shard.dice.unit(1) -
                                                0.3F * (square(shard.x) + square(shard.y)));
    look.albedo = blend(look.albedo, rock, pebble * mix(0.15F, 0.7F, shard.dice.unit(2)));
    look.tilt = look.tilt + Vec3f{shard.x, shard.y, 0} * (1.5F * pebble);
}

void add_slabs(const Glimpse& glimpse, float strength, Look& look) {
    const Vec3f warp = ripples(glimpse.point.x / 3.1F, glimpse.point.y / 3.1F, 36);
    float size_m = 9;
    for (int scale = 0; scale < 2 && size_m > 1.2F * glimpse.footprint_m; ++scale, size_m *= 0.3F) {
        const SeedPolygon slab = shard_at((glimpse.point.x + 0.7F * warp.x) / size_m,
                                          (glimpse.point.y + 0.7F * warp.y) / size_m, 37 + scale);
        const float shown = strength * resolved(size_m, glimpse.footprint_m);
        look.tilt = look.tilt + tinted(slab.dice.way(), {0.17F, 0.17F, 0}) * shown;
        look.albedo = look.albedo * (1 + 0.22F * shown * slab.dice.either(2));
        look.open *= 1 - shown * smoothstep(0, 0.5F, warp.z + 0.4F * slab.dice.either(3)) *
                             smoothstep(0.045F, 0.01F, slab.edge);
    }
}

void add_rubble(const Glimpse& glimpse, float largest_m, float strength, Vec3f rock, Look& look) {
    const float fine = strength / (1 + glimpse.footprint_m + 4 * square(glimpse.breadth_m));
    look.albedo = look.albedo * (1 + 0.14F * fine * glimpse.grain);
    look.tilt = look.tilt - glimpse.bumps * (0.09F * fine);
    float size_m = largest_m;
    for (int scale = 0; scale < 3; ++scale, size_m *= 0.4F) {
        const float shown = strength * resolved(size_m, glimpse.footprint_m);
        if (shown == 0) return;
        const SeedPolygon shard = shard_at(glimpse.point.x / size_m, glimpse.point.y / size_m, 30 + scale);
        // Most places fall between the pieces of any one size, and so to the next.
        const float piece = smoothstep(0.02F, 0.07F, shard.edge) *
                            (shard.dice.unit(3) < 0.3F + 0.25F * to_float(scale) ? 1.0F : 0.0F);
        const Vec3f facing = shard.dice.way();
        look.tilt = look.tilt + Vec3f{0.5F * facing.x + 0.9F * shard.x, 0.5F * facing.y + 0.9F * shard.y, 0} *
                                    (shown * piece);
        look.albedo = blend(look.albedo, rock * (1.1F + 0.35F * facing.z), 0.7F * shown * piece);
        look.open *= 1 - 0.1F * shown * (1 - piece);
        strength *= 1 - 0.8F * piece;
    }
}

void add_clinker(const Glimpse& glimpse, float strength, Look& look) {
    if (strength == 0) return;
    float size_m = 1.1F;
    for (int scale = 0; scale < 3 && size_m > 1.2F * glimpse.footprint_m; ++scale, size_m *= 0.4F) {
        const Vec3f lumps = ripples(glimpse.point * (1 / size_m), 35 + scale);
        const float shown = strength * resolved(size_m, glimpse.footprint_m);
        look.tilt = look.tilt + lumps * (0.6F * shown);
        look.open *= 1 - 0.55F * shown * smoothstep(0.14F, 0, std::abs(lumps.x + lumps.z));
    }
}

void add_old_crust(const Glimpse& glimpse, float strength, Vec3f rock, Look& look) {
    const float drift =
        ripples(glimpse.point.x / 7, glimpse.point.y / 7, 39).x + glimpse.hollow + 0.3F * glimpse.grain;
    look.albedo = blend(look.albedo, rock, strength * mix(0.9F, 0.4F, smoothstep(0.1F, 0.6F, drift)));
    add_slabs(glimpse, 0.7F * strength, look);
    add_rubble(glimpse, 2, 0.8F * strength, rock * 1.3F, look);
}

float embers_at(const Glimpse& glimpse, float glow) {
    const float heat = smoothstep(0.03F, 0.4F, std::sqrt(glow)) * resolved(1, glimpse.breadth_m);
    if (heat == 0 || glimpse.hollow < 0.1F) return 0;
    const float patch = smoothstep(0.55F - 0.5F * heat, 1, ripples(glimpse.point * 0.17F, 42).x + 0.25F);
    const float gap =
        smoothstep(0.45F, 0, std::abs(ripples(glimpse.point * 2.2F, 43).x + 0.1F * glimpse.grain));
    // The middle of a gap looks deepest into the flow, and is yellow with its heat.
    return heat * patch * square(gap) * (0.45F + 1.7F * square(square(gap))) *
           smoothstep(0.1F, 0.7F, glimpse.hollow);
}

float in_cracks(const Glimpse& glimpse, float emission, float cell_m) {
    const float shown = smoothstep(0.7F * cell_m, 0.2F * cell_m, glimpse.breadth_m);
    if (shown == 0 || emission == 0) return emission;
    const Vec3f point = glimpse.point * (1 / std::min(1.3F * cell_m, 6.0F));
    const Vec3f broad = ripples(point, 40), fine = ripples(point * 3.3F, 41);
    const float width = (0.03F + 0.5F * emission) * (1 + 0.8F * broad.y);
    const float crack = smoothstep(width, 0, std::abs(broad.x + 0.35F * fine.x));
    return mix(emission, 0.12F * emission + crack * std::min(2.6F * emission, 0.25F + 0.7F * emission),
               shown);
}

}  // namespace terrella
