// Each place's air is traced back through storms, eddies and the shear between jets, to the latitude that
// gave it its colour.
#include "painters/jets.h"
#include "painters/nearby.h"
#include "painters/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/giant.cpp"
#include <hwy/foreach_target.h>

#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct Latitude {
    HWY_INLINE explicit Latitude(Floats sine) {
        const Floats position = saturate(0.5F + 0.5F * sine) * to_float(Jets::steps);
        step = nearest(floor(position));
        share = position - floor(position);
    }

    [[nodiscard]] HWY_INLINE Floats of(const std::vector<float>& table) const {
        return mix(gather(table.data(), step), gather(table.data() + 1, step), share);
    }

    Ints step;
    Floats share;
};

struct Turn {
    /// By twice the angle whose tangent is given, which needs no sine.
    HWY_INLINE explicit Turn(Floats tangent) {
        const Floats scale = 2 / (1 + tangent * tangent);
        cos = scale - 1;
        sin = scale * tangent;
    }

    Floats cos, sin;
};

HWY_INLINE Triples blown_east(Triples air, Floats angle_rad) {
    const Turn turn(0.5F * angle_rad);
    return {air.x * turn.cos - air.y * turn.sin, air.x * turn.sin + air.y * turn.cos, air.z};
}

/// Winds the air round eddies that sit at the corners of the simplex lattice.
HWY_INLINE Triples stirred(Triples air, float frequency, Floats strength, std::uint32_t seed) {
    Triples moved{};
    for_each_corner(air * frequency, seed, [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
        const Floats reach = max(0.5F - dot(offset, offset), 0);
        const Turn turn(reach * reach * reach * strength * slice<0>(hash));
        const Triples along = offset - air * dot(offset, air);
        moved = moved + along * (turn.cos - 1) + cross(air, along) * turn.sin;
    });
    return normalized(air + moved * (1 / frequency));
}

struct Storms {
    Floats cover, tone, stain, collar;
};

/// Bands part round an oval, and are wound into it.
HWY_INLINE void unwind(const Oval& oval, Triples point, Triples& air, Storms& storms) {
    const Triples from_centre = point - spread(oval.centre);
    const Mask is_near = dot(from_centre, from_centre) < square(oval.reach);
    if (!any(is_near)) return;
    const Triples offset = air - spread(oval.centre);
    const Floats x = dot(offset, spread(oval.east)) * (1 / oval.half_length);
    const Floats y = dot(offset, spread(oval.north)) * (1 / oval.half_width);
    const Floats r = select(is_near, sqrt(x * x + y * y), 9);
    const Floats outer = bump(r * (1 / 2.1F));
    const Turn half(oval.winding * outer * outer * (0.25F + 1.6F * smoothstep(1.25F, 0.3F, r)));
    const Floats shrink = 1 - 0.45F * outer;
    const Floats cos = (half.cos * half.cos - half.sin * half.sin) * shrink - 1;
    const Floats sin = 2 * half.cos * half.sin * shrink;
    air = air + spread(oval.east) * ((x * cos - y * sin) * oval.half_length) +
          spread(oval.north) * ((x * sin + y * cos) * oval.half_width);

    // A small oval is mostly the cloud that it has wound in.
    const Floats cover =
        smoothstep(1.08F, 0.45F, r) * mix(0.6F, 1.0F, smoothstep(0.02F, 0.1F, oval.half_length));
    storms.cover = max(storms.cover, cover);
    storms.tone = select(cover > 0, oval.tone, storms.tone);
    storms.stain = select(cover > 0, oval.stain * (0.75F + 0.25F * bump(r * 1.6F)), storms.stain);
    storms.collar += bump((r - 1.08F) * 4.5F) * (oval.tone > 0.9F ? -0.04F : 0.14F) *
                     std::min(12 * oval.half_length, 1.0F) * (1 + 0.7F * sin);
}

}  // namespace

void paint_giant(const GiantPlan& plan, const Points& points, float spacing_rad, Painting& painting) {
    const Giant& form = plan.form;
    const Jets& jets = plan.jets;
    const Octaves threads(9, 6, 0.72F, 3.2F * spacing_rad);
    const Octaves cirrus(2.6F, 6, 0.66F, 6 * spacing_rad);
    const std::vector<const Oval*> ovals = features_near(jets.ovals, points);
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Triples point = load_triples(points, i);
        const Triples weather =
            simplex_triple(Triples{point.x * 1.7F, point.y * 1.7F, point.z * 5}, plan.seed);
        const Floats turbulence =
            Latitude(point.z).of(jets.turbulence) * clamp(0.85F + 1.1F * weather.x, 0.2F, 1.6F);
        Triples air = point;
        Storms storms{0, 0, 0, 0};
        for (const Oval* oval : ovals) unwind(*oval, point, air, storms);

        std::uint32_t seed = plan.seed + 8;
        const Floats strength = min(turbulence, 1.7F) * (1 - 0.7F * storms.cover);
        for (const auto& [frequency, winding] :
             {std::pair(70.0F, 15.0F), {29.0F, 30.0F}, {12.5F, 34.0F}, {6.5F, 11.0F}}) {
            const float shown = smoothstep(0.3F, 0.15F, frequency * spacing_rad);
            air = stirred(air, frequency, strength * (winding * shown), seed++);
            air = blown_east(air, Latitude(air.z).of(jets.speed) * (1.1F / frequency));
        }
        const Latitude origin(air.z + 0.006F * weather.y);
        // Towards the poles, the jets no longer draw clouds out into threads.
        const Floats drawn_out = mix(0.3F, 1.1F, smoothstep(0.65F, 0.95F, abs(point.z)));
        const Floats thread =
            threads.sum(Triples{air.x * drawn_out, air.y * drawn_out, air.z * 3.2F}, plan.seed + 16);
        const Floats marbling =
            std::min(0.1F + form.contrast, 1.0F) * (0.08F + 0.14F * min(turbulence, 1.2F));
        Floats tone = origin.of(jets.tone) + marbling * thread + 0.13F * form.contrast * weather.z;
        Floats stain = origin.of(jets.stain) + 1.1F * marbling * (weather.y - 0.5F * thread);
        if (form.chevrons > 0) {
            const Triples swept = blown_east(air, 2.6F * sqrt(air.z * air.z + 0.02F) - 1.1F);
            tone += form.chevrons *
                    cirrus.sum(Triples{swept.x * 0.55F, swept.y * 0.55F, swept.z * 0.5F}, plan.seed + 40) *
                    smoothstep(0.95F, 0.6F, abs(air.z));
        }
        tone = mix(tone + storms.collar * std::min(form.contrast + 0.2F, 1.0F),
                   storms.tone + 1.7F * marbling * thread, 0.85F * storms.cover);
        stain = mix(stain, storms.stain * (1 - 0.3F * thread), storms.cover);

        if (form.streaks > 0) {
            // High, bright cloud gathers in a few latitudes, and beside storms.
            const Floats lane = simplex(Triples{0.5F * weather.z, 0, point.z * 4.5F}, plan.seed + 24);
            const float along = mix(0.8F, 1.3F, form.billows), across = mix(6.0F, 2.0F, form.billows);
            const Floats wisp =
                cirrus.sum(Triples{air.x * along, air.y * along, air.z * across}, plan.seed + 32);
            const Floats high =
                smoothstep(0, 1.25F,
                           0.8F * wisp + 1.3F * lane + 0.8F * weather.x + 6 * storms.collar +
                               0.25F * form.streaks - 0.95F - 0.8F * smoothstep(0.8F, 0.97F, abs(point.z)));
            tone = mix(tone, 1, 0.9F * high);
            stain *= 1 - high;
        }
        store(0, painting.height_m, i);
        store(tone, painting.tone, i);
        store(stain, painting.stain, i);
        // Gaps in the cloud show the heat below.
        store(plan.mean_k * (1 + 0.17F * (form.tone - tone) + 0.04F), painting.glow_k, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(paint_giant);

std::unique_ptr<Painter> painter_of(const Giant& form, const Sitter& sitter) {
    GiantPlan plan{form, Jets(form, sitter.body, sitter.key["jets"]), sitter.key["noise"].bits32(),
                   sitter.mean_k};
    return painter_with(std::move(plan), [](auto&&... arguments) {
        HWY_DYNAMIC_DISPATCH(paint_giant)(arguments...);
    });
}

}  // namespace terrella
#endif
