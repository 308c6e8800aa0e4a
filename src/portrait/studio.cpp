#include "portrait/studio.h"

#include "portrait/relief.h"
#include "render/air.h"

namespace terrella {

Studio::Studio(SiteSubject own_subject, const Terrain& terrain)
    : subject(std::move(own_subject)),
      is_airless(Air(terrain.planet()).is_vacuum()),
      ground(with_relief(terrain, subject)),
      scree(subject.height_m),
      look(subject, scree),
      lamplight(subject) {}

}  // namespace terrella
