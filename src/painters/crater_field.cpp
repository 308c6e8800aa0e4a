#include "painters/crater_field.h"

#include "painters/nearby.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/crater_field.cpp"
#include <hwy/foreach_target.h>

#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Lobes round the rim, from -1 to 1, given the cosine and sine of the bearing.
HWY_INLINE Floats lobes(Floats c, Floats s, float luck) {
    const Floats c2 = c * c - s * s, s2 = 2 * c * s;
    const Floats c3 = c2 * c - s2 * s, s3 = s2 * c + c2 * s;
    const Floats c5 = c3 * c2 - s3 * s2, s5 = s3 * c2 + c3 * s2;
    return (0.45F * luck) * c2 + 0.35F * s3 + (0.3F - 0.2F * luck) * c5 + 0.2F * (s5 * c3 + c5 * s3);
}

HWY_INLINE Floats inner_relief(const Crater& crater, Floats r, Floats lobe, Floats grain) {
    if (crater.shape == CraterShape::bowl || !any(r < (crater.shape == CraterShape::basin ? 1.6F : 1.02F)))
        return 0;
    if (crater.shape == CraterShape::central_peak) {
        const Floats terraces = 0.05F * ripples(r * 5.5F + lobe + 0.4F * grain, 0) * bump((r - 0.76F) * 4);
        return terraces * (1 - crater.wear) +
               bump(r * (5.2F + 1.6F * lobe)) * (0.36F + 0.14F * crater.luck + 0.14F * grain);
    }
    const Floats broken = saturate(0.55F + 0.6F * lobe + 0.45F * grain);
    return broken * (0.3F * bump((r - 0.48F) * 9) + 0.2F * bump((r - 1.42F) * 6));
}

/// Streaks that thin out with distance. `bearing` is the unit vector from the crater.
HWY_INLINE Floats rays_of(const Crater& crater, Triples bearing, Floats distance, Floats grain) {
    const auto seed = static_cast<std::uint32_t>(1e6F * (crater.luck + 1));
    const Floats along = distance * (1 / crater.rays_rad);
    const Floats streak =
        simplex(bearing * 2.7F, seed) + 0.55F * simplex(bearing * (8 + 2.5F * along), seed + 1);
    const Floats fade = saturate(1 - along);
    const Floats halo = bump(distance * (1 / (4.5F * crater.radius_rad)));
    return 0.55F * halo * (1 + 0.3F * streak + 0.25F * grain) +
           0.95F * fade * smoothstep(-0.45F, 0.95F, streak + 0.2F * grain - 0.8F * along + 0.15F);
}

constexpr std::size_t run = 32;

/// Spheres round the runs of a batch, since most craters touch few of them.
struct Runs {
    explicit Runs(const Points& points) : centres(divide_up(points.size(), run)), radii(centres.size()) {
        for (std::size_t index = 0; index < radii.size(); ++index) {
            const std::size_t begin = index * run, end = std::min(begin + run, points.size());
            centres.set(index, (points[begin] + points[end - 1]) * 0.5F);
            Floats squared = 0;
            for (std::size_t i = begin; i < end; i += lanes) {
                const Triples offset = load_triples(points, i) - spread(centres[index]);
                squared = max(squared, dot(offset, offset));
            }
            radii[index] = std::sqrt(hn::GetLane(hn::MaxOfLanes(FloatTag(), squared.raw))) + 1e-5F;
        }
    }

    /// Where each vector starts that `crater` may touch.
    void find_touched(const Crater& crater, std::size_t count, std::vector<std::size_t>& starts) const {
        starts.clear();
        for (std::size_t first = 0; first < radii.size(); first += lanes) {
            const Triples offset = load_triples(centres, first) - spread(crater.centre);
            const Floats reach = load(radii, first) + crater.reach;
            for_each_lane(dot(offset, offset) < reach * reach, [&](std::size_t lane) TERRELLA_INLINE_LAMBDA {
                const std::size_t begin = (first + lane) * run;
                for (std::size_t i = begin; i < std::min(begin + run, count); i += lanes) starts.push_back(i);
            });
        }
    }

    Points centres;
    std::vector<float> radii;
};

void carve_one(const Crater& crater, const Points& points, std::span<const std::size_t> starts,
               float spacing_rad, const std::vector<float>& grains, CraterField::Marks& marks) {
    const float shown = smoothstep(0.5F, 1.6F, crater.radius_rad / spacing_rad);
    const float floor_radii = crater.shape == CraterShape::bowl    ? 0.05F
                              : crater.shape == CraterShape::basin ? 0.7F
                                                                   : 0.5F;
    const float freshness = square(square(square(1 - crater.wear)));
    // Landslides keep walls bright long after the ejecta has darkened.
    const float walls = 0.6F * (1 - 0.8F * crater.wear);
    const Vec3f sideways = cross(crater.centre, crater.heading);
    for (const std::size_t i : starts) {
        const Triples offset = load_triples(points, i) - spread(crater.centre);
        const Floats squared = dot(offset, offset);
        const Mask is_near = squared < square(crater.reach);
        if (!any(is_near)) continue;
        const Floats distance = sqrt(squared);
        const Floats inverse = 1 / (distance + 1e-7F);
        const Floats c = dot(offset, spread(crater.heading)) * inverse;
        const Floats s = dot(offset, spread(sideways)) * inverse;
        const Floats grain = load(grains, i);
        const Floats lobe = lobes(c, s, crater.luck);
        const Floats rough = clamp(
            lobe * (0.03F + 0.04F * crater.wear) + grain * (0.02F + 0.02F * crater.wear), -0.12F, 0.12F);
        const Floats r = select(is_near, distance * (1 / crater.radius_rad) * (1 + rough), 9);

        const Floats wiped = smoothstep(1.45F, 0.85F, r) * shown;
        const Floats shape =
            crater_profile(r, floor_radii, 0.85F * crater.wear) + inner_relief(crater, r, lobe, grain);
        store(mix(load(marks.height_m, i), crater.base_m, 0.92F * wiped) + shape * (crater.depth_m * shown),
              marks.height_m, i);
        store(
            load(marks.kept, i) * (1 - (0.75F - 0.6F * crater.wear) * smoothstep(1, floor_radii, r) * shown),
            marks.kept, i);

        Floats bright = load(marks.bright, i) * (1 - wiped) +
                        (walls * (1 + 0.6F * grain)) * bump((r - 0.9F) * 4.5F) +
                        (0.3F * freshness) * bump(r * (1 / ejecta_radii)) * (1 + 0.7F * grain);
        if (crater.rays_rad > 0) {
            const Triples bearing = spread(crater.heading) * c + spread(sideways) * s;
            bright += select(is_near, rays_of(crater, bearing, distance, grain), 0);
        }
        store(bright, marks.bright, i);
    }
}

}  // namespace

void carve(const std::vector<const Crater*>& craters, const Points& points, float spacing_rad,
           const std::vector<float>& grains, CraterField::Marks& marks) {
    if (craters.empty()) return;
    const Runs runs(points);
    std::vector<std::size_t> starts;
    for (const Crater* crater : craters) {
        runs.find_touched(*crater, points.size(), starts);
        carve_one(*crater, points, starts, spacing_rad, grains, marks);
    }
}

void find_bases(std::vector<Crater>& craters, CraterField::Marks marks) {
    Points centres(craters.size());
    for (std::size_t index = 0; index < craters.size(); ++index) centres.set(index, craters[index].centre);
    const std::vector<float> no_grain(craters.size());
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < craters.size(); i += lanes) starts.push_back(i);
    for (std::size_t index = 0; index < craters.size(); ++index) {
        craters[index].base_m = marks.height_m[index];
        // Only the younger ones are still wanted.
        carve_one(craters[index], centres, std::span(starts).subspan(index / lanes), 1e-6F, no_grain, marks);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(carve);
HWY_EXPORT(find_bases);

double largest_bowl_km(const Body& body) {
    return 15 * 0.165 / body.gravity_g;
}

CraterField::Marks blank_marks(std::size_t count) {
    return {std::vector<float>(count), std::vector<float>(count, 1), std::vector<float>(count)};
}

}  // namespace

CraterShape crater_shape(double diameter_km, const Body& body) {
    if (diameter_km < largest_bowl_km(body)) return CraterShape::bowl;
    return diameter_km < 20 * largest_bowl_km(body) ? CraterShape::central_peak : CraterShape::basin;
}

double crater_depth_km(double diameter_km, const Body& body) {
    const double bowl_km = std::min(diameter_km, largest_bowl_km(body));
    return 0.2 * bowl_km * std::pow(diameter_km / bowl_km, 0.3);
}

float drawn_depth_m(float radius_rad, const Body& body) {
    const double room =
        std::min(0.7 * body.max_elevation_km / crater_depth_km(0.6 * body.radius_km, body), 1.0);
    return to_float(1000 * room * crater_depth_km(2 * radius_rad * body.radius_km, body));
}

std::vector<Crater> draw_craters(const CraterSettings& settings, const Body& body, Key key) {
    constexpr float least_rad = CraterSettings::least_radius_rad;
    std::vector<Crater> craters(settings.count);
    for (std::size_t index = 0; index < craters.size(); ++index) {
        const Key own = key[index];
        Crater& crater = craters[index];
        const std::size_t younger = craters.size() - 1 - index;
        const bool has_rays = younger < settings.rayed;
        // The great impacts came early.
        const float age = to_float(younger) / to_float(craters.size());
        const float largest_rad = has_rays ? 0.05F : settings.largest_radius_rad;
        crater.radius_rad =
            least_rad / std::sqrt(own["size"].between(square(least_rad / largest_rad), has_rays ? 0.7F : 1));
        crater.centre = random_direction(own["place"]);
        crater.heading = random_heading(crater.centre, own["heading"]);
        crater.wear = has_rays ? 0 : settings.most_wear * std::sqrt(age);
        crater.shape = crater_shape(2 * crater.radius_rad * body.radius_km, body);
        crater.depth_m = drawn_depth_m(crater.radius_rad, body) * (1 - 0.62F * crater.wear);
        crater.rays_rad = has_rays ? crater.radius_rad * own["rays"].between(14, 30) : 0;
        crater.reach = std::max(Crater::reach_radii * crater.radius_rad, crater.rays_rad);
        crater.luck = own["luck"].between(-1, 1);
    }
    return craters;
}

CraterField::CraterField(std::vector<Crater> craters) : craters_(std::move(craters)) {
    HWY_DYNAMIC_DISPATCH(find_bases)(craters_, blank_marks(craters_.size()));
}

CraterField::Marks CraterField::at(const Points& points, float spacing_rad,
                                   const std::vector<float>& grain) const {
    Marks marks = blank_marks(points.size());
    HWY_DYNAMIC_DISPATCH(carve)(features_near(craters_, points), points, spacing_rad, grain, marks);
    return marks;
}

}  // namespace terrella
#endif
