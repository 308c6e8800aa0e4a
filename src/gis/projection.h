// Private to this module.
#pragma once

#include <memory>
#include <optional>

#include "gis/gdal_support.h"
#include "gis/site_frame.h"

namespace terrella {

/// With x east and y north, and without heights. It is empty if the text is. Throws if GDAL does not know it.
OGRSpatialReference crs_from(const std::string& text);
OGRSpatialReference crs_from(const OGRSpatialReference* crs);

std::string wkt_of(const OGRSpatialReference& crs);

/// Longitude and latitude on the same datum.
OGRSpatialReference angles_of(const OGRSpatialReference& crs);

/// In metres, on the same datum.
OGRSpatialReference equidistant_round(LatLon centre, const OGRSpatialReference& crs, const std::string& name);

/// From one coordinate system to another. If either is empty, it changes nothing.
class Reprojection {
public:
    /// Throws if there is no way between them, as between two planets.
    Reprojection(const OGRSpatialReference& from, const OGRSpatialReference& to);

    std::optional<MapPoint> operator()(MapPoint point) const;

private:
    std::unique_ptr<OGRCoordinateTransformation> transformation_;
};

inline MapPoint point_of(EastNorth place) {
    return {place.east_m, place.north_m};
}

inline EastNorth as_metres(MapPoint point) {
    return {point.x, point.y};
}

}  // namespace terrella
