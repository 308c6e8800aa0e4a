#include "painters/close_up.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/close_up.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// One coordinate of every direction, along `axis`.
void fix_along(const Directions& directions, Vec3 axis, std::vector<std::int32_t>& fixed) {
    const std::size_t count = directions.size();
    fixed.resize(count);
    for (std::size_t i = 0; i < count; ++i) fixed[i] = to_fixed(dot(directions[i], axis));
}

/// `fractal` holds its own row and then the next finer one.
void make_octave(const CloseUp& close_up, int octave, std::uint32_t seed, float* noise, float* fractal) {
    const float scale = close_up.shown(octave) * 82;
    const std::size_t count = close_up.size();
    for (std::size_t i = 0; i < count; i += lanes) {
        Floats sum = 0;
        for_each_corner(close_up, i, octave, seed, [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
            const Triples gradient{to_floats(hash), to_floats(hn::ShiftLeft<10>(hash)),
                                   to_floats(hn::ShiftLeft<20>(hash))};
            const Floats reach = max(0.5F - dot(offset, offset), 0);
            sum += reach * reach * reach * dot(gradient, offset);
        });
        sum *= scale * 0x1p-32F;
        store(sum, noise, i);
        store(sum + 0.5F * load(fractal, count + i), fractal, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(fix_along);
HWY_EXPORT(make_octave);

using Frame = std::array<Vec3, 3>;

constexpr Frame skewed_frame(Frame turned) {
    const Vec3 skew = (turned[0] + turned[1] + turned[2]) * (1.0 / 3);
    return {turned[0] + skew, turned[1] + skew, turned[2] + skew};
}

constexpr Frame plain_frame{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr Frame turned_frame{{{0, 0.8, 0.6}, {-0.8, 0.36, -0.48}, {-0.6, -0.48, 0.64}}};
constexpr std::array skewed_frames{
    skewed_frame(turned_frame),
    skewed_frame(
        {{{2 / 7.0, 3 / 7.0, 6 / 7.0}, {3 / 7.0, -6 / 7.0, 2 / 7.0}, {6 / 7.0, 2 / 7.0, -3 / 7.0}}})};

void fix(const Directions& directions, const Frame& frame, FixedPoints& fixed) {
    HWY_DYNAMIC_DISPATCH(fix_along)(directions, frame[0], fixed.x);
    HWY_DYNAMIC_DISPATCH(fix_along)(directions, frame[1], fixed.y);
    HWY_DYNAMIC_DISPATCH(fix_along)(directions, frame[2], fixed.z);
}

}  // namespace

void CloseUp::prepare(const Directions& directions, Cap bounds, float spacing, int first_octave,
                      std::uint32_t seed) {
    cap = bounds;
    spacing_rad = spacing;
    fix(directions, plain_frame, places);

    bound_runs(directions);

    first_octave_ = end_octave_ = first_octave;
    while (end_octave_ <= last_octave && shown(end_octave_) > 0) ++end_octave_;
    const std::size_t made = to_size(end_octave_ - first_octave_) * size();
    for (std::vector<float>* rows : {&noise_, &fractal_}) {
        rows->resize(std::max(rows->size(), made + size()));
        std::fill_n(rows->data() + made, size(), 0.0F);
    }
    for (std::size_t frame = 0; frame < skewed.size(); ++frame)
        fix(directions, skewed_frames[frame], skewed[frame]);
    for (int octave = end_octave_ - 1; octave >= first_octave_; --octave) {
        const std::size_t row = to_size(octave - first_octave_) * size();
        HWY_DYNAMIC_DISPATCH(make_octave)
        (*this, octave, Key(seed)[to_size(octave)].bits32(), &noise_[row], &fractal_[row]);
    }
}

void CloseUp::turn(const Directions& directions) {
    fix(directions, turned_frame, turned);
}

float CloseUp::shown(int octave) const {
    return smoothstep(2, 3.2F, 1.5F * size_of_octave(octave) / spacing_rad);
}

const float* CloseUp::of_octave(const std::vector<float>& rows, int octave) const {
    return &rows[to_size(std::clamp(octave, first_octave_, end_octave_) - first_octave_) * size()];
}

void CloseUp::bound_runs(const Directions& directions) {
    const std::size_t runs = size() / run;
    run_radii.resize(divide_up(runs, run) * run);
    run_centres.resize(run_radii.size());
    for (std::size_t index = 0; index < runs; ++index) {
        const Vec3 centre = (directions[index * run] + directions[index * run + run - 1]) * 0.5;
        double squared = 0;
        for (std::size_t i = index * run; i < index * run + run; ++i)
            squared = std::max(squared, dot(directions[i] - centre, directions[i] - centre));
        run_centres.set(index, to_fixed(centre));
        // With room for rounding.
        run_radii[index] = to_float(1.01 * (std::sqrt(squared) + spacing_rad / 4) * (1 << fixed_bits) + 4);
    }
}

}  // namespace terrella
#endif
