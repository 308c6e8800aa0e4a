#include "climate/ice.h"

#include "base/numbers.h"
#include "sphere/fields.h"

namespace terrella {

IceRules::IceRules(const Body& body)
    : edge_deg_(to_float(body.polar_ice_lat_deg)),
      is_edge_given_(body.given.contains("polar_ice_lat")),
      freezing_k_(freezing_k(body)),
      has_sea_(body.has_sea()),
      has_water_(body.hydrosphere != Hydrosphere::none) {}

float IceRules::ice(const Place& place) const {
    constexpr float most = 25;
    const float ashore = has_sea_ ? smoothstep(-400, 100, place.height_m) : 1;
    const float above_km = std::max(place.height_m, 0.0F) / 1000;
    // At either extreme the edge moves right off the planet, so that 0 is all ice and 90 none.
    const float edge_deg =
        edge_deg_ + 2 * most * (smoothstep(87, 90, edge_deg_) - smoothstep(6, 0, edge_deg_));
    // Nearer the equator warmth changes slowly with latitude, so height and snowfall count for more.
    const float freedom = 1 + 2.4F * smoothstep(65, 25, edge_deg_);
    const float favour =
        2.5F * std::min(above_km, 2.5F) + mix(9.0F, 5 + 2 * (freedom - 1), ashore) * place.drift;
    float polar = std::abs(place.latitude_deg) - edge_deg + freedom * favour +
                  9 * (freedom - 1) * (place.moisture - 0.5F);
    if (!is_edge_given_) polar = std::min(polar, 273 - place.temperature_k + 5 * place.drift);
    // Nearer the shore, ice here would be taken for snow on the land; `ice_on_water` covers that strip.
    if (has_sea_) {
        polar = std::max(polar, std::min(freezing_k_ - place.temperature_k, -most - 0.08F * place.height_m));
    }
    const float snow_line_k = 251 + 22 * place.moisture;
    const float alpine =
        has_water_ ? std::min(snow_line_k - place.temperature_k, 3.2F * (above_km - 2.5F)) : -most;
    return std::clamp(std::max(polar, alpine) - 14 * square(place.volcanism) * ashore, -most, most);
}

float freezing_k(const Body& body) {
    return body.given.contains("polar_ice_lat") ? 0 : body.weathered().liquid == Liquid::brine ? 240 : 254;
}

void lay_ice_caps(const Grid& grid, const Field& ice, float thickness_m, Field& height_m,
                  Field& roughness_m) {
    const Field ground_m = make_field(grid, [&](std::size_t cell) { return std::max(height_m[cell], 0.0F); });
    const Field covered = make_field(
        grid, [&](std::size_t cell) { return height_m[cell] > 0 ? smoothstep(0, 5, ice[cell]) : 0.0F; });
    const Field broad_ground_m = blurred(grid, ground_m, 32);
    // Thin ice drapes the ground more than it buries it.
    const float smoothing = std::min(0.45F + thickness_m / 2000, 1.0F);
    const Field broad_cover = blurred(grid, covered, 32);
    parallel_each(grid.size(), [&](std::size_t cell) {
        const float depth = covered[cell] * smoothstep(0.35F, 1, broad_cover[cell]);
        if (depth == 0) return;
        const float dome_m = mix(broad_ground_m[cell], ground_m[cell], 0.2F) + thickness_m * depth;
        const float buried =
            saturate(2.5F * depth) * smoothstep(700, -300, height_m[cell] - dome_m) * smoothing;
        height_m[cell] = mix(height_m[cell], std::max(dome_m, 2.0F), buried);
        roughness_m[cell] *= 1 - 0.88F * buried;
    });
}

}  // namespace terrella
