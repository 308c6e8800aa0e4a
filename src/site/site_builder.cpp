#include "site/site_builder.h"

#include <fmt/format.h>

#include "base/memory_limit.h"
#include "plane/filters.h"
#include "site/flow_stage.h"
#include "site/ground_stage.h"
#include "site/site_terrain.h"
#include "site/stored.h"

namespace terrella {
namespace {

void require_room(const Recipe& recipe) {
    constexpr std::uintmax_t bytes_per_cell = 130;
    const PlaneGrid& grid = recipe.frame().grid;
    require_memory(bytes_per_cell * grid.size(),
                   fmt::format("{}: a site of {} × {} cells", recipe.path.string(), grid.columns, grid.rows),
                   "raise cell_m or lower size_m");
}

/// A cached warning outlives the recipe's layout, so it starts with its line's rank, or with nothing, and a
/// colon.
std::string without_line(const std::string& warning, const Recipe& recipe) {
    for (std::size_t rank = 0; rank < recipe.lines.size(); ++rank) {
        const std::string& line = recipe.lines[rank];
        if (warning.starts_with(line + ": ")) return std::to_string(rank) + warning.substr(line.size());
    }
    return ':' + warning;
}

std::string with_line(const std::string& kept, const Recipe& recipe) {
    const std::size_t colon = kept.find(':');
    return colon == 0 ? kept.substr(1) : recipe.lines.at(std::stoul(kept)) + kept.substr(colon);
}

/// `ground_m` may be the apron, which reaches beyond the lava's grid.
Raster under_lava(const Raster& ground_m, const Raster& thickness_m) {
    const PlaneGrid& grid = ground_m.grid;
    if (grid == thickness_m.grid) {
        return make_raster(
            grid, [&](int column, int row) { return ground_m(column, row) + thickness_m(column, row); });
    }
    const Raster coarse_m =
        averaged_down(thickness_m, std::max(to_int(grid.cell_m / thickness_m.grid.cell_m), 1));
    return make_raster(grid, [&](int column, int row) {
        const EastNorth place = grid.centre_of(column, row);
        return ground_m(column, row) + (thickness_m.grid.inset_m(place) > 0 ? coarse_m.bilinear(place) : 0);
    });
}

}  // namespace

Recipe SiteBuilder::read(const Path& path, std::vector<Path> above) {
    const auto is_same = [&](const Path& other) {
        std::error_code ignored;
        return std::filesystem::equivalent(path, other, ignored);
    };
    if (std::ranges::any_of(above, is_same)) {
        throw Error(fmt::format("{}: a site cannot stand on itself; give it another base", path.string()));
    }
    above.push_back(path);
    return read_recipe(path, [&](const Path& base, const std::optional<std::string>& body_id) -> OpenedBase {
        if (is_recipe(base)) {
            const auto site = only_for_terrain(build(read(base, above)));
            return {site_terrain(site), site->recipe.inputs.surface};
        }
        return open_(base, body_id);
    });
}

BuiltSite SiteBuilder::build(Recipe recipe_to_keep) {
    BuiltSite site;
    const Recipe& recipe = site.recipe = std::move(recipe_to_keep);
    require_room(recipe);
    const auto run = [&](std::string_view stage, const std::string& inputs, const auto& make) {
        const Warn report = [&](const std::string& kept) {
            reporter_.warning(site.warnings.emplace_back(with_line(kept, recipe)));
        };
        return cache_.result_of(stage, inputs, report, [&](const Warn& keep) {
            return make([&](const std::string& warning) { keep(without_line(warning, recipe)); });
        });
    };

    site.ground = run("ground", recipe.inputs.ground, [&](const Warn& warn) {
        return make_ground(recipe.ground, warn, reporter_.stage("Shaping the ground"));
    });
    site.lava = run("lava", recipe.inputs.lava, [&](const Warn& warn) {
        return make_lava(recipe.flows, site.ground.height_m, site.ground.obstacle, recipe.gravity_m_s2, warn,
                         reporter_.stage("Pouring lava"));
    });
    site.height_m = under_lava(site.ground.height_m, site.lava.thickness_m);
    site.apron_m = under_lava(site.ground.apron_m, site.lava.thickness_m);
    site.fallout = run("plumes", recipe.inputs.plumes, [&](const Warn&) {
        return lay_fallout(recipe.plumes, site.height_m, site.apron_m, recipe.gravity_m_s2,
                           recipe.key["plumes"], reporter_.stage("Throwing plumes"));
    });
    site.surface = run("surface", recipe.inputs.surface, [&](const Warn&) {
        return make_surface(recipe.surface, site.ground, site.lava, site.fallout, reporter_.stage("Coating"));
    });
    site.features = place_features(site.height_m, site.ground, site.lava, recipe.features,
                                   recipe.gravity_m_s2, recipe.key["features"]);
    return site;
}

std::shared_ptr<const BuiltSite> only_for_pictures(BuiltSite site) {
    SiteSurface& surface = site.surface;
    for (Raster* raster :
         {&site.ground.height_m, &site.ground.obstacle, &site.lava.age, &surface.deposit_age, &surface.fan}) {
        *raster = {};
    }
    surface.deposit_color = {};
    site.fallout = {};
    return std::make_shared<const BuiltSite>(std::move(site));
}

std::shared_ptr<const BuiltSite> only_for_terrain(BuiltSite site) {
    auto kept = std::make_shared<BuiltSite>();
    kept->recipe = std::move(site.recipe);
    kept->height_m = std::move(site.height_m);
    kept->apron_m = std::move(site.apron_m);
    kept->surface.albedo = std::move(site.surface.albedo);
    kept->surface.apron_albedo = std::move(site.surface.apron_albedo);
    kept->surface.emission = std::move(site.surface.emission);
    return kept;
}

}  // namespace terrella
