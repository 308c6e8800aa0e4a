#include "portrait/lake_look.h"

namespace terrella {
namespace {

/// Clots that have landed and are going dark. `share` is how many of their places hold one.
float spatter_at(const Glimpse& glimpse, float size_m, float share) {
    const SeedPolygon shard = shard_at(glimpse.point.x / size_m, glimpse.point.y / size_m, 90);
    const float radius = 0.1F + 0.3F * square(shard.dice.unit(1));
    const float clot =
        shard.dice.unit(0) < share ? smoothstep(square(radius), 0, square(shard.x) + square(shard.y)) : 0;
    return mix(0.025F * share, clot * (0.05F + 0.6F * square(shard.dice.unit(2))),
               resolved(size_m, 0.5F * glimpse.footprint_m));
}

/// Melt is never bare for long. Flecks of skin ride on it, and the thinnest crust lets it through in spots.
float mottled(const Glimpse& glimpse, float emission) {
    if (emission < 0.004F) return emission;
    float flecks = 0.25F * glimpse.grain;
    for (const float size_m : {2.3F, 0.7F})
        flecks += resolved(size_m, glimpse.footprint_m) *
                  ripples(glimpse.point.x / size_m, glimpse.point.y / size_m, 91).x;
    return emission * std::max(1 + flecks * (0.75F - 0.4F * emission), 0.1F);
}

}  // namespace

void add_pool(const Glimpse& glimpse, const Fountain& fountain, Look& look) {
    const float radius_m = to_float(fountain.radius_m), per_m = 1 / radius_m;
    const float pool_radii = to_float(length(flat(glimpse.point) - fountain.place)) * per_m;
    if (pool_radii > 7) return;
    const float east = glimpse.point.x * per_m, north = glimpse.point.y * per_m;
    const Vec3f lobes = ripples(0.55F * east, 0.55F * north, 92),
                rags = ripples(2.4F * east, 2.4F * north, 93);
    const float out = pool_radii * (1 + 0.4F * lobes.x + 0.1F * rags.x);

    // Rafts grow larger and colder outwards, and the gaps between them close.
    float melt =
        mix(0.95F, 0.28F, smoothstep(0.3F, 2.4F, out)) * (1 + 0.3F * rags.y) * smoothstep(4.4F, 2, out);
    float size = 1.1F;
    for (int scale = 0; scale < 2 && melt > 0; ++scale, size *= 0.35F) {
        const SeedPolygon raft =
            shard_at((east + 0.15F * rags.y) / size, (north + 0.15F * rags.z) / size, 94 + scale);
        const float settled = out + 0.75F * raft.dice.either(0) + 0.9F * to_float(scale);
        const float gap = 0.5F * square(smoothstep(3.6F, 1.3F, settled)) - 0.02F;
        const float afloat = smoothstep(gap, gap + 0.04F + glimpse.footprint_m * per_m / size, raft.edge);
        melt *= 1 - afloat * mix(0.62F, 0.985F, smoothstep(1.6F, 2.8F, settled));
        look.tilt =
            look.tilt + tinted(raft.dice.way(), {1, 1, 0}) * (0.12F * afloat * smoothstep(4, 2.5F, out));
    }
    const float spattered = smoothstep(6, 1.5F, out) * smoothstep(7, 5, pool_radii);
    look.emission =
        std::max({look.emission, melt, spatter_at(glimpse, 0.17F * radius_m, 0.7F * square(spattered))});
    look.albedo = look.albedo * (1 - 0.55F * spattered);
}

LakeLook::LakeLook(const SiteSubject& subject)
    : subject_(subject),
      crust_(subject.ground.lava_lake, subject.finish),
      dull_(subject.color_of(Stuff::lake, 0)),
      silvery_(subject.color_of(Stuff::lake, 1)) {}

Look LakeLook::at(const Glimpse& glimpse) const {
    const CrustSample crust = crust_.at(flat(glimpse.point), glimpse.footprint_m);
    const Vec3f blisters =
        ripples(glimpse.point.x / 4.1F, glimpse.point.y / 4.1F, 96) * resolved(4.1F, glimpse.footprint_m);
    // Thin skin rucks up in patches, and crazes between them.
    const Vec3f tracts =
        ripples(glimpse.point.x / 17 + 0.15F * blisters.x, glimpse.point.y / 17 + 0.15F * blisters.y, 98);
    const float rucked = smoothstep(0, 0.5F, tracts.x + 0.12F * glimpse.grain);
    const float craze = resolved(1.5F, glimpse.footprint_m) * smoothstep(0.035F, 0, std::abs(tracts.y)) *
                        smoothstep(-0.3F, 0.3F, tracts.z);
    const float tone = saturate(crust.tone * (1 - 0.18F * rucked - 0.6F * craze) + 0.06F * blisters.z +
                                (0.05F + 0.09F * rucked) * glimpse.grain);
    const Vec3f normal = Vec3{-crust.slope.east_m, -crust.slope.north_m, 1}.as<float>() +
                         Vec3f{blisters.x, blisters.y, 0} * 0.08F - glimpse.bumps * (0.02F + 0.06F * rucked);
    Look look{blend(dull_, silvery_, square(tone)), normal - glimpse.normal, mix(0.75F, 0.45F, tone)};
    look.emission = crust.emission;
    for (const Fountain& fountain : subject_.fountains) add_pool(glimpse, fountain, look);
    look.emission = saturate(mottled(glimpse, look.emission));
    const float cold = smoothstep(0.25F, 0.02F, look.emission);
    look.albedo = look.albedo * cold;
    look.gloss = cold * mix(0.1F, 1.5F, square(tone));
    return look;
}

}  // namespace terrella
