#if defined(TERRELLA_NOISE_SIMPLEX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_NOISE_SIMPLEX_INL_H
#undef TERRELLA_NOISE_SIMPLEX_INL_H
#else
#define TERRELLA_NOISE_SIMPLEX_INL_H
#endif

#include "base/simd-inl.h"
#include "noise/anchor.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

HWY_INLINE Ints scrambled(Bits hash) {
    hash = hn::Xor(hash, hn::ShiftRight<15>(hash)) * bits(0x2c1b3c6d);
    return as_ints(hn::Xor(hash, hn::ShiftRight<15>(hash)));
}

/// Calls `visit(hash, offset)` for the four corners of the cell of the simplex lattice (Perlin 2001)
/// that holds each point. A corner's influence must end before its offset's square reaches 0.5.
template <class Visit>
HWY_INLINE void for_each_corner(Triples point, std::uint32_t seed, const Visit& visit) {
    const Floats skew = (point.x + point.y + point.z) * (1 / 3.0F);
    const Triples cube{floor(point.x + skew), floor(point.y + skew), floor(point.z + skew)};
    const Floats unskew = (cube.x + cube.y + cube.z) * (1 / 6.0F);
    const Triples from_first{point.x - cube.x + unskew, point.y - cube.y + unskew, point.z - cube.z + unskew};

    // The path through the cube steps along the axes from the largest offset to the smallest.
    const Mask xy = from_first.x > from_first.y;
    const Mask yz = from_first.y > from_first.z;
    const Mask xz = from_first.x > from_first.z;
    const std::array<Mask, 3> second{both(xy, xz), hn::AndNot(xy, yz), hn::Not(either(xz, yz))};
    const std::array<Mask, 3> third{either(xy, xz), either(hn::Not(xy), yz), hn::Not(both(xz, yz))};

    const std::array<Bits, 3> stride{bits(lattice_strides[0]), bits(lattice_strides[1]),
                                     bits(lattice_strides[2])};
    const Bits first_hash = as_bits(nearest(cube.x)) * stride[0] + as_bits(nearest(cube.y)) * stride[1] +
                            as_bits(nearest(cube.z)) * stride[2] + bits(seed);
    Bits second_hash = first_hash;
    Bits third_hash = first_hash;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        second_hash = second_hash + hn::IfThenElseZero(hn::RebindMask(BitsTag(), second[axis]), stride[axis]);
        third_hash = third_hash + hn::IfThenElseZero(hn::RebindMask(BitsTag(), third[axis]), stride[axis]);
    }
    const Triples to_second{one_where(second[0]), one_where(second[1]), one_where(second[2])};
    const Triples to_third{one_where(third[0]), one_where(third[1]), one_where(third[2])};
    const Triples sixth{1 / 6.0F, 1 / 6.0F, 1 / 6.0F};
    const Triples third_of_one{1 / 3.0F, 1 / 3.0F, 1 / 3.0F};

    visit(scrambled(first_hash), from_first);
    visit(scrambled(second_hash), from_first - to_second + sixth);
    visit(scrambled(third_hash), from_first - to_third + third_of_one);
    visit(scrambled(first_hash + stride[0] + stride[1] + stride[2]), from_first - Triples{0.5F, 0.5F, 0.5F});
}

/// Gradient noise, hashed so that it never repeats. Its mean is 0, its standard deviation about 0.39,
/// and a hill with its hollow is about 1.5 units across.
HWY_INLINE Floats simplex(Triples point, std::uint32_t seed) {
    Floats sum = 0;
    for_each_corner(point, seed, [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
        // The corner's gradient is three slices of its hash.
        const Triples gradient{to_floats(hash), to_floats(hn::ShiftLeft<10>(hash)),
                               to_floats(hn::ShiftLeft<20>(hash))};
        const Floats reach = max(0.5F - dot(offset, offset), 0);
        sum += reach * reach * reach * dot(gradient, offset);
    });
    return sum * (41 * 0x1p-31F);
}

/// From -1 to 1.
struct Wave {
    Floats height;
    /// A quarter turn ahead, and so of the same sign as the slope.
    Floats rise;
};

/// Sharp ridges and furrows that fork and end, `across` of them a unit: phasor noise (Tricard et al.
/// 2019) made of triangle waves.
HWY_INLINE Wave furrows(Triples point, Triples across, std::uint32_t seed) {
    const auto triangle = [](Floats turns)
                              TERRELLA_INLINE_LAMBDA { return abs(turns - floor(turns) - 0.5F) - 0.25F; };
    Floats height = 0;
    Floats rise = 0;
    for_each_corner(point, seed, [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
        const Floats reach = max(0.5F - dot(offset, offset), 0);
        const Floats turns = dot(offset, across) + to_floats(hash) * 0x1p-32F;
        height += reach * reach * triangle(turns);
        rise += reach * reach * triangle(turns + 0.25F);
    });
    const Floats scale = 1 / (abs(height) + abs(rise) + 0.012F);
    return {height * scale, rise * scale};
}

/// The point for the next octave: twice the frequency, turned so that lattices never line up.
HWY_INLINE Triples next_octave(Triples p) {
    return {1.6F * p.y + 1.2F * p.z + 0.31F, 0.72F * p.y - 1.6F * p.x - 0.96F * p.z + 0.57F,
            1.28F * p.z - 1.2F * p.x - 0.96F * p.y + 0.13F};
}

/// Folds noise into sharp crests, keeping its mean near 0.
HWY_INLINE Floats ridged(Floats noise) {
    return 0.523F - 1.65F * abs(noise);
}

/// Octaves for sampling at a given spacing: those that would alias fade out, and the rest do not change.
class Octaves {
public:
    Octaves(float frequency, std::size_t most, float gain, float spacing) : frequency_(frequency) {
        for (float height = 1; count_ < std::min(most, heights_.size()); height *= gain, frequency *= 2) {
            const float samples_a_wave = 1.5F / (frequency * std::max(spacing, 1e-12F));
            if (samples_a_wave <= 2) break;
            heights_[count_++] = height * smoothstep(2, 3.2F, samples_a_wave);
        }
    }

    /// Calls `add(noise, height)` for each, from the largest.
    template <class Add>
    HWY_INLINE void for_each(Triples point, std::uint32_t seed, const Add& add) const {
        point = point * frequency_;
        for (std::size_t octave = 0; octave < count_; ++octave) {
            add(simplex(point, seed++), heights_[octave]);
            point = next_octave(point);
        }
    }

    [[nodiscard]] float frequency() const { return frequency_; }
    [[nodiscard]] std::span<const float> heights() const { return {heights_.data(), count_}; }

    [[nodiscard]] HWY_INLINE Floats sum(Triples point, std::uint32_t seed) const {
        Floats total = 0;
        for_each(point, seed,
                 [&](Floats noise, float height) TERRELLA_INLINE_LAMBDA { total += noise * height; });
        return total;
    }

private:
    float frequency_;
    std::array<float, 12> heights_{};
    std::size_t count_ = 0;
};

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
