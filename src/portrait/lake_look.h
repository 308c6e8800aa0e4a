#pragma once

#include "portrait/look.h"

namespace terrella {

Look lake_look(const Glimpse& glimpse, float emission, Look look);

}  // namespace terrella
