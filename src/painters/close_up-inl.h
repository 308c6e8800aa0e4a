// Kernels' ways into a `CloseUp`.

#if defined(TERRELLA_PAINTERS_CLOSE_UP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_PAINTERS_CLOSE_UP_INL_H
#undef TERRELLA_PAINTERS_CLOSE_UP_INL_H
#else
#define TERRELLA_PAINTERS_CLOSE_UP_INL_H
#endif

#include "painters/close_up.h"
#include "painters/painting.h"
#include "painters/patterns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

// A close-up's rows are whole vectors, so these need not look for the end.
HWY_INLINE Floats load(const float* values, std::size_t at) {
    return hn::LoadU(FloatTag(), values + at);
}

HWY_INLINE void store(Floats vector, float* values, std::size_t at) {
    hn::StoreU(vector.raw, FloatTag(), values + at);
}

HWY_INLINE void add_to(float* values, std::size_t at, Floats more) {
    store(load(values, at) + more, values, at);
}

/// The rows of a painting, to be passed by value so that they stay in registers.
struct CanvasRows {
    explicit CanvasRows(Painting& painting)
        : height_m(painting.height_m.data()),
          tone(painting.tone.data()),
          glow_k(painting.glow_k.data()),
          age(painting.age.data()),
          rugged(painting.rugged.data()),
          rocky(painting.rocky.data()),
          cover(painting.cover.data()) {}

    float *height_m, *tone, *glow_k, *age, *rugged, *rocky, *cover;
};

/// Radians to a step of fixed point.
inline constexpr float fixed_step_rad = size_of_octave(fixed_bits);

/// From `origin` to each point, in steps of fixed point.
HWY_INLINE Triples steps_from(Fixed origin, const FixedPoints& points, std::size_t at) {
    return {to_floats(hn::LoadU(IntTag(), &points.x[at]) - ints(origin.x)),
            to_floats(hn::LoadU(IntTag(), &points.y[at]) - ints(origin.y)),
            to_floats(hn::LoadU(IntTag(), &points.z[at]) - ints(origin.z))};
}

/// Calls `visit(i)` for the vectors of each run for which `may_touch(steps, radius)`, given the way from
/// `origin` to the run and its radius in steps. A visit must change nothing at a point that is not touched,
/// or that point's answer would depend on its neighbours.
template <class Test, class Visit>
HWY_INLINE void for_each_touched(const CloseUp& close_up, Fixed origin, const Test& may_touch,
                                 const Visit& visit) {
    const std::size_t runs = close_up.size() / CloseUp::run;
    for (std::size_t first = 0; first < runs; first += lanes) {
        const Mask touched = may_touch(steps_from(origin, close_up.run_centres, first),
                                       load(close_up.run_radii.data(), first));
        for_each_lane(touched, [&](std::size_t lane) TERRELLA_INLINE_LAMBDA {
            if (first + lane >= runs) return;
            const std::size_t begin = (first + lane) * CloseUp::run;
            for (std::size_t i = begin; i < begin + CloseUp::run; i += lanes) visit(i);
        });
    }
}

/// A long thing on the ground.
struct Strip {
    Fixed centre;
    Vec3f heading, sideways;
    /// It does nothing beyond these.
    float half_length_rad, half_width_rad;
};

/// Calls `visit(i, along, across)` as above, with both running from -1 to 1 within the strip.
template <class Visit>
HWY_INLINE void for_each_within(const CloseUp& close_up, Strip strip, const Visit& visit) {
    const float per_length = fixed_step_rad / strip.half_length_rad;
    const float per_width = fixed_step_rad / strip.half_width_rad;
    const Triples lengthwise = spread(strip.heading * per_length),
                  crosswise = spread(strip.sideways * per_width);
    for_each_touched(
        close_up, strip.centre,
        [&](Triples steps, Floats radius) TERRELLA_INLINE_LAMBDA {
            return both(abs(dot(steps, lengthwise)) < 1 + radius * per_length,
                        abs(dot(steps, crosswise)) < 1 + radius * per_width);
        },
        [&](std::size_t i) TERRELLA_INLINE_LAMBDA {
            const Triples steps = steps_from(strip.centre, close_up.places, i);
            const Floats along = dot(steps, lengthwise), across = dot(steps, crosswise);
            if (any(max(abs(along), abs(across)) < 1)) visit(i, clamp(along, -1, 1), clamp(across, -1, 1));
        });
}

/// A point in a lattice: its cube's hash, not yet scrambled, and its place in that cube.
struct InCube {
    Bits hash;
    Triples within;
};

HWY_INLINE InCube in_cube(const FixedPoints& points, std::size_t at, int octave, std::uint32_t seed) {
    const int shift = fixed_bits - octave;
    Bits hash = bits(seed);
    const auto part = [&](const std::vector<std::int32_t>& axis,
                          std::uint32_t stride) TERRELLA_INLINE_LAMBDA {
        // Each octave is slid its own way, so that its corners miss those of the others.
        const Ints slid = hn::LoadU(IntTag(), &axis[at]) + ints(to_int((seed * stride) >> (32 - shift)));
        hash = hash + as_bits(hn::ShiftRightSame(slid, shift)) * bits(stride);
        return to_floats(hn::And(slid, ints((1 << shift) - 1))) * size_of_octave(shift);
    };
    const Triples within{part(points.x, lattice_strides[0]), part(points.y, lattice_strides[1]),
                         part(points.z, lattice_strides[2])};
    return {hash, within};
}

/// As `for_each_corner`, in the simplex lattice of an octave.
template <class Visit>
HWY_INLINE void for_each_corner(const CloseUp& close_up, std::size_t at, int octave, std::uint32_t seed,
                                const Visit& visit) {
    const InCube cube = in_cube(close_up.skewed[to_size(octave) % 2], at, octave, seed);
    const Triples in = cube.within;
    const Floats unskew = (in.x + in.y + in.z) * (1 / 6.0F);
    const Triples first{in.x - unskew, in.y - unskew, in.z - unskew};
    const auto visit_corner = [&](Mask x, Mask y, Mask z, float steps) TERRELLA_INLINE_LAMBDA {
        const auto stride = [](Mask taken, std::size_t axis) TERRELLA_INLINE_LAMBDA {
            return hn::IfThenElseZero(hn::RebindMask(BitsTag(), taken), bits(lattice_strides[axis]));
        };
        visit(scrambled(cube.hash + stride(x, 0) + stride(y, 1) + stride(z, 2)),
              first - Triples{one_where(x), one_where(y), one_where(z)} +
                  Triples{steps / 6, steps / 6, steps / 6});
    };
    const Mask xy = in.x > in.y, yz = in.y > in.z, xz = in.x > in.z;
    visit(scrambled(cube.hash), first);
    visit_corner(both(xy, xz), hn::AndNot(xy, yz), hn::Not(either(xz, yz)), 1);
    visit_corner(either(xy, xz), either(hn::Not(xy), yz), hn::Not(both(xz, yz)), 2);
    visit(scrambled(cube.hash + bits(lattice_strides[0] + lattice_strides[1] + lattice_strides[2])),
          first - Triples{0.5F, 0.5F, 0.5F});
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
