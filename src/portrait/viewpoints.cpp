#include "portrait/viewpoints.h"

#include "portrait/landmarks.h"
#include "portrait/umbrella.h"

namespace terrella {
namespace {

double half_height_deg(double lens_deg) {
    return degrees(std::atan(std::tan(radians(lens_deg / 2)) * 9 / 16));
}

/// The first of the headings, 10° apart, that score highest.
template <class Score>
double best_heading_deg(const Score& score) {
    std::array<double, 36> scores{};
    for (std::size_t step = 0; step < scores.size(); ++step) scores[step] = score(10 * to_double(step));
    return 10 * to_double(std::ranges::max_element(scores) - scores.begin());
}

/// The angles that some points fill, from a viewpoint: above level, and as tangents to the right.
struct Angles {
    double lowest_deg = 90, highest_deg = -90, left = HUGE_VAL, right = -HUGE_VAL;

    void hold(Vec3f eye, EastNorth ahead, Vec3f point) {
        const EastNorth offset = flat(point - eye);
        const double depth_m = std::max(dot(offset, ahead), 1.0);
        const double rise_deg = degrees(std::atan2(point.z - eye.z, depth_m));
        const double aside = dot(offset, {ahead.north_m, -ahead.east_m}) / depth_m;
        *this = {std::min(lowest_deg, rise_deg), std::max(highest_deg, rise_deg), std::min(left, aside),
                 std::max(right, aside)};
    }
};

class Scout {
public:
    Scout(const SiteSubject& subject, const Terrain& terrain, double sun_azimuth_deg)
        : subject_(subject),
          terrain_(terrain),
          sun_deg_(sun_azimuth_deg),
          marks_(subject),
          heart_(marks_.heart()) {}

    /// All the flows, with the horizon and the plumes over them.
    [[nodiscard]] Viewpoint overview() const {
        const PlaneGrid& grid = subject_.grid();
        const double span_m = subject_.span_m();
        const auto across_m = [&](double heading_deg) {
            const EastNorth way = on_bearing(heading_deg);
            return grid.cell_m * length(EastNorth{grid.columns * way.north_m, grid.rows * way.east_m});
        };
        // Across the longer side, with the flows before their vents and the plume against the sky.
        const EastNorth upstream = heart_.place - lava_centre_;
        const auto toward = [&](double deg) {
            return framing_all({subject_.point_at((heart_.place + lava_centre_) * 0.5), deg, 19,
                                0.5 * std::max(across_m(deg), span_m), 74});
        };
        return toward(best_heading_deg([&](double deg) {
            const Viewpoint view = toward(deg);
            return lighting_score(deg, sun_deg_, 80) + 0.5 * across_m(deg) / span_m - 0.9 * hidden_sky(deg) +
                   dot(on_bearing(deg), upstream) / (length(upstream) + 0.05 * span_m) +
                   3 * share_seen(view, flows_) + share_seen(view, lakes_) - view.pitch_deg / 20 -
                   view.distance_m / span_m;
        }));
    }

    /// As a player sees it: from above a flow, towards where it came from.
    [[nodiscard]] Viewpoint gameplay() const {
        const double span_m = subject_.span_m();
        const double distance_m =
            std::max({0.11 * span_m, std::min(180 * subject_.grid().cell_m, 0.35 * span_m),
                      std::min(2.2 * heart_.radius_m, 0.6 * span_m)});
        const EastNorth place = subject_.lava.vents.empty()
                                    ? heart_.place
                                    : marks_.liveliest(0.35 * distance_m, heart_.radius_m + 0.7 * distance_m);
        const EastNorth slope = marks_.slope_at(place, 0.4 * distance_m);
        const double heading_deg = best_heading_deg([&](double deg) {
            return lighting_score(deg, sun_deg_, 70) + 2 * std::exp(8 * (faces_heart(place, deg) - 1)) +
                   2 * dot(slope, on_bearing(deg));
        });
        // The ground is seen at much the same angle, whichever way it slopes.
        const double rise_deg = degrees(std::atan(dot(slope, on_bearing(heading_deg))));
        return cleared(
            {subject_.point_at(place), heading_deg, 25 - 0.7 * std::max(rise_deg, -4.0), distance_m, 60, 2});
    }

    /// Into the pit from over its rim, with the sky above the far one.
    [[nodiscard]] Viewpoint vent() const {
        return of_heart(1.1, 84, [&](double deg) { return lighting_score(deg, sun_deg_, 120); });
    }

    /// At the front of a flow, from a little above it.
    [[nodiscard]] Viewpoint close() const {
        const double distance_m = std::clamp(42 * std::sqrt(subject_.grid().cell_m), 45.0, 400.0);
        const Face front = marks_.best_front(sun_deg_, distance_m);
        return cleared({subject_.point_at(front.place), front.bearing_deg, 16, distance_m, 66, 8});
    }

    [[nodiscard]] Viewpoint wall() const {
        const Face face = marks_.best_face(sun_deg_);
        double distance_m = std::max(2.8 * face.height_m, 40 * subject_.grid().cell_m);
        if (heart_.is_pit && length(face.place - heart_.place) < 1.3 * heart_.radius_m) {
            distance_m = std::min(distance_m, 1.5 * heart_.radius_m);
        }
        // Turned towards the sun, to look into the shadows.
        const double aslant_deg = std::remainder(face.bearing_deg - sun_deg_, 360.0) > 0 ? -20 : 20;
        return cleared(
            {subject_.point_at(face.place), face.bearing_deg + aslant_deg, 10, distance_m, 68, -5});
    }

    /// From further back than the vent's, with the planet's light raking the far wall.
    [[nodiscard]] Viewpoint night() const {
        return of_heart(1.3, 86, [&](double deg) { return 0.7 * lighting_score(deg, sun_deg_, 85); });
    }

private:
    [[nodiscard]] Viewpoint cleared(Viewpoint view) const {
        view.rise_clear(subject_);
        return view;
    }

    /// It is 1 if there are none.
    [[nodiscard]] double share_seen(const Viewpoint& view, std::span<const Vec3f> points) const {
        const Vec3f eye = view.eye();
        const auto seen =
            std::ranges::count_if(points, [&](Vec3f point) { return subject_.is_clear(point, eye, 24); });
        return to_double(seen + 1) / to_double(points.size() + 1);
    }

    /// Of the flows, the heart, the horizon and the plumes.
    [[nodiscard]] Angles angles_of_all(const Viewpoint& view) const {
        const Vec3f eye = view.eye();
        const EastNorth ahead = on_bearing(view.heading_deg);
        Angles angles;
        for (const Vec3f point : flows_) angles.hold(eye, ahead, point);
        const double round_m = std::max(heart_.radius_m, flows_.empty() ? 0.3 * subject_.span_m() : 0);
        for (int eighth = 0; eighth < 8; ++eighth)
            angles.hold(eye, ahead, subject_.point_at(heart_.place + on_bearing(45.0 * eighth) * round_m));
        for (const KeyedPlume& keyed : subject_.plumes) {
            const float reach_m = umbrella_reach_m(subject_, keyed.plume, eye);
            for (const double aside : {-0.4, 0.0, 0.4}) {
                const EastNorth place =
                    keyed.plume.vent + on_bearing(view.heading_deg + 90) * (aside * reach_m);
                angles.hold(eye, ahead, subject_.point_at(place, 0.53 * reach_m * (1 - square(aside))));
            }
        }
        angles.highest_deg = std::max(angles.highest_deg, 0.0);
        return angles;
    }

    /// Steps aside until all is in the middle, and back until it fits. If it cannot, the sky is cut off.
    [[nodiscard]] Viewpoint framing_all(Viewpoint view) const {
        constexpr double margin_deg = 2;
        const double half_deg = half_height_deg(view.lens_deg);
        const double half_width = std::tan(radians(view.lens_deg / 2));
        const double pitch_deg = view.pitch_deg;
        Angles angles;
        for (int step = 0; step < 24; ++step) {
            view.pitch_deg = pitch_deg;
            view.rise_clear(subject_, 0.2);
            angles = angles_of_all(view);
            const double off_middle = (angles.left + angles.right) / 2;
            const bool fits = angles.highest_deg - angles.lowest_deg < 2 * (half_deg - margin_deg) &&
                              angles.right - angles.left < 1.8 * half_width;
            if (fits && std::abs(off_middle) < 0.05) break;
            if (!fits) view.distance_m *= 1.04;
            view.target = subject_.point_at(flat(view.target) +
                                            on_bearing(view.heading_deg + 90) *
                                                (0.5 * std::clamp(off_middle, -0.3, 0.3) * view.distance_m));
        }
        // Room to spare goes to the ground.
        const double aim_deg = std::min(angles.lowest_deg - margin_deg + half_deg,
                                        angles.highest_deg + 2 * margin_deg - half_deg);
        view.tilt_deg = view.pitch_deg + aim_deg;
        return view;
    }

    /// From -1 to 1, and 0 at the heart itself.
    [[nodiscard]] double faces_heart(EastNorth from, double heading_deg) const {
        const EastNorth offset = heart_.place - from;
        return dot(offset, on_bearing(heading_deg)) / std::max(length(offset), heart_.radius_m);
    }

    /// From 0 to about 1: how much of a plume would have far mountains behind it, and not stars.
    [[nodiscard]] double hidden_sky(double heading_deg) const {
        if (subject_.plumes.empty()) return 0;
        constexpr std::size_t ways = 3, count = 16 * ways;
        const auto away_m = [&](std::size_t at) {
            return subject_.span_m() * std::pow(1.3, to_int(at / ways) - 4);
        };
        Directions directions(count);
        for (std::size_t at = 0; at < count; ++at) {
            const EastNorth way = on_bearing(heading_deg + 10 * (to_double(at % ways) - 1));
            directions.set(at, subject_.plane.direction_at(heart_.place + way * away_m(at)));
        }
        std::array<float, count> heights_m{};
        terrain_.heights(directions, subject_.span_m() / 8, heights_m);
        double steepest = 0;
        for (std::size_t at = 0; at < count; ++at) {
            const double above_m =
                heights_m[at] - subject_.ground_m({}) - square(away_m(at)) / (2 * subject_.plane.radius_m());
            steepest = std::max(steepest, above_m / (away_m(at) + 0.3 * subject_.span_m()));
        }
        return 10 * std::max(steepest - 0.05, 0.0);
    }

    /// From `radii` away, as low as leaves the middle of it and most of its lake in sight.
    [[nodiscard]] Viewpoint toward_heart(double heading_deg, double radii, double lens_deg) const {
        const EastNorth way = on_bearing(heading_deg);
        const double away_m = heart_.radius_m * radii * (heart_.is_pit ? 1 : 1.8);
        const Vec3f near = subject_.point_at(heart_.place - way * (0.47 * heart_.radius_m), 2);
        Viewpoint view{subject_.point_at(heart_.place), heading_deg, 20, 0, lens_deg};
        if (!heart_.is_pit)
            view.pitch_deg -= 25 * std::clamp(dot(marks_.slope_at(heart_.place, away_m), way), 0.0, 0.5);
        for (; view.pitch_deg < 60; view.pitch_deg += 1) {
            view.distance_m = away_m / std::cos(radians(view.pitch_deg));
            const Vec3f eye = view.eye();
            if (eye.z < subject_.ground_m(flat(eye)) + 0.1 * away_m || !subject_.is_clear(eye, near, 64))
                continue;
            if (view.pitch_deg > 32 || share_seen(view, lakes_) > 0.85) break;
        }
        return view;
    }

    template <class Score>
    [[nodiscard]] Viewpoint of_heart(double radii, double lens_deg, const Score& score) const {
        std::vector<Vec3f> fountains;
        fountains.reserve(subject_.fountains.size());
        for (const Fountain& fountain : subject_.fountains)
            fountains.push_back(subject_.point_at(fountain.place, 1));
        const double heading_deg = best_heading_deg([&](double deg) {
            // With no lake to look at, the flows are wanted in the foreground.
            const double flows = heart_.is_pit ? 0 : faces_heart(lava_centre_, deg);
            const Viewpoint view = toward_heart(deg, radii, lens_deg);
            return score(deg) + flows + 3 * share_seen(view, lakes_) + 1.3 * share_seen(view, fountains) -
                   hidden_sky(deg) - view.pitch_deg / 6;
        });
        Viewpoint view = toward_heart(heading_deg, radii, lens_deg);
        const double half_deg = half_height_deg(lens_deg);
        view.tilt_deg = subject_.plumes.empty()
                            ? std::clamp(view.pitch_deg - 0.7 * half_deg, 0.0, 0.4 * half_deg)
                            : 0.47 * half_deg;
        return view;
    }

    const SiteSubject& subject_;
    const Terrain& terrain_;
    double sun_deg_;
    Landmarks marks_;
    Heart heart_;
    EastNorth lava_centre_ = marks_.lava_centre();
    std::vector<Vec3f> flows_ = marks_.points_on(subject_.lava.thickness_m);
    std::vector<Vec3f> lakes_ = marks_.points_on(subject_.ground.lava_lake);
};

}  // namespace

Vec3f Viewpoint::eye() const {
    const EastNorth back = on_bearing(heading_deg) * (-distance_m * std::cos(radians(pitch_deg)));
    return target + Vec3{back.east_m, back.north_m, distance_m * std::sin(radians(pitch_deg))}.as<float>();
}

void Viewpoint::rise_clear(const SiteSubject& subject, double slack) {
    const Vec3f over_target = target + Vec3f{0, 0, to_float(slack * distance_m)};
    for (; pitch_deg < 80; pitch_deg += 1) {
        const Vec3f low_eye = eye() - Vec3f{0, 0, to_float(0.08 * distance_m)};
        if (low_eye.z > subject.ground_m(flat(low_eye)) && subject.is_clear(low_eye, over_target, 48)) return;
    }
}

SunPlace usual_sunlight(const SiteSubject& subject, std::size_t camera) {
    // It is lower for plains, to bring out their relief, and higher for pits, to reach their floors.
    constexpr std::array elevations_deg{11, 10, 21, 12, 18, 15};
    constexpr int steps = 16;
    const PlaneGrid& grid = subject.grid();
    EastNorth rise;
    double steepness = 0;
    for (int at = 0; at < square(steps); ++at) {
        const EastNorth slope = subject.height_m.gradient((2 * (at % steps) + 1) * grid.columns / (2 * steps),
                                                          (2 * (at / steps) + 1) * grid.rows / (2 * steps));
        rise = rise + slope * (1.0 / square(steps));
        steepness += std::min(length(slope), 1.0) / square(steps);
    }
    // From the south-west, unless that would leave a mountainside in the dark.
    const double azimuth_deg = best_heading_deg([&](double deg) {
        return std::cos(radians(deg - 250)) + 25 * std::min(-dot(rise, on_bearing(deg)), 0.3 * length(rise));
    });
    return {azimuth_deg, elevations_deg.at(camera) + 25 * steepness};
}

Viewpoint usual_viewpoint(const SiteSubject& subject, const Terrain& terrain, std::size_t camera,
                          double sun_azimuth_deg) {
    constexpr std::array finders{&Scout::overview, &Scout::gameplay, &Scout::vent,
                                 &Scout::close,    &Scout::wall,     &Scout::night};
    return (Scout(subject, terrain, sun_azimuth_deg).*finders.at(camera))();
}

}  // namespace terrella
