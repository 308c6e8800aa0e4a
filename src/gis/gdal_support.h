// Private to this module, like every header that brings GDAL's with it.
#pragma once

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <string>
#include <string_view>

#include "base/error.h"
#include "base/files.h"
#include "terrain/terrain.h"

namespace terrella {

/// What our GeoTIFFs say of themselves.
namespace metadata {
inline constexpr const char* format = "TERRELLA_FORMAT";
inline constexpr const char* planet = "TERRELLA_PLANET";
inline constexpr const char* layer = "TERRELLA_LAYER";
inline constexpr const char* month = "TERRELLA_MONTH";
inline constexpr const char* has_sea = "TERRELLA_HAS_SEA";
}  // namespace metadata

/// While it lives, keeps GDAL from printing on this thread, and remembers its first failure.
class GdalErrors {
public:
    /// `action` is as in "cannot read".
    GdalErrors(const Path& path, std::string_view action);
    GdalErrors(const GdalErrors&) = delete;
    GdalErrors& operator=(const GdalErrors&) = delete;
    ~GdalErrors();

    /// Throws an `Error` if `result`, or anything before it, was a failure.
    void check(CPLErr result = CE_None) const;

    /// Empty if there has been none.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    static void record(CPLErr severity, CPLErrorNum number, const char* message);

    std::string preamble_;
    std::string failure_;
};

void register_gdal_drivers();

/// Longitude and latitude on a sphere of the planet's radius.
OGRSpatialReference sphere_of(const Planet& planet);
/// Whether its datum is one that `sphere_of` made.
bool is_on_own_sphere(const OGRSpatialReference& crs);

/// Empty if it has none.
std::string metadata_of(GDALDataset& dataset, const char* key);

/// Throws unless it has one band, which may be of heights.
void require_heights(GDALDataset& dataset, const Path& path);

double metres_per_unit(GDALRasterBand& band, const Path& path, const Warn& warn);

}  // namespace terrella
