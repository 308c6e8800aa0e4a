#include "tiles/pyramid.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "base/parallel.h"
#include "base/text.h"
#include "site/site_area.h"
#include "tiles/terrarium.h"
#include "tiles/tile_painter.h"
#include "tiles/tile_store.h"
#include "tiles/tilejson.h"

namespace terrella {
namespace {

/// In the finest level, unless more are asked for.
constexpr std::size_t most_usual_px = square(std::size_t{16384});

bool is_mbtiles(const Path& path) {
    return extension_of(path) == ".mbtiles";
}

/// Cuts off what lies beyond the top and bottom of the grid.
GeoBox within(const TileGrid& grid, GeoBox box, bool is_window, Reporter& reporter) {
    const double edge_deg = grid.scheme == TileScheme::geodetic ? 90 : degrees(grid.level(0).latitude_rad(0));
    constexpr std::string_view advice = "where Web Mercator ends; --geodetic reaches the poles";
    if (box.south >= edge_deg || box.north <= -edge_deg)
        throw Error(fmt::format("the area lies beyond latitude {:.2f}°, {}", edge_deg, advice));
    if (is_window && (box.north > edge_deg || box.south < -edge_deg))
        reporter.warning(fmt::format("the area is cut at latitude {:.2f}°, {}", edge_deg, advice));
    return {box.west, std::max(box.south, -edge_deg), box.east, std::min(box.north, edge_deg)};
}

TileSet plan(Subject subject, const PyramidOptions& options, Reporter& reporter) {
    const double radius_m = subject.terrain.planet().radius_m;
    const std::optional<WindowPlace> place =
        options.place || subject.site == nullptr ? options.place : area_of(*subject.site).place;
    TileSet set{options.layer, options.grid,
                within(options.grid, place ? GeoBox::round(Window(*place, 1024, radius_m)) : GeoBox(),
                       place.has_value(), reporter)};
    const double spacing_m =
        radius_m * set.grid.level(0).spacing_rad(radians(set.box.south + set.box.north) / 2);
    // A pixel that is a fifth too large is near enough.
    const auto zoom_for = [&](double wanted_m) {
        return std::clamp(to_int(std::ceil(std::log2(spacing_m / wanted_m / 1.2))), 0,
                          TileLevel::deepest_zoom);
    };
    const double width_m = place ? place->width_m : 2 * pi * radius_m;
    const double cell_m = subject.site != nullptr ? area_of(*subject.site).cell_m : 0;
    const double usual_m =
        subject.site != nullptr && !options.place ? cell_m : std::max(width_m / 4096, cell_m);
    set.min_zoom = options.min_zoom.value_or(0);
    int usual_zoom = zoom_for(usual_m);
    // A small area round a pole meets every column.
    while (TileCover(set.grid, set.box, usual_zoom, usual_zoom).size() >
           most_usual_px / square(set.grid.tile_px))
        --usual_zoom;
    set.max_zoom = options.max_zoom.value_or(std::max(usual_zoom, set.min_zoom));
    set.first_zoom = std::clamp(zoom_for(width_m / 512), set.min_zoom, set.max_zoom);
    set.url = options.url.value_or("");
    reporter.notice(fmt::format("Zoom {} to {}, down to {} m a pixel", set.min_zoom, set.max_zoom,
                                figure(std::ldexp(spacing_m, -set.max_zoom))));
    return set;
}

/// From a few tiles, since sea and land differ tenfold.
std::uintmax_t likely_bytes(const TilePainter& painter, const TileCover& cover) {
    constexpr double block_bytes = 4096;
    std::vector<double> sizes(std::clamp<std::size_t>(cover.size() / 24, 1, 32));
    parallel_runs(sizes.size(), 1, [&](std::size_t i, std::size_t) {
        const double share = std::fmod(to_double(i + 1) * std::numbers::phi, 1);
        sizes[i] = to_double(painter.image(cover[to_size(share * to_double(cover.size()))]).png.size()) +
                   block_bytes / 2;
    });
    const double mean_bytes = std::accumulate(sizes.begin(), sizes.end(), 0.0) / to_double(sizes.size());
    return static_cast<std::uintmax_t>(std::min(mean_bytes * to_double(cover.size()), 0x1p63));
}

void report_heights(const Planet& planet, const TileSet& set, Reporter& reporter) {
    const double scale = set.layer.height_scale;
    if (set.heights.min_m * scale < terrarium_range.min_m ||
        set.heights.max_m * scale > terrarium_range.max_m) {
        const double fitting = terrarium_range.max_m / std::max(-set.heights.min_m, set.heights.max_m);
        reporter.warning(
            fmt::format("heights run from {:.0f} to {:.0f} m{}, and Terrarium holds only ±32768 m, so those "
                        "beyond are clipped; "
                        "--height-scale {} keeps them all",
                        set.heights.min_m * scale, set.heights.max_m * scale,
                        scale == 1 ? "" : " once scaled", std::exp2(std::floor(std::log2(fitting)))));
    }
    const double exaggeration = viewer_exaggeration(planet, set.layer);
    if (set.grid.scheme == TileScheme::mercator && std::abs(exaggeration - 1) > 0.005) {
        reporter.notice(
            fmt::format("Web viewers take every planet to be as large as Earth; for true slopes, set their "
                        "exaggeration to {:.3g}",
                        exaggeration));
    }
}

}  // namespace

void PyramidOptions::check() const {
    const auto refuse = [](bool is_wrong, const std::string& message) {
        if (is_wrong) throw UsageError(message);
    };
    require_months(layer.name(), layer.month);
    refuse(min_zoom && max_zoom && *min_zoom > *max_zoom, "--min-zoom: is greater than --max-zoom");
    refuse(layer.picture && layer.is_sea_flat, "--flat-sea: is for --layer height");
    refuse(layer.picture && layer.height_scale != 1, "--height-scale: is for --layer height");
    refuse(is_listed(extension_of(path), ".pmtiles,.gpkg,.sqlite,.png,.tif,.json,.zip"),
           path.string() + ": cannot write tiles in this format; name a folder or a .mbtiles");
    refuse(is_mbtiles(path) && grid.scheme == TileScheme::geodetic,
           "--geodetic: MBTiles holds only Web Mercator; name a folder");
    refuse(is_mbtiles(path) && url, "--url: is for a folder of tiles, not for MBTiles");
}

void write_pyramid(Subject subject, const PyramidOptions& options, Reporter& reporter) {
    const TilePainter painter(subject.terrain, options.layer, options.grid);
    TileSet set = plan(subject, options, reporter);
    set.key = painter.key();
    const TileCover cover(set.grid, set.box, set.min_zoom, set.max_zoom);
    const std::uintmax_t bytes = likely_bytes(painter, cover);
    reporter.notice(fmt::format("This will write {} tile{}, about {}", figure(to_double(cover.size())),
                                cover.size() == 1 ? "" : "s", describe_bytes(bytes)));
    try {
        require_free_space(options.path, bytes);
    } catch (const Error& error) {
        throw Error(fmt::format("{}, or give a lower --max-zoom or a smaller window", error.what()));
    }

    const auto store =
        is_mbtiles(options.path) ? mbtiles_file(options.path) : tile_folder(options.path, reporter.warner());
    const Progress progress = reporter.stage("Drawing tiles");
    parallel_in_order(cover.size(), 4 * thread_count(), [&](std::size_t index) {
        return [&, index, image = painter.image(cover[index])] {
            store->add(cover[index], image.png);
            set.heights.add(image.heights);
            if (progress) progress(index + 1, cover.size());
        };
    });
    const Planet& planet = subject.terrain.planet();
    const Path written = store->finish(tilejson_of(planet, set));
    if (!set.layer.picture) report_heights(planet, set, reporter);
    reporter.result(written.string() + '\n');
}

}  // namespace terrella
