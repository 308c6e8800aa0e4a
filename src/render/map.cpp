#include "render/map.h"

#include <memory>

#include "base/numbers.h"
#include "base/parallel.h"
#include "render/map_shading.h"
#include "render/normals.h"
#include "render/panels.h"
#include "render/river_ink.h"

namespace terrella {
namespace {

static_assert(RiverInk::tile_px == Picture::band_rows);

/// Below the default width, lines and type shrink more slowly than the map, to stay legible.
float pen_px_for(std::size_t width) {
    const float share = to_float(width) / to_float(MapOptions().width);
    return share >= 1 ? share : std::pow(share, 0.67F);
}

MapLook look_of(const Terrain& terrain, const MapOptions& options) {
    const Equirectangular projection(options.width, options.height);
    const double radius_m = terrain.planet().radius_m;
    const float pen_px = pen_px_for(options.width);
    return {options.style,
            projection,
            Palette(terrain, options.style != MapStyle::cartographic),
            terrain.planet().body && terrain.planet().body->is_ice_shell(),
            radius_m,
            relief_exaggeration(terrain.planet(), projection.spacing_m(radius_m)),
            pen_px,
            std::min(pen_px, std::pow(pen_px, 0.6F))};
}

class Map {
public:
    Map(const Terrain& terrain, const MapOptions& options)
        : terrain_(terrain), look_(look_of(terrain, options)) {
        if (options.style != MapStyle::cartographic && options.style != MapStyle::photographic) return;
        run_together(
            [&] {
                panels_ = map_panels(terrain, look_.palette, options.width, options.height, look_.pen_px);
            },
            [&] { rivers_.emplace(terrain.rivers(), options.width, options.height, look_.pen_px); });
    }

    void draw(Band& band) const {
        Directions directions;
        Surface surface;
        std::vector<float> rivers(square(RiverInk::tile_px));
        const double spacing_m = look_.projection.spacing_m(look_.radius_m);
        for (std::size_t left = 0; left < band.width; left += RiverInk::tile_px) {
            const Tile tile{static_cast<std::ptrdiff_t>(left), static_cast<std::ptrdiff_t>(band.top),
                            std::min(RiverInk::tile_px, band.width - left), band.rows};
            look_.projection.directions(tile.with_margin(), directions);
            sample_surface(terrain_, directions, spacing_m, surface);
            if (rivers_) rivers_->draw(tile, rivers);
            shade_map_tile(look_, tile, surface, rivers, band);
        }
        for (const Panel& panel : panels_) panel.canvas.lay_over(band, panel.left, panel.top);
    }

private:
    const Terrain& terrain_;
    MapLook look_;
    std::optional<RiverInk> rivers_;
    std::vector<Panel> panels_;
};

}  // namespace

Picture map_picture(const Terrain& terrain, const MapOptions& options) {
    if (options.style == MapStyle::normal || options.style == MapStyle::object_normal) {
        return normal_picture(terrain, options.width, options.height,
                              options.style == MapStyle::object_normal);
    }
    const auto map = std::make_shared<const Map>(terrain, options);
    return {options.width, options.height, false, [map](Band& band) { map->draw(band); }};
}

}  // namespace terrella
