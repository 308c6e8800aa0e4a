#include "climate/cloud_cover.h"

#include "base/numbers.h"
#include "climate/setting.h"
#include "noise/noise.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

constexpr int weather_nside = 128;
constexpr float earth_cell_deg = ClimateConstants().cell_edge_deg;

struct Storm {
    Vec3f centre;
    float radius_rad;
    /// How far the air at its centre has been wound, anticlockwise.
    float winding_rad;
    /// Which way its front, or one of a hurricane's two arms, trails.
    Vec3f tail;
    bool is_hurricane = false;
    /// Of its front, in radii.
    float length = 0;
    float breadth = 0;
    /// How much cloud it makes.
    float vigour = 1;
};

/// The latitude that has the same weather, on a world whose tropical cell ends elsewhere.
float stretched_deg(float latitude_deg, float from_cell_deg, float to_cell_deg) {
    const float past_deg = std::abs(latitude_deg) - from_cell_deg;
    return std::copysign(to_cell_deg + past_deg * (past_deg < 0 ? to_cell_deg / from_cell_deg
                                                                : (90 - to_cell_deg) / (90 - from_cell_deg)),
                         latitude_deg);
}

std::vector<Storm> brew_storms(float spin, float cell_deg, Key key) {
    std::vector<Storm> storms;
    for (const float north : {1.0F, -1.0F}) {
        constexpr std::size_t lows = 7;
        for (std::size_t index = 0; index < lows + 1; ++index) {
            const Key own = key[north > 0 ? "north" : "south"][index];
            const bool is_hurricane = index == lows;
            const float lat_deg = is_hurricane ? own["lat"].between(13, 23) : own["lat"].between(39, 63);
            const float lon_deg = is_hurricane ? own["lon"].between(0, 360)
                                               : (to_float(index) + own["lon"].between(0, 0.7F)) * 360 / lows;
            const Vec3f centre =
                direction_of({stretched_deg(north * lat_deg, earth_cell_deg, cell_deg), lon_deg}).as<float>();
            const Compass compass(centre);
            const Vec3f tail =
                normalized(compass.east * (spin * own["tail"].between(-0.9F, -0.1F)) - compass.north * north);
            storms.push_back(is_hurricane ? Storm{centre, 0.11F, north * spin * 7, tail, true}
                                          : Storm{centre, own["size"].between(0.2F, 0.36F),
                                                  north * spin * (0.8F + 6.5F * square(own["age"].unit())),
                                                  tail, false, own["length"].between(1.2F, 2.6F),
                                                  own["breadth"].between(0.3F, 0.62F),
                                                  own["vigour"].between(0.45F, 1.05F)});
        }
    }
    return storms;
}

/// Takes `air` back to where it was before the storm wound it up, and returns the storm's cloud there.
float unwind(const Storm& storm, Vec3f& air) {
    const float r = length(air - storm.centre) / storm.radius_rad;
    if (r > 2.6F) return 0;
    const float winding = storm.winding_rad / (1 + 9 * r * r) * bump(r / 1.7F);
    if (winding != 0) air = rotated(air, storm.centre, -winding);

    const Vec3f offset = (air - storm.centre) * (1 / storm.radius_rad);
    const float along = dot(offset, storm.tail);
    if (storm.is_hurricane) {
        const float arms = 2 * square(along / std::max(r, 1e-3F)) - 1;
        return 1.5F * square(bump(r / 0.5F)) + (0.5F + 0.36F * arms) * bump((r - 0.3F) / 1.3F);
    }

    // A band along the front, curving away to the west, with clear cold air behind it.
    const float hand = storm.winding_rad > 0 ? 1 : -1;
    const float ahead = hand * dot(offset, cross(storm.centre, storm.tail)) + 0.16F * along * along;
    const float extent = smoothstep(-0.55F, 0.05F, along) * smoothstep(storm.length, 0.5F * storm.length, r);
    const float width = storm.breadth * (1 - 0.22F * std::clamp(along, 0.0F, 2.5F));
    // The band's back edge is sharp, and cirrus feathers out ahead of it.
    const float band = smoothstep(-0.08F, 0.03F, ahead) * smoothstep(1.7F * width, 0, ahead);
    return storm.vigour * (extent * (band - 0.6F * bump((ahead + 0.2F) / 0.26F)) + 0.3F * bump(r / 0.95F));
}

/// Stirs the air along the contours of a noise field, which folds it without squeezing it.
void stir(Points& air, const Noise& eddies, float distance_rad) {
    const Points pushed = eddies.warp(air, distance_rad);
    for (std::size_t i = 0; i < air.size(); ++i) air.set(i, normalized(air[i] + cross(air[i], pushed[i])));
}

float belt_cover(float latitude_deg) {
    const float from_equator = std::abs(latitude_deg);
    return -0.06F + 0.15F * bump((latitude_deg - 3) / 7) - 0.13F * bump((from_equator - 17) / 19) +
           0.17F * bump((from_equator - 58) / 26);
}

}  // namespace

FieldStack cloud_cover(const Body& body, const Grid& grid, const Field& moisture, Key key) {
    const float spin = body.spin();
    // Frozen air holds little water, however damp it is.
    const float thirst = body.planet_class == PlanetClass::frozen ? 0.55F : 0;
    const Grid& sky = Grid::of(std::clamp(2 * grid.nside, weather_nside / 2, weather_nside));
    const Field dampness = resampled(moisture, grid, sky);
    const Setting setting(body);
    const float cell_deg = std::min(degrees(setting.cell_rad), 80.0F);
    const std::vector<Storm> storms =
        setting.faces_star ? std::vector<Storm>() : brew_storms(spin, cell_deg, key["storms"]);
    const float patch_rad = 0.55F * weather_nside / to_float(sky.nside);
    Field cover(sky.size()), heaping(sky.size());
    Points origin(sky.size());

    sky.for_each_patch([&](std::size_t first, const Points& centres) {
        Points air = centres;
        stir(air, {key["small eddies"], 6, 2}, 0.022F);
        Field storm_cloud(centres.size());
        for (const Storm& storm : storms) {
            if (length(centres[0] - storm.centre) > 2.6F * storm.radius_rad + patch_rad) continue;
            for (std::size_t i = 0; i < air.size(); ++i) {
                Vec3f parcel = air[i];
                storm_cloud[i] += unwind(storm, parcel);
                air.set(i, parcel);
            }
        }
        stir(air, {key["large eddies"], 2.2F}, 0.1F);
        // The jets draw cloud out into streaks that slant towards the poles.
        for (std::size_t i = 0; i < air.size(); ++i) {
            air.set(i,
                    rotated(air[i], {0, 0, 1}, -0.6F * spin * smoothstep(0.15F, 0.95F, std::abs(air.z[i]))));
        }

        const auto systems = Noise{key["systems"], 2.8F, 4, 0.66F}.at(air);
        const auto clusters = Noise{key["clusters"], 13, 2, 0.7F}.at(centres);
        const auto towers = Noise{key["towers"], 30}.at(centres);
        const auto regime = Noise{key["regime"], 3.2F, 2}.at(air);
        for (std::size_t i = 0; i < air.size(); ++i) {
            const std::size_t cell = first + i;
            const float latitude_deg = stretched_deg(degrees(std::asin(mix(centres.z[i], air.z[i], 0.6F))),
                                                     cell_deg, earth_cell_deg);
            const float tropical = smoothstep(34, 14, std::abs(latitude_deg));
            const float drought = std::max(smoothstep(0.5F, 0.02F, dampness[cell]), thirst);
            cover[cell] = body.weathered().cloud +
                          (setting.faces_star ? 0.3F * air.x[i] - 0.08F : belt_cover(latitude_deg)) +
                          storm_cloud[i] * (0.56F - 0.25F * drought) +
                          0.3F * clusters[i] * std::min(storm_cloud[i], 1.0F) - 0.42F * drought +
                          mix(0.4F, 0.36F, tropical) * systems[i] + mix(0.09F, 0.18F, tropical) * clusters[i];
            // Where tropical cloud is thickest, towers spread into smooth, bright anvils.
            const float anvil = tropical * smoothstep(-0.02F, 0.22F, cover[cell]) *
                                smoothstep(0.25F, 0.75F, towers[i] + 0.3F * clusters[i]);
            heaping[cell] = saturate(0.58F + 0.2F * tropical + 0.9F * regime[i] - 0.45F * storm_cloud[i] -
                                     0.55F * anvil - 0.7F * tropical * std::max(cover[cell], 0.0F));
            cover[cell] += 0.34F * anvil;
            origin.set(cell, air[i] - centres[i]);
        }
    });
    return {sky.nside, {&cover, &heaping, &origin.x, &origin.y, &origin.z}};
}

}  // namespace terrella
