#include "coat/tiling.h"

#include "support/support.h"

namespace terrella::test {
namespace {

/// Squares of two greys, 8 to a side.
Finish blotches() {
    Finish finish;
    finish.tile_m = {64, 256};
    TextureImage& image = finish.textures.emplace_back(TextureImage{64, {}});
    for (std::size_t at = 0; at < 64 * 64; ++at)
        image.pixels.push_back(
            pixel_of(Color::hex(Key(at / 512)[at % 64 / 8].unit() < 0.5F ? 0x808080 : 0xa0a0a0)));
    return finish;
}

/// The mean product of the pattern and itself, shifted.
double likeness(const Tiling& tiling, EastNorth shift) {
    double sum = 0;
    for (std::size_t i = 0; i < 20'000; ++i) {
        const EastNorth place{Key(i)[0].between(-9000, 9000), Key(i)[1].between(-9000, 9000)};
        sum += (tiling.at(place).g - 1) * (tiling.at(place + shift).g - 1);
    }
    return sum / 20'000;
}

TEST(Tiling, KeepsThePicturesContrastAndNeverRepeats) {
    const Tiling tiling(blotches(), 1, Key(3));
    // In linear light the greys are 0.216 and 0.352.
    EXPECT_NEAR(tiling.mean().g, 0.284, 0.02);
    const double variance = likeness(tiling, {});
    EXPECT_NEAR(std::sqrt(variance), 0.068 / 0.284, 0.04);
    EXPECT_GT(likeness(tiling, {1, 0}), 0.7 * variance);
    for (const double shift_m : {64.0, 128.0, 256.0, 0.33 * 256}) {
        EXPECT_LT(likeness(tiling, {shift_m, 0}), 0.15 * variance) << shift_m;
        EXPECT_LT(likeness(tiling, {0, shift_m}), 0.15 * variance) << shift_m;
    }
}

TEST(Tiling, HasNoSeams) {
    const Tiling tiling(blotches(), 1, Key(3));
    for (int step = -20'000; step < 20'000; ++step) {
        const EastNorth along{0.02, 0.013};
        ASSERT_NEAR(tiling.at(along * step).g, tiling.at(along * (step + 1)).g, 0.03) << step;
    }
}

TEST(Tiling, AveragesAwayWhatCellsCannotHold) {
    EXPECT_LT(likeness(Tiling(blotches(), 300, Key(3)), {}), 1e-8);
}

}  // namespace
}  // namespace terrella::test
