#pragma once

#include <memory>

#include "portrait/subject.h"

namespace terrella {

/// No relief is added that is finer than this.
inline constexpr float finest_relief_m = 0.18F;

/// `terrain` with the lumps that its grids are too coarse to hold: rubble on flows, buttresses on cliffs,
/// and low hills on the plain round a DEM. Both must outlive it.
std::unique_ptr<Terrain> with_relief(const Terrain& terrain, const SiteSubject& subject);

}  // namespace terrella
