// The relief that is too small to list or to paint in single precision. Each kind is added octave by octave
// down to the spacing, where the painting calls for it, and leaves larger things as they were.
#pragma once

#include "base/numbers.h"
#include "body/body.h"
#include "painters/close_up.h"
#include "painters/painting.h"

namespace terrella {

/// Larger craters than this octave's are listed, and larger hills are painted.
inline constexpr int first_crater_octave = 7;
inline constexpr int first_hill_octave = 10;

/// Fades in things larger than those hills, which would otherwise appear all at once with them.
constexpr float share_entered(float spacing_rad) {
    return smoothstep(1, 0.4F, spacing_rad / size_of_octave(first_hill_octave));
}

/// Which kinds a world has. Unless they say otherwise, 0 is none and 1 is a full measure.
struct FineForms {
    Body body;
    Key key;

    struct Craters {
        /// The greatest that `Painting::age` can be.
        float oldest = 0;
        /// Below this diameter, craters erase each other before they are as old as the world.
        float saturated_m = 2000;
        float depth = 1;
        /// Where there are very few, the largest are not worth looking for on a whole planet.
        int first_octave = first_crater_octave;
        /// Whether the smaller ones linger as dimples. In ice they flow away.
        float ghosts = 1;
        /// What the youngest add to the tone.
        float freshness = 0;
    } craters = {};

    struct Ridges {
        float number = 0;
        /// The share that are bands of many ridges, not pairs.
        float bands = 0;
        /// The share that run from north to south.
        float aligned = 0;
    } ridges = {};

    float scarps = 0;
    /// How much darker the ground is at a scarp's foot.
    float scarp_tone = 0;
    float flows = 0;
    /// The temperatures of a skin on molten rock and of what lies under it, or 0.
    float crust_k = 0, magma_k = 0;

    [[nodiscard]] float metres_of(float angle_rad) const {
        return angle_rad * static_cast<float>(body.radius_m());
    }

    /// Scales all heights, for a body whose greatest height was set low.
    [[nodiscard]] float room() const { return std::min(static_cast<float>(body.max_elevation_km) / 2, 1.0F); }
};

/// Carries on the listed craters' power law, and strews rubble round the fresh ones.
void add_small_craters(const FineForms& forms, const CloseUp& close_up, Painting& painting);

/// Double ridges, bands and troughs in ice, the younger cutting the older.
void add_small_ridges(const FineForms& forms, const CloseUp& close_up, Painting& painting);

/// Tongues of lava with steep, lobed fronts, and smaller ones that broke out of them.
void add_small_flows(const FineForms& forms, const CloseUp& close_up, Painting& painting);

/// The ragged edges of layers that are being eaten back.
void add_small_scarps(const FineForms& forms, const CloseUp& close_up, Painting& painting);

/// Slabs of a skin on molten rock, which pile up along some borders and part along others.
void add_small_slabs(const FineForms& forms, const CloseUp& close_up, Painting& painting);

/// Hills, crags and boulders. They come last, since the others leave rubble.
void add_rough_ground(const FineForms& forms, const CloseUp& close_up, Painting& painting);

}  // namespace terrella
