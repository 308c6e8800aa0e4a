#include "render/globe_scene.h"

#include "base/numbers.h"
#include "body/derive.h"
#include "render/survey.h"

namespace terrella {
namespace {

/// Where the star is by default, in camera coordinates: high on the left, 48° from the camera.
constexpr Vec3 usual_sun{-0.7, 0.25, 0.669};

/// The camera's place that best shows land in the light, with sea where the sun will glint.
LatLon best_view(const Terrain& terrain, const GlobeOptions& options, bool has_rings) {
    if (options.lat_deg && options.lon_deg) return {*options.lat_deg, *options.lon_deg};
    const Survey survey(terrain, 64, 256);
    Directions samples;
    survey.projection.directions({0, 0, survey.projection.width(), survey.projection.height()}, samples);

    const bool has_glint = !terrain.planet().body || terrain.planet().body->is_weathered();
    // Painted ground has its chief features on its near side.
    const bool is_giant = !has_glint && terrain.planet().body->is_giant();
    const int reach_deg = has_glint || is_giant ? 180 : 15;
    LatLon best;
    double most = -HUGE_VAL;
    // Belts look best from near the equator.
    const double furthest_deg = is_giant && !has_rings ? 6 : 22;
    for (const double lat_deg : {furthest_deg, -furthest_deg, has_rings ? 18.0 : 8.0}) {
        for (int lon_deg = -reach_deg; lon_deg <= reach_deg; lon_deg += 15) {
            const LatLon place{options.lat_deg.value_or(lat_deg), options.lon_deg.value_or(lon_deg)};
            const Vec3 towards = direction_of(place);
            const Compass compass(towards);
            const Vec3 glint = normalized(compass.east * usual_sun.x + compass.north * usual_sun.y +
                                          towards * (usual_sun.z + 1));
            double score = 0;
            for (std::size_t i = 0; i < samples.size(); ++i) {
                const double appeal = std::max(dot(samples[i], towards) - 0.5, 0.0) -
                                      (dot(samples[i], glint) > 0.98 && has_glint ? 1.6 : 0);
                score += appeal * survey.interest[i] * std::sqrt(1 - square(samples.z[i]));
            }
            if (score > most) best = place;
            most = std::max(most, score);
        }
    }
    // In the very middle, a great storm would stare like an eye.
    if (is_giant && !options.lon_deg)
        best.lon_deg += terrain.planet().body->world_key()["view"].between(-15, 45);
    return best;
}

}  // namespace

GlobeScene::GlobeScene(const Terrain& terrain, const GlobeOptions& options)
    : starlight(starlight_of(terrain.planet())),
      air(terrain.planet()),
      is_giant(terrain.planet().body && terrain.planet().body->is_giant()),
      is_veiled(terrain.planet().body && terrain.planet().body->is_veiled()),
      has_stars(options.has_stars),
      has_clouds(terrain.planet().body && terrain.planet().body->has_clouds && !is_giant),
      centre_px(to_float(options.size) / 2),
      radius_px(0.465F * to_float(options.size)),
      is_opaque(options.is_opaque),
      palette(terrain, true),

      sky(Key(0)[terrain.planet().name]) {
    const Planet& planet = terrain.planet();
    const Tints tints(planet);
    const Color cloud = tints.clouds.value_or(Color{1, 1, 1});
    cloud_color = roughly_linear(cloud);
    if (planet.body && planet.body->has_rings) {
        rings.emplace(*planet.body, tints);
        radius_px *= 1.04F / rings->outer;
    }
    spacing_m = planet.radius_m / radius_px;
    slope_scale = 0.6F * relief_exaggeration(planet, spacing_m) / to_float(spacing_m);

    const double polar_radius = planet.body ? 1 - flattening(*planet.body) : 1;
    const auto stretched = [&](LatLon place) {
        return LatLon{degrees(std::atan2(std::sin(radians(place.lat_deg)) / polar_radius,
                                         std::cos(radians(place.lat_deg)))),
                      place.lon_deg};
    };
    const LatLon view = best_view(terrain, options, rings.has_value());
    const LatLon centre = stretched(view);
    squash =
        to_float(std::hypot(std::sin(radians(view.lat_deg)), polar_radius * std::cos(radians(view.lat_deg))));
    towards = direction_of(centre);
    right = direction_of({0, centre.lon_deg + 90});
    up = cross(towards, right);

    pole = Vec3{right.z, up.z, towards.z}.as<float>();

    LatLon usual = place_of(right * usual_sun.x + up * usual_sun.y + towards * usual_sun.z);
    // A sun a little higher than the camera lights the rings' near face, and throws their shadow clear of
    // them.
    if (rings && std::abs(view.lat_deg) < 45)
        usual.lat_deg = std::copysign(std::abs(view.lat_deg) + 7, view.lat_deg);
    const Vec3 star = direction_of(stretched(
        {options.sun_lat_deg.value_or(usual.lat_deg), options.sun_lon_deg.value_or(usual.lon_deg)}));
    sun = Vec3{dot(star, right), dot(star, up), dot(star, towards)}.as<float>();
}

}  // namespace terrella
