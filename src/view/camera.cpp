#include "view/camera.h"

#include <fmt/format.h>

#include <numeric>

namespace terrella {
namespace {

/// How far above the middle of the picture the horizon lies by default, from the air and from the ground.
constexpr double aerial_horizon_rad = radians(10.5);
constexpr double standing_horizon_rad = radians(3.0);

/// A great circle through the place.
struct Course {
    Course(Vec3 place, double bearing_deg) : start(place) {
        const Compass compass(place);
        ahead =
            compass.north * std::cos(radians(bearing_deg)) + compass.east * std::sin(radians(bearing_deg));
    }

    [[nodiscard]] Course from(double angle_rad) const {
        Course moved = *this;
        moved.start = at(angle_rad);
        moved.ahead = at(angle_rad + pi / 2);
        return moved;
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

/// The first of the bearings, 15° apart, that score highest over the width of a picture.
template <class Score>
double best_heading_deg(const Score& score) {
    constexpr std::size_t count = 24;
    std::array<double, count> scores{};
    for (std::size_t i = 0; i < count; ++i) scores[i] = score(15 * to_double(i));
    const auto across = [&](std::size_t i) {
        return scores[(i + count - 1) % count] + scores[i] + scores[(i + 1) % count];
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < count; ++i) best = across(i) > across(best) + 1e-3 ? i : best;
    return 15 * to_double(best);
}

/// From the air: low ground in front of the place, and high ground beyond.
double rise_beyond_m(const Terrain& terrain, const Course& course, double distance_m) {
    constexpr std::size_t steps = 12;
    const double distance_rad = distance_m / terrain.planet().radius_m;
    const auto mean_m = [&](double to_rad) {
        const std::vector<float> heights_m = profile(terrain, course, 0, to_rad, steps, distance_m / steps);
        return std::accumulate(heights_m.begin(), heights_m.end(), 0.0) / steps;
    };
    return mean_m(2 * distance_rad) - mean_m(-distance_rad);
}

/// What an eye over the place sees along a course.
struct Prospect {
    Prospect(const Terrain& terrain, const Course& course, double eye_m, double ground_m) {
        const double radius_m = terrain.planet().radius_m;
        for (int step = 0; step < 30; ++step) {
            const double distance_m = std::min(2 * eye_m * std::pow(1.4, step), radius_m);
            const double above_m =
                height_at(terrain, course, distance_m / radius_m, distance_m / 16) - ground_m - eye_m;
            const double angle_rad = std::atan(above_m / distance_m - distance_m / (2 * radius_m));
            // Only so much of a slope fits in the picture.
            const auto framed = [](double rad) { return std::clamp(rad, -0.3, 0.25); };
            if (angle_rad <= skyline_rad) continue;
            depth += (framed(angle_rad) - framed(skyline_rad)) * (std::min(step, 22) - 8);
            skyline_rad = angle_rad;
        }
    }

    double skyline_rad = -pi / 2;
    /// Greater the more of the picture is far ground, and the less is near.
    double depth = 0;
};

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
    const std::vector<float> ahead_m =
        profile(terrain, course, -stance.back_rad, -stance.back_rad * (1 - reach), steps, distance_m / 200);
    const double under_m = height_at(terrain, course, -stance.back_rad, distance_m / 2000);
    const double highest_m = std::max<double>(*std::ranges::max_element(ahead_m), under_m);
    stance.out_m = std::max(
        stance.out_m, radius_m + highest_m + std::max((options.pitch_deg ? 0.01 : 0.06) * distance_m, 2.0));
    const double pitch_rad = stance.pitch_to(place_out_m);
    if (options.pitch_deg) return {stance, pitch_rad};
    // Let the place sink in the picture before giving up the sky.
    const double eye_m = distance_m / 20;
    const double skyline_rad =
        Prospect(terrain, course.from(-stance.back_rad), eye_m, stance.out_m - radius_m - eye_m).skyline_rad;
    return {stance, std::max(std::min(planned_rad, aerial_horizon_rad - skyline_rad),
                             pitch_rad - aerial_horizon_rad)};
}

Pose at_eye_height(const Terrain& terrain, const ViewOptions& options, const Course& course,
                   double place_out_m, double distance_m) {
    const double radius_m = terrain.planet().radius_m;
    const double eye_m = *options.eye_height_m;
    Stance stance{std::sqrt(std::max(square(distance_m) - square(eye_m), 0.0)) / radius_m};
    const double ground_out_m =
        radius_m + height_at(terrain, course, -stance.back_rad, std::max(eye_m / 1000, 1.0));
    stance.out_m = ground_out_m + eye_m;
    if (options.pitch_deg) return {stance, radians(*options.pitch_deg)};
    if (options.width_km) return {stance, stance.pitch_to(place_out_m)};
    const double usual_rad =
        stance.dip_to(ground_out_m) + mix(standing_horizon_rad, aerial_horizon_rad, eye_m / (eye_m + 1000));
    // Look up at high ground, to keep some sky above it.
    const double skyline_rad = Prospect(terrain, course, eye_m, ground_out_m - radius_m).skyline_rad;
    return {stance, std::min(usual_rad, aerial_horizon_rad - skyline_rad)};
}

double width_of(const Terrain& terrain, const ViewOptions& options) {
    const Planet& planet = terrain.planet();
    if (planet.body && planet.body->is_giant()) {
        throw Error(
            fmt::format("{} is a giant, with no ground to view; draw it with `terrella globe`", planet.name));
    }
    if (std::max(-planet.lowest_m, planet.highest_m) > planet.radius_m / 2) {
        throw Error(
            fmt::format("{} has heights from {:.0f} to {:.0f} m on a radius of only {:.0f} m; "
                        "check --radius-m",
                        planet.name, planet.lowest_m, planet.highest_m, planet.radius_m));
    }
    const auto limit = [&](std::string_view flag, std::optional<double> value, double most) {
        if (value <= most) return;
        throw UsageError(fmt::format("{}: {} allows at most {:.0f}; draw all of it with `terrella globe`",
                                     flag, planet.name, std::floor(most)));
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
    : half_width(options.half_width),
      half_height(half_width * to_float(options.height()) / to_float(options.size)) {
    const double radius_m = terrain.planet().radius_m;
    const double distance_m = width_of(terrain, options) / (2 * half_width);
    const Vec3 place = direction_of(options.place);
    if (options.heading_deg) {
        heading_deg = *options.heading_deg;
    } else if (distance_m > 0) {
        heading_deg = best_heading_deg([&](double bearing_deg) {
            return rise_beyond_m(terrain, {place, bearing_deg}, distance_m);
        });
    } else {
        const double ground_m = height_at(terrain, {place, 0}, 0, 1);
        heading_deg = best_heading_deg([&](double bearing_deg) {
            return Prospect(terrain, {place, bearing_deg}, *options.eye_height_m, ground_m).depth;
        });
    }
    sun_azimuth_deg = options.sun_azimuth_deg.value_or(std::fmod(heading_deg + 620, 360));

    const Course course(place, heading_deg);
    place_height_m = to_float(height_at(terrain, course, 0, std::max(distance_m / 2000, 1.0)));
    const auto [stance, pitch_rad] = (options.eye_height_m ? at_eye_height : from_the_air)(
        terrain, options, course, radius_m + place_height_m, distance_m);
    ground_height_m =
        to_float(height_at(terrain, course, -stance.back_rad, std::max(distance_m / 2000, 1.0)));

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
