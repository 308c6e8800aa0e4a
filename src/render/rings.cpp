#include "render/rings.h"

#include "base/numbers.h"

namespace terrella {
namespace {

/// Smooth noise along a line, from -1 to 1.
float ripple(Key key, float at) {
    const auto step = static_cast<std::uint64_t>(at);
    return mix(key[step].between(-1, 1), key[step + 1].between(-1, 1), smoothstep(0, 1, at - to_float(step)));
}

/// `at` runs from 0 at the inner edge to 1 at the outer. Like Saturn's, a faint ring lies within a dense one,
/// and a wide gap parts that from a third.
float depth_at(Key key, float at) {
    const float dense_from = key["dense"].between(0.16F, 0.32F);
    const float gap_from = key["gap"].between(0.56F, 0.74F);
    const float gap_to = gap_from + key["width"].between(0.04F, 0.08F);
    float depth = at < dense_from ? 0.05F + 0.5F * at
                  : at < gap_from ? 0.7F + 1.7F * smoothstep(dense_from, dense_from + 0.22F, at)
                  : at < gap_to   ? 0.05F
                                  : 0.75F - 1.1F * (at - gap_to);
    float ringlets = 0;
    for (std::uint64_t octave = 0; octave < 6; ++octave)
        ringlets += 0.3F * ripple(key["ringlets"][octave], at * to_float(13 << octave));
    depth *= std::exp(ringlets);
    for (std::uint64_t gap = 0; gap < 6; ++gap) {
        if (std::abs(at - key["moonlet"][gap].unit()) < key["cleared"][gap].between(0.0012F, 0.007F))
            depth *= 0.03F;
    }
    return depth;
}

}  // namespace

Rings::Rings(const Body& body, const Tints& tints) {
    const Key key = body.key()["rings"];
    inner = key["inner"].between(1.22F, 1.4F);
    outer = key["outer"].between(1.95F, 2.3F);
    // Close to a star there is no ice, only rock.
    const bool is_rocky = body.insolation() > 0.6;
    icy = tints.rings.value_or(is_rocky                                      ? Color::hex(0xa8988a)
                               : body.planet_class == PlanetClass::ice_giant ? Color::hex(0xb4b8bc)
                                                                             : Color::hex(0xe6d6b8));
    dusty = mix(icy, Color::hex(0x70706e), 0.6F);
    double sum = 0;
    for (std::size_t step = 0; step < steps + 2; ++step) {
        depth_sums.push_back(to_float(sum));
        if (step < steps) sum += depth_at(key, to_float(step) / steps);
    }
}

float Rings::optical_depth(float radius) const {
    if (std::isnan(radius) || radius < inner || radius >= outer) return 0;
    const std::size_t step = to_size((radius - inner) / (outer - inner) * steps);
    return depth_sums[step + 1] - depth_sums[step];
}

}  // namespace terrella
