#include "portrait/shots.h"

#include "portrait/viewpoints.h"

namespace terrella {
namespace {

constexpr double night_sun_elevation_deg = -30;

float drawn_height_m(const SiteSubject& subject, const Terrain& ground, EastNorth place) {
    Directions directions(1);
    directions.set(0, subject.plane.direction_at(place));
    float height_m = 0;
    ground.heights(directions, 1, {&height_m, 1});
    return height_m;
}

/// The usual viewpoint, with all that the plan says but for where the eye is.
Viewpoint viewpoint_of(const SiteSubject& subject, const Terrain& ground, const CameraPlan& plan,
                       double sun_deg) {
    Viewpoint view = usual_viewpoint(subject, ground, plan.like, sun_deg);
    if (plan.look_at) {
        view.target =
            Vec3{plan.look_at->east_m, plan.look_at->north_m, drawn_height_m(subject, ground, *plan.look_at)}
                .as<float>();
    }
    if (plan.look_at || plan.pitch_deg || plan.from || plan.eye_height_m || plan.lens_deg) view.tilt_deg = 0;
    view.lens_deg = plan.lens_deg.value_or(view.lens_deg);
    view.heading_deg = plan.heading_deg.value_or(view.heading_deg);
    view.pitch_deg = plan.pitch_deg.value_or(view.pitch_deg);
    if (plan.width_m) view.distance_m = *plan.width_m / (2 * std::tan(radians(view.lens_deg / 2)));
    if (!plan.pitch_deg && (plan.look_at || plan.heading_deg || plan.width_m)) view.rise_clear(subject);
    return view;
}

/// A sun behind the camera hides every shadow, so it is swung some way towards the side.
double raking_azimuth_deg(double sun_deg, double heading_deg) {
    const double apart_deg = std::remainder(sun_deg - heading_deg, 360.0);
    return sun_deg - std::copysign(std::clamp(std::abs(apart_deg) - 80, 0.0, 35.0), apart_deg);
}

/// A bearing on the site's plane, as it is on the planet. They part near a pole.
double true_bearing_deg(const SitePlane& plane, EastNorth place, double bearing_deg) {
    const Vec3 up = plane.direction_at(place);
    const Vec3 ahead = plane.direction_at(place + on_bearing(bearing_deg)) - up;
    const Compass compass(up);
    return degrees(std::atan2(dot(ahead, compass.east), dot(ahead, compass.north)));
}

}  // namespace

ViewOptions shot_of(const SiteSubject& subject, const Terrain& ground, const CameraPlan& plan) {
    const SunPlace sunlight = usual_sunlight(subject, plan.like);
    double sun_deg = plan.sun_azimuth_deg.value_or(sunlight.azimuth_deg);
    Viewpoint view = viewpoint_of(subject, ground, plan, sun_deg);
    const EastNorth stand = plan.from.value_or(flat(view.eye()));
    const double ground_m = drawn_height_m(subject, ground, stand);
    const double usual_height_m =
        plan.from ? 0.15 * length(flat(view.target) - stand) : view.eye().z - ground_m;
    const double eye_height_m = plan.eye_height_m.value_or(std::max(usual_height_m, 2.0));

    const EastNorth ahead = flat(view.target) - stand;
    if (plan.from && !plan.heading_deg) view.heading_deg = bearing_of(ahead);
    if (!plan.sun_azimuth_deg && plan.name == "gameplay")
        sun_deg = raking_azimuth_deg(sun_deg, view.heading_deg);
    const double drop_m =
        ground_m + eye_height_m - view.target.z + dot(ahead, ahead) / (2 * subject.plane.radius_m());

    ViewOptions options;
    options.place = place_of(subject.plane.direction_at(stand));
    options.eye_height_m = eye_height_m;
    options.heading_deg = true_bearing_deg(subject.plane, stand, view.heading_deg);
    options.pitch_deg = plan.pitch_deg.value_or(degrees(std::atan2(drop_m, length(ahead))) - view.tilt_deg);
    options.half_width = to_float(std::tan(radians(view.lens_deg / 2)));
    options.sun_azimuth_deg = true_bearing_deg(subject.plane, stand, sun_deg);
    options.sun_elevation_deg = plan.sun_elevation_deg.value_or(
        usual_cameras[plan.like] == "night" ? night_sun_elevation_deg : sunlight.elevation_deg);
    options.exposure_stops = plan.exposure_stops;
    options.size = plan.size;
    return options;
}

}  // namespace terrella
