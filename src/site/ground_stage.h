#pragma once

#include "base/progress.h"
#include "site/ground_table.h"

namespace terrella {

SiteGround make_ground(const GroundPlan& plan, const Warn& warn, const Progress& progress);

}  // namespace terrella
