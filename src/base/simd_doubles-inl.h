// Vectors of doubles, for geometry where a millimetre matters. The rules of simd-inl.h apply.

#if defined(TERRELLA_BASE_SIMD_DOUBLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_BASE_SIMD_DOUBLES_INL_H
#undef TERRELLA_BASE_SIMD_DOUBLES_INL_H
#else
#define TERRELLA_BASE_SIMD_DOUBLES_INL_H
#endif

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

using DoubleTag = hn::ScalableTag<double>;
using DoubleMask = hn::Mask<DoubleTag>;

inline constexpr std::size_t double_lanes = hn::MaxLanes(DoubleTag());

struct Doubles {
    HWY_INLINE Doubles(double value) : raw(hn::Set(DoubleTag(), value)) {}
    HWY_INLINE Doubles(hn::Vec<DoubleTag> vector) : raw(vector) {}

    hn::Vec<DoubleTag> raw;
};

// clang-format off
HWY_INLINE Doubles operator+(Doubles a, Doubles b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Doubles operator-(Doubles a, Doubles b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Doubles operator*(Doubles a, Doubles b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Doubles operator/(Doubles a, Doubles b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE DoubleMask operator<(Doubles a, Doubles b) { return hn::Lt(a.raw, b.raw); }
HWY_INLINE Doubles select(DoubleMask mask, Doubles yes, Doubles no) { return hn::IfThenElse(mask, yes.raw, no.raw); }
HWY_INLINE Doubles min(Doubles a, Doubles b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Doubles max(Doubles a, Doubles b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Doubles sqrt(Doubles a) { return hn::Sqrt(a.raw); }
HWY_INLINE Doubles reversed(Doubles a) { return hn::Reverse(DoubleTag(), a.raw); }
HWY_INLINE Doubles lane_numbers() { return hn::Iota(DoubleTag(), 0); }

// These touch a whole vector's worth of memory.
HWY_INLINE Doubles load_whole(const double* from) { return hn::LoadU(DoubleTag(), from); }
HWY_INLINE void store_whole(Doubles a, double* to) { hn::StoreU(a.raw, DoubleTag(), to); }
// clang-format on

/// Bit n is lane n.
HWY_INLINE unsigned lane_bits(DoubleMask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(DoubleTag(), mask, bytes.data());
    return bytes[0];
}

HWY_INLINE void store_whole(Doubles a, float* to) {
    const hn::Rebind<float, DoubleTag> narrow;
    hn::StoreU(hn::DemoteTo(narrow, a.raw), narrow, to);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
