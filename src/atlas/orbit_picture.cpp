#include "atlas/orbit_picture.h"

#include "image/png.h"
#include "render/ink.h"
#include "render/map.h"

namespace terrella {
namespace {

bool has_broken_clouds(const Planet& planet) {
    return planet.body && planet.body->has_clouds && !planet.body->is_giant() && !planet.body->is_veiled();
}

}  // namespace

bool has_orbit_picture(const Planet& planet) {
    return planet.has_shores() || has_broken_clouds(planet);
}

std::string orbit_picture(const Terrain& terrain, std::size_t width_px) {
    const Equirectangular map(width_px, width_px / 2);
    const Picture roughness =
        map_picture(terrain, {.width = map.width(), .height = map.height(), .style = MapStyle::roughness});
    const auto draw = [&](Band& band) {
        roughness.draw(band);
        Directions directions;
        for (const Tile tile : Ink::tiles_of(band)) {
            std::vector<float> clouds(tile.size());
            if (has_broken_clouds(terrain.planet())) {
                map.directions(tile, directions);
                terrain.layer(Layer::clouds, directions, map.spacing_m(terrain.planet().radius_m), clouds);
            }
            for (std::size_t at = 0; at < clouds.size(); ++at) {
                Pixel& pixel =
                    band.row(to_size(tile.top) + at / tile.width)[to_size(tile.left) + at % tile.width];
                pixel = pixel_of({clouds[at], color_of(pixel).g, 0});
            }
        }
    };
    const std::vector<std::uint8_t> png = encode_png({map.width(), map.height(), false, draw}, false);
    return {png.begin(), png.end()};
}

}  // namespace terrella
