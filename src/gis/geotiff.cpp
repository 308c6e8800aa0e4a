#include "gis/geotiff.h"

#include <fmt/format.h>
#include <gdal_frmts.h>

#include <array>
#include <mutex>

#include "base/numbers.h"
#include "base/parallel.h"
#include "gis/gdal_support.h"

namespace terrella {
namespace {

GDALDataType stored_as(CellType type) {
    if (type == CellType::float32) return GDT_Float32;
    if (type == CellType::rgb16) return GDT_UInt16;
    return type == CellType::uint32 ? GDT_UInt32 : GDT_Byte;
}

GDALDatasetUniquePtr create(const RasterLayer& layer, const Path& path, bool is_scratch) {
    static std::once_flag registered;
    std::call_once(registered, GDALRegister_GTiff);

    CPLStringList options;
    options.SetNameValue("BLOCKYSIZE", std::to_string(RasterLayer::band_rows).c_str());
    if (!layer.is_for_game) {
        options.SetNameValue("TILED", "YES");
        options.SetNameValue("BIGTIFF", "IF_SAFER");
    }
    if (!layer.is_for_game && !is_scratch) {
        options.SetNameValue("COMPRESS", "DEFLATE");
        // A site's maps are so fine-grained that more effort saves nothing.
        options.SetNameValue("ZLEVEL", layer.placement ? "1" : "3");
        options.SetNameValue("NUM_THREADS", std::to_string(thread_count()).c_str());
        if (layer.classes.empty())
            options.SetNameValue("PREDICTOR", layer.type == CellType::float32 ? "3" : "2");
    }
    options.SetNameValue("PHOTOMETRIC", layer.is_color() ? "RGB" : nullptr);
    if (layer.channel_names.size() > 1) options.SetNameValue("PHOTOMETRIC", "MINISBLACK");
    return GDALDatasetUniquePtr(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        std::filesystem::absolute(path).c_str(), to_int(layer.width), to_int(layer.height),
        to_int(layer.channels()), stored_as(layer.type), options.List()));
}

void place_on_planet(GDALDataset& dataset, const RasterLayer& layer, const Planet& planet) {
    std::array<double, 6> transform = layer.transform();
    OGRSpatialReference crs =
        layer.is_for_game ? OGRSpatialReference(SRS_WKT_WGS84_LAT_LONG) : sphere_of(planet);
    if (const auto& window = layer.window) {
        crs.SetProjCS((safe_file_name(planet.name) + " window").c_str());
        crs.SetAE(window->origin().lat_deg, window->origin().lon_deg, 0, 0);
        crs.SetLinearUnits(SRS_UL_METER, 1);
    }
    if (const auto& placement = layer.placement) {
        crs.Clear();
        if (!placement->crs_wkt.empty()) crs.importFromWkt(placement->crs_wkt.c_str());
    }
    // GeoTIFF's code for "user-defined" spares a slow search of PROJ's database for the name.
    if (is_on_own_sphere(crs)) crs.SetAuthority("DATUM", "EPSG", 32767);
    dataset.SetGeoTransform(transform.data());
    if (!crs.IsEmpty()) dataset.SetSpatialRef(&crs);
    dataset.SetMetadataItem(metadata::format, "1");
    dataset.SetMetadataItem(metadata::planet, planet.name.c_str());
    dataset.SetMetadataItem(metadata::has_sea, planet.has_sea ? "YES" : "NO");
    dataset.SetMetadataItem(metadata::layer, std::string(layer.name).c_str());
    if (layer.month != whole_year)
        dataset.SetMetadataItem(metadata::month, std::to_string(layer.month).c_str());
}

void describe(GDALRasterBand& band, const RasterLayer& layer) {
    band.SetDescription(std::string(layer.name).c_str());
    if (!layer.unit.empty()) band.SetUnitType(std::string(layer.unit).c_str());
    if (layer.classes.empty()) return;

    GDALColorTable colors;
    for (std::size_t value = 0; value < layer.classes.size(); ++value) {
        const Pixel pixel = pixel_of(layer.classes[value].color);
        const auto channel = [&](int shift) { return static_cast<short>(pixel >> shift & 0xFF); };
        const GDALColorEntry entry{channel(0), channel(8), channel(16), 255};
        colors.SetColorEntry(to_int(value), &entry);
        // GDAL keeps its own "category names" in a second file, which may get left behind.
        band.SetMetadataItem(fmt::format("CLASS_{:02}", value).c_str(), layer.classes[value].name.c_str());
    }
    band.SetColorTable(&colors);
}

void write_rows(GDALDataset& dataset, int top, int rows, std::vector<float>& values, const Path& path) {
    const GdalErrors errors(path, "cannot write");
    const int width = dataset.GetRasterXSize();
    const int bands = dataset.GetRasterCount();
    constexpr GSpacing value_bytes = sizeof(float);
    errors.check(dataset.RasterIO(GF_Write, 0, top, width, rows, values.data(), width, rows, GDT_Float32,
                                  bands, nullptr, value_bytes * bands, 0, value_bytes, nullptr));
    for (GDALRasterBand* band : dataset.GetBands()) errors.check(band->FlushCache());
}

/// It is left open. A scratch file is not compressed.
GDALDatasetUniquePtr filled(const RasterLayer& layer, const Planet& planet, const AtomicFile& file,
                            bool is_scratch, const Progress& progress) {
    const GdalErrors errors(file.path(), "cannot write");
    GDALDatasetUniquePtr dataset = create(layer, file.temporary_path(), is_scratch);
    errors.check(dataset ? CE_None : CE_Failure);
    place_on_planet(*dataset, layer, planet);
    if (!layer.is_color()) describe(*dataset->GetRasterBand(1), layer);
    for (std::size_t channel = 0; channel < layer.channel_names.size(); ++channel) {
        GDALRasterBand& band = *dataset->GetRasterBand(to_int(channel) + 1);
        describe(band, layer);
        band.SetDescription(layer.channel_names[channel].c_str());
    }
    errors.check();
    layer.each_band(
        [&](std::size_t top, std::size_t rows, std::vector<float>& values) {
            write_rows(*dataset, to_int(top), to_int(rows), values, file.path());
        },
        progress);
    return dataset;
}

/// GDAL would otherwise fill a twentieth of the machine's memory with blocks that it has done with.
class SmallBlockCache {
public:
    SmallBlockCache() { GDALSetCacheMax64(std::min<GIntBig>(usual_bytes_, 192 << 20)); }
    SmallBlockCache(const SmallBlockCache&) = delete;
    SmallBlockCache& operator=(const SmallBlockCache&) = delete;
    ~SmallBlockCache() { GDALSetCacheMax64(usual_bytes_); }

private:
    GIntBig usual_bytes_ = GDALGetCacheMax64();
};

/// A stretch of a job's progress, in per cent.
struct Stretch {
    const Progress& progress;
    double from, to;

    void reach(double share) const {
        if (progress) progress(to_size(mix(from, to, share)), 100);
    }
    static int hear(double share, const char* /*message*/, void* stretch) {
        static_cast<Stretch*>(stretch)->reach(share);
        return TRUE;
    }
};

}  // namespace

std::array<double, 6> RasterLayer::transform() const {
    if (placement) return placement->transform;
    const RasterPart cut = part.value_or(RasterPart{0, 0, width, height});
    const double across = window ? window->spacing_m() : 360 / to_double(cut.whole_width);
    const double down = window ? -window->spacing_m() : -180 / to_double(cut.whole_height);
    return {(window ? window->left_m() : -180) + to_double(cut.left) * across, across, 0,
            (window ? window->top_m() : 90) + to_double(cut.top) * down,       0,      down};
}

std::size_t bands_at_once(std::size_t floats_per_row) {
    constexpr std::size_t most_bytes = 256 << 20;
    const std::size_t band_bytes = floats_per_row * RasterLayer::band_rows * sizeof(float);
    return std::clamp<std::size_t>(most_bytes / band_bytes, 2, 2 * thread_count());
}

void RasterLayer::each_band(const std::function<void(std::size_t, std::size_t, std::vector<float>&)>& take,
                            const Progress& progress) const {
    parallel_in_order(
        divide_up(height, band_rows), bands_at_once(width * channels()), [&](std::size_t index) {
            const std::size_t top = index * band_rows;
            const std::size_t count = std::min(band_rows, height - top);
            // Shared, since the step is copied on its way.
            return [&, top, count, values = std::make_shared<std::vector<float>>(rows(top, count))] {
                take(top, count, *values);
                if (progress) progress(top + count, height);
            };
        });
}

void write_geotiff(const RasterLayer& layer, const Planet& planet, const Path& path,
                   const Progress& progress) {
    AtomicFile file(path);
    write_geotiff(layer, planet, file, progress);
    file.commit();
}

void write_geotiff(const RasterLayer& layer, const Planet& planet, AtomicFile& file,
                   const Progress& progress) {
    const GdalErrors errors(file.path(), "cannot write");
    const CPLConfigOptionSetter no_side_files("GDAL_PAM_ENABLED", "NO", false);
    filled(layer, planet, file, false, progress).reset();
    errors.check();
}

void write_cloud_optimised_geotiff(const RasterLayer& layer, const Planet& planet, AtomicFile& file,
                                   const Progress& progress) {
    constexpr std::size_t block_side = 512;
    register_gdal_drivers();
    const GdalErrors errors(file.path(), "cannot write");
    const CPLConfigOptionSetter no_side_files("GDAL_PAM_ENABLED", "NO", false);
    const SmallBlockCache cache;
    Stretch sampling{progress, 0, 65}, reducing{progress, 65, 75}, copying{progress, 75, 100};

    // GDAL makes these only as copies.
    const AtomicFile scratch(file.path());
    const GDALDatasetUniquePtr plain = filled(
        layer, planet, scratch, true,
        [&](std::size_t done, std::size_t total) { sampling.reach(to_double(done) / to_double(total)); });
    std::vector<int> factors;
    for (int factor = 1; std::max(layer.width, layer.height) > block_side * to_size(factor);)
        factors.push_back(factor *= 2);
    const bool is_class = !layer.classes.empty() || layer.type == CellType::uint32;
    if (!factors.empty()) {
        errors.check(GDALBuildOverviews(plain.get(), is_class ? "NEAREST" : "AVERAGE", to_int(factors.size()),
                                        factors.data(), 0, nullptr, Stretch::hear, &reducing));
    }

    CPLStringList options;
    options.SetNameValue("BLOCKSIZE", std::to_string(block_side).c_str());
    options.SetNameValue("BIGTIFF", "IF_SAFER");
    options.SetNameValue("COMPRESS", "DEFLATE");
    options.SetNameValue("LEVEL", "3");
    options.SetNameValue("PREDICTOR", layer.classes.empty() ? "YES" : "NO");
    options.SetNameValue("NUM_THREADS", std::to_string(thread_count()).c_str());
    GDALDatasetUniquePtr copy(GetGDALDriverManager()->GetDriverByName("COG")->CreateCopy(
        std::filesystem::absolute(file.temporary_path()).c_str(), plain.get(), FALSE, options.List(),
        Stretch::hear, &copying));
    errors.check(copy ? CE_None : CE_Failure);
    copy.reset();
    errors.check();
}

std::string category_names_xml(const RasterLayer& layer) {
    const CPLXMLTreeCloser dataset(CPLCreateXMLNode(nullptr, CXT_Element, "PAMDataset"));
    CPLXMLNode* band = CPLCreateXMLNode(dataset.get(), CXT_Element, "PAMRasterBand");
    CPLAddXMLAttributeAndValue(band, "band", "1");
    CPLXMLNode* names = CPLCreateXMLNode(band, CXT_Element, "CategoryNames");
    for (const RasterClass& kind : layer.classes)
        CPLCreateXMLElementAndValue(names, "Category", kind.name.c_str());
    const std::unique_ptr<char, void (*)(void*)> text(CPLSerializeXMLTree(dataset.get()), VSIFree);
    return text.get();
}

}  // namespace terrella
