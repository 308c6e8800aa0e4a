#pragma once

#include "base/random.h"
#include "earthworks/shaping.h"
#include "earthworks/site_ground.h"

namespace terrella {

/// A collapse pit: cliffs, bitten into by slumps, above cones of talus and a rubbly floor.
struct PitShape {
    /// Of its rim, on average.
    double radius_m = 300;
    /// Below its rim's mean height. By default 0.4 of the radius.
    std::optional<double> depth_m = {};
    double wall_deg = 76;
    /// How far up the wall the talus reaches, on average.
    double talus_share = 0.45;
    /// Its length over its width, and the bearing of its length. By default they are drawn by lot.
    std::optional<double> elongation = {}, bearing_deg = {};
};

/// Where a pit's edge lies.
struct PitRim {
    EastNorth centre;
    Ring radius_m;

    /// Along the line from the centre. It is negative outside.
    [[nodiscard]] double inset_m(EastNorth place) const {
        return radius_m.at(angle_of(place - centre)) - length(place - centre);
    }
    [[nodiscard]] double reach_m() const { return std::ranges::max(radius_m.values); }
    [[nodiscard]] Ring heights_m(const Raster& ground_m) const {
        return make_ring(radius_m.values.size(), [&](double angle) {
            return ground_m.bilinear(centre + towards(angle) * radius_m.at(angle));
        });
    }
};

/// Throws unless all of the rim is on the map.
void require_room(const PlaneGrid& site, const PitRim& rim);

/// Throws if it does not fit on the map.
PitRim dig_pit(const PitShape& shape, EastNorth centre, Key key, Raster& height_m);

/// Of a pit that the ground already has, within 30 % of `radius_m` from the centre.
PitRim find_rim(const Raster& height_m, EastNorth centre, double radius_m);

/// Adds it to the ground's list and its masks.
void record_pit(const PitRim& rim, bool is_obstacle, bool is_fresh, SiteGround& ground);

}  // namespace terrella
