// The kernels' arithmetic. It is compiled here for every target, and judged outside them.
#include <cmath>
#include <vector>

#include "base/simd_target.h"
#include "support/support.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd_test.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void exp_each(std::span<const float> x, std::span<float> out) {
    for (std::size_t i = 0; i < x.size(); i += lanes) store(exp(load(x, i)), out, i);
}

void atan2_each(std::span<const float> y, std::span<const float> x, std::span<float> out) {
    for (std::size_t i = 0; i < x.size(); i += lanes) store(atan2(load(y, i), load(x, i)), out, i);
}

std::size_t lane_count() {
    return lanes;
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(exp_each);
HWY_EXPORT(atan2_each);
HWY_EXPORT(lane_count);

using Values = std::vector<float>;

template <class Value>
Values tabulate(std::size_t count, const Value& value) {
    Values values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = to_float(value(to_double(i) / to_double(count - 1)));
    return values;
}

Values exp_of(const Values& x) {
    Values out(x.size());
    HWY_DYNAMIC_DISPATCH(exp_each)(x, out);
    return out;
}

Values atan2_of(const Values& y, const Values& x) {
    Values out(x.size());
    HWY_DYNAMIC_DISPATCH(atan2_each)(y, x, out);
    return out;
}

TEST(Simd, ExpIsWithinSevenPartsInAMillion) {
    const Values x = tabulate(200001, [](double t) { return 160 * t - 80; });
    const Values found = exp_of(x);
    double worst = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        worst = std::max(worst, std::abs(found[i] / std::exp(to_double(x[i])) - 1));
    }
    EXPECT_LT(worst, 7e-6);
    EXPECT_EQ(exp_of({-1e9F, 0, 1e9F}), (Values{found.front(), 1, found.back()}));
    test::expect_repeatable([&] { return test::bytes_of(exp_of(x)); });
}

TEST(Simd, Atan2IsAsCloseAsItsHeaderSays) {
    const Values y = tabulate(200001, [](double t) { return std::pow(1e3, 2 * t - 1) * std::sin(200 * t); });
    const Values x = tabulate(200001, [](double t) { return std::pow(1e3, 2 * t - 1) * std::cos(200 * t); });
    const Values found = atan2_of(y, x);
    double worst = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        worst = std::max(worst, std::abs(found[i] - std::atan2(to_double(y[i]), to_double(x[i]))));
    }
    EXPECT_LT(worst, 3e-7);
    EXPECT_EQ(atan2_of({0, 0, 1, 0, -1}, {0, 1, 0, -1, 0}), (Values{0, 0, pi_f / 2, pi_f, -pi_f / 2}));
    test::expect_repeatable([&] { return test::bytes_of(atan2_of(y, x)); });
}

TEST(Simd, PartVectorsLeaveWhatFollowsAlone) {
    test::for_each_simd_target([] {
        for (std::size_t count = 1; count < 36; ++count) {
            Values out(count + 16, -1);
            HWY_DYNAMIC_DISPATCH(exp_each)(Values(count), std::span(out).first(count));
            Values expected(count, 1);
            expected.resize(out.size(), -1);
            EXPECT_EQ(out, expected);
        }
    });
}

TEST(Simd, TheCapChoosesTheCodeThatRuns) {
    test::for_each_simd_target([] {
        const std::size_t lanes = HWY_DYNAMIC_DISPATCH(lane_count)();
        const std::string_view name = simd_target();
        EXPECT_EQ(std::max<std::size_t>(lanes, 4), name == "avx512" ? 16 : name == "avx2" ? 8 : 4);
    });
    cap_simd_target("Portable");
    EXPECT_LE(HWY_DYNAMIC_DISPATCH(lane_count)(), 4);
    EXPECT_EQ(simd_target(), "portable");
    cap_simd_target("");
    EXPECT_THAT(test::error_of([] { cap_simd_target("mmx"); }), testing::HasSubstr("expected avx512, avx2"));
}

}  // namespace
}  // namespace terrella
#endif
