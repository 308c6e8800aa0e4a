#include "portrait/landmarks.h"

#include "plane/filters.h"

namespace terrella {
namespace {

EastNorth peak_of(const Raster& raster) {
    const int at = to_int(std::ranges::max_element(raster.values) - raster.values.begin());
    return raster.grid.centre_of(at % raster.grid.columns, at / raster.grid.columns);
}

/// Of a grid's cells by their weights, or `otherwise` if they have none.
template <class WeightAt>
EastNorth centre_of_weight(const PlaneGrid& grid, EastNorth otherwise, const WeightAt& weight_at) {
    EastNorth sum;
    double total = 0;
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const EastNorth place = grid.centre_of(column, row);
            const double weight = weight_at(place);
            sum = sum + place * weight;
            total += weight;
        }
    }
    return total > 0 ? sum * (1 / total) : otherwise;
}

}  // namespace

double lighting_score(double heading_deg, double sun_azimuth_deg, double best_deg) {
    const double apart_deg = std::abs(std::remainder(heading_deg - sun_azimuth_deg, 360.0));
    return std::exp(-square((apart_deg - best_deg) / 45));
}

Landmarks::Landmarks(const SiteSubject& subject)
    : subject_(subject),
      grid_(subject.grid().coarser(std::max(std::max(subject.grid().columns, subject.grid().rows) / 300, 1))),
      span_m_(subject.span_m()),
      heart_(find_heart()) {}

double Landmarks::inland(EastNorth place) const {
    return 0.01 + smoothstep(0, to_float(0.15 * span_m_), to_float(subject_.grid().inset_m(place)));
}

double Landmarks::lava_at(EastNorth place) const {
    return smoothstep(0, 1, value_at(subject_.lava.thickness_m, place));
}

EastNorth Landmarks::slope_at(EastNorth place, double step_m) const {
    const auto rise = [&](EastNorth step) {
        return subject_.ground_m(place + step) - subject_.ground_m(place - step);
    };
    return EastNorth{rise({step_m, 0}), rise({0, step_m})} * (0.5 / step_m);
}

Heart Landmarks::find_heart() const {
    const SiteGround& ground = subject_.ground;
    if (!ground.pits.empty()) {
        const PlacedPit& pit = *std::ranges::max_element(ground.pits, {}, [](const PlacedPit& each) {
            return std::pair(each.lake_level_m.has_value(), each.radius_m);
        });
        // A lake may lie to one side of its pit.
        return {centre_of_weight(PlaneGrid::square_round(pit.centre, 32, pit.radius_m / 14), pit.centre,
                                 [&](EastNorth place) { return value_at(ground.lava_lake, place); }),
                pit.radius_m, true};
    }
    const double usual_m = std::max(0.08 * span_m_, std::min(20 * subject_.grid().cell_m, 0.3 * span_m_));
    if (!subject_.plumes.empty()) return {subject_.plumes[0].plume.vent, usual_m};
    if (!subject_.lava.vents.empty()) return {subject_.lava.vents[0], usual_m};
    if (!ground.cones.empty()) {
        const PlacedCone& cone = *std::ranges::max_element(ground.cones, {}, &PlacedCone::radius_m);
        return {cone.throat, std::max(cone.radius_m, 0.5 * usual_m)};
    }
    const Raster height_m = map_of([&](EastNorth place) { return subject_.ground_m(place); });
    const float lowest_m = std::ranges::min(height_m.values);
    return {peak_of(blurred(map_of([&](EastNorth place) {
                                return (subject_.ground_m(place) - lowest_m + 1) * inland(place);
                            }),
                            usual_m)),
            usual_m};
}

EastNorth Landmarks::lava_centre() const {
    return centre_of_weight(grid_, heart_.place, [&](EastNorth place) { return lava_at(place); });
}

std::vector<Vec3f> Landmarks::points_on(const Raster& cover) const {
    constexpr std::size_t most = 400;
    std::vector<Vec3f> all, points;
    for (int at = 0; at < to_int(grid_.size()); ++at) {
        const EastNorth place = grid_.centre_of(at % grid_.columns, at / grid_.columns);
        if (value_at(cover, place) > 0.5F) all.push_back(subject_.point_at(place, 0.3 * grid_.cell_m));
    }
    for (std::size_t at = 0; at < all.size(); at += divide_up(all.size(), most)) points.push_back(all[at]);
    return points;
}

EastNorth Landmarks::liveliest(double radius_m, double leash_m) const {
    const auto spread = [&](const auto& value_of) { return blurred(map_of(value_of), radius_m / 2); };
    const SiteSurface& surface = subject_.surface;
    const Raster lava = spread([&](EastNorth place) { return lava_at(place); });
    const Raster heat =
        spread([&](EastNorth place) { return lava_at(place) * value_at(surface.glow, place); });
    const Raster steep = spread([&](EastNorth place) { return length(slope_at(place, grid_.cell_m)); });
    const Raster pale = spread([&](EastNorth place) { return surface.albedo[0].bilinear(place); });
    const Raster shine = spread([&](EastNorth place) {
        return lava_at(place) * smoothstep(0.8F, 0.5F, surface.roughness.bilinear(place));
    });
    const float hottest = std::ranges::max(heat.values) + 1e-6F;
    return peak_of(make_raster(grid_, [&](int column, int row) {
        const EastNorth place = grid_.centre_of(column, row);
        const float slope = steep(column, row);
        // A black flow shows best against pale ground.
        const double edges =
            4 * lava(column, row) * (1 - lava(column, row)) * std::min(0.1F + 6 * pale(column, row), 1.0F);
        const double flows = edges * (1 + 0.7 * heat(column, row) / hottest + 3 * shine(column, row)) /
                             (1 + square(2 * slope));
        const double rolling = 0.03 * slope / (0.04 + square(slope));
        return (flows + rolling + 1e-3) * inland(place) * (1 - value_at(subject_.ground.lava_lake, place)) /
               (1 + square(length(place - heart_.place) / leash_m));
    }));
}

Face Landmarks::best_front(double sun_azimuth_deg, double distance_m) const {
    const double step_m = 0.15 * distance_m;
    const auto inwards_at = [&](EastNorth place) {
        EastNorth sum;
        for (int eighth = 0; eighth < 8; ++eighth)
            sum = sum + on_bearing(45.0 * eighth) * lava_at(place + on_bearing(45.0 * eighth) * (2 * step_m));
        return bearing_of(sum);
    };
    const Raster heat = blurred(
        map_of([&](EastNorth place) { return lava_at(place) * value_at(subject_.surface.glow, place); }),
        0.4 * distance_m);
    const float hottest = std::ranges::max(heat.values) + 1e-6F;
    const PlaneGrid grid =
        subject_.grid().coarser(std::max(to_int(0.3 * grid_.cell_m / subject_.grid().cell_m), 1));
    const Raster worth = make_raster(grid, [&](int column, int row) {
        const EastNorth place = grid.centre_of(column, row);
        if (lava_at(place) == 0 || lava_at(place) == 1) return 0.0;
        const double bearing_deg = inwards_at(place);
        const auto along = [&](double steps) { return place + on_bearing(bearing_deg) * (steps * step_m); };
        const auto rise = [&](double steps) {
            return (subject_.ground_m(along(steps)) - subject_.ground_m(place)) / step_m;
        };
        double open = 1;
        for (const double steps : {-1.5, -3.0, -5.0})
            open *= (1 - 0.8 * lava_at(along(steps))) / (1 + square(9 * rise(steps) / steps));
        // A toe, with bare ground to each side, shows its shape.
        for (const double turn_deg : {-75.0, 75.0})
            open *= 1 - 0.5 * lava_at(place + on_bearing(bearing_deg + turn_deg) * (3 * step_m));
        const double tall = std::clamp(
            std::min<double>(rise(1), subject_.lava.thickness_m.bilinear(along(1)) / step_m), 0.01, 0.9);
        // Black lava shows best against pale ground.
        const double pale = std::min(0.1F + 3 * subject_.surface.albedo[0].bilinear(along(-2.5)), 1.0F);
        // And with the heart behind it.
        const double backdrop = 1 + 2 * lighting_score(bearing_deg, bearing_of(heart_.place - place), 0);
        return pale * backdrop * tall * std::sqrt(tall) * open * inland(place) *
               (0.03 + lighting_score(bearing_deg, sun_azimuth_deg, 80)) *
               (0.1 + std::sqrt(heat.bilinear(along(2)) / hottest));
    });
    if (std::ranges::max(worth.values) == 0)
        return {liveliest(2 * distance_m, span_m_), sun_azimuth_deg + 70};
    const EastNorth place = peak_of(worth);
    return {place, inwards_at(place)};
}

Face Landmarks::best_face(double sun_azimuth_deg) const {
    const double step_m = grid_.cell_m;
    const EastNorth to_sun = on_bearing(sun_azimuth_deg);
    const Vec3f sunward = Vec3{to_sun.east_m, to_sun.north_m, 0.35}.as<float>() * to_float(0.2 * span_m_);
    const auto worth_at = [&](EastNorth place) {
        const EastNorth slope = slope_at(place, step_m);
        const Vec3f point = subject_.point_at(place, step_m);
        const double lit = (subject_.is_clear(point, point + sunward, 24) ? 1 : 0.1) *
                           (0.05 + lighting_score(bearing_of(slope), sun_azimuth_deg, 125));
        return square(std::min(length(slope), 1.8)) * lit * inland(place) * (1 - 0.9 * lava_at(place)) *
               (1 - 0.6 * value_at(subject_.ground.fresh_wall, place));
    };
    const EastNorth place = peak_of(blurred(map_of(worth_at), 2 * step_m));

    const EastNorth slope = slope_at(place, 2 * step_m), uphill = on_bearing(bearing_of(slope));
    const auto end_m = [&](double way) {
        EastNorth at = place;
        for (int step = 0; step < 30 && dot(slope_at(at, step_m), uphill) > 0.3 * length(slope); ++step) {
            at = at + uphill * (way * step_m);
        }
        return subject_.ground_m(at);
    };
    return {place, bearing_of(slope), end_m(1) - end_m(-1)};
}

}  // namespace terrella
