#pragma once

#include "portrait/subject.h"
#include "site/camera_plan.h"
#include "view/view.h"

namespace terrella {

/// Fills in what a camera's plan leaves open. `ground` is the terrain as it is drawn.
ViewOptions shot_of(const SiteSubject& subject, const Terrain& ground, const CameraPlan& plan);

}  // namespace terrella
