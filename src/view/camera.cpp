#include "view/camera.h"

#include <fmt/format.h>

namespace terrella {
namespace {

/// How far above the middle of the picture the horizon lies by default, from the air and from the ground.
constexpr double aerial_horizon_rad = radians(10.5);
constexpr double standing_horizon_rad = radians(3.0);

/// A great circle through the place.
struct Course {
    Course(Vec3 place, double bearing_deg) : start(place) {
        const Compass compass(place);
        ahead = compass.north * std::cos(radians(bearing_deg)) + compass.east * std::sin(radians(bearing_deg));
    }

    [[nodiscard]] Vec3 at(double angle_rad) const {
        return start * std::cos(angle_rad) + ahead * std::sin(angle_rad);
    }

    Vec3 start, ahead;
};

/// Of the ground or the sea, at `count` places from one angle along the course to another.
std::vector<float> profile(const Terrain& terrain, const Course& course, double from_rad, double to_rad,
                           std::size_t count, double spacing_m) {
    Directions directions(count);
    for (std::size_t i = 0; i < count; ++i) {
        directions.set(i, course.at(mix(from_rad, to_rad, to_double(i) / to_double(count))));
    }
    std::vector<float> heights_m(count);
    terrain.heights(directions, spacing_m, heights_m);
    if (terrain.planet().has_sea) {
        for (float& height_m : heights_m) height_m = std::max(height_m, 0.0F);
    }
    return heights_m;
}

double height_at(const Terrain& terrain, const Course& course, double angle_rad, double spacing_m) {
    return profile(terrain, course, angle_rad, angle_rad, 1, spacing_m)[0];
}

/// The bearing with low ground in front and high ground beyond. `near_m` is where the front begins.
double best_heading_deg(const Terrain& terrain, Vec3 place, double near_m, double middle_m, double far_m) {
    constexpr std::size_t steps = 12;
    const double radius_m = terrain.planet().radius_m;
    const auto mean_m = [&](double bearing_deg, double from_m, double to_m) {
        double sum_m = 0;
        for (const double aside_deg : {-15, 0, 15}) {
            for (const float height_m :
                 profile(terrain, {place, bearing_deg + aside_deg}, from_m / radius_m, to_m / radius_m, steps,
                         (to_m - from_m) / steps)) {
                sum_m += height_m;
            }
        }
        return sum_m / (3 * steps);
    };
    double best_deg = 0;
    double most_m = -HUGE_VAL;
    for (int bearing_deg = 0; bearing_deg < 360; bearing_deg += 15) {
        // From the ground, a slope just ahead hides more than a far range shows.
        const double rise_m = mean_m(bearing_deg, middle_m, far_m) -
                              (near_m < 0 ? 1 : 8) * mean_m(bearing_deg, near_m, middle_m);
        if (rise_m > most_m + 0.01) {
            best_deg = bearing_deg;
            most_m = rise_m;
        }
    }
    return best_deg;
}

/// An eye in the upright plane through the place.
struct Stance {
    /// Round the planet, back from the place.
    double back_rad = 0;
    /// From the planet's centre.
    double out_m = 0;

    static Stance facing(double place_out_m, double distance_m, double pitch_rad) {
        const double back_m = distance_m * std::cos(pitch_rad);
        const double above_m = place_out_m + distance_m * std::sin(pitch_rad);
        return {std::atan2(back_m, above_m), std::hypot(back_m, above_m)};
    }

    /// Below the eye's own level.
    [[nodiscard]] double pitch_to(double place_out_m) const {
        return std::atan2(out_m - place_out_m * std::cos(back_rad), place_out_m * std::sin(back_rad));
    }
    [[nodiscard]] double dip_to(double horizon_out_m) const {
        return std::acos(std::min(horizon_out_m / out_m, 1.0));
    }
};

/// The pitch at the place that leaves a band of sky, however much the planet curves.
double usual_pitch_rad(double place_out_m, double distance_m) {
    double low = 0;
    double high = pi / 2;
    for (int step = 0; step < 30; ++step) {
        const double pitch_rad = (low + high) / 2;
        const Stance stance = Stance::facing(place_out_m, distance_m, pitch_rad);
        (stance.pitch_to(place_out_m) - stance.dip_to(place_out_m) < aerial_horizon_rad ? low : high) =
            pitch_rad;
    }
    return low;
}

struct Pose {
    Stance stance;
    double pitch_rad = 0;
};

Pose from_the_air(const Terrain& terrain, const ViewOptions& options, const Course& course,
                  double place_out_m, double distance_m) {
    const double radius_m = terrain.planet().radius_m;
    Stance stance = Stance::facing(
        place_out_m, distance_m,
        options.pitch_deg ? radians(std::abs(*options.pitch_deg)) : usual_pitch_rad(place_out_m, distance_m));
    const double planned_rad = stance.pitch_to(place_out_m);

    // Rise over the ground below and, unless the pitch was asked for, over what would fill the foreground.
    constexpr std::size_t steps = 32;
    const double reach = options.pitch_deg ? 0.03 : 0.5;
    const std::vector<float> ahead_m = profile(terrain, course, -stance.back_rad,
                                               -stance.back_rad * (1 - reach), steps, distance_m / 200);
    const double under_m = height_at(terrain, course, -stance.back_rad, distance_m / 2000);
    const double highest_m = std::max<double>(*std::ranges::max_element(ahead_m), under_m);
    stance.out_m =
        std::max(stance.out_m, radius_m + highest_m + std::max((options.pitch_deg ? 0.01 : 0.09) * distance_m, 2.0));
    const double pitch_rad = stance.pitch_to(place_out_m);
    // Having risen, let the place sink in the picture before giving up the sky.
    return {stance, options.pitch_deg ? pitch_rad : std::max(planned_rad, pitch_rad - radians(11.0))};
}

Pose at_eye_height(const Terrain& terrain, const ViewOptions& options, const Course& course,
                   double place_out_m, double distance_m) {
    const double radius_m = terrain.planet().radius_m;
    const double eye_m = *options.eye_height_m;
    Stance stance{std::sqrt(std::max(square(distance_m) - square(eye_m), 0.0)) / radius_m};
    const double ground_out_m = radius_m + height_at(terrain, course, -stance.back_rad, std::max(eye_m / 1000, 1.0));
    stance.out_m = ground_out_m + eye_m;
    if (options.pitch_deg) return {stance, radians(*options.pitch_deg)};
    if (options.width_km) return {stance, stance.pitch_to(place_out_m)};
    return {stance, stance.dip_to(ground_out_m) +
                        mix(standing_horizon_rad, aerial_horizon_rad, eye_m / (eye_m + 1000))};
}

double width_of(const Terrain& terrain, const ViewOptions& options) {
    const Planet& planet = terrain.planet();
    if (planet.body && planet.body->is_giant()) {
        throw Error(fmt::format("{} is a giant, with no ground to view; draw it with `terrella globe`",
                                planet.name));
    }
    if (std::max(-planet.lowest_m, planet.highest_m) > planet.radius_m / 2) {
        throw Error(fmt::format("{} has heights from {:.0f} to {:.0f} m on a radius of only {:.0f} m; "
                                "check --radius-m",
                                planet.name, planet.lowest_m, planet.highest_m, planet.radius_m));
    }
    const auto limit = [&](std::string_view flag, std::optional<double> value, double most) {
        if (value <= most) return;
        throw UsageError(fmt::format("{}: {} allows at most {:.0f}; draw all of it with `terrella globe`", flag,
                                     planet.name, std::floor(most)));
    };
    limit("--width-km", options.width_km, 2 * planet.radius_m / 1000);
    limit("--eye-height-m", options.eye_height_m, 2 * planet.radius_m);
    if (options.width_km) return 1000 * *options.width_km;
    if (options.eye_height_m) return 0;
    // Bare heights are seldom fine enough to fill a close view.
    return terrain.has_surface() ? std::min(12e3, planet.radius_m / 2) : planet.radius_m / 20;
}

}  // namespace

Camera::Camera(const Terrain& terrain, const ViewOptions& options)
    : half_height(half_width * to_float(options.height()) / to_float(options.size)) {
    const double radius_m = terrain.planet().radius_m;
    const double distance_m = width_of(terrain, options) / (2 * half_width);
    const Vec3 place = direction_of(options.place);
    if (options.heading_deg) {
        heading_deg = *options.heading_deg;
    } else if (distance_m > 0) {
        heading_deg = best_heading_deg(terrain, place, -distance_m, 0, 1.5 * distance_m);
    } else {
        const double near_m = 400 + 3 * *options.eye_height_m;
        heading_deg = best_heading_deg(terrain, place, 0, near_m, 15e3 + 3 * near_m);
    }
    sun_azimuth_deg = options.sun_azimuth_deg.value_or(std::fmod(heading_deg + 620, 360));

    const Course course(place, heading_deg);
    place_height_m = to_float(height_at(terrain, course, 0, std::max(distance_m / 2000, 1.0)));
    const auto [stance, pitch_rad] = (options.eye_height_m ? at_eye_height : from_the_air)(
        terrain, options, course, radius_m + place_height_m, distance_m);
    ground_height_m = to_float(height_at(terrain, course, -stance.back_rad, std::max(distance_m / 2000, 1.0)));

    const Vec3 zenith = course.at(-stance.back_rad);
    const Vec3 level = course.at(pi / 2 - stance.back_rad);
    const Vec3 star = Course(place, sun_azimuth_deg).at(radians(90 - options.sun_elevation_deg));
    const Vec3 aside = cross(star, zenith);
    const Vec3 x = normalized(length(aside) > 1e-6 ? aside : cross(level, zenith));
    stage = {radius_m, x, cross(zenith, x), zenith};

    eye = {0, 0, to_float(stance.out_m - radius_m)};
    forward = stage.from_planet(level * std::cos(pitch_rad) - zenith * std::sin(pitch_rad));
    right = stage.from_planet(cross(level, zenith));
    up = cross(right, forward);
    sun = stage.from_planet(star);
}

}  // namespace terrella
