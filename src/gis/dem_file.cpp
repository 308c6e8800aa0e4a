#include "gis/dem_file.h"

#include <fmt/format.h>

#include "gis/projection.h"
#include "terrain/height_range.h"

namespace terrella {
namespace {

/// Files often use these without saying so.
constexpr std::array customary_nodata{-9999.0, -32767.0, -32768.0, -99999.0, -999999.0};

MapPoint transformed(const std::array<double, 6>& by, MapPoint point) {
    return {by[0] + point.x * by[1] + point.y * by[2], by[3] + point.x * by[4] + point.y * by[5]};
}

GDALDatasetUniquePtr open_dem(const Path& path) {
    // Some formats are folders.
    if (!std::filesystem::is_directory(path)) require_readable(path);
    register_gdal_drivers();
    const GdalErrors silence(path, "cannot open");
    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    GDALDatasetUniquePtr dataset(GDALDataset::Open(std::filesystem::absolute(path).c_str(), GDAL_OF_RASTER));
    if (!dataset)
        throw Error(fmt::format("{}: not a raster that GDAL can open; expected a DEM", path.string()));
    require_heights(*dataset, path);
    return dataset;
}

}  // namespace

DemFile::DemFile(const Path& path, const Dem& dem)
    : path_(path), dataset_(open_dem(path)), nodata_(dem.nodata), height_unit_m_(dem.height_unit_m) {
    const GdalErrors silence(path, "cannot read");
    crs_ = dem.crs.empty() ? crs_from(dataset_->GetSpatialRef()) : crs_from(dem.crs);
    locate(dem);
}

void DemFile::locate(const Dem& dem) {
    if (dem.pixel_m) {
        to_map_ = {0, *dem.pixel_m, 0, rows() * *dem.pixel_m, 0, -*dem.pixel_m};
        crs_.Clear();
    } else if (dataset_->GetGeoTransform(to_map_.data()) != CE_None) {
        throw Error(fmt::format("{}: does not say how large its pixels are; give pixel_m", path_.string()));
    }
    if (GDALInvGeoTransform(to_map_.data(), to_pixels_.data()) == 0)
        throw Error(fmt::format("{}: its pixels have no area; give pixel_m", path_.string()));

    const double pixel = pixel_side();
    if (crs_.IsEmpty() && !dem.pixel_m && pixel < 0.01 && std::abs(to_map_[3]) <= 90) {
        throw Error(
            fmt::format(R"({}: has no coordinate system, and its pixels of {:.3g} look like degrees; )"
                        R"(give crs, such as "EPSG:4326")",
                        path_.string(), pixel));
    }
}

double DemFile::pixel_side() const {
    return std::min(std::hypot(to_map_[1], to_map_[4]), std::hypot(to_map_[2], to_map_[5]));
}

MapPoint DemFile::point_at(MapPoint pixel) const {
    return transformed(to_map_, pixel);
}

MapPoint DemFile::pixel_at(MapPoint point) const {
    return transformed(to_pixels_, point);
}

MapPoint DemFile::unwrapped(MapPoint point, MapPoint near) const {
    if (crs_.IsGeographic()) point.x += 360 * std::round((near.x - point.x) / 360);
    return point;
}

double DemFile::height_unit_m(const Warn& warn) const {
    if (height_unit_m_) return *height_unit_m_;
    GDALRasterBand& band = *dataset_->GetRasterBand(1);
    if (*band.GetUnitType() == '\0' && crs_.IsProjected() && crs_.GetLinearUnits() != 1) {
        warn(fmt::format(R"({}: its map is not in metres, but its heights are taken to be; if they are in )"
                         R"(feet, give height_unit_m = 0.3048)",
                         path_.string()));
    }
    return metres_per_unit(band, path_, warn);
}

void DemFile::read(int left, int top, int width, double unit_m, std::span<double> heights_m) const {
    const GdalErrors errors(path_, "cannot read its heights");
    GDALRasterBand& band = *dataset_->GetRasterBand(1);
    const int height = to_int(heights_m.size()) / width;
    std::vector<std::uint8_t> mask(heights_m.size());
    errors.check(band.RasterIO(GF_Read, left, top, width, height, heights_m.data(), width, height,
                               GDT_Float64, 0, 0, nullptr));
    errors.check(band.GetMaskBand()->RasterIO(GF_Read, left, top, width, height, mask.data(), width, height,
                                              GDT_Byte, 0, 0, nullptr));
    // Frees GDAL's own copies.
    band.FlushCache();
    band.GetMaskBand()->FlushCache();

    const double scale_m = band.GetScale() * unit_m, offset_m = band.GetOffset() * unit_m;
    for (std::size_t pixel = 0; pixel < mask.size(); ++pixel) {
        const double value = heights_m[pixel], height_m = value * scale_m + offset_m;
        const bool is_void =
            mask[pixel] == 0 || !(std::abs(height_m) < largest_height_m) ||
            (nodata_ && to_float(value) == to_float(*nodata_)) ||
            (value <= customary_nodata[0] && std::ranges::count(customary_nodata, value) > 0);
        heights_m[pixel] = is_void ? NAN : height_m;
    }
}

std::vector<DemFile> open_files(const Dem& dem) {
    std::vector<DemFile> files;
    files.reserve(dem.files.size());
    for (const Path& path : dem.files) files.emplace_back(path, dem);
    return files;
}

void require_dem(const Dem& dem) {
    open_files(dem);
}

}  // namespace terrella
