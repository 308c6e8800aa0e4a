#pragma once

#include "portrait/specks.h"
#include "portrait/staging.h"
#include "portrait/subject.h"

namespace terrella {

/// `on_lakes`, one at the root of each plume that rises from a lake, and, at a site with no lake, one at the
/// hottest vent.
std::vector<Fountain> fountains_of(const SiteSubject& subject, std::vector<Fountain> on_lakes);

/// Clots of lava on ballistic arcs, which cool as they fly. One whose foot is out of the picture is left out,
/// as its strays would only be litter.
void add_fountains(const SiteSubject& subject, const Camera& camera, const Staging& staging, Specks& specks);

}  // namespace terrella
