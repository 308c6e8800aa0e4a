#pragma once

#include "terrain/terrain.h"

namespace terrella {

/// As many pixels as go round a globe that fills most of a screen.
inline constexpr std::size_t orbit_picture_width_px = 2048;

/// Whether a body has clouds or a sea.
bool has_orbit_picture(const Planet& planet);

/// A PNG of longitude and latitude, with what shows only from far off: clouds in red, and in green the
/// roughness that makes water glint. A veil is left off, since it would hide all that the atlas is for.
std::string orbit_picture(const Terrain& terrain, std::size_t width_px);

}  // namespace terrella
