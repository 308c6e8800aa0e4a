#pragma once

#include "body/body.h"
#include "sphere/grid.h"

namespace terrella {

/// Where ice lies: past the body's `polar_ice_lat`, and on cold mountains that get snow.
class IceRules {
public:
    explicit IceRules(const Body& body);

    struct Place {
        float latitude_deg, height_m, temperature_k, moisture, volcanism;
        /// Noise: how much more snow than usual drifts here.
        float drift;
    };

    /// `Surface::ice`: roughly the degrees of latitude by which the place lies inside the ice.
    [[nodiscard]] float ice(const Place& place) const;

private:
    float edge_deg_;
    /// An edge that the user chose is not moved by temperature.
    bool is_edge_given_;
    float freezing_k_;
    bool has_sea_;
    bool has_water_;
};

/// Seas and lakes colder than this are frozen, however far from the ice caps. It is 0 if the user has
/// said where the ice ends.
float freezing_k(const Body& body);

/// Buries the land under ice caps in a smooth dome, through which only the highest peaks stand.
void lay_ice_caps(const Grid& grid, const Field& ice, float thickness_m, Field& height_m, Field& roughness_m);

}  // namespace terrella
