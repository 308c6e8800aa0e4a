#pragma once

#include "render/map.h"
#include "render/palette.h"
#include "render/window_survey.h"

namespace terrella {

/// What is the same for every tile of a window's picture.
struct WindowLook {
    /// Every fifth contour is heavier, and is labelled.
    static constexpr int contours_per_index = 5;

    /// It depends on the spacing and not on the place, so that the textures of neighbouring windows join.
    WindowLook(const Terrain& terrain, MapStyle map_style, double sample_spacing_m);

    /// Spreads tints and light over the relief that a map's own window has.
    void fit_to(const WindowSurvey& survey);

    MapStyle style;
    Palette palette;
    bool is_all_ice;
    float spacing_m;
    float exaggeration;
    /// Steepens slopes further for the light alone, where they would otherwise not show.
    float light_gain = 1;
    /// The same for broad landforms, which can take more.
    float broad_light_gain = 1;
    /// How far a ridge stands above its surroundings; 0 until fitted.
    float relief_m = 0;
    /// The heights of the window's land.
    float lowest_m = 0;
    float highest_m = 1;
    float hairline_px = 1;
    /// 0 for none.
    float contour_interval_m = 0;
};

/// Scales a window map's lines and type. It is 1 on a map 2048 wide, and shrinks more slowly than the map.
float window_pen_px(std::size_t size);

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least);

/// One that leaves most contours well apart.
float contour_interval_for(const WindowSurvey& survey, const Window& window);

}  // namespace terrella
