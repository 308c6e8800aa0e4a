#include "lava/sheet_step.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lava/sheet_step.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// The flux that a fall of 1 m adds in a step. Waves on this lattice are stable below 4/9.
constexpr float push = 0.3F;
constexpr float largest_share = 0.165F;
/// A drag that fades as lava slows. Without it, lava just above its yield strength would run in surges.
constexpr float surge_damping = 3;
/// Thinner lava counts as none.
constexpr float film_m = 1e-4F;
/// Thin lava cools no faster than its surface can radiate.
constexpr float radiating_m = 1;

HWY_INLINE Floats at(const float* values, std::size_t node) {
    return hn::LoadU(FloatTag(), values + node);
}

HWY_INLINE void put(Floats value, float* values, std::size_t node) {
    hn::StoreU(value.raw, FloatTag(), values + node);
}

/// Plain pointers, which the compiler can keep in registers across stores.
struct Nodes {
    explicit Nodes(SheetFields& fields)
        : steps{1, fields.pitch, fields.pitch - 1},
          ground(fields.ground_m.data()),
          thickness(fields.thickness_m.data()),
          chill(fields.chill.data()),
          next_chill(fields.next_chill.data()),
          fresh_hold(fields.fresh_hold_m2.data()),
          hold(fields.hold_m2.data()),
          thickening(fields.thickening.data()),
          flux{fields.flux_m[0].data(), fields.flux_m[1].data(), fields.flux_m[2].data()},
          pushed{fields.pushed_m[0].data(), fields.pushed_m[1].data(), fields.pushed_m[2].data()} {}

    std::array<std::size_t, 3> steps;
    float *ground, *thickness, *chill, *next_chill, *fresh_hold, *hold, *thickening;
    std::array<float*, 3> flux, pushed;
};

HWY_INLINE void push_faces(const Nodes& nodes, std::size_t node) {
    const Floats ground = at(nodes.ground, node), here = at(nodes.thickness, node);
    for (std::size_t face = 0; face < 3; ++face) {
        const std::size_t other = node + nodes.steps[face];
        const Floats there = at(nodes.thickness, other);
        const Floats fall = (ground - at(nodes.ground, other)) + (here - there);
        const Floats pushed = at(nodes.flux[face], node) + push * fall;
        put(select(select(pushed > 0, here, there) > film_m, pushed, 0), nodes.pushed[face], node);
    }
}

/// `round` is the sum of the pushes on the four faces round this one, which gives the push along it.
HWY_INLINE void resist(const Nodes& nodes, std::size_t node, std::size_t face, Floats round, float drag) {
    const std::size_t other = node + nodes.steps[face];
    const Floats pushed = at(nodes.pushed[face], node);
    const Mask is_outward = pushed > 0;
    const auto of_donor = [&](const float* values) TERRELLA_INLINE_LAMBDA {
        return select(is_outward, at(values, node), at(values, other));
    };
    const Floats sign = select(is_outward, 1, -1), donor = of_donor(nodes.thickness);
    const Floats thinning = max(sign * (at(nodes.thickness, node) - at(nodes.thickness, other)), 0);
    const Floats descent = max(sign * (at(nodes.ground, node) - at(nodes.ground, other)), 0);
    // The mean of the two is exact for a dome, and the donor's own is stable on a slope.
    const Floats depth = donor - 0.5F * thinning * thinning / (thinning + descent + film_m);

    const Floats strength = sqrt(pushed * pushed + round * round * (1 / 12.0F));
    const Floats hold = push * of_donor(nodes.hold);
    const Floats friction =
        depth * (depth * depth + surge_damping * hold) + push * drag * of_donor(nodes.thickening);
    const Floats allowed = max(strength * depth - hold, 0) * depth * depth;
    const Floats speed = min(allowed / friction, largest_share * donor);
    put(speed * pushed / (strength + 1e-20F), nodes.flux[face], node);
}

HWY_INLINE void resist_faces(const Nodes& nodes, std::size_t node, float drag) {
    const auto [ahead, left, behind] = nodes.pushed;
    const std::size_t up = nodes.steps[1];
    const Floats shared = at(behind, node + 1), opposite = at(ahead, node + up - 1);
    resist(nodes, node, 0, at(left, node) + shared + at(left, node - up + 1) + at(behind, node - up + 1), drag);
    resist(nodes, node, 1, at(behind, node) + shared - at(ahead, node) - opposite, drag);
    resist(nodes, node, 2, at(left, node) + opposite + at(ahead, node - 1) + at(left, node - 1), drag);
}

HWY_INLINE void carry(const Nodes& nodes, std::size_t node, const SheetStep& step) {
    const Floats own_chill = at(nodes.chill, node);
    Floats gain = 0, chill_gain = 0;
    for (std::size_t face = 0; face < 3; ++face) {
        const std::size_t before = node - nodes.steps[face], after = node + nodes.steps[face];
        const Floats in = at(nodes.flux[face], before), out = at(nodes.flux[face], node);
        gain += in - out;
        chill_gain += max(in, 0) * (at(nodes.chill, before) - own_chill) -
                      min(out, 0) * (at(nodes.chill, after) - own_chill);
    }
    const Floats thickness = at(nodes.thickness, node) + gain;
    const Floats cooled = (chill_gain + step.cooling_m2 / (thickness + radiating_m)) / (thickness + film_m);
    const Floats chill = saturate(own_chill + cooled);
    put(thickness, nodes.thickness, node);
    put(chill, nodes.next_chill, node);
    put(at(nodes.fresh_hold, node) * exp(step.strengthening * chill * mix(Floats(1), chill * mix(Floats(1), chill, step.p2), step.p1)), nodes.hold, node);
    put(exp(step.thickening * chill * mix(Floats(1), chill * mix(Floats(1), chill, step.p2), step.p1)), nodes.thickening, node);
}

}  // namespace

void step_strips(SheetFields& fields, std::span<const std::size_t> strips, SheetStep step) {
    static_assert(strip_nodes % lanes == 0);
    const Nodes nodes(fields);
    const auto for_each_vector = [&](const auto& work) TERRELLA_INLINE_LAMBDA {
        for (const std::size_t first : strips) {
            for (std::size_t node = first; node < first + strip_nodes; node += lanes) work(node);
        }
    };
    for_each_vector([&](std::size_t node) TERRELLA_INLINE_LAMBDA { push_faces(nodes, node); });
    for_each_vector([&](std::size_t node) TERRELLA_INLINE_LAMBDA { resist_faces(nodes, node, step.drag_m3); });
    for_each_vector([&](std::size_t node) TERRELLA_INLINE_LAMBDA { carry(nodes, node, step); });
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(step_strips);

SheetFields::SheetFields(std::size_t own_pitch, std::size_t rows) : pitch(own_pitch) {
    // Staggered, so that one node's values do not compete for the same lines of the cache.
    const std::size_t count = pitch * rows, stride = divide_up(count, 1024) * 1024 + 5 * strip_nodes;
    storage_ = std::make_unique<float[]>(stride * all().size());
    float* next = storage_.get();
    for (std::span<float>* field : all()) *field = {std::exchange(next, next + stride), count};
    std::ranges::fill(ground_m, wall_m);
    std::ranges::fill(thickening, 1.0F);
}

void step_sheet(SheetFields& fields, std::span<const std::size_t> strips, const SheetStep& step) {
    HWY_DYNAMIC_DISPATCH(step_strips)(fields, strips, step);
    std::swap(fields.chill, fields.next_chill);
}

}  // namespace terrella
#endif
