#include "formats/raster_file.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/numbers.h"
#include "base/text.h"
#include "formats/encoders.h"
#include "formats/raster_spool.h"
#include "image/color_code.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

enum class Format : std::uint8_t { geotiff, png, raw, exr, npy };

constexpr double largest_uint16 = 65535;

Format format_of(const Path& path) {
    constexpr std::array<std::string_view, 5> extensions{".tif,.tiff", ".png", ".r16,.raw", ".exr", ".npy"};
    for (std::size_t format = 0; format < extensions.size(); ++format) {
        if (is_listed(extension_of(path), extensions[format])) return static_cast<Format>(format);
    }
    throw UsageError(fmt::format(
        "{}: cannot export this format; expected .tif, .png, .r16, .exr or .npy for a raster, .gpkg or "
        ".geojson for vectors, .glb for a mesh, or --for ENGINE for a folder",
        path.string()));
}

SampleType sample_type(const RasterLayer& layer, Format format) {
    if (layer.type == CellType::byte || layer.type == CellType::rgb) return SampleType::uint8;
    if (layer.type == CellType::rgb16 || format == Format::png || format == Format::raw)
        return SampleType::uint16;
    return layer.type == CellType::uint32 ? SampleType::uint32 : SampleType::float32;
}

/// Null stands for one that holds nothing.
Json channels_of(const RasterLayer& layer, Format format) {
    if (layer.is_color()) return {"red", "green", "blue"};
    if (layer.channel_names.empty()) return std::vector(format == Format::exr ? 3 : 1, layer.name);
    Json names = layer.channel_names;
    if (names.size() == 2 && (format == Format::exr || format == Format::png)) names.push_back(nullptr);
    return names;
}

Json classes_of(const RasterLayer& layer) {
    Json classes = Json::array();
    for (const RasterClass& kind : layer.classes) {
        const std::string color = color_code(pixel_of(kind.color));
        classes.push_back({{"value", classes.size()}, {"name", kind.name}, {"color", color}});
    }
    return classes;
}

Json describe(const RasterLayer& layer, Format format, SampleCoding coding, HeightRange found) {
    constexpr std::array<std::string_view, 4> type_names{"uint8", "uint16", "uint32", "float32"};
    const auto span = layer.type == CellType::float32 ? coding.range : layer.span;
    const HeightRange range = span.value_or(found);
    Json facts{
        {"layer", layer.name},
        {"unit", layer.unit},
        {"width", layer.width},
        {"height", layer.height},
        {"channels", channels_of(layer, format)},
        {"sample_type", type_names.at(to_size(coding.type))},
        {"byte_order", format == Format::png ? "big" : "little"},
        {"row_order", layer.placement ? "top_first" : "north_first"},
        {"range", {range.min_m, range.max_m}},
        {"offset", span ? span->min_m : 0},
        {"scale", span ? span->span_m() / (coding.type == SampleType::uint8 ? 255 : largest_uint16) : 1}};
    if (layer.month != whole_year) facts["month"] = layer.month;
    if (layer.is_srgb) facts["color_space"] = "srgb";
    if (!layer.classes.empty()) facts["classes"] = classes_of(layer);
    return facts;
}

void encode(const RasterLayer& layer, const Planet& planet, SampleCoding coding, bool is_cloud_optimised,
            AtomicFile& file, const Progress& progress) {
    switch (format_of(file.path())) {
        case Format::png:
            return write_png(layer, coding, file, progress);
        case Format::raw:
            return write_raw(layer, coding, file, progress);
        case Format::exr:
            return write_exr(layer, file, progress);
        case Format::npy:
            return write_npy(layer, coding, file, progress);
        case Format::geotiff:
            break;
    }
    if (is_cloud_optimised) return write_cloud_optimised_geotiff(layer, planet, file, progress);
    write_geotiff(layer, planet, file, progress);
}

/// Those of a raster that has been replaced would mislabel the new one.
void replace_category_names(const RasterLayer& layer, const Path& raster) {
    const Path path = raster.string() + ".aux.xml";
    if (!layer.classes.empty()) return write_text(path, category_names_xml(layer));
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return;
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    if (text.find("<CategoryNames>") != std::string::npos) std::filesystem::remove(path, ignored);
}

}  // namespace

void require_format_for(const RasterLayer& layer, const Path& path, const RasterOptions& options) {
    const Format format = format_of(path);
    const bool is_measure = layer.type == CellType::float32;
    const bool is_pair = layer.channels() > 1;
    if ((format == Format::exr && !is_measure) || (format == Format::raw && (!is_measure || is_pair))) {
        throw UsageError(fmt::format("{}: {} is for {}, and cannot hold {}; name a .png, a .tif or a .npy",
                                     path.string(), extension_of(path),
                                     is_measure ? "one number a sample" : "heights and other measures",
                                     layer.name));
    }
    if (options.is_cloud_optimised && format != Format::geotiff)
        throw UsageError(fmt::format("--cog: {} is not a GeoTIFF; name a .tif", path.string()));
    if (options.range && !needs_range(layer, path)) {
        throw UsageError(
            fmt::format("--range: {} holds {} as it is; a range is for a measure in a .png or .r16",
                        path.string(), layer.name));
    }
}

bool needs_range(const RasterLayer& layer, const Path& path) {
    return layer.type == CellType::float32 && sample_type(layer, format_of(path)) == SampleType::uint16;
}

std::uintmax_t raster_bytes(const RasterLayer& layer, const Path& path, const RasterOptions& options) {
    const Format format = format_of(path);
    const std::uintmax_t bytes =
        layer.width * layer.height * channels_of(layer, format).size() * bytes_of(sample_type(layer, format));
    // Overviews add a third, to the file and to the scratch file that it is copied from.
    if (options.is_cloud_optimised) return bytes * 8 / 3;
    const bool is_spooled = needs_range(layer, path) && !options.range && !layer.span;
    return bytes + (is_spooled ? RasterSpool::bytes_for(layer) : 0);
}

HeightRange tidy_range(HeightRange found) {
    if (found.span_m() <= 0) return {std::floor(found.min_m), std::floor(found.min_m) + 1};
    const double decimals = std::max(2 - std::floor(std::log10(found.span_m())), 0.0);
    const double parts = std::pow(10, decimals);
    return {std::floor(found.min_m * parts) / parts + 0.0, std::ceil(found.max_m * parts) / parts + 0.0};
}

Json write_samples(const RasterLayer& layer, const Planet& planet, AtomicFile& file,
                   const RasterOptions& options, const Progress& progress) {
    const Path& path = file.path();
    const Format format = format_of(path);
    SampleCoding coding{sample_type(layer, format)};
    if (needs_range(layer, path)) coding.range = options.range ? options.range : layer.span;
    if (needs_range(layer, path) && !coding.range) {
        // Sampling takes nearly all the time, so its last step is kept for writing.
        const RasterSpool spool(layer, path, [&](std::size_t done, std::size_t total) {
            if (progress) progress(done - 1, total);
        });
        Json facts = write_samples(spool.whole(), planet, file, {tidy_range(spool.range())}, {});
        if (progress) progress(layer.height, layer.height);
        return facts;
    }

    HeightRange found;
    encode(watched(layer, found), planet, coding, options.is_cloud_optimised, file, progress);
    if (layer.type == CellType::uint32 && coding.type == SampleType::uint16 && found.max_m > largest_uint16) {
        throw Error(fmt::format("{}: {} goes up to {}, which 16 bits cannot hold; name a .tif or a .npy",
                                path.string(), layer.name, found.max_m));
    }
    if (options.range && options.warn) warn_of_clipping(path, found, *options.range, options.warn);
    return describe(layer, format, coding, found);
}

void warn_of_clipping(const Path& path, HeightRange found, HeightRange range, const Warn& warn) {
    if (found.min_m >= range.min_m && found.max_m <= range.max_m) return;
    const HeightRange needed = tidy_range(found);
    warn(fmt::format("{}: its values run from {} to {}, and those outside --range {} {} are clipped",
                     path.string(), needed.min_m, needed.max_m, range.min_m, range.max_m));
}

void write_raster(const RasterLayer& layer, const Planet& planet, const Path& path,
                  const RasterOptions& options, const Json& extra_keys, const Progress& progress) {
    require_replaceable(sidecar_path(path));
    AtomicFile file(path), sidecar(sidecar_path(path));
    Json facts{{"file", path.filename().string()}};
    facts.update(write_samples(layer, planet, file, options, progress));
    facts.update(whereabouts_of(layer, planet));
    if (extra_keys.is_object()) facts.update(extra_keys);
    sidecar.write(sidecar_text(facts));
    file.commit();
    sidecar.commit();
    if (format_of(path) == Format::geotiff) replace_category_names(layer, path);
}

}  // namespace terrella
