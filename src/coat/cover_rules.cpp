#include "coat/cover_rules.h"

#include "coat/wobble.h"

namespace terrella {
namespace {

float lava_share(const Locale& here) {
    return smoothstep(0.02F, 0.35F, here.lava_m);
}

/// Doublings from 1, down to about -13.
float doublings(float amount) {
    return std::log2(amount + 1e-4F);
}

}  // namespace

CoverRules::CoverRules(const SurfaceOptions& options)
    : options_(options),
      shedding_slope_(to_float(std::tan(radians(options.wall_deg[0])))),
      bare_slope_(to_float(std::tan(radians(options.wall_deg[1]))) + 1e-4F),
      beds_(options.key["beds"]) {
    for (std::size_t stuff = 0; stuff < stuff_count; ++stuff) {
        const float cover = options.finishes[stuff].cover;
        shifts_[stuff] = cover > 0 ? std::log2(cover) : -1e6F;
    }
}

void CoverRules::add_crust(const Locale& here, Covers& covers) const {
    const float rise = 0.25F * here.fine + 0.45F * here.middle + 0.75F * here.broad;
    covers.hides[Stuff::sulphur] = 1;
    covers.tint[Stuff::sulphur] = smoothstep(-1, 1.5F, 0.5F * here.middle - 0.6F * here.broad + here.rough);

    const float rusty = 0.7F * rise + 0.8F * here.rough;
    covers.hides[Stuff::rust] = showing(Stuff::rust, -0.3F, 1.1F, rusty);
    covers.tint[Stuff::rust] = smoothstep(0.4F, 2, rusty + 0.3F * here.fine);

    const float margin_m = to_float(options_.flow_margin_m);
    const float smooth_low = -0.8F * rise - 0.7F * here.rough - 2 * here.slope;
    covers.hides[Stuff::pale] =
        here.flow_m > margin_m
            ? showing(Stuff::pale, 0.45F, 1,
                      smooth_low - 1.5F * smoothstep(8 * margin_m + 1, margin_m, here.flow_m)) *
                  smoothstep(margin_m, 2 * margin_m + 1, here.flow_m)
            : 0;
    covers.tint[Stuff::pale] = smoothstep(0.8F, 1.8F, smooth_low);

    const float thin =
        0.5F * here.fine + 0.4F * here.middle + 0.25F * here.broad + 0.9F * here.rough + here.slope;
    covers.hides[Stuff::basalt] = showing(Stuff::basalt, 1.3F, 2.2F, thin);
    covers.tint[Stuff::basalt] = smoothstep(1.8F, 3, thin);
    covers.tone = 1 - 0.05F * here.fine;
}

void CoverRules::add_walls(const Locale& here, float wall, Covers& covers) const {
    covers.hides[Stuff::cinder] =
        here.fresh_cone * showing(Stuff::cinder, 0, 0.8F, 1.5F * here.fresh_cone + 0.2F * here.fine - 0.3F);
    covers.tint[Stuff::cinder] = smoothstep(0.3F, 1.8F, here.middle + 0.3F * here.fine);
    if (wall == 0) return;
    // Beds are level, but swell and pinch, and spurs and gullies break them up.
    const float level_m = here.height_m + 1.5F * here.middle + 4 * here.broad;
    covers.hides[Stuff::wall] = wall * showing(Stuff::wall, -4, 0, 0);
    covers.tint[Stuff::wall] =
        saturate(0.45F + 0.25F * wobble(beds_[0], level_m / 7) - 0.2F * here.fine - 0.3F * here.fresh_wall);
    const float bed = wobble(beds_[1], level_m / 13) + 0.4F * wobble(beds_[2], level_m / 4.3F);
    covers.hides[Stuff::scoria] =
        square(wall) * (1 - here.fresh_wall) * showing(Stuff::scoria, 0.2F, 0.9F, bed + 0.25F * here.middle);
    covers.tint[Stuff::scoria] = saturate(0.5F - 0.4F * here.fine);
}

void CoverRules::add_lava(const Locale& here, Covers& covers) const {
    covers.hides[Stuff::lake] = here.lake;
    covers.tint[Stuff::lake] = here.crust_tone;
    if (here.lava_m <= 0) return;
    covers.hides[Stuff::flow] = lava_share(here) * showing(Stuff::flow, -4, 0, 0);
    const float smooth = -here.top_rough - 0.3F * here.top_middle - 0.2F * here.top_fine - 1.5F * here.slope;
    const float sheen = to_float(options_.sheen);
    covers.sheen = saturate(10 * sheen) * smoothstep(-0.3F, 0.5F, smooth + 3 * sheen - 1.3F);
    covers.tint[Stuff::flow] =
        saturate(0.55F * covers.sheen + 0.3F * here.lava_age + 0.15F + 0.1F * here.top_fine);
}

void CoverRules::add_fallout(const Locale& here, float wall, Covers& covers) const {
    if (here.dust <= 0 && here.clasts <= 0) return;
    const float lava = lava_share(here);
    const float ground_rise = 0.35F * here.fine + 0.5F * here.middle + 0.45F * here.broad + 0.4F * here.rough;
    const float rise = mix(ground_rise, 0.7F * here.top_fine + 0.3F * here.top_middle, lava);
    // Older flows have lain under more of the eruption.
    const float unburied = mix(1.0F, 0.01F + 0.16F * square(here.lava_age), smoothstep(0, 1.2F, here.lava_m));
    const float kept = unburied * (1 - 0.97F * wall) * (1 - here.lake) * (1 - 0.8F * here.fresh_cone) *
                       std::exp2(-0.5F * to_float(options_.settling) * std::clamp(rise, -2.0F, 4.0F));
    covers.dust = here.dust * kept;
    covers.clasts = here.clasts * kept;

    const float depth = doublings(covers.dust) - 0.6F * rise;
    covers.hides[Stuff::deposit] =
        0.25F * showing(Stuff::deposit, -7, -2, depth) + 0.75F * showing(Stuff::deposit, -3.6F, -1.8F, depth);
    covers.hue =
        here.hue + 0.22F * here.broad + 0.16F * here.middle + 0.06F * here.fine + 0.3F * here.dust_age - 0.1F;
    covers.dust_tone = 1 - 0.13F * std::clamp(here.rough + 0.5F * here.middle, -2.0F, 3.0F);

    const float dark = doublings(covers.clasts) - 0.4F * rise;
    covers.hides[Stuff::fan] = 0.95F * showing(Stuff::fan, -3.5F, 0, dark);
    covers.tint[Stuff::fan] = smoothstep(-1.5F, 1.5F, dark);
}

void CoverRules::add_frost(const Locale& here, float wall, Covers& covers) const {
    if (here.fumes > 0) {
        const float crust = here.fumes * (1.2F + 0.45F * mix(here.fine, -here.top_fine, lava_share(here)));
        covers.hides[Stuff::fumarole] =
            smoothstep(0, 0.1F, here.fumes) * (1 - 0.7F * wall) * showing(Stuff::fumarole, 0.3F, 1, crust);
        covers.tint[Stuff::fumarole] = smoothstep(0.9F, 1.7F, crust);
    }
    const float clearance_m = to_float(options_.frost_clearance_m);
    if (here.melt_m <= clearance_m) return;
    const float cold = -0.25F * here.fine - 0.45F * here.middle - 0.5F * here.broad - 0.3F * here.rough +
                       std::clamp(4 * here.poleward, -1.0F, 0.8F);
    const float warmth =
        smoothstep(3 * clearance_m + 1, clearance_m, here.melt_m) + smoothstep(120, 0, here.flow_m);
    const float frost =
        cold + 1.3F * std::sqrt(std::min(here.gas, 1.5F)) - 1.2F * std::min(here.dust, 1.0F) - 2 * warmth;
    const float floor = here.frost_floor * showing(Stuff::frost, -4, 0, 0);
    covers.hides[Stuff::frost] = std::max(0.92F * showing(Stuff::frost, 1.4F, 2.2F, frost), floor) *
                                 (1 - wall) * (1 - lava_share(here)) *
                                 smoothstep(clearance_m, 1.4F * clearance_m + 1, here.melt_m);
    covers.tint[Stuff::frost] = smoothstep(1.8F, 3, frost);
}

Covers CoverRules::at(const Locale& here) const {
    Covers covers;
    const float wall = smoothstep(shedding_slope_, bare_slope_, here.slope);
    add_crust(here, covers);
    add_walls(here, wall, covers);
    add_lava(here, covers);
    add_fallout(here, wall, covers);
    add_frost(here, wall, covers);
    return covers;
}

}  // namespace terrella
