#include "painters/molten.h"

#include "body/derive.h"
#include "painters/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/molten.cpp"
#include <hwy/foreach_target.h>

#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// The level that a share of the sea's field lies above. That field is near normal, with a deviation of 0.47.
float level_for(float share) {
    return 0.28F * std::log((1 - share) / share);
}

/// Heat from 0 to 1 in a crack, with a dull glow to either side.
HWY_INLINE Floats crack_heat(Floats from_edge, Floats half_width, float spacing) {
    half_width = max(half_width, 0);
    const Floats chill = saturate(from_edge / (half_width + spacing));
    const Floats warmth = saturate(1 - from_edge / (7 * half_width + 1e-5F));
    return max(sqrt(line_cover(from_edge, half_width, 1.5F * spacing)) * saturate(0.76F + 9 * half_width) *
                   (1 - 0.24F * chill * chill),
               0.42F * warmth * warmth * saturate(50 * half_width));
}

/// A cell's luck, but rising to meet its neighbours', so that a shore along their border is not a wall.
HWY_INLINE Floats sloped_luck(const Cells& cells) {
    const Floats on_border = mix(1, max(cells.luck, cells.next_luck), saturate(12 * cells.from_corner));
    return mix(on_border, cells.luck, saturate(12 * cells.from_edge));
}

/// How far the ground has sunk in a crack, from 0 to 1, with walls that slope.
HWY_INLINE Floats gape(const Cells& cells, Floats half_width, float spacing) {
    half_width = max(half_width, 0) * saturate(30 * cells.from_corner);
    const float wall = std::max(0.012F, 1.5F * spacing);
    return smoothstep(0, wall, min(half_width + wall / 2 - cells.from_edge, 2 * half_width));
}

/// A lava lake is dark: magma wells up along rifts, skins over at once, and cools in bands as it drifts away.
HWY_INLINE Floats sea_heat(const Cells& plates, const Cells& rafts, const Cells& scum, Triples broad,
                           Triples ragged, float spacing_rad, float plate_spacing, std::uint32_t seed) {
    // Faults between the plates offset the longest rifts.
    const Floats from_ridge = abs(broad.z + 0.05F * ragged.x + 0.14F * (plates.luck - 0.5F));
    const Floats spreading = smoothstep(-0.6F, 0.6F, broad.y + 0.2F * ragged.x);
    const Floats breaking = smoothstep(-0.15F, 0.7F, broad.y - 0.5F * from_ridge + 0.3F * ragged.z + 0.42F);
    const Floats age = min(from_ridge / (0.03F + 0.11F * spreading),
                           plates.from_edge / (0.02F + 0.09F * breaking) + 0.7F + 4 * (1 - breaking));
    const Floats bands = simplex({22 * from_ridge, 3 * plates.luck, 0.5F * ragged.y}, seed) *
                         smoothstep(0.5F, 0.2F, 50 * spacing_rad);
    const Floats skin = 0.52F + 0.05F * broad.y + 0.08F * (plates.luck - 0.5F) + 0.04F * (rafts.luck - 0.5F) +
                        0.035F * ragged.z + (0.33F + 0.13F * bands) * exp(-0.6F * age) + 0.035F * bands;
    const Floats rift = max(
        line_cover(from_ridge, (0.001F + 0.012F * spreading) * (1 + 0.8F * ragged.z), 2.5F * spacing_rad),
        line_cover(plates.from_edge, max(0.011F * (breaking + plates.edge_luck() - 0.7F), 0), plate_spacing));
    const Floats stress = 0.22F + 0.35F * exp(-0.35F * age) + 0.25F * broad.x + 0.3F * ragged.y;
    const Floats tears = max(
        crack_heat(rafts.from_edge, 0.03F * (stress + rafts.edge_luck() - 0.7F), 3.3F * plate_spacing),
        0.9F * crack_heat(scum.from_edge, 0.04F * (stress + scum.edge_luck() - 1.15F), 9.5F * plate_spacing));
    return max(mix(skin, 1, sqrt(rift)), skin + (1 - skin) * tears * tears * tears);
}

}  // namespace

void paint_molten(const MoltenPlan& plan, const Points& points, float spacing_rad, Painting& painting) {
    const Molten& form = plan.form;
    const Octaves currents(1.5F, 3, 0.5F, spacing_rad);
    const Octaves tatters(11, 8, 0.52F, spacing_rad);
    const float level = level_for(form.sea);
    const CraterField::Marks craters =
        plan.craters.at(points, spacing_rad, std::vector<float>(points.size()));
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Triples point = load_triples(points, i);
        const Triples stretched{point.x, point.y, point.z * (1 + 1.7F * form.banding)};
        const Triples broad = sum_triples(currents, stretched, plan.seed);
        const Triples ragged = sum_triples(tatters, stretched + broad * 0.02F, plan.seed + 16);
        const Triples drifted = stretched + broad * 0.075F + ragged * 0.007F;
        const Cells plates(drifted * form.rafts, plan.seed + 40);
        const Cells rafts(drifted * (3.3F * form.rafts), plan.seed + 41);
        const Cells scum(drifted * (9.5F * form.rafts), plan.seed + 42);
        const float plate_spacing = form.rafts * spacing_rad;

        // Whole rafts founder, so that shores are broken and rafts lie off them.
        const Floats crater_m = load(craters.height_m, i);
        const Floats melt =
            mix(broad.x, 0.62F * dot(point, spread(plan.day_side)) + 0.3F * broad.x, form.one_sided) +
            0.16F * ragged.x - level +
            form.pools * smoothstep(0.02F, -0.25F, crater_m * (1 / plan.peak_m) + 0.04F * ragged.y) * 1.55F;
        const Floats near_shore = smoothstep(-0.55F, 0.1F, melt);
        const Floats afloat =
            1.6F * (melt + 0.2F * (rafts.luck - 0.5F) + 0.14F * (plates.luck - 0.5F)) - rafts.from_edge;
        const Floats adrift = edge(-afloat, 0.01F, 3.3F * plate_spacing);
        const Floats sea = 1 - adrift;

        // Only some borders of the rafts open, so that cracks branch and end instead of making a net.
        const Floats strain = form.cracks * (0.35F * near_shore + 0.8F * broad.y + 0.3F * ragged.y + 0.36F);
        Floats heat =
            max(crack_heat(plates.from_edge, 0.014F * strain * (0.3F + plates.edge_luck()), plate_spacing),
                0.85F * crack_heat(rafts.from_edge, 0.03F * (strain * rafts.edge_luck() - 0.33F),
                                   3.3F * plate_spacing));
        heat = max(heat, 0.7F * crack_heat(scum.from_edge, 0.05F * (strain * scum.edge_luck() - 0.62F),
                                           9.5F * plate_spacing));
        Floats stream = 0;
        if (form.streams > 0) {
            const Floats width = 0.05F + 0.04F * broad.x + 0.012F * ragged.z;
            stream = saturate(max(width - abs(broad.z + 0.07F * ragged.y),
                                  width - 0.02F - abs(broad.y + 0.16F * ragged.z)) *
                                  (1 / std::max(0.008F, 5 * spacing_rad)) +
                              0.5F);
            heat =
                max(heat,
                    max(crack_heat(abs(broad.z + 0.07F * ragged.y), width, 4 * spacing_rad),
                        0.9F * crack_heat(abs(broad.y + 0.16F * ragged.z), width - 0.02F, 7 * spacing_rad)));
        }
        heat = max(heat, 0.2F * smoothstep(-0.25F, 0.1F, melt));

        if (any(sea > 0)) {
            // The skin founders along the shore.
            const Floats surf = smoothstep(0.1F, 0, afloat) * saturate(0.6F + 0.7F * ragged.y);
            const Floats skin =
                sea_heat(plates, rafts, scum, broad, ragged, spacing_rad, plate_spacing, plan.seed + 43);
            // A sea without shores turns over in great cells, and its skin stays thin.
            const Floats upwelling = smoothstep(0.8F, 0.97F, form.sea) *
                                     smoothstep(-0.1F, 0.55F, plates.from_edge + 0.1F * ragged.x) *
                                     (0.3F + 0.4F * plates.luck);
            heat = mix(heat, mix(skin, 1, max(surf * surf, upwelling)), sea);
        }
        heat = saturate(heat);

        const Floats upland = saturate(-melt);
        const Floats land = 0.05F + 0.35F * upland + (0.05F + 0.2F * upland) * (ridged(ragged.z) + 0.5F) +
                            0.07F * smoothstep(0, 0.25F, plates.from_edge);
        const Floats solid = edge(rafts.from_edge - 1.6F * (melt + 0.2F * (sloped_luck(rafts) - 0.5F) +
                                                            0.14F * (sloped_luck(plates) - 0.5F)),
                                  0.08F, 3.3F * plate_spacing);
        const Floats rift =
            max(gape(plates, 0.014F * strain * (0.3F + plates.edge_luck()), plate_spacing),
                gape(rafts, 0.03F * (strain * rafts.edge_luck() - 0.33F), 3.3F * plate_spacing));
        const Floats sunk = max(0.8F * rift, smoothstep(0, 1, stream));
        store((plan.peak_m * land * (1 - 0.5F * sunk) + crater_m) * solid +
                  0.009F * plan.peak_m * (1 - solid) * ragged.z,
              painting.height_m, i);
        const Floats cold = solid * (1 - sunk);
        store(0.004F + cold * (0.02F + 0.07F * upland), painting.rugged, i);
        store(0.25F * cold, painting.rocky, i);
        store(mix(-1, 1 - 0.5F * upland, cold), painting.cover, i);
        store(mix(0.36F + 0.3F * upland + 0.17F * ragged.x + 0.12F * (plates.luck - 0.5F) +
                      0.06F * (rafts.luck - 0.5F),
                  0.2F + (0.1F * (plates.luck - 0.5F) + 0.1F * ragged.z) * sea,
                  max(sea, saturate(1.5F * heat))),
              painting.tone, i);
        store((0.7F * broad.z + 0.3F * ragged.y) * adrift + 0.6F * heat, painting.stain, i);
        store(mix(plan.crust_k, plan.magma_k, heat), painting.glow_k, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(paint_molten);

std::unique_ptr<Painter> painter_of(const Molten& form, const Sitter& sitter) {
    // The crust is as much colder than the mean as leaves the mean right.
    const float magma_k = to_float(hottest_k(sitter.body));
    const float mean_heat = 0.08F + 0.5F * form.sea;
    const float crust_k =
        std::max((sitter.mean_k - mean_heat * magma_k) / (1 - mean_heat), 0.8F * sitter.mean_k);
    std::vector<Crater> craters =
        draw_craters({to_size(420 * form.pools), 0.1F, 0.5F}, sitter.body, sitter.key["craters"]);
    for (Crater& crater : craters) {
        // Only great impacts break the crust.
        crater.radius_rad *= 2.6F;
        crater.reach *= 2.6F;
        crater.depth_m = sitter.peak_m() * (0.45F - 0.6F * crater.wear);
        crater.shape = CraterShape::central_peak;
    }
    const FineForms fine{.body = sitter.body,
                         .key = sitter.key["fine"],
                         .scarps = 1,
                         .scarp_tone = 0.03F,
                         .flows = 1,
                         .crust_k = crust_k,
                         .magma_k = magma_k};
    MoltenPlan plan{form,
                    sitter.peak_m(),
                    sitter.key["noise"].bits32(),
                    crust_k,
                    magma_k,
                    direction_of({0, 40}).as<float>(),
                    CraterField(std::move(craters))};
    return painter_with(
        std::move(plan),
        [](auto&&... arguments) {
            HWY_DYNAMIC_DISPATCH(paint_molten)
            (arguments...);
        },
        fine);
}

}  // namespace terrella
#endif
