#include "gis/elevation.h"

#include <fmt/format.h>
#include <gdal_alg.h>

#include <cmath>

#include "base/numbers.h"
#include "base/text.h"
#include "gis/elevation_cells.h"
#include "terrain/height_range.h"

namespace terrella {
namespace {

constexpr Range earth_radius_m{6350e3, 6390e3};

Planet planet_of(GDALDataset& dataset, const Path& path, const ElevationOptions& options) {
    Planet planet;
    planet.name = metadata_of(dataset, metadata::planet);
    if (planet.name.empty()) planet.name = as_label(path.stem().string());
    if (first_bad_utf8(planet.name)) planet.name = "Planet";
    const std::optional<double> radius_m = options.radius_m ? options.radius_m : stated_radius_m(dataset);
    if (!radius_m) {
        throw Error(fmt::format(
            "{}: has no coordinate system to say how large the planet is; give --radius-m", path.string()));
    }
    planet.radius_m = *radius_m;

    planet.color_ramp = options.color_ramp;
    const std::string says_sea = metadata_of(dataset, metadata::has_sea);
    const bool is_earth = planet.radius_m > earth_radius_m.low && planet.radius_m < earth_radius_m.high;
    planet.has_sea = options.has_sea.value_or(says_sea.empty() ? is_earth : CPLTestBool(says_sea.c_str()));
    return planet;
}

template <class Value>
CPLErr transfer(GDALRasterBand& band, GDALRWFlag direction, int left, const HeightRaster& layout,
                std::vector<Value>& values) {
    const int width = to_int(layout.width);
    const int height = to_int(layout.height);
    values.resize(layout.width * layout.height);
    return band.RasterIO(direction, left, 0, width, height, values.data(), width, height,
                         std::is_same_v<Value, float> ? GDT_Float32 : GDT_Byte, 0, 0, nullptr);
}

template <class Value>
GDALDatasetUniquePtr band_in_memory(const HeightRaster& layout, std::vector<Value>& values,
                                    const GdalErrors& errors) {
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", to_int(layout.width), to_int(layout.height), 1,
        std::is_same_v<Value, float> ? GDT_Float32 : GDT_Byte, nullptr));
    errors.check(dataset ? transfer(*dataset->GetRasterBand(1), GF_Write, 0, layout, values) : CE_Failure);
    return dataset;
}

}  // namespace

GDALDatasetUniquePtr open_elevation(const Path& path) {
    require_readable(path);
    register_gdal_drivers();
    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    GDALDatasetUniquePtr dataset(GDALDataset::Open(std::filesystem::absolute(path).c_str(), GDAL_OF_RASTER));
    if (!dataset) {
        throw Error(
            fmt::format("{}: not a file that GDAL can open; expected a table, a definition (.json), a "
                        "world file (.npz), a height pack, contour lines or a whole-planet elevation raster",
                        path.string()));
    }
    return dataset;
}

void require_workable_size(const HeightRaster& raster, const Path& path) {
    if (raster.width >= 4 && raster.height >= 2 && raster.width * raster.height <= HeightRaster::max_cells &&
        std::max(raster.width, raster.height) < 1 << 20) {
        return;
    }
    throw Error(
        fmt::format("{}: has {} × {} cells; expected from 4 × 2 to about 46000 × 23000 "
                    "(gdal_translate -outsize resamples it)",
                    path.string(), raster.width, raster.height));
}

std::optional<double> stated_radius_m(GDALDataset& dataset) {
    const OGRSpatialReference* crs = dataset.GetSpatialRef();
    OGRErr failure = OGRERR_FAILURE;
    const double equator_m = crs == nullptr ? 0 : crs->GetSemiMajor(&failure);
    if (failure != OGRERR_NONE || !(equator_m > 0)) return {};
    return equator_m - (equator_m - crs->GetSemiMinor()) / 3;
}

std::vector<std::uint8_t> read_heights(GDALRasterBand& band, int left, double unit_m, HeightRaster& raster,
                                       const GdalErrors& errors) {
    errors.check(transfer(band, GF_Read, left, raster, raster.heights_m));
    std::vector<std::uint8_t> mask;
    errors.check(transfer(*band.GetMaskBand(), GF_Read, left, raster, mask));
    // Frees GDAL's own copies.
    band.FlushCache();
    band.GetMaskBand()->FlushCache();

    const double scale_m = band.GetScale() * unit_m;
    const double offset_m = band.GetOffset() * unit_m;
    const bool is_int16 = band.GetRasterDataType() == GDT_Int16;
    for (std::size_t cell = 0; cell < mask.size(); ++cell) {
        float& value = raster.heights_m[cell];
        const double height_m = value * scale_m + offset_m;
        if (!(std::abs(height_m) < largest_height_m) || (is_int16 && value == -32768)) mask[cell] = 0;
        value = mask[cell] == 0 ? 0 : to_float(height_m);
    }
    return mask;
}

GDALDatasetUniquePtr in_memory(HeightRaster& raster, const GdalErrors& errors) {
    return band_in_memory(raster, raster.heights_m, errors);
}

void interpolate_gaps(HeightRaster& raster, std::vector<std::uint8_t>& mask, const GdalErrors& errors) {
    const auto heights = in_memory(raster, errors);
    const auto known = band_in_memory(raster, mask, errors);
    CPLStringList options;
    options.SetNameValue("TEMP_FILE_DRIVER", "MEM");
    errors.check(GDALFillNodata(heights->GetRasterBand(1), known->GetRasterBand(1),
                                to_double(raster.width + raster.height), 0, 0, options.List(), nullptr,
                                nullptr));
    errors.check(transfer(*heights->GetRasterBand(1), GF_Read, 0, raster, raster.heights_m));
}

void turn_north_up(HeightRaster& raster, const Georeference& place) {
    const auto row = [&](std::size_t index) { return raster.heights_m.data() + index * raster.width; };
    for (std::size_t i = 0; place.runs_westward && i < raster.height; ++i) std::reverse(row(i), row(i + 1));
    for (std::size_t i = 0; place.runs_northward && i < raster.height / 2; ++i) {
        std::swap_ranges(row(i), row(i + 1), row(raster.height - 1 - i));
    }
}

std::unique_ptr<Terrain> read_elevation(const Path& path, const ElevationOptions& options, const Warn& warn) {
    const GdalErrors silence(path, "cannot open");
    const GDALDatasetUniquePtr dataset = open_elevation(path);
    require_heights(*dataset, path);
    const Georeference place = georeference_of(*dataset, path, warn);
    HeightRaster raster = place.layout;
    require_workable_size(raster, path);
    Planet planet = planet_of(*dataset, path, options);

    const GdalErrors errors(path, "cannot read its heights");
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    const int left = place.runs_westward ? band.GetXSize() - to_int(raster.width) : 0;
    std::vector<std::uint8_t> mask =
        read_heights(band, left, metres_per_unit(band, path, warn), raster, errors);

    const std::size_t gaps = to_size(std::count(mask.begin(), mask.end(), 0));
    if (gaps == mask.size()) throw Error(fmt::format("{}: no cell has a height", path.string()));
    if (gaps > 0) {
        // So much is missing only from a raster of the land alone.
        const bool gaps_are_sea = planet.has_sea && gaps > mask.size() / 4;
        if (!gaps_are_sea) interpolate_gaps(raster, mask, errors);
        warn(fmt::format("{}: {} of {} cells have no height; they are {}", path.string(), gaps, mask.size(),
                         gaps_are_sea ? "taken to be sea" : "filled from the cells around them"));
    }
    turn_north_up(raster, place);
    return raster_terrain(std::move(planet), std::move(raster));
}

}  // namespace terrella
