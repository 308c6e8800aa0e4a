#pragma once

#include "sphere/face_places.h"
#include "terrain/terrain.h"
#include "valleys/texture.h"

namespace terrella {

/// Heights are interpolated on this scale, which is nearly their square root: a cubic through the
/// metres themselves would dip below the sea beside every mountain.
float compressed_height(float height_m);

/// Interpolated lake depths are this low in the open sea, which spares a field to say where that is.
inline constexpr float open_sea_m = 2 * far_from_water_m;

struct DetailRules {
    /// No floe lies further from the ice than this.
    static constexpr float least_ice = -5;

    int nside = 0;
    std::uint32_t seed = 0;
    float lapse_k_per_m = 0;
    float sea_level_m = 0;
    float lowest_m = 0;
    float highest_m = 0;

    /// Peaks are eased under the greatest height, instead of being cut off at it.
    [[nodiscard]] float ease_from_m() const { return highest_m - 0.25F * std::abs(highest_m) - 0.1F; }
    [[nodiscard]] float eased_m(float height_m) const;
};

/// A batch of places, with what the grids and the valleys say of their ground.
struct Places {
    Points directions;
    FacePlaces on_faces;
    float spacing_rad = 0;
    std::vector<float> roughness_m;
    /// 1 on land and along its coasts, and 0 in the open sea.
    std::vector<float> ashore;
    /// The share of the ground that comes from `fine`, which is set only where this is above 0.
    std::vector<float> fine_share;
    FineGround fine;
    /// If so, `fine` has only heights and shapes, and lakes are those of the grid.
    bool is_overview = false;
    /// Patches of one rock or another. They are read only ashore or near ice.
    std::vector<float> provinces;
};

/// Sets `ashore`, and `fine_share` to at most `shown`.
void find_shores(std::span<const float> lake_depth_m, float shown, Places& places);

/// Turns interpolated compressed heights into metres, with all that is too small for the grid.
void add_hills(const DetailRules& rules, const Places& places, std::span<float> heights);

/// The same for a whole interpolated surface, whose temperature is that at sea level. Snow and plants follow
/// the added hills.
void add_surface_detail(const DetailRules& rules, const Places& places, Surface& surface);

}  // namespace terrella
