#include "sources/own_world.h"

#include <fmt/format.h>

#include <atomic>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "body/derive.h"
#include "body/keys.h"
#include "body/own_ground.h"
#include "sources/sketch_paints.h"
#include "sources/source.h"
#include "terrain/sample_rows.h"
#include "world/simulate.h"
#include "world/steered_levels.h"
#include "world/world_file.h"

namespace terrella {
namespace {

/// Of a source that is not a raster, or a pack that is finer.
constexpr std::size_t usual_columns = 4096;
constexpr std::size_t most_columns = 8192;

/// Counts the terrains that this thread is opening, one inside another.
class Nesting {
public:
    explicit Nesting(const std::string& terrain) {
        if (depth() == 16) throw Error(fmt::format("{}: is its own terrain; name another file", terrain));
        ++depth();
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth(); }

private:
    static int& depth() {
        thread_local int depth = 0;
        return depth;
    }
};

HeightRaster sampled(const Terrain& terrain, std::size_t width, const Progress& progress) {
    constexpr std::size_t band_rows = 32;
    HeightRaster raster;
    raster.width = width;
    raster.height = width / 2;
    raster.first_lon_deg = 180 / to_double(width) - 180;
    const Equirectangular layout(raster.width, raster.height);
    const std::size_t bands = divide_up(raster.height, band_rows);
    parallel_in_order(bands, 2 * thread_count(), [&](std::size_t band) -> std::function<void()> {
        const std::size_t top = band * band_rows;
        return [&, band,
                rows = sample_rows(terrain, {}, layout, top, std::min(band_rows, raster.height - top))] {
            raster.heights_m.insert(raster.heights_m.end(), rows.begin(), rows.end());
            if (progress) progress(band + 1, bands);
        };
    });
    return raster;
}

std::size_t columns_for(const Source& source) {
    if (!source.pack) return usual_columns;
    const Layout& layout = source.pack->layout();
    return std::clamp<std::size_t>(2 * to_size(std::ceil(1.5 * pi / layout.spacing_m(layout.finest, 1))), 64,
                                   most_columns);
}

GroundRaster read_terrain(const OwnGround& ground, Reporter& reporter) {
    const Nesting nesting(ground.terrain);
    SourceOptions options;
    options.needs_radius = false;
    options.as_ground = ground;
    Source source = open_source(ground.terrain, options, reporter);
    if (source.ground) return std::move(*source.ground);
    if (ground.lowest_m) {
        throw Error(
            fmt::format("{}: has heights already; --height-range is for grey pictures", ground.terrain));
    }
    const Planet& planet = source.terrain->planet();
    if (planet.body && planet.body->is_giant())
        throw Error(fmt::format("{}: is a giant, and has no ground to take", ground.terrain));
    // A world file that was made on a raster still has it.
    const auto kept = source.kind == "world" ? load_world(ground.terrain).given : nullptr;
    GroundRaster raster{
        kept ? *kept : sampled(*source.terrain, columns_for(source), reporter.stage("Reading the terrain")),
        planet.radius_m};
    for (float& height_m : raster.heights.heights_m) height_m -= to_float(ground.sea_level_m.value_or(0));
    return raster;
}

double share_above(const HeightRaster& raster, float level) {
    const double rows = to_double(raster.height - 1) + raster.north_gap_rows + raster.south_gap_rows;
    double land = 0;
    double all = 0;
    for (std::size_t row = 0; row < raster.height; ++row) {
        const auto heights_m = std::span(raster.heights_m).subspan(row * raster.width, raster.width);
        const double weight = std::max(std::sin(pi * (to_double(row) + raster.north_gap_rows) / rows), 1e-6);
        land += weight *
                to_double(std::ranges::count_if(heights_m, [&](float height_m) { return height_m > level; }));
        all += weight * to_double(raster.width);
    }
    return land / all;
}

/// Ground below 0 m is dry on a world that has no water to put there.
double land_fraction_on(const HeightRaster& raster, const Body& body, const Warn& warn) {
    const double share = share_above(raster, 0);
    const bool is_said_dry = body.given.contains("land_fraction") && !body.has_sea();
    if (!body.is_weathered() || is_said_dry) return 1;
    if (share == 1) {
        if (body.hydrosphere > Hydrosphere::trace)
            warn(fmt::format("{}: is all above 0 m, so there is no sea; --sea-level gives one",
                             body.own_ground.terrain));
        return 1;
    }
    if (body.hydrosphere > Hydrosphere::trace || body.own_ground.sea_level_m || body.sea_rise_m != 0)
        return std::min(share, 0.9999);
    if (!body.given.contains("hydrosphere"))
        warn("it has too little water for a sea, so its ground below 0 m is dry; --sea-level 0 floods it");
    return 1;
}

/// Derives the body again from what was measured of its ground, which wins over what was given.
Body with_measured(Body body, const std::vector<std::pair<std::string, double>>& values, const Warn& warn) {
    for (const auto& [name, value] : values) {
        const BodyKey& key = find_key(name);
        double& own = body.*std::get<double Body::*>(key.member);
        const double measured =
            std::stod(fmt::format("{:.3e}", std::clamp(value, key.bounds.low, key.bounds.high)));
        if (!body.given.insert(name).second && std::abs(own - measured) > 0.05 * measured)
            warn(fmt::format("{} follows from its ground, and is {:g} instead of {:g}", name, measured, own));
        own = measured;
    }
    body = derive(std::move(body));
    for (const auto& [name, value] : values) body.given.erase(name);
    return body;
}

WorldGrids world_on_terrain(const Body& body, int nside, Reporter& reporter) {
    const Warn warn = reporter.warner();
    GroundRaster raster = read_terrain(body.own_ground, reporter);
    steer_raster(body, raster.heights);
    std::vector<std::pair<std::string, double>> measured{
        {"land_fraction", land_fraction_on(raster.heights, body, warn)},
        {"max_elevation_km", std::ranges::max(raster.heights.heights_m) / 1000.0}};
    if (raster.radius_m > 0 && !body.given.contains("radius_km"))
        measured.emplace_back("radius_km", *raster.radius_m / 1000);
    return simulate_on(std::move(raster.heights), with_measured(body, measured, warn), nside, warn,
                       reporter.stage("Simulating"));
}

WorldGrids world_from_sketch(const Body& body, int nside, Reporter& reporter) {
    const SketchShares sketch = read_sketch(body.own_ground, reporter);
    const Warn warn = reporter.warner();
    const double land_fraction = std::min(share_above(sketch.land, 0.5F), 0.9999);
    return simulate_from(sketch, with_measured(body, {{"land_fraction", land_fraction}}, warn), nside, warn,
                         reporter.stage("Simulating"));
}

}  // namespace

WorldGrids make_world(const Body& body, int nside, Reporter& reporter) {
    const OwnGround& ground = body.own_ground;
    try {
        require_whole(ground);
        if (body.is_giant() && !(ground.terrain + ground.sketch).empty())
            throw Error("a giant has no ground; give it another planet_class");
        if (!body.is_weathered() && !ground.sketch.empty())
            throw Error(
                "a sketch needs a world with plates and seas; make it temperate, oceanic, arid or frozen, "
                "with any subtype");
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", body.id, error.what()));
    }
    // Later worlds reuse the memory of the first.
    constexpr std::size_t early_bytes_per_cell = 190;
    static std::atomic_flag has_heap;
    if (body.is_weathered() && !has_heap.test_and_set())
        fault_in_heap(12 * square(to_size(nside)) * early_bytes_per_cell);
    if (!ground.terrain.empty()) return world_on_terrain(body, nside, reporter);
    if (!ground.sketch.empty()) return world_from_sketch(body, nside, reporter);
    return simulate(body, nside, reporter.warner(), reporter.stage("Simulating"));
}

}  // namespace terrella
