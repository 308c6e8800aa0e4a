#pragma once

#include "portrait/ground_look.h"
#include "portrait/lamplight.h"
#include "portrait/plume_cloud.h"
#include "view/scenery.h"

namespace terrella {

/// What all the pictures of a site share.
struct Studio {
    /// `terrain` must outlive it.
    Studio(Subject own_subject, const Terrain& terrain);

    Subject subject;
    bool is_airless;
    /// The terrain as it is drawn.
    std::unique_ptr<Terrain> ground;
    GroundLook look;
    Lamplight lamplight;
    /// One for each plume.
    std::vector<Umbrella> umbrellas;
};

/// `size` is the picture's width in pixels. At night the camera's sun stands for the parent planet.
std::unique_ptr<const Scenery> site_scenery(std::shared_ptr<const Studio> studio, const Camera& camera,
                                            std::size_t size, bool is_night);

/// One map alone, unlit: "albedo", "emission", or the weight of the material with that name.
std::unique_ptr<const Scenery> plain_scenery(std::shared_ptr<const Studio> studio, const Camera& camera,
                                             std::string_view map);

}  // namespace terrella
