#include "lava/sheet_step.h"

#include <utility>

#include "base/aligned.h"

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
/// Thicker lava beside a donor adds at most this many times the donor's own excess over its yield thickness.
/// Without a limit, ripples would keep lava draining after it should have come to rest.
constexpr float most_boost = 4;
/// Lava that passes on less than this share of itself in a step counts as still.
constexpr float least_motion = 2e-4F;
/// Thinner lava counts as none.
constexpr float film_m = 1e-4F;
/// Thin lava cools no faster than its surface can radiate.
constexpr float radiating_m = 1;
/// How fast lava stiffens in a brisk channel, against at rest.
constexpr float stirred_share = 0.1F;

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

/// The two nodes that flank a face, and the sum of the pushes on the four faces round it. That is positive
/// from the first node to the second, and gives the push along the face.
struct Flanks {
    std::size_t first, second;
    Floats round;
};

HWY_INLINE void resist(const Nodes& nodes, std::size_t node, std::size_t face, Flanks flanks, float drag) {
    const std::size_t other = node + nodes.steps[face];
    const Floats pushed = at(nodes.pushed[face], node), round = flanks.round;
    const Mask is_outward = pushed > 0;
    const auto of_donor = [&](const float* values) TERRELLA_INLINE_LAMBDA {
        return select(is_outward, at(values, node), at(values, other));
    };
    const Floats sign = select(is_outward, 1, -1), donor = of_donor(nodes.thickness);
    const Floats thinning = max(sign * (at(nodes.thickness, node) - at(nodes.thickness, other)), 0);
    const Floats descent = max(sign * (at(nodes.ground, node) - at(nodes.ground, other)), 0);
    const Floats hold = push * of_donor(nodes.hold);

    // On a slope, only the depth upstream is stable. It is read along the flow, between the donor and the
    // node beside it, or streams would smear sideways. Thinner lava there stands for a levee, which is at
    // yield.
    const Floats per_slant = 1 / (6 * abs(pushed) + abs(round) + 1e-10F);
    const Floats flank =
        select(round > 0, at(nodes.thickness, flanks.first), at(nodes.thickness, flanks.second));
    const Floats excess = max(donor - 6 * hold * per_slant, 0);
    const Floats skew = min(max(flank - donor, 0 - excess), most_boost * excess) * (abs(round) * per_slant);
    // On a dome, the mean of the two sides is exact.
    const Floats depth =
        donor + (skew * descent - 0.5F * thinning * thinning) * (1 / (thinning + descent + film_m));

    const Floats strength = sqrt(pushed * pushed + round * round * (1 / 12.0F));
    const Floats friction =
        depth * (depth * depth + surge_damping * hold) + push * drag * of_donor(nodes.thickening);
    const Floats allowed = max(strength * depth - hold, 0) * depth * depth;
    const Floats speed = min(allowed / friction, largest_share * donor);
    put(speed * (pushed / (strength + 1e-20F)), nodes.flux[face], node);
}

HWY_INLINE void resist_faces(const Nodes& nodes, std::size_t node, float drag) {
    const auto [ahead, left, behind] = nodes.pushed;
    const std::size_t up = nodes.steps[1];
    const Floats shared = at(behind, node + 1), opposite = at(ahead, node + up - 1);
    const Floats below = at(left, node - up + 1) + at(behind, node - up + 1);
    const Floats before = at(ahead, node - 1) + at(left, node - 1);
    resist(nodes, node, 0, {node - up + 1, node + up, at(left, node) + shared + below}, drag);
    resist(nodes, node, 1, {node + 1, node + up - 1, at(behind, node) + shared - at(ahead, node) - opposite},
           drag);
    resist(nodes, node, 2, {node - 1, node + up, at(left, node) + opposite + before}, drag);
}

HWY_INLINE void carry(const Nodes& nodes, std::size_t node) {
    const Floats chill = at(nodes.chill, node);
    Floats gain = 0, chill_gain = 0;
    for (std::size_t face = 0; face < 3; ++face) {
        const std::size_t before = node - nodes.steps[face], after = node + nodes.steps[face];
        const Floats in = at(nodes.flux[face], before), out = at(nodes.flux[face], node);
        gain += in - out;
        chill_gain +=
            max(in, 0) * (at(nodes.chill, before) - chill) - min(out, 0) * (at(nodes.chill, after) - chill);
    }
    const Floats thickness = at(nodes.thickness, node) + gain;
    put(thickness, nodes.thickness, node);
    put(chill + chill_gain / (thickness + film_m), nodes.next_chill, node);
}

HWY_INLINE void cool(const Nodes& nodes, std::size_t node, const Cooling& cooling) {
    Floats passing = 0;
    for (std::size_t face = 0; face < 3; ++face) {
        const Floats both_sides = at(nodes.flux[face], node) + at(nodes.flux[face], node - nodes.steps[face]);
        passing += both_sides * both_sides;
    }
    const Floats still = square(cooling.stirring_m) + 1e-20F, moving = passing * (1 / 6.0F);
    const Floats thickness = at(nodes.thickness, node);
    const Floats loss = cooling.rate_m2 * (still + stirred_share * moving) / (still + moving);
    const Floats chill =
        saturate(at(nodes.chill, node) + loss / ((thickness + radiating_m) * (thickness + film_m)));
    put(chill, nodes.chill, node);
    const Floats felt = cooling.shared_chill + cooling.own_share * chill;
    put(at(nodes.fresh_hold, node) * exp(cooling.strengthening * felt), nodes.hold, node);
    put(exp(cooling.thickening * felt), nodes.thickening, node);
}

template <class Work>
HWY_INLINE void for_each_vector(Strips strips, const Work& work) {
    static_assert(strip_nodes % lanes == 0);
    for (const std::size_t first : strips) {
        for (std::size_t node = first; node < first + strip_nodes; node += lanes) work(node);
    }
}

}  // namespace

void move_strips(SheetFields& fields, Strips open, Strips reached, float drag_m3) {
    const Nodes nodes(fields);
    for_each_vector(open, [&](std::size_t node) TERRELLA_INLINE_LAMBDA { push_faces(nodes, node); });
    for_each_vector(open,
                    [&](std::size_t node) TERRELLA_INLINE_LAMBDA { resist_faces(nodes, node, drag_m3); });
    for_each_vector(reached, [&](std::size_t node) TERRELLA_INLINE_LAMBDA { carry(nodes, node); });
    for_each_vector(reached, [&](std::size_t node) TERRELLA_INLINE_LAMBDA {
        put(at(nodes.next_chill, node), nodes.chill, node);
    });
}

void stop_still_strips(SheetFields& fields, Strips strips, std::vector<std::size_t>& moving) {
    const Nodes nodes(fields);
    moving.clear();
    for (const std::size_t& first : strips) {
        bool moves = false;
        for_each_vector({&first, 1}, [&](std::size_t node) TERRELLA_INLINE_LAMBDA {
            Floats fastest = 0;
            for (const float* flux : nodes.flux) fastest = max(fastest, abs(at(flux, node)));
            moves = moves || any(fastest > least_motion * (at(nodes.thickness, node) + 1e-3F));
        });
        if (moves) {
            moving.push_back(first);
            continue;
        }
        for_each_vector({&first, 1}, [&](std::size_t node) TERRELLA_INLINE_LAMBDA {
            for (float* flux : nodes.flux) put(0, flux, node);
        });
    }
}

void record_strips(SheetFields& fields, Strips strips, float steps) {
    for (std::size_t face = 0; face < 3; ++face) {
        const float* flux = fields.flux_m[face].data();
        float* passed = fields.passed_m[face].data();
        for_each_vector(strips, [&](std::size_t node) TERRELLA_INLINE_LAMBDA {
            put(at(passed, node) + steps * at(flux, node), passed, node);
        });
    }
}

void cool_strips(SheetFields& fields, Strips strips, Cooling cooling) {
    const Nodes nodes(fields);
    for_each_vector(strips, [&](std::size_t node) TERRELLA_INLINE_LAMBDA { cool(nodes, node, cooling); });
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(move_strips);
HWY_EXPORT(stop_still_strips);
HWY_EXPORT(record_strips);
HWY_EXPORT(cool_strips);

SheetFields::SheetFields(std::size_t own_pitch, std::size_t rows) : pitch(own_pitch) {
    // Staggered, so that one node's values do not compete for the same lines of the cache.
    const std::size_t count = pitch * rows, stride = divide_up(count, 1024) * 1024 + 5 * strip_nodes;
    storage_ = uncleared_floats(stride * all().size());
    float* next = storage_.get();
    std::fill_n(next, stride * all().size(), 0.0F);
    for (std::span<float>* field : all()) *field = {std::exchange(next, next + stride), count};
    std::ranges::fill(ground_m, wall_m);
    std::ranges::fill(thickening, 1.0F);
}

void move_lava(SheetFields& fields, Strips open, Strips reached, float drag_m3) {
    HWY_DYNAMIC_DISPATCH(move_strips)(fields, open, reached, drag_m3);
}

void stop_still_lava(SheetFields& fields, Strips strips, std::vector<std::size_t>& moving) {
    HWY_DYNAMIC_DISPATCH(stop_still_strips)(fields, strips, moving);
}

void record_passage(SheetFields& fields, Strips strips, float steps) {
    HWY_DYNAMIC_DISPATCH(record_strips)(fields, strips, steps);
}

void cool_lava(SheetFields& fields, Strips strips, const Cooling& cooling) {
    HWY_DYNAMIC_DISPATCH(cool_strips)(fields, strips, cooling);
}

}  // namespace terrella
#endif
