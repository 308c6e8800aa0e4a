#include "export/export.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "body/quantity.h"
#include "climate/biomes.h"
#include "gis/geojson.h"
#include "gis/geotiff.h"
#include "image/png.h"
#include "render/map.h"
#include "terrain/sample_rows.h"

namespace terrella {
namespace {

constexpr std::string_view rivers_layer = "rivers";

struct RasterKind {
    std::string_view name;
    std::string_view unit;
    CellType type;
    /// With neither of these, it is height.
    std::optional<Layer> layer;
    std::optional<MapStyle> style;
};

std::vector<RasterKind> raster_kinds() {
    std::vector<RasterKind> kinds{{"height", "m", CellType::float32, {}, {}}};
    for (std::size_t index = 0; index < layer_kinds.size(); ++index) {
        const LayerKind& kind = layer_kinds[index];
        const auto layer = static_cast<Layer>(index);
        const CellType class_type = layer == Layer::biome ? CellType::byte : CellType::uint32;
        kinds.push_back({kind.name, kind.unit, kind.is_class ? class_type : CellType::float32, layer, {}});
    }
    kinds.push_back({"hillshade", "", CellType::byte, {}, MapStyle::hillshade});
    kinds.push_back({"color", "", CellType::rgb, {}, MapStyle::color});
    kinds.push_back({"normal", "", CellType::rgb, {}, MapStyle::normal});
    kinds.push_back({"object_normal", "", CellType::rgb, {}, MapStyle::object_normal});
    kinds.push_back({"roughness", "", CellType::byte, {}, MapStyle::roughness});
    kinds.push_back({"emission", "", CellType::rgb, {}, MapStyle::emission});
    return kinds;
}

RasterKind find_raster_kind(std::string_view name) {
    std::vector<std::string_view> names;
    for (const RasterKind& kind : raster_kinds()) {
        if (kind.name == name) return kind;
        names.push_back(kind.name);
    }
    throw UsageError(fmt::format("--layer: cannot export \"{}\"; expected {} (as .tif), or {} (as .geojson)",
                                 name, one_of(names), rivers_layer));
}

bool names_vector_file(const Path& path) {
    const std::string extension = extension_of(path);
    if (is_listed(extension, ".geojson,.json")) return true;
    if (is_listed(extension, ".tif,.tiff,.png")) return false;
    throw UsageError(
        fmt::format("{}: cannot export this format; expected .tif for a raster, .png for a texture or "
                    ".geojson for rivers",
                    path.string()));
}

std::vector<float> channels_of(const Picture& picture, std::size_t channels, std::size_t top,
                               std::size_t rows) {
    Band band(picture.width, top, rows);
    picture.draw(band);
    std::vector<float> values(band.pixels.size() * channels);
    for (std::size_t i = 0; i < band.pixels.size(); ++i) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            values[i * channels + channel] = to_float(band.pixels[i] >> 8 * channel & 0xFF);
        }
    }
    return values;
}

RasterLayer raster_layer(const Terrain& terrain, const RasterKind& kind, std::size_t width) {
    RasterLayer raster{kind.name, kind.unit, width, width / 2, kind.type, {}, {}};
    if (kind.style) {
        static_assert(RasterLayer::band_rows == Picture::band_rows);
        raster.rows = [picture = map_picture(terrain, {raster.width, raster.height, *kind.style}),
                       channels = bytes_per_cell(kind.type)](std::size_t top, std::size_t rows) {
            return channels_of(picture, channels, top, rows);
        };
        return raster;
    }
    raster.rows = [&terrain, layer = kind.layer, cells = Equirectangular(raster.width, raster.height)](
                      std::size_t top, std::size_t rows) {
        return sample_rows(terrain, layer, cells, top, rows);
    };
    if (kind.layer == Layer::biome) {
        for (const BiomeKind& biome : biome_kinds) raster.classes.push_back({biome.name, biome.map_color});
    }
    return raster;
}

/// Clouds are white where they are opaque, and black where there are none.
Picture texture_of(const Terrain& terrain, const RasterKind& kind, std::size_t width) {
    if (kind.style) return map_picture(terrain, {width, width / 2, *kind.style});
    return {width, width / 2, false, [&terrain, cells = Equirectangular(width, width / 2)](Band& band) {
                std::ranges::transform(sample_rows(terrain, Layer::clouds, cells, band.top, band.rows),
                                       band.pixels.begin(), [](float opacity) {
                                           return pixel_of({opacity, opacity, opacity});
                                       });
            }};
}

}  // namespace

Export::Export(Path path, const std::optional<std::string>& layer, std::optional<std::size_t> width,
               std::optional<WindowPlace> place)
    : path_(std::move(path)),
      width_(width.value_or(place ? default_window_width : default_width)),
      place_(place) {
    const bool is_vector = names_vector_file(path_);
    layer_ = layer.value_or(std::string(is_vector ? rivers_layer : "height"));
    if (layer_ == rivers_layer) {
        if (!is_vector) {
            throw UsageError(fmt::format("{}: rivers are lines; name a .geojson", path_.string()));
        }
        if (width) throw UsageError("--size is for rasters, and rivers are lines; leave it out");
        return;
    }
    const RasterKind kind = find_raster_kind(layer_);
    if (is_vector) throw UsageError(fmt::format("{}: {} is a raster; name a .tif", path_.string(), layer_));
    const bool is_png = extension_of(path_) == ".png";
    if (is_png && !kind.style && kind.layer != Layer::clouds) {
        throw UsageError(fmt::format("{}: a .png cannot hold {}; name a .tif, or see it with `terrella map`",
                                     path_.string(), layer_));
    }
    if ((kind.style || is_png) && width_ > MapOptions::max_width) {
        throw UsageError(fmt::format("--size: {} can be at most {} wide", layer_, MapOptions::max_width));
    }
}

std::uintmax_t Export::most_bytes() const {
    return layer_ == rivers_layer ? 0 : width_ * (width_ / 2) * bytes_per_cell(find_raster_kind(layer_).type);
}

void Export::write(const Terrain& terrain, const Progress& progress) const {
    if (place_) {
        const Window window(*place_, width_, terrain.planet().radius_m);
        const RasterKind kind = find_raster_kind(layer_);
        if (kind.style || extension_of(path_) == ".png")
            throw UsageError("a window cannot hold this layer yet");
        RasterLayer raster = raster_layer(terrain, kind, width_);
        raster.height = width_;
        raster.window = window;
        raster.rows = [&](std::size_t top, std::size_t rows) {
            return sample_rows(terrain, kind.layer, window, top, rows);
        };
        write_geotiff(raster, terrain.planet(), path_, progress);
    } else if (layer_ != rivers_layer) {
        require_free_space(path_, most_bytes());
        if (extension_of(path_) == ".png")
            return write_png(texture_of(terrain, find_raster_kind(layer_), width_), path_, progress);
        write_geotiff(raster_layer(terrain, find_raster_kind(layer_), width_), terrain.planet(), path_,
                      progress);
    } else if (terrain.has_surface()) {
        write_rivers_geojson(terrain.rivers(), terrain.planet(), path_);
    } else {
        throw Error(fmt::format("{} has only heights; rivers need a simulated world", terrain.planet().name));
    }
}

}  // namespace terrella
