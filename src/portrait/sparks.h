#pragma once

#include "portrait/specks.h"
#include "portrait/staging.h"
#include "portrait/subject.h"

namespace terrella {

/// Clots of lava on ballistic arcs, which cool as they fly.
void add_fountains(const Subject& subject, const Staging& staging, Specks& specks);

/// `brightness` is 1 by day.
void add_stars(const Camera& camera, float brightness, Specks& specks);

}  // namespace terrella
