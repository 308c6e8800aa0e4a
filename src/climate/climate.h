#pragma once

#include "base/error.h"
#include "body/body.h"
#include "sphere/grid.h"

namespace terrella {

/// Yearly means, which mean what they do in `Surface`.
struct Climate {
    Field sea_level_temperature_k;
    Field moisture;
    Field ice;
};

Climate settle_climate(const Grid& grid, const Body& body, const Field& height_m, const Field& volcanism,
                       Key key, const Warn& warn);

}  // namespace terrella
