#pragma once

#include "portrait/site_frame.h"
#include "portrait/subject.h"

namespace terrella {

/// The site's own blocks, and the smaller stones that lie near enough to a camera to be seen. `finest_rad`
/// is the least angle that it can show. A stone stays in its place whatever the camera.
std::vector<ScatteredBlock> stones_in_sight(const Subject& subject, const Camera& camera, const SiteFrame& frame,
                                            float finest_rad);

}  // namespace terrella
