#pragma once

#include "coat/site_surface.h"
#include "fallout/plume.h"
#include "site/features.h"
#include "site/site_plane.h"
#include "terrain/terrain.h"

namespace terrella {

struct KeyedPlume {
    Plume plume;
    Key key;
};

/// What lies round a site: a bare plain, a world like the site, or one with water, snow or trees.
enum class Host : std::uint8_t { plain, barren, weathered };

/// What is pictured.
struct SiteSubject {
    const Raster &height_m, &apron_m;
    const SiteGround& ground;
    const LavaField& lava;
    const SiteSurface& surface;
    const SurfaceOptions& finish;
    const SiteFeatures& features;
    std::vector<KeyedPlume> plumes;
    double gravity_m_s2;
    Key key;
    SitePlane plane;
    /// From the map's middle: where the site starts to give way to its surroundings, and where it ends.
    double inner_m, outer_m;
    Host host;
    /// All that are drawn.
    std::vector<Fountain> fountains{};

    [[nodiscard]] const PlaneGrid& grid() const { return height_m.grid; }
    /// The side of a square as large as the map.
    [[nodiscard]] double span_m() const { return grid().cell_m * std::sqrt(to_double(grid().size())); }
    /// Linear, and a share of the way from its first colour to its second.
    [[nodiscard]] Vec3f color_of(Stuff stuff, float share) const {
        const Color color =
            in_linear_light(mix(finish.finishes[stuff].color, finish.finishes[stuff].second_color, share));
        return {color.r, color.g, color.b};
    }
    /// Within its edge, the map gives way to the apron over this.
    [[nodiscard]] float feather_m() const {
        return to_float(grid().cell_m * std::min(40, std::min(grid().columns, grid().rows) / 10 + 1));
    }
    /// From 1 on the map to 0 beyond the apron.
    [[nodiscard]] float presence_at(EastNorth place) const {
        return smoothstep(to_float(outer_m), to_float(inner_m), to_float(length(place)));
    }
    /// How far the ground is drawn as the site's is, and not as the view would draw the world round it.
    [[nodiscard]] float sway_at(EastNorth place) const {
        return host == Host::plain ? 1 : presence_at(place * (host == Host::barren ? 0.08 : 1));
    }
    /// From 1 low in a pit with a lake, where the lake has often spilt, to 0 outside any pit.
    [[nodiscard]] float pit_floor_at(Vec3f point) const {
        float share = 0;
        for (const PlacedPit& pit : ground.pits) {
            const float radii = to_float(length(EastNorth{point.x, point.y} - pit.centre) / pit.radius_m);
            const float depth = (pit.rim_m - point.z) / std::max(pit.rim_m - pit.floor_m, 1.0F);
            share = std::max(share, smoothstep(1.3F, 1, radii) * smoothstep(0.1F, 0.35F, depth) *
                                        (pit.lake_level_m ? 1 : 0.5F));
        }
        return share;
    }
    /// Roughly, off the map.
    [[nodiscard]] float ground_m(EastNorth place) const {
        return (apron_m.empty() || grid().inset_m(place) > 0 ? height_m : apron_m).bilinear(place);
    }
    /// On the ground, as east, north and height.
    [[nodiscard]] Vec3f point_at(EastNorth place, double above_m = 0) const {
        return Vec3{place.east_m, place.north_m, ground_m(place) + above_m}.as<float>();
    }
    /// Whether the ground leaves a straight line clear, judged at `steps` places along it.
    [[nodiscard]] bool is_clear(Vec3f from, Vec3f to, int steps) const {
        for (int step = 1; step < steps; ++step) {
            const Vec3f point = from + (to - from) * square(to_float(step) / to_float(steps));
            if (point.z < ground_m({point.x, point.y})) return false;
        }
        return true;
    }
};

inline EastNorth flat(Vec3f point) {
    return {point.x, point.y};
}

/// Bearings are clockwise from north.
inline EastNorth on_bearing(double bearing_deg) {
    return {std::sin(radians(bearing_deg)), std::cos(radians(bearing_deg))};
}

inline double bearing_of(EastNorth step) {
    return degrees(std::atan2(step.east_m, step.north_m));
}

/// 0 in a raster that is empty.
inline float value_at(const Raster& raster, EastNorth place) {
    return raster.empty() ? 0 : raster.bilinear(place);
}

}  // namespace terrella
