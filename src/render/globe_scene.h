#pragma once

#include "render/air.h"
#include "render/globe.h"
#include "render/palette.h"
#include "render/rings.h"

namespace terrella {

/// A distant camera, its planet and its star. In camera coordinates x is right, y is up and z points
/// at the camera, and the planet is the unit sphere. A flattened one is stretched into that, with its light,
/// which moves no shadow; the picture is squashed again.
struct GlobeScene {
    GlobeScene(const Terrain& terrain, const GlobeOptions& options);

    /// The camera's axes in the planet's coordinates.
    Vec3 right, up, towards;
    /// In camera coordinates.
    Vec3f sun;
    /// Linear, and 1 for the Sun.
    Color starlight;

    /// The north pole, in camera coordinates.
    Vec3f pole;
    /// The disc's height over its width.
    float squash = 1;

    Air air;
    std::optional<Rings> rings;
    bool is_giant;
    bool is_veiled;
    /// Linear.
    Color cloud_color;
    bool has_stars;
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
