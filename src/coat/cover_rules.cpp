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
    const float rise = 0.18F * here.fine + 0.16F * here.middle + 0.3F * here.broad + 0.8F * here.vast;
    covers.hides[Stuff::sulphur] = 1;
    covers.tint[Stuff::sulphur] =
        smoothstep(-1.2F, 1.5F, 0.3F * here.fine - 0.5F * here.broad + 0.6F * here.vast + 0.5F * here.rough);

    const float rusty = 0.85F * rise + 0.4F * here.rough + here.slope - 0.15F;
    covers.hides[Stuff::rust] =
        0.6F * showing(Stuff::rust, -0.7F, 1.3F, rusty) + 0.4F * showing(Stuff::rust, 0.45F, 0.75F, rusty);
    covers.tint[Stuff::rust] = smoothstep(0.4F, 2.4F, rusty + 0.4F * here.fine);

    const float margin_m = to_float(options_.flow_margin_m);
    const float smooth_low = -rise - 0.45F * here.rough - 1.5F * here.slope -
                             1.5F * smoothstep(8 * margin_m + 1, margin_m, here.flow_m);
    covers.hides[Stuff::pale] = (0.5F * showing(Stuff::pale, -0.2F, 1.2F, smooth_low) +
                                 0.5F * showing(Stuff::pale, 0.55F, 0.75F, smooth_low)) *
                                smoothstep(margin_m, 2 * margin_m + 1, here.flow_m);
    covers.tint[Stuff::pale] = smoothstep(0.6F, 2, smooth_low);

    const float thin = 0.35F * here.fine + 0.2F * here.broad + 0.35F * here.vast + 0.45F * here.rough +
                       0.8F * std::min(here.slope, 1.0F) + 1.4F * here.long_slope;
    covers.hides[Stuff::basalt] = 0.9F * showing(Stuff::basalt, 1.2F, 2.6F, thin);
    covers.tint[Stuff::basalt] = smoothstep(1.8F, 3, thin);
    covers.tone = 1 - 0.05F * here.fine;
}

void CoverRules::add_walls(const Locale& here, float wall, Covers& covers) const {
    covers.hides[Stuff::cinder] =
        here.fresh_cone * showing(Stuff::cinder, 0, 0.8F, 1.5F * here.fresh_cone + 0.2F * here.fine - 0.3F);
    covers.tint[Stuff::cinder] = smoothstep(0.3F, 1.8F, here.middle + 0.3F * here.fine);
    wall *= smoothstep(0.6F * shedding_slope_, mix(shedding_slope_, bare_slope_, 0.5F), here.long_slope);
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
    const float lava = lava_share(here);
    covers.hides[Stuff::flow] = lava * showing(Stuff::flow, -4, 0, 0);
    const float smooth = -here.top_rough - 0.3F * here.top_middle - 0.2F * here.top_fine - 1.5F * here.slope;
    const float sheen = to_float(options_.sheen);
    covers.sheen = saturate(10 * sheen) * smoothstep(-0.25F, 0.35F, smooth + 3 * sheen - 1.2F);
    covers.tint[Stuff::flow] =
        saturate(0.5F * covers.sheen + 0.35F * here.lava_age + 0.1F + 0.1F * here.top_fine);
    covers.tone = mix(covers.tone, 1.0F, std::max(lava, here.lake));
}

void CoverRules::add_fallout(const Locale& here, float wall, Covers& covers) const {
    if (here.dust <= 0 && here.clasts <= 0) return;
    const float lava = lava_share(here);
    const float ground_rise = 0.35F * here.fine + 0.25F * here.middle + 0.45F * here.broad +
                              0.4F * here.vast + 0.35F * here.rough + here.slope;
    const float rise = mix(ground_rise, 0.7F * here.top_fine + 0.4F * here.top_middle, lava);
    // Older flows have lain under more of the eruption.
    const float unburied = mix(1.0F, 0.01F + 0.2F * square(here.lava_age), smoothstep(0, 1.2F, here.lava_m));
    const float kept = unburied * (1 - 0.97F * wall) * (1 - here.lake) * (1 - 0.8F * here.fresh_cone) *
                       std::exp2(-0.5F * to_float(options_.settling) * std::clamp(rise, -2.0F, 4.0F));
    covers.dust = here.dust * kept;
    covers.clasts = here.clasts * kept;

    // A little red sulphur colours the ground as much as a lot of cream.
    const float depth = doublings(covers.dust) - 0.7F * rise + 2 * smoothstep(1.6F, 0.2F, here.hue);
    const float veil = showing(Stuff::deposit, -6, 0, depth),
                blanket = showing(Stuff::deposit, -1.5F, -0.7F, depth);
    const float drift = showing(Stuff::deposit, 0, 1.2F, depth);
    covers.hides[Stuff::deposit] = 0.4F * veil + 0.42F * blanket + 0.18F * drift;
    // Thin fallout looks as if it fell farther out, so each colour reaches out along the lows.
    const float hue = here.hue + 0.12F * here.vast + 0.2F * here.broad + 0.1F * here.middle +
                      0.1F * here.fine + 0.4F * (here.dust_age - 0.4F);
    const float halves = std::floor(2 * hue);
    covers.hue = mix(hue, (halves + smoothstep(0.35F, 0.65F, 2 * hue - halves)) / 2, 0.6F);
    covers.dust_tone = 1 - 0.14F * std::clamp(here.rough + 0.4F * here.fine + 0.4F * here.vast, -2.0F, 3.0F);

    const float dark = doublings(covers.clasts) - 0.5F * rise;
    covers.hides[Stuff::fan] =
        0.5F * showing(Stuff::fan, -3, 1, dark) + 0.45F * showing(Stuff::fan, -0.6F, 0.5F, dark);
    covers.tint[Stuff::fan] = smoothstep(-1, 3, dark);
}

void CoverRules::add_frost(const Locale& here, float wall, Covers& covers) const {
    if (here.fumes > 0) {
        const float crust = here.fumes * (1 + 0.6F * mix(here.fine, -here.top_fine, lava_share(here)));
        covers.hides[Stuff::fumarole] = (1 - 0.7F * wall) * smoothstep(0, 0.1F, here.fumes) *
                                        (0.35F * showing(Stuff::fumarole, 0, 0.8F, crust) +
                                         0.55F * showing(Stuff::fumarole, 0.7F, 1.1F, crust));
        covers.tint[Stuff::fumarole] = smoothstep(1, 1.9F, crust);
    }
    const float clearance_m = to_float(options_.frost_clearance_m);
    if (here.melt_m <= clearance_m) return;
    const float cold = -0.35F * here.fine - 0.35F * here.middle - 0.4F * here.broad - 0.4F * here.vast -
                       0.2F * here.rough + std::clamp(3 * here.poleward, -1.0F, 0.5F);
    const float warmth = smoothstep(3 * clearance_m + 1, clearance_m, here.melt_m);
    // Dust buries frost, and dark ground is too warm for it.
    const float dirt = 1.3F * std::min(here.dust, 1.0F) + 3 * std::min(here.clasts, 1.0F) +
                       1.6F * smoothstep(2.6F, 1.2F, here.hue) * saturate(20 * here.dust);
    const float frost = cold + 1.6F * std::sqrt(std::min(here.gas, 1.5F)) - dirt - 2 * warmth;
    const float trapped =
        0.4F * showing(Stuff::frost, 0.7F, 2.3F, frost) + 0.5F * showing(Stuff::frost, 1.7F, 2.1F, frost);
    covers.hides[Stuff::frost] = std::max(trapped, here.frost_floor * showing(Stuff::frost, -4, 0, 0)) *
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
