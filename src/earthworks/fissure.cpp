#include "earthworks/fissure.h"

#include "earthworks/cone.h"
#include "earthworks/shaping.h"
#include "plane/patch.h"

namespace terrella {
namespace {

void cut_segment(FissureSegment segment, const FissureShape& shape, bool is_fresh, Key key,
                 SiteGround& ground) {
    const PlaneGrid& site = ground.height_m.grid;
    const auto [from, to] = segment;
    const double length_m = length(to - from);
    // A crack narrower than the cells is drawn wider and shallower, with the same volume.
    const double half_width_m = std::max(shape.width_m / 2, 1.2 * site.cell_m);
    const double depth_m = shape.depth_m * shape.width_m / (2 * half_width_m);
    const double heap_m = std::max(4 * shape.rampart_m, 2 * site.cell_m);
    const EastNorth margin = EastNorth{1, 1} * (3 * half_width_m + 2.5 * heap_m);
    const PlaneGrid patch = patch_over(
        site, EastNorth{std::min(from.east_m, to.east_m), std::min(from.north_m, to.north_m)} - margin,
        EastNorth{std::max(from.east_m, to.east_m), std::max(from.north_m, to.north_m)} + margin);
    const Ring wander = ring_noise(key["wander"], length_m / (30 * half_width_m), 4, 0.5F);
    const Ring vigour = ring_noise(key["vigour"], length_m / (5 * heap_m), 2);
    const Raster lumps = plane_noise(patch, key["lumps"], 1.5 * heap_m, 0, 0.6F);
    const EastNorth sideways = turned(to - from, {0, 1}) * (1 / length_m);

    Raster spatter(patch);
    const Raster change_m = make_raster(patch, [&](int column, int row) {
        const EastNorth place = patch.centre_of(column, row);
        const double along = share_along(place, from, to), lump = lumps(column, row);
        const double away_m = distance_to_stretch_m(
            place + sideways * (0.6 * half_width_m * wander.at(2 * pi * along)), from, to);
        const double taper = std::sqrt(4 * along * (1 - along));
        const double strength = taper * std::clamp(0.8 + 0.35 * vigour.at(2 * pi * along), 0.15, 1.5);
        const double lip_m = half_width_m * (0.6 + 0.6 * strength) * (1 + 0.12 * lump);
        const double crack = smoothstep(1.3F, 0.4F, to_float(away_m / lip_m));
        const double heap =
            square(bump(to_float(std::max(away_m - lip_m, 0.0) / (heap_m * (0.7 + strength)))));
        spatter(column, row) = saturate(to_float(3 * heap * strength));
        return mix(shape.rampart_m * strength * heap * (1 + 0.18 * lump), -depth_m * strength, crack);
    });
    merge(change_m, ground.height_m, std::plus<>());
    if (is_fresh) mark(spatter, site, ground.fresh_cone);
}

}  // namespace

std::vector<FissureSegment> broken_into_segments(std::span<const EastNorth> trace) {
    double total_m = 0;
    for (std::size_t i = 1; i < trace.size(); ++i) total_m += length(trace[i] - trace[i - 1]);
    const Key key(to_size(total_m));
    const double usual_m = std::clamp(total_m / 4, 60.0, 400.0);
    // All step to the same side.
    const double twist_rad = radians(key["hand"].unit() < 0.5F ? 9.0 : -9.0);

    std::vector<FissureSegment> segments;
    for (std::size_t i = 1; i < trace.size(); ++i) {
        const EastNorth leg = trace[i] - trace[i - 1];
        if (length(leg) == 0) continue;
        const std::size_t count = to_size(std::max(std::round(length(leg) / usual_m), 1.0));
        const auto joint = [&](std::size_t index) {
            const double slip = index % count == 0 ? 0 : key[i][index]["joint"].between(-0.3F, 0.3F);
            return trace[i - 1] + leg * ((to_double(index) + slip) / to_double(count));
        };
        for (std::size_t index = 0; index < count; ++index) {
            const Key own = key[i][index];
            const EastNorth middle = (joint(index) + joint(index + 1)) * 0.5;
            const EastNorth half =
                turned(joint(index + 1) - middle, towards(twist_rad * own["twist"].between(0.6F, 1.4F))) *
                own["length"].between(0.9F, 1.1F);
            segments.push_back({middle - half, middle + half});
        }
    }
    return segments;
}

void open_fissure(std::span<const EastNorth> trace, const FissureShape& shape, bool is_fresh, Key key,
                  SiteGround& ground) {
    const std::vector<FissureSegment> segments = broken_into_segments(trace);
    for (std::size_t i = 0; i < segments.size(); ++i) {
        cut_segment(segments[i], shape, is_fresh, key["segments"][i], ground);
        ground.fissures.push_back(segments[i]);
    }
    for (int index = 0; index < shape.cones && !segments.empty(); ++index) {
        const Key own = key["cones"][to_size(index)];
        const double along =
            (to_double(index) + own["place"].between(0.1F, 0.9F)) / shape.cones * to_double(segments.size());
        const auto [from, to] = segments[to_size(along)];
        ConeShape cone;
        cone.radius_m = shape.cone_radius_m * own["size"].between(0.4F, 1);
        cone.crater_share = own["crater"].between(0.3F, 0.46F);
        if (own["breach"].unit() < 0.35F) cone.breach_deg = own["bearing"].between(0, 360);
        build_cone(cone, from + (to - from) * (along - std::floor(along)), is_fresh, own, ground);
    }
}

}  // namespace terrella
