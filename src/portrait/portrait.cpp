#include "portrait/portrait.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "portrait/fountains.h"
#include "portrait/plain_scenery.h"
#include "portrait/relief.h"
#include "portrait/shots.h"
#include "portrait/site_scenery.h"
#include "site/site_overlay.h"
#include "site/site_terrain.h"

namespace terrella {
namespace {

/// By night, the view's sun stands here for the parent planet.
constexpr double planet_elevation_deg = 27;

/// Coarser than a plain view's, since the scenery adds detail of its own.
constexpr float node_px = 2.1F;

Host host_of(const Terrain* source) {
    if (source == nullptr || !source->has_surface()) return Host::plain;
    const auto& body = source->planet().body;
    return body && !body->is_weathered() ? Host::barren : Host::weathered;
}

SiteSubject subject_of(const BuiltSite& site) {
    const Recipe& recipe = site.recipe;
    std::vector<KeyedPlume> plumes;
    plumes.reserve(recipe.plumes.size());
    for (const Plume& plume : recipe.plumes) plumes.push_back({plume, recipe.key["plumes"][plumes.size()]});
    const SiteReach reach(site.height_m.grid, site.apron_m.grid);
    SiteSubject subject{.height_m = site.height_m,
                        .apron_m = site.apron_m,
                        .ground = site.ground,
                        .lava = site.lava,
                        .surface = site.surface,
                        .finish = recipe.surface.options,
                        .features = site.features,
                        .plumes = std::move(plumes),
                        .gravity_m_s2 = recipe.gravity_m_s2,
                        .key = recipe.key["pictures"],
                        .plane = plane_of(recipe),
                        .inner_m = reach.inner_m,
                        .outer_m = reach.outer_m,
                        .host = host_of(recipe.source().get())};
    subject.fountains = fountains_of(subject, site.features.fountains);
    return subject;
}

/// A studio, and all that it refers to.
struct Sitting {
    Sitting(std::shared_ptr<const BuiltSite> own_site, std::shared_ptr<const Terrain> own_terrain)
        : site(std::move(own_site)), terrain(std::move(own_terrain)), studio(subject_of(*site), *terrain) {}

    std::shared_ptr<const BuiltSite> site;
    std::shared_ptr<const Terrain> terrain;
    Studio studio;
};

}  // namespace

std::vector<std::string> debug_maps() {
    std::vector<std::string> names{"albedo", "emission"};
    names.insert(names.end(), stuff_names.begin(), stuff_names.end());
    return names;
}

void require_debug_map(std::string_view name) {
    const std::vector<std::string> names = debug_maps();
    if (std::ranges::find(names, name) != names.end()) return;
    throw UsageError(
        fmt::format("--debug: no map is called \"{}\"; choose from {}", name, fmt::join(names, ", ")));
}

SitePortraits::SitePortraits(std::shared_ptr<const BuiltSite> site, std::shared_ptr<const Terrain> terrain) {
    const auto sitting = std::make_shared<const Sitting>(std::move(site), std::move(terrain));
    studio_ = {sitting, &sitting->studio};
}

Picture SitePortraits::picture(const CameraPlan& camera, std::string_view debug, Reporter& reporter) const {
    return view(shot_of(studio_->subject, *studio_->ground, camera), debug, reporter);
}

Picture SitePortraits::view(ViewOptions options, std::string_view debug, Reporter& reporter) const {
    if (!debug.empty()) require_debug_map(debug);
    // Under air there is a dusk first.
    const bool is_night = options.sun_elevation_deg < (studio_->is_airless ? 0 : -6);
    if (is_night) options.sun_elevation_deg = planet_elevation_deg;
    const auto scenery_for = [&](const Camera& camera) {
        return debug.empty() ? site_scenery(studio_, camera, options.size, is_night)
                             : plain_scenery(studio_, camera, debug);
    };
    return view_picture(*studio_->ground, options,
                        {debug.empty() ? finest_relief_m : 1, node_px, scenery_for}, reporter);
}

}  // namespace terrella
