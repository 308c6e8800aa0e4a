#pragma once

#include "portrait/subject.h"

namespace terrella {

/// What a site is about: a lake, a pit, a plume's vent, a flow's, a cone, or else its summit.
struct Heart {
    EastNorth place;
    double radius_m = 0;
    bool is_pit = false;
};

/// Steep ground.
struct Face {
    EastNorth place;
    /// Uphill.
    double bearing_deg = 0;
    double height_m = 0;
};

/// From 0 to 1: greatest with the sun `best_deg` to one side of a heading.
double lighting_score(double heading_deg, double sun_azimuth_deg, double best_deg);

/// Finds what is worth looking at. Every site has an answer to each question.
class Landmarks {
public:
    /// `subject` must outlive it.
    explicit Landmarks(const SiteSubject& subject);

    [[nodiscard]] const Heart& heart() const { return heart_; }
    [[nodiscard]] EastNorth lava_centre() const;
    /// A few hundred points at most, spread over where `cover` is more than a half, and a little above the
    /// ground.
    [[nodiscard]] std::vector<Vec3f> points_on(const Raster& cover) const;
    /// Where there is most to see within `radius_m`: the edges of flows, their glow and sheen, and else
    /// relief. Places much further than `leash_m` from the heart count for less.
    [[nodiscard]] EastNorth liveliest(double radius_m, double leash_m) const;
    /// The foot of a tall front of a flow, near hot cracks, that the sun rakes and that open ground leaves in
    /// sight from `distance_m` off. With no flow, it is on rolling ground.
    [[nodiscard]] Face best_front(double sun_azimuth_deg, double distance_m) const;
    /// The steepest broad one that the sun rakes, and an old one before a fresh.
    [[nodiscard]] Face best_face(double sun_azimuth_deg) const;

    /// From 0 to 1.
    [[nodiscard]] double lava_at(EastNorth place) const;
    /// The rise for each metre east and north, measured `step_m` to each side.
    [[nodiscard]] EastNorth slope_at(EastNorth place, double step_m) const;

private:
    template <class ValueAt>
    [[nodiscard]] Raster map_of(const ValueAt& value_at) const {
        return make_raster(grid_,
                           [&](int column, int row) { return value_at(grid_.centre_of(column, row)); });
    }
    /// From 1 well within the map to nearly 0 at its edge.
    [[nodiscard]] double inland(EastNorth place) const;
    [[nodiscard]] Heart find_heart() const;

    const SiteSubject& subject_;
    /// Coarse enough to search.
    PlaneGrid grid_;
    double span_m_;
    Heart heart_;
};

}  // namespace terrella
