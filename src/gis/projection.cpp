#include "gis/projection.h"

#include <fmt/format.h>

#include <array>

#include "base/error.h"

namespace terrella {

OGRSpatialReference crs_from(const OGRSpatialReference* crs) {
    if (crs == nullptr || !(crs->IsProjected() || crs->IsGeographic())) return OGRSpatialReference();
    OGRSpatialReference flat = *crs;
    if (flat.IsCompound()) flat.StripVertical();
    flat.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return flat;
}

OGRSpatialReference crs_from(const std::string& text) {
    OGRSpatialReference crs;
    if (text.empty()) return crs;
    const CPLErrorHandlerPusher silence(CPLQuietErrorHandler);
    // The limitations keep the text from being taken for a file or an address.
    if (crs.SetFromUserInput(text.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) !=
        OGRERR_NONE) {
        throw Error(fmt::format(R"("{}" is not a coordinate system; expected one like "EPSG:3057")", text));
    }
    return crs_from(&crs);
}

std::string wkt_of(const OGRSpatialReference& crs) {
    if (crs.IsEmpty()) return "";
    char* text = nullptr;
    const std::array<const char*, 2> options{"FORMAT=WKT2_2019", nullptr};
    crs.exportToWkt(&text, options.data());
    std::string wkt = text;
    CPLFree(text);
    return wkt;
}

OGRSpatialReference angles_of(const OGRSpatialReference& crs) {
    OGRSpatialReference angles;
    angles.CopyGeogCSFrom(&crs);
    angles.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return angles;
}

OGRSpatialReference equidistant_round(LatLon centre, const OGRSpatialReference& crs,
                                      const std::string& name) {
    OGRSpatialReference plane = angles_of(crs);
    plane.SetProjCS(name.c_str());
    plane.SetAE(centre.lat_deg, centre.lon_deg, 0, 0);
    plane.SetLinearUnits(SRS_UL_METER, 1);
    return plane;
}

Reprojection::Reprojection(const OGRSpatialReference& from, const OGRSpatialReference& to) {
    if (from.IsEmpty() || to.IsEmpty() || from.IsSame(&to)) return;
    const CPLErrorHandlerPusher silence(CPLQuietErrorHandler);
    transformation_.reset(OGRCreateCoordinateTransformation(&from, &to));
    if (!transformation_) {
        throw Error(fmt::format(R"(coordinates in "{}" cannot be turned into "{}"; are they of one planet?)",
                                from.GetName(), to.GetName()));
    }
    transformation_->SetEmitErrors(false);
}

std::optional<MapPoint> Reprojection::operator()(MapPoint point) const {
    if (transformation_ && !transformation_->Transform(1, &point.x, &point.y)) return std::nullopt;
    return std::isfinite(point.x + point.y) ? std::optional(point) : std::nullopt;
}

}  // namespace terrella
