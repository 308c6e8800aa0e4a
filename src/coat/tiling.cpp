#include "coat/tiling.h"

namespace terrella {
namespace {

/// The spacing of the lattice and the radius of a disc, in widths of a picture.
constexpr float disc_radius = 0.33F;

/// In linear light, averaged down to `side` pixels a side.
std::vector<Color> shrunk(const TextureImage& image, int side) {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> table{};
        for (Pixel byte = 0; byte < table.size(); ++byte) table[byte] = in_linear_light(color_of(byte)).r;
        return table;
    }();
    std::vector<Color> colors(to_size(side * side));
    std::vector<double> counts(colors.size());
    for (int row = 0; row < image.side; ++row) {
        for (int column = 0; column < image.side; ++column) {
            const Pixel pixel = image.pixels[to_size(row * image.side + column)];
            const std::size_t at = to_size(row * side / image.side * side + column * side / image.side);
            colors[at] =
                mix(colors[at], {linear[pixel & 0xFF], linear[pixel >> 8 & 0xFF], linear[pixel >> 16 & 0xFF]},
                    to_float(1 / ++counts[at]));
        }
    }
    return colors;
}

}  // namespace

Tiling::Tiling(const Finish& finish, double cell_m, Key key) {
    constexpr float darkest = 1e-4F;
    mean_ = {darkest, darkest, darkest};
    int finest = finish.textures.front().side;
    for (const TextureImage& image : finish.textures) {
        mean_ = mean_ + shrunk(image, 1).front() * (1 / to_float(finish.textures.size()));
        finest = std::min(finest, image.side);
    }
    for (const double tile_m : finish.tile_m) {
        Scale scale{key[scales_.size()], tile_m, to_int(std::clamp(tile_m / cell_m, 1.0, to_double(finest)))};
        for (const TextureImage& image : finish.textures) {
            for (Color& color : scale.pictures.emplace_back(shrunk(image, scale.side)))
                color = {(color.r + darkest) / mean_.r - 1, (color.g + darkest) / mean_.g - 1,
                         (color.b + darkest) / mean_.b - 1};
        }
        scales_.push_back(std::move(scale));
    }
}

Color Tiling::Scale::from_disc(Key disc, float x, float y) const {
    const std::uint32_t bits = disc.bits32();
    const auto share = [&](int shift) { return to_float(bits >> shift & 0xFF) / 255; };
    // The tangent of half an angle turns a step without trigonometry.
    const float tangent = 2 * share(0) - 1,
                size = ((bits & 1) != 0 ? disc_radius : -disc_radius) / (1 + square(tangent));
    const float cosine = size * (1 - square(tangent)), sine = size * 2 * tangent, last = to_float(side - 1);
    const float u = last * saturate(mix(disc_radius, 1 - disc_radius, share(8)) + cosine * x - sine * y);
    const float v = last * saturate(mix(disc_radius, 1 - disc_radius, share(16)) + sine * x + cosine * y);
    const std::vector<Color>& picture = pictures[(bits >> 24) * pictures.size() >> 8];
    const int left = to_int(u), top = to_int(v), right = std::min(left + 1, side - 1);
    const auto along = [&](int row) {
        return mix(picture[to_size(row * side + left)], picture[to_size(row * side + right)],
                   u - to_float(left));
    };
    return mix(along(top), along(std::min(top + 1, side - 1)), v - to_float(top));
}

Color Tiling::Scale::at(EastNorth place) const {
    constexpr float row_height = std::numbers::sqrt3_v<float> / 2;
    const double spacing_m = disc_radius * tile_m;
    const double b = -place.north_m / (spacing_m * row_height), a = place.east_m / spacing_m - b / 2;
    const double first_a = std::floor(a), first_b = std::floor(b);
    const float s = to_float(a - first_a), t = to_float(b - first_b);
    const bool upper = s + t > 1;
    struct Corner {
        int a, b;
        float weight;
    };
    Color sum;
    float squares = 0;
    for (const Corner corner : {Corner{upper, upper, std::abs(1 - s - t)}, Corner{1, 0, upper ? 1 - t : s},
                                Corner{0, 1, upper ? 1 - s : t}}) {
        const Key disc =
            key[static_cast<std::uint64_t>((static_cast<std::int64_t>(first_a) + corner.a) * 0x100000001 +
                                           (static_cast<std::int64_t>(first_b) + corner.b) * 0x9e3779b1)];
        const float along = s - to_float(corner.a), down = t - to_float(corner.b),
                    weight = square(corner.weight);
        sum = sum + from_disc(disc, along + down / 2, down * row_height) * weight;
        squares += square(weight);
    }
    return sum * (1 / std::sqrt(squares));
}

Color Tiling::at(EastNorth place) const {
    const Color sum = (scales_[0].at(place) + scales_[1].at(place)) * 0.75F;
    return {std::max(1 + sum.r, 0.0F), std::max(1 + sum.g, 0.0F), std::max(1 + sum.b, 0.0F)};
}

}  // namespace terrella
