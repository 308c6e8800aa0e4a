#include "image/color.h"

#include <cmath>
#include <vector>

#include "support/support.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color_test.cpp"
#include <hwy/foreach_target.h>

#include "image/color-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void encode_greys(std::span<const float> linear, std::span<float> srgb, std::span<Pixel> pixels) {
    for (std::size_t i = 0; i < linear.size(); i += lanes) {
        const Floats grey = srgb_of(load(linear, i));
        store(grey, srgb, i);
        store(pixels_of(colors(pixels_of({grey, grey * 0.5F, 0}, 1)), 1), pixels, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(encode_greys);

TEST(Color, SrgbIsWithinOneStepOfTheStandardCurve) {
    std::vector<float> linear(10001), srgb(linear.size());
    std::vector<Pixel> pixels(linear.size());
    for (std::size_t i = 0; i < linear.size(); ++i) linear[i] = square(to_float(i) / 10000);
    test::expect_repeatable([&] {
        HWY_DYNAMIC_DISPATCH(encode_greys)(linear, srgb, pixels);
        return test::bytes_of(srgb) + test::bytes_of(pixels);
    });
    double worst = 0;
    for (std::size_t i = 0; i < linear.size(); ++i) {
        const double exact =
            linear[i] <= 0.0031308 ? 12.92 * linear[i] : 1.055 * std::pow(linear[i], 1 / 2.4) - 0.055;
        worst = std::max(worst, std::abs(srgb[i] - exact));
        ASSERT_EQ(pixels[i], pixel_of({srgb[i], srgb[i] * 0.5F, 0})) << i;
    }
    EXPECT_LT(255 * worst, 1);
    EXPECT_EQ(pixels.back() & 0xFF, 255);
}

TEST(Color, PixelsHoldRedLowestAndRoundToNearest) {
    EXPECT_EQ(pixel_of(Color::hex(0x123456)), 0xFF563412);
    EXPECT_EQ(pixel_of({-1, 0.6F / 255, 2}), 0xFFFF0100);
    for (Pixel byte = 0; byte < 256; ++byte) {
        const Pixel pixel = 0xFF000000 | byte << 16 | (255 - byte);
        EXPECT_EQ(pixel_of(color_of(pixel)), pixel);
    }
}

TEST(Color, RampsInterpolateAndHoldTheirEnds) {
    const std::array<ColorStop, 3> stops{{{0, {0, 0, 0}}, {10, {1, 0, 0}}, {30, {0.5F, 1, 0}}}};
    EXPECT_EQ(ramp(stops, -5).r, 0);
    EXPECT_FLOAT_EQ(ramp(stops, 2).r, 0.2F);
    EXPECT_FLOAT_EQ(ramp(stops, 20).r, 0.75F);
    EXPECT_EQ(ramp(stops, 99).g, 1);
}

}  // namespace
}  // namespace terrella
#endif
