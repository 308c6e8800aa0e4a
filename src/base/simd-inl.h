// Vectors of floats that read like plain numbers, for kernels that Highway compiles once a target.
//
// Everything here is built from operations that IEEE 754 rounds one way, lane by lane, so results
// are the same at any width. That rules out fused multiply-adds, which older processors lack, and
// with them Highway's own transcendental functions.

#if defined(TERRELLA_BASE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_BASE_SIMD_INL_H
#undef TERRELLA_BASE_SIMD_INL_H
#else
#define TERRELLA_BASE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/numbers.h"

/// After a lambda's parameters: compiles it for the current target, and keeps its vectors in registers.
#define TERRELLA_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using terrella::mix;
using terrella::saturate;
using terrella::smoothstep;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Bits = hn::Vec<BitsTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag());

struct Floats {
    HWY_INLINE Floats() : raw(hn::Zero(FloatTag())) {}
    HWY_INLINE Floats(float value) : raw(hn::Set(FloatTag(), value)) {}
    HWY_INLINE Floats(hn::Vec<FloatTag> vector) : raw(vector) {}

    hn::Vec<FloatTag> raw;
};

// clang-format off
HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(Floats& a, Floats b) { a = a + b; }
HWY_INLINE void operator*=(Floats& a, Floats b) { a = a * b; }
HWY_INLINE Mask operator<(Floats a, Floats b) { return hn::Lt(a.raw, b.raw); }
HWY_INLINE Mask operator>(Floats a, Floats b) { return hn::Gt(a.raw, b.raw); }
HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask); }
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes.raw, no.raw); }
HWY_INLINE Floats one_where(Mask mask) { return hn::IfThenElseZero(mask, Floats(1).raw); }

HWY_INLINE Floats min(Floats a, Floats b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Floats max(Floats a, Floats b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Floats abs(Floats a) { return hn::Abs(a.raw); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a.raw); }
HWY_INLINE Floats floor(Floats a) { return hn::Floor(a.raw); }
HWY_INLINE Floats clamp(Floats x, Floats low, Floats high) { return min(max(x, low), high); }
HWY_INLINE Floats saturate(Floats x) { return clamp(x, 0, 1); }
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

HWY_INLINE Ints ints(int value) { return hn::Set(IntTag(), value); }
HWY_INLINE Bits bits(std::uint32_t value) { return hn::Set(BitsTag(), value); }

HWY_INLINE Floats to_floats(Ints a) { return hn::ConvertTo(FloatTag(), a); }
HWY_INLINE Bits as_bits(Ints a) { return hn::BitCast(BitsTag(), a); }
HWY_INLINE Ints as_ints(Bits a) { return hn::BitCast(IntTag(), a); }
HWY_INLINE Floats counting_from(float first) { return hn::Iota(FloatTag(), 0) + Floats(first).raw; }
HWY_INLINE Floats gather(const float* table, Ints index) { return hn::GatherIndex(FloatTag(), table, index); }
HWY_INLINE Bits gather(const std::uint32_t* table, Ints index) { return hn::GatherIndex(BitsTag(), table, index); }
// clang-format on

/// The nearest whole number, for values within ±4 million: adding 1.5 × 2^23 leaves it in the low bits.
HWY_INLINE Ints nearest(Floats a) {
    return hn::BitCast(IntTag(), (a + 0x1.8p23F).raw) - ints(0x4b400000);
}

HWY_INLINE Floats smoothstep(float from, float to, Floats x) {
    const Floats t = saturate((x - from) * (1 / (to - from)));
    return t * t * (3 - 2 * t);
}

// Every other lane of two vectors laid end to end.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Floats even_lanes(Floats first, Floats) {
    return first;
}
HWY_INLINE Floats odd_lanes(Floats, Floats second) {
    return second;
}
#else
HWY_INLINE Floats even_lanes(Floats first, Floats second) {
    return hn::ConcatEven(FloatTag(), second.raw, first.raw);
}
HWY_INLINE Floats odd_lanes(Floats first, Floats second) {
    return hn::ConcatOdd(FloatTag(), second.raw, first.raw);
}
#endif

/// Lanes past the end of `values` repeat the last one.
HWY_INLINE Floats load(std::span<const float> values, std::size_t at) {
    if (HWY_LIKELY(at + lanes <= values.size())) return hn::LoadU(FloatTag(), &values[at]);
    const Floats last = to_float(values.size() - 1 - at);
    return gather(&values[at], nearest(min(counting_from(0), last)));
}

/// Lanes past the end of `values` are dropped.
template <class Tag>
HWY_INLINE void store_lanes(Tag tag, hn::Vec<Tag> vector, std::span<hn::TFromD<Tag>> values, std::size_t at) {
    if (HWY_LIKELY(at + lanes <= values.size())) return hn::StoreU(vector, tag, &values[at]);
    std::array<hn::TFromD<Tag>, lanes> spill{};
    hn::StoreU(vector, tag, spill.data());
    std::copy_n(spill.begin(), values.size() - at, &values[at]);
}

HWY_INLINE void store(Floats vector, std::span<float> values, std::size_t at) {
    store_lanes(FloatTag(), vector.raw, values, at);
}

HWY_INLINE void store(Bits vector, std::span<std::uint32_t> values, std::size_t at) {
    store_lanes(BitsTag(), vector, values, at);
}

/// e^x within 7 parts in a million, for x from -80 to 80; it saturates beyond.
HWY_INLINE Floats exp(Floats x) {
    const Floats octaves = clamp(x, -80, 80) * std::numbers::log2e_v<float>;
    const Floats whole = floor(octaves + 0.5F);
    const Floats r = (octaves - whole) * std::numbers::ln2_v<float>;
    const Floats series =
        (1 + r) + r * r * ((0.5F + r * (1 / 6.0F)) + r * r * (1 / 24.0F + r * (1 / 120.0F)));
    return series * hn::BitCast(FloatTag(), hn::ShiftLeft<23>(nearest(whole) + ints(127)));
}

/// The angle of (x, y), from -π to π, within 3e-7. It is 0 at the origin.
HWY_INLINE Floats atan2(Floats y, Floats x) {
    const Floats small = min(abs(x), abs(y));
    const Floats large = max(max(abs(x), abs(y)), 1e-30F);
    // Past 22.5°, measure from the diagonal, which keeps the Taylor series short.
    const Mask near_diagonal = small > large * 0.41421356F;
    const Floats t =
        select(near_diagonal, small - large, small) / select(near_diagonal, small + large, large);
    const Floats u = t * t;
    const Floats u2 = u * u;
    const Floats head = (1 / 3.0F - u * (1 / 5.0F)) + u2 * (1 / 7.0F - u * (1 / 9.0F));
    const Floats tail = (1 / 11.0F - u * (1 / 13.0F)) + u2 * (1 / 15.0F);
    Floats angle = t - t * u * (head + u2 * u2 * tail);
    angle = select(near_diagonal, angle + pi_f / 4, angle);
    angle = select(abs(y) > abs(x), pi_f / 2 - angle, angle);
    angle = select(x < 0, pi_f - angle, angle);
    return select(y < 0, -angle, angle);
}

/// Points, directions or colours, one a lane.
struct Triples {
    Floats x, y, z;
};

// clang-format off
HWY_INLINE Triples operator+(Triples a, Triples b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Triples operator-(Triples a, Triples b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Triples operator*(Triples a, Triples b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Triples operator*(Triples a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Floats dot(Triples a, Triples b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Triples normalized(Triples a) { return a * (1 / sqrt(max(dot(a, a), 1e-30F))); }
HWY_INLINE Triples mix(Triples from, Triples to, Floats share) { return from + (to - from) * share; }
HWY_INLINE Triples exp(Triples a) { return {exp(a.x), exp(a.y), exp(a.z)}; }
// clang-format on

HWY_INLINE Triples cross(Triples a, Triples b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// One value with members x, y and z in every lane.
template <class Xyz>
HWY_INLINE Triples spread(const Xyz& value) {
    return {to_float(value.x), to_float(value.y), to_float(value.z)};
}

/// From a struct of arrays x, y and z.
template <class Arrays>
HWY_INLINE Triples load_triples(const Arrays& arrays, std::size_t at) {
    return {load(arrays.x, at), load(arrays.y, at), load(arrays.z, at)};
}

template <class Arrays>
HWY_INLINE void store_triples(Triples value, Arrays& arrays, std::size_t at) {
    store(value.x, arrays.x, at);
    store(value.y, arrays.y, at);
    store(value.z, arrays.z, at);
}

/// Catmull-Rom weights of four evenly spaced samples, at `t` between the middle two.
HWY_INLINE std::array<Floats, 4> cubic_weights(Floats t) {
    const Floats s = 1 - t;
    const Floats dip = -0.5F * t * s;
    return {dip * s, 1 + t * t * (1.5F * t - 2.5F), 1 + s * s * (1.5F * s - 2.5F), dip * t};
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
