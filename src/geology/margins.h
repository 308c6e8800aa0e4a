// What the ground does across the border between two plates, or between two old terranes.
#pragma once

#include <array>

#include "geology/plates.h"
#include "terrain/plate_edge.h"

namespace terrella {

/// What borders add to one place. Heights are for an Earth.
struct CellLandforms {
    /// Positive makes continent and negative ocean; 1 is the difference between the two kinds of plate.
    float crust = 0;
    float range_m = 0;
    /// Broad, smooth ground: plateaus above 0, and basins below.
    float plateau_m = 0;
    float sea_floor_m = 0;
    /// The swell of the nearest spreading ridge.
    float ridge_m = 0;
    /// From 0 to 1, as are those below.
    float island_arc = 0;
    float rift = 0;
    float volcanism = 0;

    /// Ridges run parallel to the border that made them, so each place notes how far off that is.
    void add_grain(float distance_rad, float weight) {
        grain_sum_rad += distance_rad * weight;
        grain_weight += weight;
    }

    float grain_sum_rad = 0;
    float grain_weight = 0.002F;
};

/// Independent fields of smooth noise, which make a border pinch, swell and change along its length.
using Variety = std::array<float, 4>;

class PlateMargin {
public:
    PlateMargin(const Plates& world, std::size_t first, std::size_t second, Key key);

    /// `distance_rad` is positive on the first plate.
    void shape(Vec3f point, float distance_rad, float weight, const Variety& variety,
               CellLandforms& land) const {
        shape(point, closing_at(point), distance_rad, weight, variety, land);
    }
    /// As if the plates closed at this speed.
    void shape(Vec3f point, float closing, float distance_rad, float weight, const Variety& variety,
               CellLandforms& land) const;

    [[nodiscard]] float closing_at(Vec3f point) const { return dot(point, closing_); }
    /// What the first plate does at the border, or the second.
    [[nodiscard]] PlateEdge edge_of(bool is_first, float closing) const;
    /// Added to a distance from the border, it gives that from the ridge's axis or the trench.
    [[nodiscard]] float shift_rad(Vec3f point, float closing, const Variety& variety) const;

private:
    enum class Kind : std::uint8_t { ocean_ocean, continent_ocean, one_continent, two_continents };

    /// Where a place lies along a spreading ridge: `past` of the way from one stretch's offset to the next's.
    struct Stretch {
        float offset_rad, next_offset_rad, past;
    };

    [[nodiscard]] float festoon(Vec3f point) const;
    [[nodiscard]] float from_trench(Vec3f point, float x, const Variety& variety) const;
    [[nodiscard]] Stretch stretch_at(Vec3f point) const;
    void spread(Vec3f point, float x, float strength, CellLandforms& land) const;

    Kind kind_;
    /// 1 if the first plate rides over the second, or else -1.
    float polarity_;
    /// Its product with a point is the speed at which the plates close there.
    Vec3f closing_;
    Vec3f along_;
    float width_;
    float first_arc_;
    /// How far each stretch of a spreading ridge is shifted by its transform faults.
    std::array<float, 84> ridge_offsets_rad_{};
};

/// A border inside a plate, left by an earlier age: a worn range, a failed rift, or nothing.
void shape_suture(Key key, float distance_rad, float weight, const Variety& variety, CellLandforms& land);

inline constexpr float suture_reach_rad = 0.075F;

}  // namespace terrella
