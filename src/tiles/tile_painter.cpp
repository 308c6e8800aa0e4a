#include "tiles/tile_painter.h"

#include "base/parallel.h"
#include "image/png.h"
#include "render/topic.h"
#include "terrain/sample_rows.h"
#include "tiles/terrarium.h"
#include "tiles/tile_arrows.h"
#include "tiles/tile_ground.h"
#include "tiles/tile_rivers.h"

namespace terrella {
namespace {

/// A data layer's scale and the colours of its regions come from a map of the whole planet, so that every
/// tile has the same.
struct PlanetTopic {
    PlanetTopic(const Terrain& terrain, DataLayer layer, int month)
        : plane({}, MapOptions().width, {}, terrain.planet().radius_m),
          topic(topic_of({terrain, plane, layer, month})) {
        if (channels_of(layer) == 2) arrows.emplace(terrain, layer, month);
        topic.lines.clear();
        std::erase_if(topic.key.entries,
                      [](const LegendEntry& entry) { return entry.mark == LegendEntry::Mark::arrow; });
    }

    /// Classes cannot be mixed, so a whole level has one spacing.
    [[nodiscard]] Band draw(const Terrain& terrain, const TilePlace& place) const {
        const std::size_t side = place.side_px();
        const double spacing_m = place.equator_spacing_m();
        TopicSheet sheet{place.samples(spacing_m), window_exaggeration(terrain.planet(), spacing_m), 1, {}};
        if (topic.has_rivers)
            sheet.rivers = tile_rivers(terrain, place, {spacing_m, std::vector(side + 2, 1.0F)});
        Band band(side, 0, side);
        const std::vector<Tile> parts = place.parts();
        parallel_runs(parts.size(), 1, [&](std::size_t part, std::size_t) {
            draw_topic(terrain, topic, sheet, {&parts[part], 1}, band);
        });
        if (arrows) arrows->draw(place, band);
        return band;
    }

    ProjectedPlane plane;
    Topic topic;
    std::optional<TileArrows> arrows;
};

std::vector<Pixel> terrarium_pixels(std::span<const float> heights_m, double scale) {
    std::vector<Pixel> pixels(heights_m.size());
    std::ranges::transform(heights_m, pixels.begin(),
                           [=](float height_m) { return terrarium_pixel(height_m * scale); });
    return pixels;
}

std::vector<std::uint8_t> png_of(std::span<const Pixel> pixels, std::size_t side, bool is_srgb) {
    return encode_png({side, side, false,
                       [=](Band& band) {
                           std::ranges::copy(pixels.subspan(band.top * side, band.pixels.size()),
                                             band.pixels.begin());
                       }},
                      is_srgb);
}

}  // namespace

/// Heights have neither.
struct TilePainter::Colors {
    std::optional<WindowLook> ground;
    std::optional<PlanetTopic> data;
};

TilePainter::TilePainter(const Terrain& terrain, TileLayer layer, TileGrid grid)
    : terrain_(terrain), layer_(layer), grid_(grid) {
    auto colors = std::make_unique<Colors>();
    if (layer.picture) {
        if (const auto* style = std::get_if<MapStyle>(&*layer.picture)) {
            colors->ground.emplace(terrain, *style, terrain.planet().radius_m);
        } else {
            colors->data.emplace(terrain, std::get<DataLayer>(*layer.picture), layer.month);
        }
    }
    colors_ = std::move(colors);
}

TilePainter::~TilePainter() = default;

TileImage TilePainter::image(XyzTile tile) const {
    if (layer_.picture) return {png_of(pixels(tile), grid_.tile_px, true), {}};
    const std::vector<float> heights_m = heights(tile);
    const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m);
    // A browser may adjust the colours of a PNG that says it is sRGB.
    return {png_of(terrarium_pixels(heights_m, layer_.height_scale), grid_.tile_px, false),
            {lowest_m, highest_m}};
}

std::vector<Pixel> TilePainter::pixels(XyzTile tile) const {
    if (!layer_.picture) return terrarium_pixels(heights(tile), layer_.height_scale);
    const TilePlace place(grid_, tile, terrain_.planet().radius_m);
    return (colors_->ground ? tile_ground(terrain_, *colors_->ground, place)
                            : colors_->data->draw(terrain_, place))
        .pixels;
}

std::vector<float> TilePainter::heights(XyzTile tile) const {
    const TilePlace place(grid_, tile, terrain_.planet().radius_m);
    std::vector<float> heights_m;
    for (std::size_t top = 0; top < grid_.tile_px; top += Picture::band_rows) {
        const Tile band{0, to_int(top), grid_.tile_px, Picture::band_rows};
        std::vector<float> mixed_m;
        for (const TileDetail& detail : place.details()) {
            if (!detail.shows_in(band)) continue;
            mix_rows(detail.shares_in(band),
                     sample_rows(terrain_, {}, place.samples(detail.spacing_m), top, band.height), mixed_m);
        }
        heights_m.insert(heights_m.end(), mixed_m.begin(), mixed_m.end());
    }
    if (layer_.is_sea_flat && terrain_.planet().has_shores()) {
        for (float& height_m : heights_m) height_m = std::max(height_m, 0.0F);
    }
    return heights_m;
}

MapKey TilePainter::key() const {
    return colors_->data ? colors_->data->topic.key : MapKey();
}

}  // namespace terrella
