// Patterns that several painters share.

#if defined(TERRELLA_PAINTERS_PATTERNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_PAINTERS_PATTERNS_INL_H
#undef TERRELLA_PAINTERS_PATTERNS_INL_H
#else
#define TERRELLA_PAINTERS_PATTERNS_INL_H
#endif

#include <bit>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Calls `visit(lane)` for each lane that is set, in order.
template <class Visit>
HWY_INLINE void for_each_lane(Mask mask, const Visit& visit) {
    static_assert(lanes <= 16);
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag(), mask, bytes.data());
    for (unsigned left = bytes[0] + 256U * bytes[1]; left != 0; left &= left - 1)
        visit(to_size(std::countr_zero(left)));
}

/// 1 at 0, and exactly 0 beyond ±1.
HWY_INLINE Floats bump(Floats x) {
    const Floats inside = max(1 - x * x, 0);
    return inside * inside;
}

/// From -0.5 to 0.5, from the bits that `Shift` brings to the top.
template <int Shift>
HWY_INLINE Floats slice(Ints hash) {
    return to_floats(hn::ShiftLeft<Shift>(hash)) * 0x1p-32F;
}

/// Three noises for little more than the price of one.
HWY_INLINE Triples simplex_triple(Triples point, std::uint32_t seed) {
    Triples sum{};
    for_each_corner(point, seed, [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
        const Triples g{slice<0>(hash), slice<10>(hash), slice<20>(hash)};
        const Floats reach = max(0.5F - dot(offset, offset), 0);
        sum = sum + Triples{dot(g, offset), dot({g.y, g.z, -g.x}, offset), dot({-g.z, g.x, -g.y}, offset)} *
                        (reach * reach * reach);
    });
    return sum * 82;
}

HWY_INLINE Triples sum_triples(const Octaves& octaves, Triples point, std::uint32_t seed) {
    Triples total{};
    point = point * octaves.frequency();
    for (const float height : octaves.heights()) {
        total = total + simplex_triple(point, seed++) * height;
        point = next_octave(point);
    }
    return total;
}

/// One noise summed twice: as ground, and as grain that favours the finest octaves.
struct Rough {
    HWY_INLINE Rough(const Octaves& octaves, Triples point, std::uint32_t seed) {
        octaves.for_each(point, seed, [&](Floats noise, float weight) TERRELLA_INLINE_LAMBDA {
            height += noise * weight;
            grain += noise * std::sqrt(std::sqrt(weight));
        });
    }

    Floats height, grain;
};

/// Cells of uneven size: a slice through three-dimensional Voronoi cells, about one to a unit.
struct Cells {
    HWY_INLINE Cells(Triples point, std::uint32_t seed) : Cells(next_octave(point) * 0.5F, bits(seed)) {}

    /// In a lattice that is not turned, with a seed for each point.
    HWY_INLINE Cells(Triples point, Bits seeds) {
        const Triples corner{floor(point.x), floor(point.y), floor(point.z)};
        const Triples within = point - corner;
        const Bits first = as_bits(nearest(corner.x)) * bits(lattice_strides[0]) +
                           as_bits(nearest(corner.y)) * bits(lattice_strides[1]) +
                           as_bits(nearest(corner.z)) * bits(lattice_strides[2]) + seeds;
        // Only the cube's own corners are tried. Each is pushed away before it drops out, so nothing jumps.
        const auto pushes = [](Floats along) TERRELLA_INLINE_LAMBDA {
            const Floats past = max(abs(along - 0.5F) - 0.3F, 0);
            const Floats push = 40 * past * past;
            return std::array{select(along > 0.5F, push, 0), select(along > 0.5F, 0, push)};
        };
        const std::array push{pushes(within.x), pushes(within.y), pushes(within.z)};
        Floats least = 9, second = 9, third = 9;
        for (std::uint32_t at = 0; at < 8; ++at) {
            const std::uint32_t x = at & 1, y = at >> 1 & 1, z = at >> 2;
            const Ints hash = scrambled(
                first + bits(x * lattice_strides[0] + y * lattice_strides[1] + z * lattice_strides[2]));
            const Triples offset = Triples{slice<0>(hash), slice<8>(hash), slice<16>(hash)} * 0.62F +
                                   Triples{to_float(x), to_float(y), to_float(z)} - within;
            const Floats squared = dot(offset, offset) + (push[0][x] + push[1][y] + push[2][z]);
            const Floats own_luck = slice<24>(hash) + 0.5F;
            next_luck = select(squared < least, luck, select(squared < second, own_luck, next_luck));
            luck = select(squared < least, own_luck, luck);
            third = min(third, max(squared, second));
            second = min(second, max(squared, least));
            least = min(least, squared);
        }
        from_edge = 0.5F * (second - least);
        from_corner = 0.5F * (third - second);
    }

    /// About the distance to the cell's border.
    Floats from_edge;
    /// About the distance to where another border is nearest, and so to where `next_luck` jumps.
    Floats from_corner;
    /// From 0 to 1, and the same all over a cell.
    Floats luck;
    /// That of the cell across the nearest border.
    Floats next_luck;

    /// From 0 to 1, and the same on both sides of a border.
    [[nodiscard]] HWY_INLINE Floats edge_luck() const {
        return 7 * (luck + next_luck) - floor(7 * (luck + next_luck));
    }
};

/// The share of a sample, `spacing` wide, that a line covers.
HWY_INLINE Floats line_cover(Floats distance, Floats half_width, float spacing) {
    return saturate(min(half_width - distance + spacing / 2, 2 * half_width) * (1 / spacing));
}

/// From 0 to 1 as `value` rises through 0, over at least `softness` and at least one sample.
HWY_INLINE Floats edge(Floats value, float softness, float change_a_sample) {
    const float half = std::max(softness, change_a_sample) / 2;
    return smoothstep(-half, half, value);
}

inline constexpr float ejecta_radii = 1.85F;

/// A crater's height as a share of its depth, at `r` radii. The floor is flat out to `floor_radii`.
HWY_INLINE Floats crater_profile(Floats r, float floor_radii, Floats wear) {
    const Floats up_wall = clamp((r - floor_radii) * (1 / (1 - floor_radii)), 0, 2);
    const Floats outside = clamp((ejecta_radii - r) * (1 / (ejecta_radii - 1)), 0, 1.2F);
    const Floats wall = up_wall * up_wall - 0.74F, blanket = 0.26F * outside * outside * outside;
    // Even a fresh crest is not a knife's edge.
    const Floats near_crest = max(0.06F - abs(wall - blanket), 0);
    const Floats fresh = min(wall, blanket) - near_crest * near_crest * (1 / 0.24F);
    const Floats worn = 0.2F * bump((r - 1) * 1.3F) - 0.72F * smoothstep(1.08F, 0.75F * floor_radii, r);
    return mix(fresh, worn, wear);
}

/// Rounded ridges, from -1 to 1, one to a unit. They fade as they grow too close for the samples.
HWY_INLINE Floats ripples(Floats turns, float turns_a_sample) {
    const Floats triangle = 2 * abs(turns - floor(turns) - 0.5F);
    return (2 * smoothstep(0, 1, triangle) - 1) * smoothstep(0.45F, 0.2F, turns_a_sample);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
