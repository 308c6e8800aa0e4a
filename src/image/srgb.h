#pragma once

#include <span>

namespace terrella {

/// From linear light to sRGB, in place, and held between 0 and 1.
void encode_srgb(std::span<float> values);

}  // namespace terrella
