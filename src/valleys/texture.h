// What is too small for streams to shape: gullies, crags, dunes, beaches and banks.
#pragma once

#include "valleys/hillsides.h"

namespace terrella {

struct GroundFinish {
    /// Of the valleys.
    const Scale& scale;
    Vec3 origin;
    double radius_m;
    float spacing_m;
    float sea_level_m;
    std::uint32_t seed;
    /// Whether there is detail below the smallest valleys, for which `Hillsides::uphill` is needed.
    bool is_close;
};

/// The finished ground, one value a place.
struct FineGround {
    /// Of a lake's or a river's surface, where there is one. NaN in the open sea.
    std::vector<float> height_m;
    /// As `Surface::lake_depth_m`.
    std::vector<float> water_depth_m;
    /// Positive on ridges and negative on the floors of valleys, mostly within ±1.
    std::vector<float> shape;
    /// Noise that favours the finest detail, for fraying edges.
    std::vector<float> grain;
    /// The share that is too steep to hold soil.
    std::vector<float> rock;

    void resize(std::size_t count) {
        for (auto* field : {&height_m, &water_depth_m, &shape, &grain, &rock}) field->resize(count);
    }
};

/// The signed depth of land that is nowhere near water.
inline constexpr float far_from_water_m = -45;

/// `sand` is as `Surface::substrate`. `banks` may be null.
void finish_ground(const GroundFinish& finish, const Points& offsets, std::span<const float> sand,
                   const Hillsides& hillsides, const Banks* banks, FineGround& ground);

/// Sets `places.sway`, which is left empty where the spacing could not show it.
void sway_crests(const GroundFinish& finish, Plotted& places);

}  // namespace terrella
