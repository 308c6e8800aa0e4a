// Single precision cannot place a tree on a planet, so this noise counts whole 64ths of a metre.
#include "render/ground_grain.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/ground_grain.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Smoothly blends a random value at each corner of cubes 2^`octave` units wide.
HWY_INLINE Floats cube_noise(const std::array<Bits, 3>& place, int octave) {
    constexpr std::array<std::uint32_t, 3> stride{0x8da6b343, 0xd8163841, 0xcb1ab31f};
    const std::uint32_t side = 1U << octave;
    Bits hash = bits(side);
    std::array<Floats, 3> share{0, 0, 0};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Bits shifted = place[axis] + bits(stride[axis] >> (32 - octave) ^ side / 3);
        hash = hash + hn::ShiftRightSame(shifted, octave) * bits(stride[axis]);
        share[axis] = smoothstep(0, to_float(side), to_floats(as_ints(hn::And(shifted, bits(side - 1)))));
    }
    const auto along_x = [&](std::uint32_t offset) TERRELLA_INLINE_LAMBDA {
        return mix(to_floats(scrambled(hash + bits(offset))),
                   to_floats(scrambled(hash + bits(offset + stride[0]))), share[0]);
    };
    return mix(mix(along_x(0), along_x(stride[1]), share[1]),
               mix(along_x(stride[2]), along_x(stride[1] + stride[2]), share[1]), share[2]) *
           0x1p-31F;
}

}  // namespace

void grain_kernel(const Vector3Arrays<std::uint32_t>& places, float spacing_units, GroundGrain& grain) {
    constexpr int crown_octave = 8;
    constexpr int widest_octave = 17;
    for (std::size_t i = 0; i < grain.patches.size(); i += lanes) {
        const std::array place{hn::LoadU(BitsTag(), &places.x[i]), hn::LoadU(BitsTag(), &places.y[i]),
                               hn::LoadU(BitsTag(), &places.z[i])};
        Floats patches = 0;
        Floats speckle = 0;
        for (int octave = crown_octave - 3; octave <= widest_octave; ++octave) {
            const float side_px = to_float(1 << octave) / spacing_units;
            const float shows = smoothstep(0.7F, 1.6F, side_px);
            const float in_patches = octave < 10 ? 0 : shows * (octave < 13 ? 0.3F : 0.45F);
            const float in_speckle = shows * (octave < crown_octave    ? 0.45F
                                              : octave == crown_octave ? 1.5F
                                                                       : 1.1F * smoothstep(7, 2, side_px));
            if (in_patches == 0 && in_speckle == 0) continue;
            const Floats noise = cube_noise(place, octave);
            patches += noise * in_patches;
            speckle += noise * in_speckle;
        }
        store(patches, grain.patches, i);
        store(speckle, grain.speckle, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(grain_kernel);

void GroundGrain::sample(const Directions& directions, double radius_m, double spacing_m) {
    constexpr double units_per_m = 64;
    constexpr std::size_t widest_vector = 64;
    // Turned, so that the cubes do not line up with a map at a pole or on the equator.
    constexpr std::array<Vec3, 3> axes{{{0.36, 0.48, -0.8}, {-0.8, 0.6, 0}, {0.48, 0.64, 0.6}}};
    Vector3Arrays<std::uint32_t> places(directions.size() + widest_vector);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const auto along = [&](Vec3 axis) {
            return static_cast<std::uint32_t>(
                static_cast<std::int64_t>(dot(directions[i], axis) * radius_m * units_per_m));
        };
        places.set(i, {along(axes[0]), along(axes[1]), along(axes[2])});
    }
    patches.resize(directions.size());
    speckle.resize(directions.size());
    HWY_DYNAMIC_DISPATCH(grain_kernel)(places, to_float(spacing_m * units_per_m), *this);
}

}  // namespace terrella
#endif
