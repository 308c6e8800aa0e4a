#pragma once

#include <vector>

#include "body/body.h"
#include "sphere/geometry.h"

namespace terrella {

enum class CraterShape : std::uint8_t { bowl, central_peak, basin };

/// Bowls give way to flat floors and peaks at a diameter that falls with gravity, 15 km on the Moon, and
/// those to rings at some twenty times that (Pike 1980).
CraterShape crater_shape(double diameter_km, const Body& body);

/// From rim to floor, when fresh: a fifth of a bowl's diameter, and growing as its 0.3 power thereafter.
double crater_depth_km(double diameter_km, const Body& body);

/// That depth, but less on a body whose greatest height was set low.
float drawn_depth_m(float radius_rad, const Body& body);

struct Crater {
    /// How far its ejecta can lie, with the roughest rim.
    static constexpr float reach_radii = 2.11F;

    Vec3f centre;
    float reach = 0;
    Vec3f heading;
    float radius_rad = 0;
    float depth_m = 0;
    /// From 0, when fresh, to 1.
    float wear = 0;
    CraterShape shape = CraterShape::bowl;
    /// The height, among older craters, that it was dug from.
    float base_m = 0;
    /// How far its rays run, if it has any.
    float rays_rad = 0;
    /// From -1 to 1.
    float luck = 0;
};

struct CraterSettings {
    /// Craters smaller than this are not listed.
    static constexpr float least_radius_rad = 0.013F;

    std::size_t count = 0;
    float largest_radius_rad = 0.3F;
    /// The oldest's.
    float most_wear = 1;
    /// How many of the youngest have rays.
    std::size_t rayed = 0;
};

/// Oldest first. The number larger than a given size falls as the square of that size.
std::vector<Crater> draw_craters(const CraterSettings& settings, const Body& body, Key key);

/// Craters that overlap, each wiping out what lay beneath it.
class CraterField {
public:
    explicit CraterField(std::vector<Crater> craters);

    struct Marks {
        std::vector<float> height_m;
        /// The share of the older hills that is left.
        std::vector<float> kept;
        /// Fresh walls, ejecta and rays.
        std::vector<float> bright;
    };

    /// `grain` is a noise that roughens the rims and breaks up the rays.
    [[nodiscard]] Marks at(const Points& points, float spacing_rad, const std::vector<float>& grain) const;

private:
    std::vector<Crater> craters_;
};

}  // namespace terrella
