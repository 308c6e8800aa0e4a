#include "formats/raster_layers.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "climate/biomes.h"
#include "climate/koppen.h"
#include "render/window_map.h"
#include "terrain/sample_rows.h"

namespace terrella {
namespace {

/// Empty unless its values have names.
std::vector<RasterClass> classes_of(DataLayer layer) {
    std::vector<RasterClass> classes;
    if (layer == DataLayer(Layer::biome)) {
        for (const BiomeKind& kind : biome_kinds) classes.push_back({std::string(kind.name), kind.map_color});
    }
    if (layer == DataLayer(Layer::koppen)) {
        for (const KoppenKind& kind : koppen_kinds)
            classes.push_back({std::string(trim(fmt::format("{} {}", kind.code, kind.name))), kind.color});
    }
    return classes;
}

std::vector<RasterKind> raster_kinds() {
    std::vector<RasterKind> kinds{{"height", "m", CellType::float32, {}, {}}};
    for (const DataLayer layer : data_layers()) {
        const LayerKind& kind = kind_of(layer);
        const CellType class_type = classes_of(layer).empty() ? CellType::uint32 : CellType::byte;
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

}  // namespace

RasterKind find_raster_kind(std::string_view name) {
    const std::string usual_name = usual_layer_name(name);
    std::vector<std::string_view> names;
    for (const RasterKind& kind : raster_kinds()) {
        if (kind.name == usual_name) return kind;
        names.push_back(kind.name);
    }

    throw UsageError(fmt::format("--layer: cannot export \"{}\"; expected {}, or as vectors {}", name,
                                 one_of(names), "rivers, lakes, coast, basins, plates or contours"));
}

RasterLayer blank_layer(const RasterKind& kind, std::size_t width, std::size_t height, int month) {
    RasterLayer layer{kind.name, kind.unit, width, height, kind.type, {}, {}};
    layer.month = month;
    layer.is_srgb = is_listed(kind.name, "color,emission,hillshade");
    if (kind.style || is_listed(kind.name, "moisture,clouds,snow"))
        layer.span = {is_listed(kind.name, "normal,object_normal") ? -1.0 : 0.0, 1};
    if (!kind.layer) return layer;
    layer.classes = classes_of(*kind.layer);
    if (channels_of(*kind.layer) == 2) layer.channel_names = {"east", "north"};
    return layer;
}

RasterRows rows_of(Picture picture, std::size_t channels) {
    static_assert(RasterLayer::band_rows == Picture::band_rows);
    return [picture = std::move(picture), channels](std::size_t top, std::size_t rows) {
        Band band(picture.width, top, rows);
        picture.draw(band);
        std::vector<float> values(band.pixels.size() * channels);
        for (std::size_t i = 0; i < band.pixels.size(); ++i) {
            for (std::size_t channel = 0; channel < channels; ++channel)
                values[i * channels + channel] = to_float(band.pixels[i] >> 8 * channel & 0xFF);
        }
        return values;
    };
}

RasterLayer raster_layer(const Terrain& terrain, const RasterKind& kind, const Frame& frame, int month) {
    RasterLayer raster = blank_layer(kind, frame.width(), frame.height(), month);
    raster.window = frame.window();
    if (kind.style) {
        raster.rows =
            rows_of(frame.window() ? window_picture(terrain, *frame.window(), *kind.style)
                                   : map_picture(terrain, {frame.width(), frame.height(), *kind.style}),
                    raster.channels());
        return raster;
    }
    if (kind.layer) require_layer(terrain, *kind.layer);
    raster.rows = [&terrain, layer = kind.layer, month, frame](std::size_t top, std::size_t rows) {
        return sample_rows(terrain, layer, frame, top, rows, month);
    };
    return raster;
}

}  // namespace terrella
