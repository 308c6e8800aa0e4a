#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "image/picture.h"

namespace terrella {

/// Roughly what our pictures compress to.
constexpr std::uintmax_t png_bytes(std::size_t pixels) {
    return pixels * 3 / 2;
}

/// Draws, filters and compresses the picture's bands on all cores, as 8-bit sRGB.
void write_png(const Picture& picture, const Path& path, const Progress& progress = {});

}  // namespace terrella
