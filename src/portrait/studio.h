#pragma once

#include <memory>

#include "portrait/ground_look.h"
#include "portrait/lamplight.h"

namespace terrella {

/// What all the pictures of a site share.
struct Studio {
    /// `terrain` must outlive it.
    Studio(SiteSubject own_subject, const Terrain& terrain);

    SiteSubject subject;
    bool is_airless;
    /// The terrain as it is drawn.
    std::unique_ptr<Terrain> ground;
    Scree scree;
    GroundLook look;
    Lamplight lamplight;
};

}  // namespace terrella
