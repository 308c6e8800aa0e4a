#include "painters/volcanic.h"

#include "painters/nearby.h"
#include "painters/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/volcanic.cpp"
#include <hwy/foreach_target.h>

#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// What the vents round a place have done to it.
struct Eruptions {
    /// How far inside a patera, in radians, and the activity of its vent.
    Floats in_patera, activity;
    /// Positive where lava is likely to have run.
    Floats flow;
    Floats red, frost, soot, shield;
    /// From 0 above a patera's wall to 1 below it.
    Floats sunk;
};

/// `ragged` is the place moved by noise, and `fibre` a noise that frays the fallout.
HWY_INLINE void erupt(const Vent& vent, Triples point, Triples ragged, Floats fibre, float spacing_rad,
                      Eruptions& done) {
    const Triples straight = point - spread(vent.centre);
    const Mask is_near = dot(straight, straight) < square(vent.reach);
    if (!any(is_near)) return;
    const Floats fade = select(
        is_near, smoothstep(square(vent.reach), 0.7F * square(vent.reach), dot(straight, straight)), 0);
    const auto moved = [&](float size_rad) TERRELLA_INLINE_LAMBDA {
        return straight + ragged * std::min(0.22F * size_rad, 0.03F);
    };

    const Triples offset = moved(vent.patera_rad * 2.1F);
    const Floats along = dot(offset, spread(vent.heading));
    const Floats r = sqrt(max(dot(offset, offset) - along * along * (1 - 1 / square(vent.stretch)), 0));
    const Floats inside = select(is_near, vent.patera_rad - r, -1);
    done.activity = select(inside > done.in_patera, vent.activity, done.activity);
    done.in_patera = max(done.in_patera, inside);
    // The more ragged a wall is, the faster `inside` changes across it.
    const float wall_rad = 0.0004F + 0.065F * std::min(0.46F * vent.patera_rad, 0.03F);
    done.sunk = max(done.sunk, edge(inside, wall_rad, 1.3F * spacing_rad));
    const Floats halo =
        bump(r * (0.3F / vent.patera_rad)) * fade * vent.activity * saturate(0.8F + 0.5F * fibre);
    (vent.fallout > 0 ? done.red : done.frost) += halo * (0.75F * std::abs(vent.fallout));

    if (vent.flow_rad > 0) {
        const Triples from_middle =
            moved(vent.flow_rad * 1.5F) - spread(vent.heading) * (0.8F * vent.flow_rad);
        const Floats down = dot(from_middle, spread(vent.heading));
        const Floats spreading =
            sqrt(max(3.2F * dot(from_middle, from_middle) - 2.2F * down * down, 0)) * (1 / vent.flow_rad);
        done.flow = max(done.flow, mix(-1, max(1 - spreading, -1), fade));
    }
    const Floats distance = sqrt(dot(straight, straight));
    if (vent.plume_rad > 0) {
        const Floats out = (distance + 0.16F * dot(straight, spread(vent.heading)) *
                                           dot(straight, spread(vent.heading)) / (distance + 1e-5F)) *
                               (1 / vent.plume_rad) +
                           0.07F * fibre + 0.05F * ragged.y;
        const Floats ring = bump((out - 1) * 3.6F) * fade *
                            saturate(0.7F + 0.4F * fibre + 0.25F * ragged.x +
                                     (0.4F / vent.plume_rad) * dot(straight, spread(vent.heading)));
        (vent.fallout > -0.3F ? done.red : done.frost) += 0.95F * ring;
        done.soot += 0.55F * bump(out * 1.9F) * saturate(0.7F + 0.6F * fibre) * fade;
    }
    if (vent.shield_rad > 0) {
        const Floats slope = saturate(1 - distance * (1 / vent.shield_rad) * (1 + 0.1F * ragged.y)) * fade;
        const Floats tongues = simplex(straight * (1.9F / (distance + 0.45F * vent.shield_rad)) +
                                           spread(vent.centre) * 9 + ragged * 0.16F,
                                       7);
        done.shield += slope * (0.35F + 0.65F * slope) * vent.shield_rad * (2.6F + 0.1F * tongues);
        done.flow =
            max(done.flow, mix(-1, 1.3F * tongues + 0.6F * slope - 0.1F, smoothstep(0, 0.25F, slope)));
    }
}

}  // namespace

void paint_volcanic(const VolcanicPlan& plan, const Points& points, float spacing_rad, Painting& painting) {
    const Volcanic& form = plan.form;
    const Octaves provinces(2, 3, 0.6F, spacing_rad);
    const Octaves tatters(15, 8, 0.56F, spacing_rad);
    const std::vector<const Vent*> vents = features_near(plan.vents, points);
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Triples point = load_triples(points, i);
        const Triples broad = sum_triples(provinces, point, plan.seed);
        const Triples ragged = sum_triples(tatters, point + broad * 0.018F, plan.seed + 16);
        Eruptions done{-1, 0, -1, 0, 0, 0, 0, 0};
        for (const Vent* vent : vents)
            erupt(*vent, point, ragged, ragged.z + 0.6F * broad.z, spacing_rad, done);
        if (form.fissures > 0) {
            const Floats from_rift =
                Cells(point * 2.3F + broad * 0.16F + ragged * 0.022F, plan.seed + 40).from_edge;
            const Floats open = smoothstep(-0.45F, 0.2F, broad.y);
            done.flow = max(done.flow, open * (1.45F - 11 * from_rift) - 1);
            const Floats inside = 0.4F * (open * 0.02F - 0.004F - from_rift);
            done.activity = select(inside > done.in_patera, 0.7F + 0.5F * ragged.y, done.activity);
            done.in_patera = max(done.in_patera, inside);
            done.sunk = max(done.sunk, edge(inside, 0.0017F, 1.3F * spacing_rad));
            done.red += 0.4F * open * bump(from_rift * 6);
        }

        // Plains: old flows under sulphur, frost in the warm latitudes, and poles darkened by radiation.
        const Floats polar = smoothstep(0.45F, 0.95F, abs(point.z) + 0.2F * broad.x + 0.08F * ragged.y);
        const Floats frosted = broad.y + 0.4F * ragged.x + 0.55F * form.frost - 0.55F - 0.5F * polar;
        const Floats buried = edge(broad.z + 0.5F * ragged.y - 0.22F, 0.02F, 25 * spacing_rad);
        Floats tone = form.tone + 0.12F * broad.x + 0.075F * ragged.z - 0.1F * buried - 0.2F * polar +
                      0.2F * smoothstep(-0.5F, 0.4F, frosted) + 0.16F * smoothstep(-0.1F, 0.1F, frosted);
        Floats stain = (0.25F * polar + 0.35F * broad.z + 0.1F * ragged.y) * smoothstep(0.4F, -0.2F, frosted);

        // Mountains are blocks of crust, thrust up and slumping.
        const Floats thrust =
            broad.x * 0.5F - broad.y * 0.4F + 0.42F * ragged.x + 0.075F * form.mountains - 0.66F;
        const Floats block = edge(thrust, 0.07F, 25 * spacing_rad);
        Floats height = 0.03F * broad.x + 0.012F * buried + 0.004F * ragged.z + done.shield +
                        block * (0.09F + 0.7F * max(thrust, 0) + 0.06F * ridged(ragged.z));
        tone = mix(tone, form.tone - 0.08F + 0.1F * ragged.z, 0.7F * block);

        // Lava drives off the frost, which settles again round its edges.
        const Floats running = done.flow + 0.42F * ragged.y - 0.22F - 0.6F * block;
        const Floats flowed = edge(running, 0.008F, 45 * spacing_rad);
        const Floats fresh = edge(running + 0.5F * ragged.x - 0.22F, 0.012F, 60 * spacing_rad) * flowed;
        tone +=
            0.13F * bump(running * 2.4F + 0.5F) + 0.33F * min(done.frost, 1) - 0.5F * min(done.soot, 0.8F);
        stain = mix(stain * saturate(1 - done.frost), 1, min(done.red, 0.9F));
        tone = mix(tone, 0.25F - 0.16F * fresh + 0.06F * ragged.z, flowed);
        height += 0.006F * (flowed + fresh);

        const Floats sunk = done.sunk;
        const Floats lake = smoothstep(0.2F, 0.6F, done.activity + 0.45F * ragged.x);
        tone = mix(tone, mix(0.36F + 0.15F * ragged.y, 0.08F + 0.09F * ragged.z, lake), sunk);
        stain = mix(stain * (1 - 0.75F * flowed), (done.activity - 0.25F) * 1.5F * (1 - lake), sunk);
        // A lake's crust founders along its shore.
        const Floats molten = sunk * smoothstep(0.5F, 0.9F, done.activity) *
                              saturate(smoothstep(0.0035F, 0, done.in_patera) * (0.6F + ragged.z) +
                                       smoothstep(0.4F, 0.9F, ragged.x));
        store(plan.peak_m * (height * (1 - 0.15F * sunk) - 0.06F * sunk), painting.height_m, i);
        store(tone, painting.tone, i);
        store(stain, painting.stain, i);
        store(lava_k * sqrt(sqrt(molten)), painting.glow_k, i);
        const Floats wall =
            4 * max(sunk * (1 - sunk), max(block * (1 - block), 0.7F * buried * (1 - buried)));
        const Floats afloat = sunk * sunk * lake;
        store((0.02F + 0.17F * block) * (1 - 0.75F * sunk) + 0.6F * sunk * (1 - sunk), painting.rugged, i);
        store((0.17F + 0.25F * block + 0.5F * wall) * (1 - afloat), painting.rocky, i);
        store(max(max(smoothstep(-0.25F, 0, running), sunk), saturate(0.9F + 0.6F * ragged.z)) *
                      (1 - afloat) * (1 - max(block * (1 - sunk), 4 * sunk * (1 - sunk))) -
                  afloat,
              painting.cover, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(paint_volcanic);

Vent vent_of(const Volcanic& form, std::size_t index, Key key) {
    Vent vent;
    // Tides heat the low latitudes most.
    const Vec3f place = random_direction(key["place"]);
    vent.centre = normalized(Vec3f{place.x, place.y, 0.75F * place.z});
    vent.heading = random_heading(vent.centre, key["heading"]);
    vent.patera_rad = form.patera_size * 0.0058F / std::sqrt(key["size"].between(0.02F, 1));
    vent.stretch = key["stretch"].between(1, 1.9F);
    vent.activity = key["activity"].unit();
    vent.fallout = key["fallout"].between(-1, 1);
    if (key["flows"].unit() < 0.3F)
        vent.flow_rad = form.flows * (0.035F + 0.14F * square(key["flow"].unit()));
    if (to_float(index) < 9 * form.plumes) {
        vent.plume_rad = index == 0 ? 0.3F : 0.06F + 0.2F * square(key["plume"].unit());
        vent.activity = 1;
        if (index == 0) vent.fallout = 1;
    }
    if (to_float(index) < 26 * form.shields) vent.shield_rad = 0.12F + 0.22F * square(key["shield"].unit());
    vent.reach = 0.02F + std::max({4.5F * vent.stretch * vent.patera_rad, 2.6F * vent.flow_rad,
                                   1.6F * vent.plume_rad, 1.3F * vent.shield_rad});
    return vent;
}

}  // namespace

std::unique_ptr<Painter> painter_of(const Volcanic& form, const Sitter& sitter) {
    VolcanicPlan plan{form, sitter.peak_m(), sitter.key["noise"].bits32(), {}};
    for (std::size_t index = 0; index < to_size(380 * form.paterae); ++index) {
        plan.vents.push_back(vent_of(form, index, sitter.key["vent"][index]));
    }
    const FineForms fine{.body = sitter.body,
                         .key = sitter.key["fine"],
                         .scarps = 1.5F,
                         .scarp_tone = 0.05F,
                         .flows = 1,
                         .magma_k = lava_k};
    return painter_with(
        std::move(plan),
        [](auto&&... arguments) {
            HWY_DYNAMIC_DISPATCH(paint_volcanic)
            (arguments...);
        },
        fine);
}

}  // namespace terrella
#endif
