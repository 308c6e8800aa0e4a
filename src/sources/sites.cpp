#include "sources/sites.h"

#include <fmt/format.h>

#include "site/site_terrain.h"
#include "sources/source.h"

namespace terrella {
namespace {

OpenedBase open_base(Reporter& reporter, const Path& path, const std::optional<std::string>& body_id) {
    SourceOptions options;
    options.body_id = body_id;
    // Among them may be the very site that is being built.
    options.lays_sites = false;
    Source source;
    try {
        source = open_source(path, options, reporter);
    } catch (const UsageError& error) {
        throw Error(fmt::format("{}; in [base], --body is written body = \"ID\"", error.what()));
    }
    if (const auto& body = source.terrain->planet().body; body && body->is_giant()) {
        throw Error(fmt::format("{} is a giant, and has no ground for a site", body->id));
    }
    // A terrella.toml may have set the radius.
    const std::string inputs = fmt::format("{} {}", source.terrain->planet().radius_m, source.digest());
    return {std::move(source.terrain), inputs};
}

LatLon centre_of(const ListedSite& listed, const Recipe& recipe) {
    if (listed.lat_deg && listed.lon_deg) return {*listed.lat_deg, *listed.lon_deg};
    if (const auto& own = recipe.frame().lat_lon) return *own;
    throw Error(fmt::format(
        R"({}: its DEM does not say where it lies; list it as {{"recipe": "{}", "lat": 0, "lon": 0}})",
        listed.recipe, recipe.path.filename().string()));
}

bool is_under_sea(const Terrain& world, LatLon place) {
    Directions directions(1);
    directions.set(0, direction_of(place));
    float height_m = 0;
    world.heights(directions, 0, {&height_m, 1});
    return world.planet().has_shores() && height_m < 0;
}

}  // namespace

SiteBuilder site_builder(const Path& cache_folder, Reporter& reporter) {
    return {std::bind_front(open_base, std::ref(reporter)), cache_folder, reporter};
}

std::unique_ptr<Terrain> with_listed_sites(std::unique_ptr<Terrain> world, Reporter& reporter,
                                           std::vector<LaidSite>* laid) {
    const Body body = *world->planet().body;
    if (body.sites.empty()) return world;
    if (body.is_giant()) throw Error(fmt::format("{}: a giant has no ground for its \"sites\"", body.id));
    SiteBuilder builder = site_builder(cache_folder(user_cache_folder()), reporter);
    for (const ListedSite& listed : body.sites) {
        Recipe recipe = builder.read(listed.recipe);
        const LatLon centre = centre_of(listed, recipe);
        const auto site = only_for_terrain(builder.build(std::move(recipe)));
        world = with_site(std::move(world), site, centre);
        if (laid != nullptr) {
            laid->push_back({site->recipe.name, area_of(*site)});
            laid->back().area.place.origin = centre;
        }
        if (is_under_sea(*world, centre)) {
            reporter.warning(
                fmt::format("{}: lies under the sea; list it with another lat and lon", listed.recipe));
        }
    }
    return world;
}

}  // namespace terrella
