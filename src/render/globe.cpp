#include "render/globe.h"

#include <memory>

#include "base/numbers.h"
#include "render/globe_shading.h"

namespace terrella {
namespace {

constexpr std::size_t tile_px = 64;

/// How near the tile comes to the planet's centre, in pixels.
float nearest_px(const GlobeScene& scene, Tile tile) {
    const auto gap = [&](std::ptrdiff_t first, std::size_t count) {
        return std::clamp(scene.centre_px, to_float(first), to_float(first) + to_float(count)) -
               scene.centre_px;
    };
    return std::hypot(gap(tile.left, tile.width), gap(tile.top, tile.height));
}

void add_star(const GlobeScene& scene, Key star, Band& band) {
    const float size = 2 * scene.centre_px;
    const float x = size * star["x"].unit();
    const float y = size * star["y"].unit();
    const float radius_px = std::max(size / 1400, 1.0F);
    if (y + radius_px < to_float(band.top) || y - radius_px > to_float(band.top + band.rows)) return;
    if (std::hypot(x - scene.centre_px, y - scene.centre_px) < 1.015F * scene.radius_px + 2 * radius_px) {
        return;
    }

    if (scene.rings) {
        const float radius_px_out =
            std::hypot(x - scene.centre_px, (y - scene.centre_px) / (scene.squash * scene.pole.z));
        if (scene.rings->optical_depth(radius_px_out / scene.radius_px) > 0) return;
    }

    // Faint stars far outnumber bright ones.
    const float brightness = 0.09F / std::sqrt(star["size"].between(0.008F, 1)) * std::min(size / 1400, 1.0F);
    const Color color = mix(Color{1, 0.84F, 0.68F}, {0.76F, 0.86F, 1}, star["color"].unit()) * brightness;
    const auto within = [](float px, std::size_t first, std::size_t end) {
        return to_size(std::clamp(px, to_float(first), to_float(end)));
    };
    const std::size_t bottom = band.top + band.rows;
    for (std::size_t row = within(y - radius_px, band.top, bottom);
         row < within(y + radius_px + 1, band.top, bottom); ++row) {
        for (std::size_t column = within(x - radius_px, 0, band.width);
             column < within(x + radius_px + 1, 0, band.width); ++column) {
            const float glow =
                bump(std::hypot(to_float(column) + 0.5F - x, to_float(row) + 0.5F - y) / (radius_px + 0.4F));
            Pixel& pixel = band.row(row)[column];
            constexpr Pixel alpha = 0xFF000000;
            pixel = (pixel & alpha) | (pixel_of(color_of(pixel) + color * glow) & ~alpha);
        }
    }
}

/// Shadows are softer than the clouds that cast them, so a quarter of the rays will do.
void cast_shadows(const Terrain& terrain, const GlobeScene& scene, Tile tile, std::vector<float>& shadows) {
    const Tile wider{tile.left, tile.top, tile.width + 2, tile.height + 2};
    Directions directions;
    trace_shadows(scene, wider, directions);
    std::vector<float> sparse(directions.size());
    terrain.layer(Layer::clouds, directions, 2.4 * scene.spacing_m, sparse);

    const std::size_t columns = divide_up(wider.width, 2);
    shadows.resize(tile.size() + 1);
    for (std::size_t y = 0; y < tile.height; ++y) {
        const float* above = &sparse[y / 2 * columns];
        const float* below = &sparse[(y + 1) / 2 * columns];
        float* row = &shadows[y * tile.width];
        for (std::size_t x = 0; x + 1 < columns; ++x) {
            row[2 * x] = (above[x] + below[x]) / 2;
            row[2 * x + 1] = (above[x] + below[x] + above[x + 1] + below[x + 1]) / 4;
        }
    }
}

void draw_globe(const Terrain& terrain, const GlobeScene& scene, Band& band) {
    Directions directions;
    GlobeSamples samples;
    std::fill(band.pixels.begin(), band.pixels.end(), scene.is_opaque ? pixel_of({}) : 0);
    for (std::size_t left = 0; left < band.width; left += tile_px) {
        const Tile tile{static_cast<std::ptrdiff_t>(left), static_cast<std::ptrdiff_t>(band.top),
                        std::min(tile_px, band.width - left), band.rows};
        const float clearance_px = nearest_px(scene, tile) - scene.radius_px;
        if (clearance_px > 1) {
            if (clearance_px < 12 * scene.air.scale_height * scene.radius_px || scene.rings) {
                shade_globe_tile(scene, tile, nullptr, band);
            }
            continue;
        }
        trace_ground(scene, tile.with_margin(), directions);
        sample_surface(terrain, directions, scene.spacing_m, samples.surface);
        if (scene.has_clouds) {
            samples.clouds.resize(directions.size());
            terrain.layer(Layer::clouds, directions, scene.spacing_m, samples.clouds);
            if (!scene.is_veiled) cast_shadows(terrain, scene, tile.with_margin(), samples.shadows);
        }
        shade_globe_tile(scene, tile, &samples, band);
    }
    for (std::size_t star = 0; scene.has_stars && star < 1500; ++star) add_star(scene, scene.sky[star], band);
}

}  // namespace

Picture globe_picture(const Terrain& terrain, const GlobeOptions& options) {
    const auto scene = std::make_shared<const GlobeScene>(terrain, options);
    // A terrain may make its clouds when first asked. Ask now, while no other thread has to wait for it.
    if (scene->has_clouds) terrain.layer(Layer::clouds, {}, scene->spacing_m, {});
    return {options.size, options.size, true,
            [&terrain, scene](Band& band) { draw_globe(terrain, *scene, band); }};
}

}  // namespace terrella
