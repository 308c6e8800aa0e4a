// Private to this module.
#pragma once

#include "base/error.h"
#include "gis/gdal_support.h"
#include "terrain/raster_terrain.h"

namespace terrella {

/// How a file's cells lie on the planet.
struct Georeference {
    /// Without heights. It is one column narrower than a file that repeats its first at the end.
    HeightRaster layout;
    bool runs_westward = false;
    bool runs_northward = false;
};

/// Throws unless the cells are evenly spaced in latitude and longitude, and cover the planet.
Georeference georeference_of(GDALDataset& dataset, const Path& path, const Warn& warn);

}  // namespace terrella
