#include "gis/gdal_support.h"

#include <fmt/format.h>

#include <mutex>

#include "base/error.h"

namespace terrella {

GdalErrors::GdalErrors(const Path& path, std::string_view action)
    : preamble_(fmt::format("{}: {}", path.string(), action)) {
    CPLPushErrorHandlerEx(record, this);
}

GdalErrors::~GdalErrors() {
    CPLPopErrorHandler();
}

void GdalErrors::check(CPLErr result) const {
    if (!failure_.empty()) throw Error(fmt::format("{}: {}", preamble_, failure_));
    if (result >= CE_Failure) throw Error(preamble_);
}

void GdalErrors::record(CPLErr severity, CPLErrorNum, const char* message) {
    auto& errors = *static_cast<GdalErrors*>(CPLGetErrorHandlerUserData());
    if (severity >= CE_Failure && errors.failure_.empty()) errors.failure_ = message;
}

void register_gdal_drivers() {
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
}

OGRSpatialReference sphere_of(const Planet& planet) {
    // GeoTIFF and WKT give meaning to much the same characters as file systems do. The suffix keeps
    // a planet from being mistaken for a standard of the same name.
    const std::string name = safe_file_name(planet.name) + " sphere";
    OGRSpatialReference sphere;
    sphere.SetGeogCS(name.c_str(), name.c_str(), name.c_str(), planet.radius_m, 0, "Reference meridian", 0);
    sphere.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return sphere;
}

}  // namespace terrella
