#pragma once

#include "render/tints.h"

namespace terrella {

/// Linear, and 1 for the Sun. Eyes adapt to a star's colour, so only part of its difference is shown.
Color starlight_of(const Planet& planet);

/// Of the air, by the gas law: kT / mg.
double scale_height_m(const Body& body);

/// An exponential atmosphere, as light meets it. Colours are linear.
struct Air {
    explicit Air(const Planet& planet);

    [[nodiscard]] bool is_vacuum() const { return scattering.r + scattering.g + scattering.b < 0.003F; }

    /// Optical depths, straight up.
    Color scattering, absorption;
    /// The share of the scattering that is by haze, which throws light forwards.
    float haze_share = 0;
    /// What is left of white light that has grazed the ground.
    Color sunset;
    /// In radii. It is a few times the truth, or the rim would be a pixel wide.
    float scale_height = 0.003F;
    /// `air_mass` at the horizon.
    float horizon_mass = 0;
};

/// The air along a ray from the ground at this cosine from the zenith, relative to straight up.
float air_mass(const Air& air, float cosine);

}  // namespace terrella
