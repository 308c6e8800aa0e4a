#pragma once

#include "render/globe.h"
#include "render/palette.h"

namespace terrella {

/// A distant camera, its planet and its star. In camera coordinates x is right, y is up and z points
/// at the camera, and the planet is the unit sphere.
struct GlobeScene {
    GlobeScene(const Terrain& terrain, const GlobeOptions& options);

    /// The camera's axes in the planet's coordinates.
    Vec3 right, up, towards;
    /// In camera coordinates.
    Vec3f sun;
    /// Linear, and 1 for the Sun.
    Color starlight;

    /// Of the air, straight up, in red, green and blue.
    Color optical_depth;
    /// In radii. It is a few times the truth, or the rim would be a pixel wide.
    float scale_height = 0.003F;
    bool has_clouds;

    float centre_px;
    float radius_px;
    bool is_opaque;
    Palette palette;
    /// Turns a rise in metres a pixel into the slope to draw.
    float slope_scale;
    double spacing_m;
    Key sky;
};

}  // namespace terrella
