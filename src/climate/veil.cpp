#include "climate/veil.h"

#include "base/numbers.h"
#include "noise/noise.h"

namespace terrella {

void veil_opacity(const Points& directions, float spin, Key key, std::span<float> opacities) {
    Points air = Noise{key["eddies"], 5}.warp(directions, 0.022F);
    for (std::size_t i = 0; i < air.size(); ++i) {
        const Vec3f at = air[i];
        // The tangent of half the angle that the wind has turned it through.
        const float lag = spin * (std::sqrt(at.z * at.z + 0.01F) - 0.1F);
        const float scale = 2 / (1 + lag * lag);
        air.set(i,
                {at.x * (scale - 1) - at.y * scale * lag, at.x * scale * lag + at.y * (scale - 1), 3 * at.z});
    }
    const auto markings = Noise{key["markings"], 1.1F, 5, 0.62F}.at(air);
    for (std::size_t i = 0; i < air.size(); ++i) {
        const float polar = smoothstep(0.6F, 0.9F, std::abs(directions.z[i]));
        opacities[i] =
            mix(thinnest_veil, 1.0F, saturate(0.5F + 0.3F * polar + (0.55F - 0.3F * polar) * markings[i]));
    }
}

}  // namespace terrella
