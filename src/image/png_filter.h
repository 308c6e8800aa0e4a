#pragma once

#include <cstdint>
#include <vector>

#include "image/picture.h"

namespace terrella {

/// The band as PNG scanlines of 3 or 4 `channels`, each led by its filter type. The first does not
/// refer to the row above, so bands can be filtered apart.
std::vector<std::uint8_t> filter_scanlines(const Band& band, std::size_t channels);

}  // namespace terrella
