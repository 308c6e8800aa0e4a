#include "portrait/lake_look.h"

namespace terrella {

Look lake_look(const Glimpse& glimpse, float emission, Look look) {
    look.emission = emission;
    look.tilt = Vec3f{0, 0, 1} - glimpse.normal - glimpse.bumps * 0.02F;
    return look;
}

}  // namespace terrella
