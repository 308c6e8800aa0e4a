#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/atomic_file.h"
#include "base/progress.h"
#include "image/color.h"
#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

enum class CellType : std::uint8_t { float32, uint32, byte, rgb };

constexpr std::size_t bytes_per_cell(CellType type) {
    if (type == CellType::byte) return 1;
    return type == CellType::rgb ? 3 : 4;
}

struct RasterClass {
    std::string_view name;
    Color color;
};

/// A raster that is made band by band as it is written.
struct RasterLayer {
    static constexpr std::size_t band_rows = 64;

    std::string_view name;
    std::string_view unit;
    std::size_t width = 0;
    std::size_t height = 0;
    CellType type = CellType::float32;
    /// What the values 0, 1, 2... stand for, if they are bytes that name classes.
    std::vector<RasterClass> classes;
    /// One value a cell, or three for `rgb`. Called from many threads at once.
    std::function<std::vector<float>(std::size_t top, std::size_t rows)> rows;
    /// Uncompressed, and in EPSG:4326 whatever the planet, as beside a height pack.
    bool is_for_game = false;
    /// Without one, it covers the whole planet.
    std::optional<Window> window = {};
};

/// Writes a tiled, deflated GeoTIFF on the planet's own sphere: in longitude and latitude, or in metres on
/// its window's plane.
void write_geotiff(const RasterLayer& layer, const Planet& planet, const Path& path,
                   const Progress& progress = {});

/// Leaves the file uncommitted.
void write_geotiff(const RasterLayer& layer, const Planet& planet, AtomicFile& file,
                   const Progress& progress);

}  // namespace terrella
