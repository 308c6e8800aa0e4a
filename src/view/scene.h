#pragma once

#include "view/sight.h"
#include "view/sky.h"
#include "view/tree_shapes.h"

namespace terrella {

/// A small first picture, in linear light. It is metered for the exposure, and water mirrors it.
struct Preview {
    Film film;
    /// As in `Sight`, but 0 on water too, which cannot mirror itself.
    std::vector<float> nearness;
    Points light;
};

/// All that is needed to draw any band of a view.
struct ViewScene {
    ViewScene(const Terrain& terrain, const ViewOptions& options, Reporter& reporter);

    Camera camera;
    Palette palette;
    Sky sky;
    /// The sine of the angle from level down to the horizon, were all the ground as high as the place.
    float horizon_dip;
    std::vector<TreeShape> shapes;
    Plots plots;
    std::vector<Shown> shown;
    Preview preview;
    /// The exposure, in the colour of the star.
    Color gain;
};

}  // namespace terrella
