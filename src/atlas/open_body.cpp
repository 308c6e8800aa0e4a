#include "atlas/open_body.h"

#include "atlas/job_reporter.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "render/map_key.h"
#include "render/survey.h"
#include "sources/own_world.h"
#include "terrain/place_climate.h"
#include "tiles/tile_vertices.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella {
namespace {

constexpr double most_weight = 4;

/// A site on a DEM has a body, to give it a sky and colours, but no weather.
bool gives_weather(const Terrain& terrain) {
    try {
        const PlaceClimate trial(terrain, {});
        return true;
    } catch (const Error&) {
        return false;
    }
}

double weight_of(const ListedBody& listed) {
    const double grid = square(to_double(listed.options.nside.value_or(default_nside)) / default_nside);
    return std::max(grid, 1.0) + 2 * to_double(listed.site_count());
}

}  // namespace

OpenBody::OpenBody(const ListedBody& listed) {
    if (!listed.error.empty()) throw Error(listed.error);
    const auto reporter = job_reporter([&](const std::string& warning) { warnings_.push_back(warning); });
    // A body is made from the values that its version stands for, and not from its file, which may have
    // changed.
    if (listed.kind == "simulated") {
        source_.terrain =
            world_terrain(make_world(*listed.body, listed.options.nside.value_or(default_nside), *reporter));
    } else {
        SourceOptions options = listed.options;
        options.lays_sites = false;
        source_ = open_source(listed.file, options, *reporter);
    }
    if (listed.body) source_.terrain = with_listed_sites(std::move(source_.terrain), *reporter, &sites_);
    if (source_.site) sites_.push_back({listed.id, area_of(*source_.site)});
    has_climate_ = gives_weather(terrain());
    layers_ = layers_of(planet().body, has_climate_, !sites_.empty());
}

int OpenBody::zoom_for(double pixel_m) const {
    const double coarsest_m = planet().radius_m * atlas_grid.level(0).spacing_rad(0);
    return std::clamp(to_int(std::ceil(std::log2(coarsest_m / pixel_m))), 0, TileLevel::deepest_zoom);
}

int OpenBody::deepest_zoom() const {
    constexpr int of_clouds = 8;
    if (!has_ground()) return of_clouds;
    double pixel_m = 1;
    for (const LaidSite& site : sites_) pixel_m = std::min(pixel_m, site.area.cell_m / 2);
    return zoom_for(pixel_m);
}

std::shared_ptr<const OpenBody::Painter> OpenBody::painter(const TileLayer& layer) const {
    return painters_.get({layer.name(), layer.month}, [&] {
        return Painter{std::make_unique<TilePainter>(terrain(), layer, atlas_grid)};
    });
}

MapKey OpenBody::legend(const TileLayer& layer) const {
    if (layer.picture != MapLayer(MapStyle::cartographic)) return painter(layer)->of_tiles->key();
    const Palette palette(terrain(), false);
    return {{"Key", {}, {}},
            {},
            legend_of(planet(), palette, has_climate_ ? Survey(terrain(), 512, 2048).biomes : 0)};
}

std::string OpenBody::imagery(const TileLayer& layer, XyzTile tile) const {
    const std::vector<std::uint8_t> png = painter(layer)->of_tiles->image(tile).png;
    return {png.begin(), png.end()};
}

std::string OpenBody::heights(XyzTile tile) const {
    const std::vector<float> heights_m = vertex_heights(terrain(), atlas_grid, tile, height_samples);
    return std::string(text_of(bytes_of(heights_m)));
}

std::shared_ptr<const OpenBody> OpenBodies::find(const ListedBody& listed) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(newest_first_, listed.version, &Kept::version);
    if (found == newest_first_.end()) return nullptr;
    newest_first_.splice(newest_first_.begin(), newest_first_, found);
    return found->body;
}

std::shared_ptr<const OpenBody> OpenBodies::open(const ListedBody& listed) {
    if (auto body = find(listed)) return body;
    const std::scoped_lock opening(opening_);
    if (auto body = find(listed)) return body;
    stop_if_abandoned();
    auto body = std::make_shared<const OpenBody>(listed);

    std::list<Kept> dropped;
    {
        const std::scoped_lock lock(mutex_);
        newest_first_.push_front({listed.version, weight_of(listed), body});
        // A body and its trial stay open together, however large they are.
        double weight = 0;
        const auto first_dropped =
            std::ranges::find_if(newest_first_, [&, count = 0](const Kept& kept) mutable {
                weight += kept.weight;
                return ++count > 2 && weight > most_weight;
            });
        dropped.splice(dropped.end(), newest_first_, first_dropped, newest_first_.end());
    }
    dropped.clear();
    release_excess_memory();
    return body;
}

}  // namespace terrella
