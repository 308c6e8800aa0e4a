#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/body.h"

namespace terrella {

/// The sRGB colour of a black body as "#rrggbb", with its brightest channel full.
std::string black_body_color(double temperature_k);

/// "#rrggbb", with or without its "#", as 0xRRGGBB.
std::optional<std::uint32_t> parse_color(std::string_view text);

/// Such codes, parted by spaces or commas. Empty unless there are two or more, and nothing else.
std::vector<std::uint32_t> parse_colors(std::string_view text);

/// The red, green and blue of the body's star, in sRGB from 0 to 1. White until it is derived.
std::array<float, 3> star_srgb(const Body& body);

}  // namespace terrella
