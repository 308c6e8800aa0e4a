// The recipe's [pictures] and [[camera]] tables.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "site/recipe_table.h"

namespace terrella {

/// The cameras that every site has.
inline constexpr std::array<std::string_view, 6> usual_cameras{"overview", "gameplay", "vent",
                                                               "close",    "wall",     "night"};

/// Whatever is absent is chosen to suit the site. Bearings are clockwise from north.
struct CameraPlan {
    std::string name;
    /// Which of `usual_cameras` it starts from.
    std::size_t like = 0;

    std::optional<EastNorth> look_at, from;
    /// Above the ground under the camera.
    std::optional<double> eye_height_m;
    /// Across the picture, at what it looks at.
    std::optional<double> width_m;
    std::optional<double> heading_deg;
    /// Below level.
    std::optional<double> pitch_deg;
    /// The angle across the picture.
    std::optional<double> lens_deg;

    std::optional<double> sun_azimuth_deg;
    /// Below 0 is night.
    std::optional<double> sun_elevation_deg;
    double exposure_stops = 0;
    std::size_t size = 1920;
};

struct PicturePlan {
    /// The usual ones, and then the recipe's own.
    std::vector<CameraPlan> cameras;
};

/// `top` is the whole recipe.
PicturePlan read_pictures(const RecipeTable& top);

}  // namespace terrella
