#include "render/globe_scene.h"

#include "base/numbers.h"
#include "body/star_color.h"
#include "render/survey.h"

namespace terrella {
namespace {

/// Where the star is by default, in camera coordinates: high on the left, 48° from the camera.
constexpr Vec3 usual_sun{-0.7, 0.25, 0.669};

/// The camera's place that best shows land in the light, with sea where the sun will glint.
LatLon best_view(const Terrain& terrain, const GlobeOptions& options) {
    if (options.lat_deg && options.lon_deg) return {*options.lat_deg, *options.lon_deg};
    const Survey survey(terrain, 64);
    Directions samples;
    survey.projection.directions({0, 0, survey.projection.width(), survey.projection.height()}, samples);

    LatLon best;
    double most = -HUGE_VAL;
    for (const double lat_deg : {22, -22, 8}) {
        for (int lon_deg = -180; lon_deg < 180; lon_deg += 15) {
            const LatLon place{options.lat_deg.value_or(lat_deg), options.lon_deg.value_or(lon_deg)};
            const Vec3 towards = direction_of(place);
            const Compass compass(towards);
            const Vec3 glint = normalized(compass.east * usual_sun.x + compass.north * usual_sun.y +
                                          towards * (usual_sun.z + 1));
            double score = 0;
            for (std::size_t i = 0; i < samples.size(); ++i) {
                const double appeal =
                    std::max(dot(samples[i], towards) - 0.5, 0.0) - (dot(samples[i], glint) > 0.98 ? 1.6 : 0);
                score += appeal * survey.interest[i] * std::sqrt(1 - square(samples.z[i]));
            }
            if (score > most) best = place;
            most = std::max(most, score);
        }
    }
    return best;
}

/// Eyes adapt to a star's colour, so only part of its difference from the Sun's is shown.
Color starlight_of(const Planet& planet) {
    if (!planet.body) return {1, 1, 1};
    const auto [r, g, b] = star_srgb(*planet.body);
    const Color light = mix(Color{1, 1, 1}, {square(r), square(g) / 0.89F, square(b) / 0.84F}, 0.5F);
    return light * (1 / (0.3F * light.r + 0.6F * light.g + 0.1F * light.b));
}

/// Rayleigh scattering by the mass of air overhead, with dust over dry ground and haze in toxic air.
Color optical_depth_of(const Planet& planet) {
    constexpr Color earth{0.046F, 0.1F, 0.235F};
    if (!planet.body) return planet.has_sea ? earth : Color{};
    const Body& body = *planet.body;
    const float air = std::min(std::pow(to_float(body.pressure_atm / body.gravity_g), 0.55F), 1.45F);
    const Color dust = Color{0.05F, 0.036F, 0.012F} * (body.planet_class == PlanetClass::arid ? 1.0F : 0.0F);
    const Color haze = Color{0.13F, 0.08F, -0.1F} * (body.atmosphere == Atmosphere::toxic ? 1.0F : 0.0F);
    return (earth + dust + haze) * air;
}

}  // namespace

GlobeScene::GlobeScene(const Terrain& terrain, const GlobeOptions& options)
    : starlight(starlight_of(terrain.planet())),
      optical_depth(optical_depth_of(terrain.planet())),
      has_clouds(terrain.planet().body && terrain.planet().body->has_clouds),
      centre_px(to_float(options.size) / 2),
      radius_px(0.465F * to_float(options.size)),
      is_opaque(options.is_opaque),
      palette(terrain, true),
      spacing_m(terrain.planet().radius_m / radius_px),
      sky(Key(0)[terrain.planet().name]) {
    slope_scale = 0.6F * relief_exaggeration(terrain.planet(), spacing_m) / to_float(spacing_m);
    const LatLon centre = best_view(terrain, options);
    towards = direction_of(centre);
    right = direction_of({0, centre.lon_deg + 90});
    up = cross(towards, right);

    const LatLon usual = place_of(right * usual_sun.x + up * usual_sun.y + towards * usual_sun.z);
    const Vec3 star = direction_of(
        {options.sun_lat_deg.value_or(usual.lat_deg), options.sun_lon_deg.value_or(usual.lon_deg)});
    sun = Vec3{dot(star, right), dot(star, up), dot(star, towards)}.as<float>();
}

}  // namespace terrella
