// Lines and polygons from any vector file that GDAL reads, OpenStreetMap's included.
#pragma once

#include <map>

#include "base/files.h"
#include "gis/site_frame.h"
#include "plane/figure.h"

namespace terrella {

struct TraceFile {
    Path path;
    /// By default all of them.
    std::string layer = {};
    /// It overrules the file's own. Without either, coordinates are the DEM's.
    std::string crs = {};
};

struct Trace {
    Figure figure;
    /// Its fields, by their names in lower case.
    std::map<std::string, std::string> tags;
    /// Such a file maps rivers, woods and borders too.
    bool is_from_osm = false;

    /// Empty if it has none.
    [[nodiscard]] std::string tag(const std::string& name) const {
        const auto found = tags.find(name);
        return found == tags.end() ? "" : found->second;
    }
};

/// Those that come near the frame's grid.
std::vector<Trace> read_traces(const TraceFile& file, const SiteFrame& frame);

}  // namespace terrella
