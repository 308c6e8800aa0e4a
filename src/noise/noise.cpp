#include "noise/noise.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/noise.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void sum_octaves(const Noise& noise, std::span<const float> x, std::span<const float> y,
                 std::span<const float> z, std::span<float> sums) {
    float variance = 0;
    for (int octave = 0; octave < noise.octaves; ++octave) variance = 1 + variance * square(noise.gain);
    const float first_height = 1 / std::sqrt(variance);
    const Triples origin{noise.key["x"].unit(), noise.key["y"].unit(), noise.key["z"].unit()};

    for (std::size_t i = 0; i < sums.size(); i += lanes) {
        Triples point = Triples{load(x, i), load(y, i), load(z, i)} * noise.frequency + origin;
        Floats sum = 0;
        float height = first_height;
        std::uint32_t seed = noise.key.bits32();
        for (int octave = 0; octave < noise.octaves; ++octave) {
            const Floats value = simplex(point, seed++);
            sum += (noise.ridged ? ridged(value) : value) * height;
            height *= noise.gain;
            point = next_octave(point);
        }
        store(sum, sums, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(sum_octaves);

std::vector<float> Noise::at(std::span<const float> x, std::span<const float> y,
                             std::span<const float> z) const {
    std::vector<float> sums(x.size());
    HWY_DYNAMIC_DISPATCH(sum_octaves)(*this, x, y, z, sums);
    return sums;
}

}  // namespace terrella
#endif
