#include <png.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/random.h"
#include "image/canvas.h"
#include "image/png.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using Paint = Pixel (*)(std::size_t x, std::size_t y);

Pixel speckle(std::size_t x, std::size_t y) {
    return Key(x)[y].bits32();
}

/// Few values, some near and some far apart, so that the Paeth predictor meets ties and overflows.
Pixel ties(std::size_t x, std::size_t y) {
    return speckle(x, y) & 0xC1830307;
}

Pixel flat(std::size_t, std::size_t) {
    return 0;
}

Pixel slope(std::size_t x, std::size_t y) {
    return static_cast<Pixel>(x * 0x010203 + y * 0x01000100);
}

Picture picture_of(std::size_t width, std::size_t height, bool has_alpha, Paint paint) {
    return {width, height, has_alpha, [paint](Band& band) {
                for (std::size_t y = band.top; y < band.top + band.rows; ++y) {
                    for (std::size_t x = 0; x < band.width; ++x) band.row(y)[x] = paint(x, y);
                }
            }};
}

void expect_read_back(std::size_t width, std::size_t height, bool has_alpha, Paint paint) {
    SCOPED_TRACE(testing::Message() << width << " x " << height << (has_alpha ? " RGBA" : " RGB"));
    const TemporaryFolder folder;
    write_png(picture_of(width, height, has_alpha, paint), folder / "a.png");

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    ASSERT_TRUE(png_image_begin_read_from_file(&image, (folder / "a.png").c_str())) << image.message;
    ASSERT_EQ(image.width, width);
    ASSERT_EQ(image.height, height);
    EXPECT_EQ(image.format, has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB);
    image.format = PNG_FORMAT_RGBA;
    std::vector<Pixel> pixels(width * height);
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr)) << image.message;
    // A wrong zlib checksum is only a warning.
    EXPECT_EQ(image.warning_or_error, 0) << image.message;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        ASSERT_EQ(pixels[i], paint(i % width, i / width) | (has_alpha ? 0 : 0xFF000000)) << i;
    }
}

TEST(Png, ItsBytesDoNotDependOnWhereItsMemoryLies) {
    const Picture black{8, 4, false, [](Band& band) { std::ranges::fill(band.pixels, pixel_of({})); }};
    const std::vector<std::uint8_t> first = encode_png(black);
    // Each block that is kept moves the next encoder along.
    std::vector<std::vector<char>> kept(1000);
    for (std::vector<char>& block : kept) {
        block.reserve(80 << 10);
        with_threads(1, [&] { ASSERT_EQ(encode_png(black), first); });
    }
}

TEST(Png, LibpngReadsBackEveryPixel) {
    const std::array<std::array<std::size_t, 2>, 7> sizes{
        {{1, 1}, {1, 130}, {67, 1}, {32, 64}, {33, 65}, {21, 128}, {1001, 199}}};
    for (const auto& [width, height] : sizes) {
        for (const Paint paint : {speckle, ties, flat, slope}) {
            expect_read_back(width, height, false, paint);
            expect_read_back(width, height, true, paint);
        }
    }
}

TEST(Png, BytesRepeatAndSmoothPicturesShrink) {
    const TemporaryFolder folder;
    const auto bytes = [&](bool has_alpha, Paint paint) {
        write_png(picture_of(301, 200, has_alpha, paint), folder / "a.png");
        return read_bytes(folder / "a.png");
    };
    expect_repeatable([&] { return bytes(false, ties) + bytes(true, speckle); });
    EXPECT_LT(bytes(false, slope).size(), 301 * 200 * 3 / 10);
}

TEST(Png, ReportsRowsInOrder) {
    const TemporaryFolder folder;
    std::vector<std::size_t> reported;
    write_png(picture_of(5, 130, false, flat), folder / "a.png", [&](std::size_t done, std::size_t total) {
        EXPECT_EQ(total, 130);
        reported.push_back(done);
    });
    EXPECT_THAT(reported, testing::ElementsAre(64, 128, 130));
}

TEST(Png, AFailedPictureLeavesNoFile) {
    const TemporaryFolder folder;
    const Picture failing{5, 200, false, [](const Band& band) {
                              if (band.top > 0) throw Error("no paint");
                          }};
    EXPECT_EQ(error_of([&] { write_png(failing, folder / "a.png"); }), "no paint");
    EXPECT_THAT(error_of([&] { write_png(picture_of(4, 0, false, flat), folder / "a.png"); }),
                testing::HasSubstr("no pixels"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

constexpr TextStyle white_text{.size = 20, .color = {1, 1, 1}};

struct Ink {
    double area_px = 0;
    std::size_t right_px = 0;
};

Ink ink_of(std::string_view text, double scale = 1, double max_width = 1e5) {
    Canvas canvas(300, 40, scale);
    canvas.text(text, 0, 30, white_text, max_width);
    Band band(canvas.width_px(), 0, canvas.height_px());
    canvas.lay_over(band, 0, 0);
    Ink ink;
    for (std::size_t i = 0; i < band.pixels.size(); ++i) {
        ink.area_px += color_of(band.pixels[i]).r;
        if (color_of(band.pixels[i]).r > 0) ink.right_px = std::max(ink.right_px, i % band.width);
    }
    return ink;
}

TEST(Canvas, TextIsNeverMarkup) {
    const double letters =
        ink_of("x").area_px + 2 * ink_of("i").area_px + ink_of("/").area_px + 2 * ink_of("<>").area_px;
    ASSERT_GT(letters, 0);
    EXPECT_NEAR(ink_of("<i>x</i>").area_px, letters, 0.05 * letters);
    EXPECT_GT(Canvas::text_width("&amp;", white_text), 2 * Canvas::text_width("&", white_text));
}

TEST(Canvas, TextScalesAndStaysWithinItsWidth) {
    const double width = Canvas::text_width("Kallast of Ran", white_text);
    const Ink small = ink_of("Kallast of Ran");
    const Ink large = ink_of("Kallast of Ran", 4);
    EXPECT_NEAR(to_double(small.right_px), width, 4);
    EXPECT_NEAR(to_double(large.right_px), 4 * width, 12);
    EXPECT_NEAR(large.area_px / small.area_px, 16, 0.8);
    EXPECT_NEAR(to_double(ink_of("Kallast of Ran", 1, 80).right_px), 68, 12);
}

TEST(Canvas, BlendsOnlyThePartInTheBand) {
    Canvas canvas(2, 2, 2);
    canvas.fill({0, 0, 2, 2}, 0, Color::hex(0xFF0000), 0.2);
    Band band(4, 10, 2);
    constexpr Pixel blue = 0xFFFF0000;
    constexpr Pixel blend = 0xFFCC0033;
    band.pixels.assign(8, blue);
    canvas.lay_over(band, 2, 7);
    canvas.lay_over(band, 0, 12);
    canvas.lay_over(band, 9, 10);
    EXPECT_EQ(band.pixels, (std::vector<Pixel>{blue, blue, blend, blend, blue, blue, blue, blue}));
}

}  // namespace
}  // namespace terrella::test
