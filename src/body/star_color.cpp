#include "body/star_color.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/numbers.h"

namespace terrella {
namespace {

/// A bell curve with a different width on each side.
double lobe(double at_nm, double peak_nm, double below_nm, double above_nm) {
    return std::exp(-0.5 * square((at_nm - peak_nm) / (at_nm < peak_nm ? below_nm : above_nm)));
}

long srgb_byte(double linear) {
    return std::lround(255 *
                       (linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055));
}

}  // namespace

std::string black_body_color(double temperature_k) {
    // Planck's law against the CIE 1931 observer, as fitted by Wyman, Sloan and Shirley (2013).
    constexpr double second_radiation_constant_nm_k = 1.438777e7;
    double x = 0, y = 0, z = 0;
    for (int step = 0; step <= 80; ++step) {
        const double nm = 380 + 5 * step;
        const double power =
            std::pow(nm / 560, -5) / std::expm1(second_radiation_constant_nm_k / (nm * temperature_k));
        x += power * (1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
                      0.065 * lobe(nm, 501.1, 20.4, 26.2));
        y += power * (0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1));
        z += power * (1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8));
    }
    const double r = std::max(3.2406 * x - 1.5372 * y - 0.4986 * z, 0.0);
    const double g = std::max(-0.9689 * x + 1.8758 * y + 0.0415 * z, 0.0);
    const double b = std::max(0.0557 * x - 0.2040 * y + 1.0570 * z, 0.0);
    const double brightest = std::max({r, g, b});
    return fmt::format("#{:02x}{:02x}{:02x}", srgb_byte(r / brightest), srgb_byte(g / brightest),
                       srgb_byte(b / brightest));
}

std::optional<std::uint32_t> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t code = 0;
    const char* const end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(text.data(), end, code, 16).ptr != end) return std::nullopt;
    return code;
}

std::vector<std::uint32_t> parse_colors(std::string_view text) {
    std::vector<std::uint32_t> codes;
    for (std::size_t start = 0; (start = text.find_first_not_of(" ,", start)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(" ,", start), text.size());
        const auto code = parse_color(text.substr(start, end - start));
        if (!code) return {};
        codes.push_back(*code);
        start = end;
    }
    if (codes.size() < 2) codes.clear();
    return codes;
}

std::array<float, 3> star_srgb(const Body& body) {
    const std::uint32_t code = parse_color(body.star_color).value_or(0xFFFFFF);
    const auto channel = [&](int shift) { return to_float(code >> shift & 0xFF) / 255; };
    return {channel(16), channel(8), channel(0)};
}

}  // namespace terrella
