#pragma once

#include "portrait/site_frame.h"
#include "portrait/specks.h"
#include "portrait/subject.h"

namespace terrella {

/// Clots of lava on ballistic arcs, which cool as they fly.
void add_fountains(const Subject& subject, const SiteFrame& frame, Specks& specks);

/// `brightness` is 1 by day.
void add_stars(const Camera& camera, float brightness, Specks& specks);

}  // namespace terrella
