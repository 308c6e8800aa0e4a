#pragma once

#include "sphere/mesh.h"

namespace terrella {

/// Cuts valleys into the ground above `base_level_m`, and fills its hollows with gently sloping
/// sediment. `strength` is 1 for Earth. The mesh is on the unit sphere.
///
/// Rivers cut by the stream-power law dz/dt = -K √A dz/dx, solved implicitly (Braun and Willett
/// 2013), and their valleys widen with the area A that they drain.
Field erode(const Mesh& mesh, Field height_m, float base_level_m, float strength, Key key);

}  // namespace terrella
