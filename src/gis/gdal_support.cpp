#include "gis/gdal_support.h"

#include <fmt/format.h>

#include <mutex>

#include "base/text.h"
#include "body/words.h"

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

bool is_on_own_sphere(const OGRSpatialReference& crs) {
    const char* const datum = crs.GetAttrValue("DATUM");
    return datum != nullptr && std::string_view(datum).ends_with("sphere") &&
           crs.GetAuthorityCode("DATUM") == nullptr;
}

std::string metadata_of(GDALDataset& dataset, const char* key) {
    const char* value = dataset.GetMetadataItem(key);
    return value == nullptr ? "" : value;
}

void require_heights(GDALDataset& dataset, const Path& path) {
    if (const std::string layer = metadata_of(dataset, metadata::layer);
        !layer.empty() && layer != "height" && layer != "apron") {
        throw Error(fmt::format("{}: holds the layer \"{}\"; expected heights", path.string(), layer));
    }
    const int bands = dataset.GetRasterCount();
    const bool has_alpha = bands == 2 && dataset.GetRasterBand(2)->GetColorInterpretation() == GCI_AlphaBand;
    if (bands != 1 && !has_alpha) {
        throw Error(fmt::format("{}: has {} bands; expected one, of heights (gdal_translate -b picks it)",
                                path.string(), bands));
    }
}

double metres_per_unit(GDALRasterBand& band, const Path& path, const Warn& warn) {
    const std::string unit = plain_words(band.GetUnitType());
    if (is_listed(unit, "km,kilometre,kilometres,kilometer,kilometers")) return 1000;
    if (is_listed(unit, "cm,centimetre,centimetres,centimeter,centimeters")) return 0.01;
    if (is_listed(unit, "mm,millimetre,millimetres,millimeter,millimeters")) return 0.001;
    if (is_listed(unit, "ft,foot,feet,us survey foot,us survey feet,ftus,us ft,foot us")) return 0.3048;
    if (!unit.empty() && !is_listed(unit, "m,metre,metres,meter,meters")) {
        warn(fmt::format("{}: its unit is \"{}\", which is taken to mean metres", path.string(),
                         band.GetUnitType()));
    }
    return 1;
}

}  // namespace terrella
