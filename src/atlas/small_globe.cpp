#include "atlas/small_globe.h"

#include "atlas/job_reporter.h"
#include "gis/pixels.h"
#include "image/png.h"
#include "render/globe.h"
#include "site/site_terrain.h"
#include "sources/own_world.h"
#include "world/simulate.h"
#include "world/world.h"
#include "world/world_file.h"

namespace terrella {
namespace {

constexpr std::size_t side_px = 384;
/// Its cells are about three pixels wide.
constexpr int coarse_nside = 64;

std::string png_of(const Picture& picture) {
    const std::vector<std::uint8_t> png = encode_png(picture);
    return {png.begin(), png.end()};
}

/// The mean of a block of pixels, in which the stars of the clear sky count for nothing.
Pixel mean_of(const PlanetPicture& picture, std::size_t x, std::size_t y) {
    const std::size_t width = picture.layout.width, height = picture.layout.height;
    Color sum;
    float opacity = 0, count = 0;
    for (std::size_t row = y * height / side_px; row < (y + 1) * height / side_px; ++row) {
        for (std::size_t column = x * width / side_px; column < (x + 1) * width / side_px; ++column) {
            const Pixel pixel = picture.pixels[row * width + column];
            sum = sum + color_of(pixel) * to_float(pixel >> 24);
            opacity += to_float(pixel >> 24);
            ++count;
        }
    }
    if (opacity == 0) return 0;
    return (pixel_of(sum * (1 / opacity)) & 0xFFFFFF) | static_cast<Pixel>(std::lround(opacity / count))
                                                            << 24;
}

/// Nothing if the picture is too small, or cannot be read.
std::optional<std::string> shrunk(const Path& globe) {
    try {
        const PlanetPicture picture = read_planet_picture(globe, 4 * side_px, [](const std::string&) {});
        if (std::min(picture.layout.width, picture.layout.height) < side_px) return {};
        return png_of({side_px, side_px, true, [&](Band& band) {
                           for (std::size_t at = 0; at < band.pixels.size(); ++at)
                               band.pixels[at] = mean_of(picture, at % side_px, band.top + at / side_px);
                       }});
    } catch (const Error&) {
        return {};
    }
}

std::string drawn(const Terrain& terrain, std::optional<LatLon> centre = {}) {
    GlobeOptions options;
    options.size = side_px;
    options.has_stars = false;
    if (centre) {
        options.lat_deg = centre->lat_deg;
        options.lon_deg = centre->lon_deg;
    }
    return png_of(globe_picture(terrain, options));
}

/// A site is too small to see from so far, so it is not built.
std::string world_round_site(const Path& recipe_file, Reporter& reporter) {
    const Recipe recipe = site_builder(cache_folder(user_cache_folder()), reporter).read(recipe_file);
    if (recipe.source()) return drawn(*recipe.source(), plane_of(recipe).centre());
    Overrides airless;
    for (const char* value : {"id=site", "planet_class=barren", "subtype=0", "atmosphere=none"})
        airless.add(value);
    return drawn(*world_terrain(make_world(airless.resolve({}), coarse_nside, reporter)));
}

}  // namespace

bool needs_opening_for_globe(const ListedBody& listed) {
    return !listed.body && listed.kind != "site";
}

std::string small_globe(const ListedBody& listed, OpenBodies& bodies) {
    if (!listed.error.empty()) throw Error(listed.error);
    if (needs_opening_for_globe(listed)) return drawn(bodies.open(listed)->terrain());
    if (auto png = listed.drawn_globe.empty() ? std::nullopt : shrunk(listed.drawn_globe)) return *png;

    const auto reporter = job_reporter();
    if (listed.kind == "site") return world_round_site(listed.file, *reporter);
    WorldGrids grids =
        listed.kind == "world"
            ? load_world(listed.file)
            : make_world(*listed.body, std::min(listed.options.nside.value_or(default_nside), coarse_nside),
                         *reporter);
    if (listed.options.overrides.recolor) listed.options.overrides.recolor(grids.body);
    return drawn(*world_terrain(std::move(grids)));
}

}  // namespace terrella
