// Positions are longitude and latitude on the planet's own sphere, cut at ±180°. They are exact to about a
// metre for a whole planet, and to a millimetre or so in a window.
#pragma once

#include <span>

#include "base/files.h"
#include "sphere/frame.h"
#include "terrain/terrain.h"

namespace terrella {

/// One feature a river: a line of longitude, latitude and height that runs downstream.
void write_rivers_geojson(std::span<const River> rivers, const Planet& planet, const Path& path,
                          bool is_in_window = false);

struct Lake {
    /// Its shore and those of its islands, closed. They may run on outside the frame.
    std::vector<std::vector<Spot>> rings;
    float level_m = 0;
};

/// One feature a lake, from the largest.
void write_lakes_geojson(std::span<const Lake> lakes, const Frame& frame, const Planet& planet,
                         const Path& path);

/// One feature a line.
void write_coast_geojson(std::span<const std::vector<Spot>> lines, const Frame& frame, const Planet& planet,
                         const Path& path);

}  // namespace terrella
