#include "painters/cratered.h"

#include "painters/nearby.h"
#include "painters/painter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/cratered.cpp"
#include <hwy/foreach_target.h>

#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// In shares of the greatest height.
struct Patch {
    Floats height, tone;
};

/// Thrust faults: cliffs that wind across the ground and die away.
HWY_INLINE Floats scarps(Triples broad, Floats grain, float spacing_rad) {
    const auto fault = [&](Floats field, Floats other) TERRELLA_INLINE_LAMBDA {
        const Floats across = field + 0.008F * grain;
        return edge(across, 0.035F, 5 * spacing_rad) * bump(across * 4.5F) * smoothstep(-0.1F, 0.25F, other);
    };
    return 0.09F *
           (fault(broad.x, broad.y) + fault(broad.y - 0.2F, broad.z) + fault(broad.z + 0.2F, broad.x));
}

/// Rings of broken ridges round a bright floor, like Callisto's Valhalla.
HWY_INLINE Patch great_basin(Floats facing, Triples broad, Floats grain, float spacing_rad) {
    const Floats r = sqrt(max(2 - 2 * facing, 0)) + 0.022F * broad.x + 0.004F * grain;
    const Floats rings = ripples(sqrt(r) * 21, 18 * spacing_rad) * smoothstep(0.16F, 0.28F, r) *
                         smoothstep(1.05F, 0.4F, r) * saturate(0.7F + 0.8F * broad.y + 0.25F * grain);
    return {0.075F * rings - 0.35F * bump(r * 2), 0.1F * rings + 0.3F * smoothstep(0.34F, 0.14F, r)};
}

/// Flat-floored valleys that girdle the body, like Vesta's.
HWY_INLINE Patch troughs(Floats latitude, Triples broad, Floats grain, float spacing_rad) {
    const Floats across = latitude * 5.5F + 0.12F * broad.x + 0.03F * grain;
    const Floats depth =
        smoothstep(0.05F, 0.5F,
                   simplex({across, 0.5F * broad.z, 0}, 5) + 0.3F * ripples(3 * across, 16 * spacing_rad)) *
        bump(latitude * 1.5F) * smoothstep(-0.7F, 0.1F, broad.y);
    return {-0.24F * depth, -0.2F * depth};
}

}  // namespace

void paint_cratered(const CrateredPlan& plan, const Points& points, float spacing_rad, Painting& painting) {
    const Cratered& form = plan.form;
    const Octaves swells(1.9F, 3, 0.5F, spacing_rad);
    const Octaves hills(15, 7, 0.52F, spacing_rad);
    std::vector<float> grains(points.size());
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Rough rough(hills, load_triples(points, i), plan.seed);
        store(rough.height, painting.height_m, i);
        store(rough.grain, grains, i);
    }
    const CraterField::Marks old = plan.old_craters.at(points, spacing_rad, grains);
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Triples point = load_triples(points, i);
        const Triples broad = sum_triples(swells, point, plan.seed + 16);
        const Floats grain = load(grains, i);
        const Floats facing = dot(point, spread(plan.near_side));
        const Floats hill = load(painting.height_m, i);
        Floats height =
            load(old.height_m, i) * (1 / plan.peak_m) + 0.13F * broad.x + 0.045F * hill * load(old.kept, i);
        Floats tone = form.tone + 0.06F * broad.y + 0.05F * hill + 0.018F * grain +
                      0.16F * (height - 0.13F * broad.x) +
                      (0.1F + 0.4F * form.freshness) * load(old.bright, i);
        Floats stain = 0.15F * broad.z + 0.06F * hill;
        // This changes gently, or a crater that lay across a shore would end in a cliff.
        Floats flooded = 0;
        if (form.maria > 0) {
            const Floats level =
                plan.flood_m * (1 / plan.peak_m) + 0.14F * facing + 0.06F * broad.x + 0.16F * broad.z;
            const Floats depth = level - height;
            flooded = smoothstep(-0.06F, 0.1F, depth);
            const Floats mare = edge(depth, 0.012F, 5 * spacing_rad);
            height = mix(height, level - 0.12F * depth + 0.003F * hill, mare);
            // Thin lava is dusted with highland rock, and each flow has its own metal content.
            const Floats flows = smoothstep(-0.04F, 0.04F, broad.y + 0.25F * hill);
            tone = mix(tone,
                       0.15F + 0.04F * flows + 0.2F * smoothstep(0.09F, 0, depth) + 0.04F * hill +
                           0.012F * grain + 0.06F * broad.x,
                       mare);
            stain = mix(stain, 0.32F * flows - 0.2F, mare);
        }
        if (form.scarps > 0) height += form.scarps * scarps(broad, grain, spacing_rad);
        const auto add = [&](Patch patch) TERRELLA_INLINE_LAMBDA {
            height += patch.height;
            tone += patch.tone;
        };
        if (form.great_basin > 0) add(great_basin(facing, broad, grain, spacing_rad));
        if (form.troughs > 0) add(troughs(dot(point, spread(plan.axis)), broad, grain, spacing_rad));
        if (form.dark_side > 0) {
            // Dust warms the ice from under it, first in the hollows, and so is either thick or gone.
            const Floats dusty = facing - 0.12F - 0.6F * point.z * point.z + 0.12F * broad.y + 0.12F * hill +
                                 0.04F * grain - 0.7F * height;
            add({0.4F * bump(point.z * 28 + 0.3F * hill) * smoothstep(-0.2F, 0.5F, facing + broad.z) *
                     (1 + 0.2F * grain),
                 -0.48F * smoothstep(-0.05F, 0.05F, dusty) - 0.2F * smoothstep(-0.5F, 0.3F, dusty)});
        }
        if (form.salt_spots > 0) {
            const Floats seep = min(-load(old.height_m, i) * (1 / plan.peak_m), 0.14F) + 0.13F * hill +
                                0.03F * grain + 0.1F * broad.y + 0.02F;
            tone += 0.62F * smoothstep(0.21F, 0.33F, seep) + 0.1F * smoothstep(0.12F, 0.3F, seep);
        }
        store(height * plan.peak_m, painting.height_m, i);
        store(tone, painting.tone, i);
        store(stain, painting.stain, i);
        store(sqrt(sqrt(std::min(form.craters, 1.2F) * (1 - 0.89F * flooded))), painting.age, i);
        store(mix(0.035F, 0.012F, flooded), painting.rugged, i);
    }
    const CraterField::Marks young = plan.young_craters.at(points, spacing_rad, grains);
    for (std::size_t i = 0; i < points.size(); i += lanes) {
        const Floats bright = load(young.bright, i);
        store(load(painting.height_m, i) + load(young.height_m, i), painting.height_m, i);
        store(load(painting.tone, i) + form.freshness * 1.25F * bright / (1 + 0.4F * bright), painting.tone,
              i);
        store(load(painting.stain, i) * saturate(1 - bright), painting.stain, i);
        const Floats dug = 1 - load(young.kept, i);
        store(load(painting.age, i) * (1 - 0.4F * dug), painting.age, i);
        store(load(painting.rugged, i) + 0.05F * dug, painting.rugged, i);
        store(0.1F + 0.3F * dug, painting.rocky, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(paint_cratered);

std::vector<Crater> old_craters_of(const Cratered& form, const Sitter& sitter, Vec3f near_side) {
    std::vector<Crater> craters =
        draw_craters({to_size(3500 * form.craters)}, sitter.body, sitter.key["old"]);
    // The deep basins that lava floods.
    for (std::size_t index = 0; form.maria > 0 && index < 6; ++index) {
        const Key key = sitter.key["basin"][index];
        Crater& basin = craters[craters.size() * 4 / 5 + index];
        basin.centre = normalized(near_side + random_direction(key["place"]) * 0.95F);
        basin.heading = random_heading(basin.centre, key["heading"]);
        basin.radius_rad = 0.32F - 0.035F * to_float(index);
        basin.reach = Crater::reach_radii * basin.radius_rad;
        basin.depth_m = 0.34F * sitter.peak_m();
        basin.shape = CraterShape::basin;
    }
    return craters;
}

CrateredPlan plan_of(const Cratered& form, const Sitter& sitter) {
    // A moon faces its planet at longitude 0, and sweeps up dust on one flank.
    const Vec3f near_side = direction_of(form.dark_side > 0 ? LatLon{0, 70}
                                                            : LatLon{sitter.key["lat"].between(-15, 20),
                                                                     sitter.key["lon"].between(-20, 20)})
                                .as<float>();
    const std::size_t rayed = to_size(9 * form.rays);
    const CraterSettings young{to_size(210 * form.craters) + rayed, 0.08F, 0.35F, rayed};
    const float peak_m = sitter.peak_m();
    return {form,
            sitter.body,
            peak_m,
            sitter.key["noise"].bits32(),
            near_side,
            normalized(Vec3f{0, 0, 2} + random_direction(sitter.key["axis"])),
            peak_m * (0.4F * form.maria - 0.3F),
            CraterField(old_craters_of(form, sitter, near_side)),
            CraterField(draw_craters(young, sitter.body, sitter.key["young"]))};
}

}  // namespace

std::unique_ptr<Painter> painter_of(const Cratered& form, const Sitter& sitter) {
    const FineForms fine{.body = sitter.body,
                         .key = sitter.key["fine"],
                         .craters = {.oldest = 1.05F, .freshness = 0.9F * form.freshness}};
    return painter_with(
        plan_of(form, sitter),
        [](auto&&... arguments) {
            HWY_DYNAMIC_DISPATCH(paint_cratered)
            (arguments...);
        },
        fine);
}

}  // namespace terrella
#endif
