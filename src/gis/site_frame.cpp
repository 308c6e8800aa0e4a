#include "gis/site_frame.h"

#include "gis/projection.h"

namespace terrella {

SiteFrame frame_on_planet(const std::string& planet_name, double radius_m, LatLon centre,
                          const PlaneGrid& grid) {
    Planet planet;
    planet.name = planet_name;
    planet.radius_m = radius_m;
    const auto crs = equidistant_round(centre, sphere_of(planet), safe_file_name(planet_name) + " window");
    return {grid, wkt_of(crs), {}, centre, radius_m, ""};
}

std::optional<EastNorth> place_in(const SiteFrame& frame, const Whereabouts& whereabouts) {
    const OGRSpatialReference crs = crs_from(frame.crs_wkt);
    std::optional<MapPoint> point;
    if (const auto* angles = std::get_if<LatLon>(&whereabouts)) {
        if (!crs.IsEmpty()) point = Reprojection(angles_of(crs), crs)({angles->lon_deg, angles->lat_deg});
    } else {
        point = Reprojection(crs_from(frame.dem_crs_wkt), crs)(std::get<MapPoint>(whereabouts));
    }
    return point ? std::optional(as_metres(*point) - frame.centre) : std::nullopt;
}

}  // namespace terrella
