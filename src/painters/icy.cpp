#include "painters/icy.h"

#include "painters/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/icy.cpp"
#include <hwy/foreach_target.h>

#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct Ice {
    /// As a share of the greatest height.
    Floats height;
    Floats tone, stain;
    /// The share of older craters and cracks that it keeps.
    Floats old = 1;
    /// As in `Painting`.
    Floats rugged = 0.025F, rocky = 0.12F, cover = 1;
    /// It changes gently, or a crater that lay across a border would end in a cliff.
    Floats age = 0.92F;
};

/// A place, with its noises.
struct Spot {
    Triples point, broad, middling;
    Floats hill, grain;
    float spacing_rad;
    std::uint32_t seed;

    [[nodiscard]] HWY_INLINE Cells cells(float frequency, float warp, std::uint32_t salt) const {
        return {point * frequency + middling * warp, seed + salt};
    }
};

/// Rafts of the old crust, frozen into a dark, hummocky slush.
HWY_INLINE void add_chaos(const Spot& spot, Ice& ice) {
    const Floats thaw = spot.broad.y + 0.33F * spot.middling.x + 0.07F * spot.grain -
                        0.45F * spot.point.z * spot.point.z - 0.34F;
    const Floats freckles = smoothstep(0.55F, 0.8F, spot.hill + 0.25F * spot.grain + 0.5F * thaw);
    ice.stain += 0.18F * smoothstep(-0.7F, 0.2F, thaw) + 0.3F * freckles;
    ice.height += 0.02F * freckles;
    ice.age *= 1 - 0.5F * smoothstep(-0.1F, 0.25F, thaw);
    if (!any(thaw > -0.02F)) return;
    const Cells rafts = spot.cells(46, 0.35F, 1);
    const Floats gap = saturate(thaw * 2.2F);
    const Floats slush =
        smoothstep(-0.02F, 0.02F, thaw) *
        max(line_cover(rafts.from_edge, 0.03F + 0.2F * gap, std::max(46 * spot.spacing_rad, 0.016F)),
            smoothstep(0, 0.1F, 0.85F * gap - rafts.luck));
    ice.height += slush * (0.008F * spot.grain - 0.025F);
    ice.tone += slush * (0.04F * spot.grain - 0.14F);
    ice.stain += 0.24F * slush;
    ice.old *= 1 - slush;
    ice.rugged += 0.17F * slush;
    ice.rocky += 0.3F * slush;
    ice.cover *= 1 - slush;
}

/// Lanes of bright, furrowed ice between dark blocks of the old crust.
HWY_INLINE void add_grooves(const Spot& spot, Ice& ice) {
    Floats young = 0;
    Floats furrow = 0;
    Floats shade = 0;
    for (const float frequency : {5.3F, 2.1F}) {
        const Cells blocks(spot.point * frequency + spot.broad * 0.3F + spot.middling * 0.03F,
                           spot.seed + static_cast<std::uint32_t>(frequency));
        const Floats width = frequency < 3 ? 0.1F + 0.12F * spot.broad.y : 0.02F + 0.28F * spot.broad.z;
        const Floats lane =
            edge(width - blocks.from_edge + 0.006F * spot.grain, 0.004F, frequency * spot.spacing_rad);
        if (!any(lane > 0)) continue;
        // Each lane has bundles of furrows of its own, which break off and are cut by younger lanes.
        const Floats across = blocks.from_edge * (1 / frequency) + 0.0006F * spot.hill;
        Floats ridges = 0;
        for (const float count : {33.0F, 115.0F}) {
            ridges +=
                simplex({across * count, 50 * blocks.edge_luck(), 0.9F * spot.middling.x + 0.2F * spot.hill},
                        spot.seed) *
                smoothstep(0.6F, 0.3F, count * spot.spacing_rad);
        }
        // Bundles end where they meet, so that one does not step up to the next.
        const Floats apart = saturate(blocks.from_corner * 250);
        furrow = mix(furrow, ridges * apart * saturate(0.9F + spot.middling.y), lane);
        shade = mix(shade, blocks.edge_luck() - 0.5F, lane);
        young = max(young, lane);
    }
    ice.height += 0.02F * furrow - 0.02F * young;
    ice.tone += mix(0.04F * spot.grain + 0.08F * spot.middling.x - 0.25F,
                    0.05F * furrow + 0.1F * shade + 0.03F * spot.grain - 0.04F, young) +
                0.16F * smoothstep(0.55F, 0.9F, abs(spot.point.z) + 0.1F * spot.hill);
    ice.old *= 1 - 0.62F * young;
    ice.cover = 0.45F + 0.55F * young;
    ice.age *= 1 - 0.33F * young;
}

/// Layers of dry ice, each eaten back into round, flat-floored pits, down to the dust.
HWY_INLINE void add_pits(const Spot& spot, Ice& ice) {
    const Floats sunny = 0.5F * spot.broad.y - 0.75F * spot.point.z * spot.point.z + 0.08F;
    Floats layers = 0;
    for (const float frequency : {7.0F, 17.0F, 43.0F}) {
        const Floats eaten = simplex(spot.point * frequency + spot.middling * 0.2F,
                                     spot.seed + static_cast<std::uint32_t>(frequency)) +
                             sunny + 0.02F * spot.grain;
        layers += edge(eaten - 0.2F, 0.02F, 2.2F * frequency * spot.spacing_rad) * (frequency < 10   ? 1.3F
                                                                                    : frequency < 20 ? 1
                                                                                                     : 0.6F);
    }
    ice.height += -0.035F * layers;
    ice.tone += -0.17F * layers - 0.2F * smoothstep(-0.4F, 0.6F, sunny);
}

/// Triton's cantaloupe skin, and a ragged bright cap that geysers have streaked.
HWY_INLINE void add_dimples(const Spot& spot, Ice& ice) {
    const Floats capped =
        0.1F - spot.point.z + 0.3F * spot.broad.y + 0.13F * spot.middling.x + 0.03F * spot.grain - 0.22F;
    const Floats cap =
        0.6F * edge(capped, 0.02F, 4 * spot.spacing_rad) + 0.4F * smoothstep(-0.1F, 0.35F, capped);
    const Cells skin = spot.cells(27, 0.55F, 2);
    const Floats rim = smoothstep(0.3F, 0, skin.from_edge) * smoothstep(0.5F, 0.2F, 27 * spot.spacing_rad) *
                       smoothstep(-0.6F, 0, spot.broad.z) * (1 - cap);
    const Triples downwind{spot.point.x * 9, spot.point.y * 9, (spot.point.z + 0.06F * spot.broad.x) * 30};
    const Floats streak = smoothstep(0.4F, 0.85F, simplex(downwind, spot.seed + 3) + 0.12F * spot.grain) *
                          smoothstep(0.1F, 0.35F, capped);
    ice.height += 0.04F * rim;
    ice.tone += 0.14F * rim + cap * (0.33F + 0.07F * spot.middling.y) - 0.5F * streak;
    ice.stain += 0.3F * cap * (0.6F + spot.middling.z) - 0.4F * bump(capped * 4 + 0.6F);
}

/// A basin of soft ice that turns over in cells, like Pluto's, beside a belt of dark tholins.
HWY_INLINE void add_plains(const Spot& spot, Floats facing, Ice& ice) {
    const Floats inside =
        facing - 0.9F + 0.1F * spot.broad.y + 0.035F * spot.middling.x + 0.006F * spot.grain;
    const Floats plain = edge(inside, 0.006F, 1.5F * spot.spacing_rad);
    const Floats tholin =
        smoothstep(-0.07F, 0.09F,
                   0.3F - abs(spot.point.z + 0.12F) + 0.33F * spot.broad.z + 0.12F * spot.middling.y +
                       0.05F * spot.grain - 0.4F * smoothstep(-0.3F, 0, inside));
    const Floats blocks = bump(inside * 18 + 0.7F) * smoothstep(-0.1F, 0.3F, spot.broad.x) *
                          smoothstep(0, 0.5F, spot.hill + 0.07F * spot.grain);
    ice.tone += 0.2F * smoothstep(0.4F, 0.9F, spot.point.z + 0.15F * spot.middling.z) +
                0.14F * smoothstep(-0.4F, 0, inside) - 0.36F * tholin;
    ice.stain += 0.5F * tholin;
    ice.height += 0.2F * blocks;
    ice.rugged += 0.2F * blocks;
    ice.cover *= 1 - blocks;
    // The shore is frayed finer than its slope is.
    const Floats sunk = edge(inside - 0.0045F * spot.grain, 0.008F, 1.5F * spot.spacing_rad);
    ice.height = mix(ice.height, -0.2F, sunk);
    ice.rugged += 0.5F * sunk * (1 - sunk);
    ice.age *= 1 - 0.8F * smoothstep(-0.014F, 0.008F, inside - 0.0045F * spot.grain);
    if (!any(plain > 0)) return;
    const Floats seam = smoothstep(0.09F, 0, spot.cells(24, 0.3F, 4).from_edge) *
                        smoothstep(0.3F, 0.1F, 24 * spot.spacing_rad) * smoothstep(0, 0.05F, inside);
    ice.height += -0.008F * seam * plain;
    ice.tone = mix(ice.tone, 0.88F + 0.06F * spot.broad.z + 0.02F * spot.middling.y - 0.08F * seam, plain);
    ice.stain *= 1 - plain;
    ice.old *= 1 - plain;
    ice.cover *= 1 - plain;
    ice.rocky *= 1 - plain;
    ice.rugged = mix(ice.rugged, 0.012F, plain);
}

/// Sunlight carves the ice into long blades that run from north to south.
HWY_INLINE void add_blades(const Spot& spot, float share, Ice& ice) {
    const Floats field = smoothstep(-0.15F, 0.2F,
                                    spot.broad.x + 0.2F * spot.middling.y + share - 0.65F -
                                        0.6F * spot.point.z * spot.point.z) *
                         ice.old;
    if (!any(field > 0)) return;
    const Triples across = Triples{-spot.point.y, spot.point.x, 0} * 1.5F + spot.broad * 0.6F;
    for (const float frequency : {17.0F, 41.0F}) {
        const Floats blade = furrows(spot.point * frequency, across, spot.seed + 5).height * field *
                             smoothstep(0.25F, 0.12F, frequency * spot.spacing_rad);
        ice.height += blade * (0.6F / frequency);
        ice.tone += 0.08F * blade;
    }
    ice.tone += -0.17F * field * share;
}

}  // namespace

void paint_icy(const IcyPlan& plan, const Points& points, float spacing_rad, Painting& painting) {
    const Icy& form = plan.form;
    const Octaves broad(1.5F, 2, 0.55F, spacing_rad);
    const Octaves middling(6.5F, 2, 0.6F, spacing_rad);
    const Octaves hills(27, 7, 0.5F, spacing_rad);
    std::vector<float> grains(points.size()), olds(points.size());
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Triples point = load_triples(points, i);
        const Rough rough(hills, point, plan.seed);
        const Spot spot{point,
                        sum_triples(broad, point, plan.seed + 16),
                        sum_triples(middling, point, plan.seed + 24),
                        rough.height,
                        rough.grain,
                        spacing_rad,
                        plan.seed + 64};
        Ice ice{0.1F * spot.broad.x + 0.022F * spot.middling.z + 0.01F * spot.hill,
                form.tone + 0.08F * spot.broad.z + 0.05F * spot.middling.y + 0.025F * spot.hill +
                    0.012F * spot.grain,
                0.25F * spot.broad.x - 0.22F * point.z * point.z};
        if (form.chaos > 0) add_chaos(spot, ice);
        if (form.grooves > 0) add_grooves(spot, ice);
        if (form.pits > 0) add_pits(spot, ice);
        if (form.dimples > 0) add_dimples(spot, ice);
        if (form.plains > 0) add_plains(spot, dot(point, spread(plan.heart)), ice);
        if (form.blades > 0) add_blades(spot, form.blades, ice);
        store(ice.height * plan.peak_m, painting.height_m, i);
        store(ice.tone, painting.tone, i);
        store(ice.stain, painting.stain, i);
        store(ice.old, olds, i);
        store(ice.age * std::sqrt(std::sqrt(form.craters)), painting.age, i);
        store(ice.rugged, painting.rugged, i);
        store(ice.rocky, painting.rocky, i);
        store(ice.cover * (1 - 0.6F * form.pits), painting.cover, i);
        store(spot.grain, grains, i);
    }
    const CraterField::Marks craters = plan.craters.at(points, spacing_rad, grains);
    const std::vector<float> none(points.size());
    const IceCracks::Marks cracks =
        plan.cracks ? plan.cracks->at(points, spacing_rad) : IceCracks::Marks{none, none};
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Floats old = load(olds, i);
        const Floats bright = min(load(craters.bright, i), 1.2F) * (form.plains > 0 ? 0.4F * old : 1);
        const Floats cracked = old * load(craters.kept, i);
        // Ice creeps, and so its craters are shallow.
        store(load(painting.height_m, i) + 0.55F * old * load(craters.height_m, i) +
                  0.022F * plan.peak_m * cracked * load(cracks.ridge, i),
              painting.height_m, i);
        store(mix(load(painting.tone, i), 1, 0.55F * bright), painting.tone, i);
        store((load(painting.stain, i) + 0.85F * cracked * load(cracks.stain, i)) * saturate(1 - bright),
              painting.stain, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(paint_icy);

FineForms fine_forms_of(const Icy& form, const Sitter& sitter) {
    return {.body = sitter.body,
            .key = sitter.key["fine"],
            .craters = {.oldest = 0.92F * std::sqrt(std::sqrt(form.craters)),
                        .saturated_m = 1000 * form.craters,
                        .depth = 0.58F,
                        .first_octave = form.craters > 0.1F ? first_crater_octave : first_hill_octave + 1,
                        .ghosts = 0,
                        .freshness = 0.18F},
            .ridges = {.number = std::min(0.25F + form.cracks + form.grooves + form.blades, 1.0F) *
                                 (1 - 0.6F * form.pits) * (1 - 0.7F * form.craters),
                       .bands = 0.3F + 0.45F * std::max(form.grooves, form.blades),
                       .aligned = 0.9F * std::sqrt(form.blades)},
            .scarps = 1.6F * form.pits + 0.5F * form.dimples + 0.4F * form.plains,
            .scarp_tone = 0.03F + 0.04F * form.pits};
}

}  // namespace

std::unique_ptr<Painter> painter_of(const Icy& form, const Sitter& sitter) {
    const Key key = sitter.key;
    const std::size_t rayed = to_size(1 + 25 * form.craters * form.grooves);
    const CraterSettings craters{to_size(3000 * form.craters) + rayed, 0.04F + 0.3F * form.craters, 0.8F,
                                 rayed};
    IcyPlan plan{form,
                 sitter.body,
                 sitter.peak_m(),
                 key["noise"].bits32(),
                 direction_of({key["lat"].between(5, 25), key["lon"].between(-15, 20)}).as<float>(),
                 CraterField(draw_craters(craters, sitter.body, key["craters"])),
                 {}};
    if (form.cracks > 0) plan.cracks.emplace(key["cracks"], true, form.cracks, 1.7F);
    return painter_with(
        std::move(plan),
        [](auto&&... arguments) {
            HWY_DYNAMIC_DISPATCH(paint_icy)
            (arguments...);
        },
        fine_forms_of(form, sitter));
}

}  // namespace terrella
#endif
