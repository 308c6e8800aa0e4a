#pragma once

#include "body/body.h"
#include "sphere/mesh.h"

namespace terrella {

/// Stretches the land, keeping its order, so that the highest peak with its hills reaches the body's
/// greatest height and the uplands and ranges stand in proportion to it.
void fit_heights(const Mesh& mesh, const Body& body, Field& height_m, Field& roughness_m);

}  // namespace terrella
