#include "gis/georeference.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/numbers.h"

namespace terrella {
namespace {

/// Cell sizes are often rounded in files, so edges may be this far from where they belong.
constexpr double tolerance_cells = 0.2;

struct Axis {
    double edge = 0;
    double step = 0;
    std::size_t count = 0;

    [[nodiscard]] double low() const { return std::min(edge, edge + step * to_double(count)); }
    [[nodiscard]] double high() const { return std::max(edge, edge + step * to_double(count)); }
    [[nodiscard]] Axis transformed(double scale, double shift) const {
        return {edge * scale + shift, step * scale, count};
    }
};

struct Axes {
    Axis lon, lat;
};

Axes in_degrees(Axes axes, const OGRSpatialReference& crs, const Path& path) {
    if (crs.IsGeographic() != 0) {
        const double scale = degrees(crs.GetAngularUnits());
        return {axes.lon.transformed(scale, 0), axes.lat.transformed(scale, 0)};
    }
    const char* projection = crs.GetAttrValue("PROJECTION");
    if (projection == nullptr || !EQUAL(projection, SRS_PT_EQUIRECTANGULAR)) {
        throw Error(fmt::format(
            "{}: its projection is {}; expected latitude and longitude, or equirectangular (gdalwarp "
            "converts it)",
            path.string(), projection == nullptr ? "unknown" : projection));
    }
    const auto unproject = [&](Axis axis, double radius_m, const char* false_origin, const char* origin) {
        return axis.transformed(crs.GetLinearUnits(), -crs.GetNormProjParm(false_origin))
            .transformed(degrees(1 / radius_m), crs.GetNormProjParm(origin));
    };
    const double radius_m = crs.GetSemiMajor();
    const double parallel_radius_m =
        radius_m * std::cos(radians(crs.GetNormProjParm(SRS_PP_STANDARD_PARALLEL_1)));
    return {unproject(axes.lon, parallel_radius_m, SRS_PP_FALSE_EASTING, SRS_PP_CENTRAL_MERIDIAN),
            unproject(axes.lat, radius_m, SRS_PP_FALSE_NORTHING, SRS_PP_LATITUDE_OF_ORIGIN)};
}

Axes axes_of(GDALDataset& dataset, const Path& path, const Warn& warn) {
    const std::size_t width = to_size(dataset.GetRasterXSize());
    const std::size_t height = to_size(dataset.GetRasterYSize());
    std::array<double, 6> transform{};
    if (dataset.GetGeoTransform(transform.data()) != CE_None) {
        if (width != 2 * height) {
            throw Error(
                fmt::format("{}: does not say where it lies, and is not twice as wide as high; if it covers "
                            "the planet, say so with gdal_translate -a_ullr -180 90 180 -90",
                            path.string()));
        }
        warn(fmt::format("{}: does not say where it lies, so it is taken to cover the planet from 180° W",
                         path.string()));
        return {{-180, 360 / to_double(width), width}, {90, -180 / to_double(height), height}};
    }
    if (transform[2] != 0 || transform[4] != 0) {
        throw Error(fmt::format("{}: its rows do not run east and west; gdalwarp turns it", path.string()));
    }
    const Axes axes{{transform[0], transform[1], width}, {transform[3], transform[5], height}};
    const OGRSpatialReference* crs = dataset.GetSpatialRef();
    return crs == nullptr || crs->IsEmpty() ? axes : in_degrees(axes, *crs, path);
}

bool is_near(double cells, double expected) {
    return std::abs(cells - expected) <= tolerance_cells;
}

/// `cells` as the nearest multiple of a half, if that is what it was meant to be.
double tidied(double cells, double tolerance) {
    const double halves = std::round(2 * cells) / 2;
    return std::abs(cells - halves) <= tolerance ? halves : cells;
}

bool is_pole_gap(double rows) {
    return rows == 0 || rows == 0.5 || rows == 1;
}

}  // namespace

Georeference georeference_of(GDALDataset& dataset, const Path& path, const Warn& warn) {
    const auto [lon, lat] = axes_of(dataset, path, warn);
    const double columns_round = 360 / std::abs(lon.step);

    HeightRaster layout;
    layout.width = is_near(columns_round, to_double(lon.count - 1)) ? lon.count - 1 : lon.count;
    layout.height = lat.count;
    layout.north_gap_rows = tidied((90 - lat.high()) / std::abs(lat.step) + 0.5, tolerance_cells);
    layout.south_gap_rows = tidied((90 + lat.low()) / std::abs(lat.step) + 0.5, tolerance_cells);
    const double first_column = (lon.low() + 180) / std::abs(lon.step) + 0.5;
    if (!is_near(columns_round, to_double(layout.width)) || !std::isfinite(first_column) ||
        !is_pole_gap(layout.north_gap_rows) || !is_pole_gap(layout.south_gap_rows)) {
        throw Error(
            fmt::format("{}: covers longitudes {:g} to {:g} and latitudes {:g} to {:g}; expected the whole "
                        "planet, 360° by 180°",
                        path.string(), lon.low(), lon.high(), lat.low(), lat.high()));
    }
    layout.first_lon_deg = tidied(first_column, 0.01) * 360 / to_double(layout.width) - 180;
    return {.layout = layout, .runs_westward = (lon.step < 0), .runs_northward = (lat.step > 0)};
}

}  // namespace terrella
