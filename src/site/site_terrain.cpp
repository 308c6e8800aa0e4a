#include "site/site_terrain.h"

#include <numeric>

#include "body/derive.h"
#include "body/keys.h"
#include "body/units.h"
#include "image/srgb.h"
#include "site/site_overlay.h"

namespace terrella {
namespace {

template <class ValueAt>
float mean_over(std::span<const EastNorth> places, const ValueAt& value_at) {
    double sum = 0;
    for (const EastNorth place : places) sum += value_at(place);
    return to_float(sum / to_double(places.size()));
}

/// Of the outermost ground that a site has.
float mean_round(const BuiltSite& site, const Raster& apron) {
    const SiteReach reach(site.height_m.grid, site.apron_m.grid);
    return mean_over(reach.ring(), [&](EastNorth place) { return apron.bilinear(place); });
}

Body airless_body(const Recipe& recipe) {
    Body body;
    set_value(body, "id", "site");
    set_value(body, "planet_class", "volcanic");
    set_value(body, "subtype", "0");
    set_value(body, "atmosphere", "none");
    set_value(body, "hydrosphere", "none");
    set_value(body, "clouds.enabled", "false");
    set_value(body, "rings.enabled", "false");
    body = derive(body);
    body.id = body.name = recipe.name;
    body.radius_km = plane_of(recipe).radius_m() / 1000;
    body.gravity_g = recipe.gravity_m_s2 / standard_gravity_m_s2;
    return body;
}

/// The world round a site whose base gives no colours, or no heights either. It goes on as the site ends.
class Outskirts final : public Terrain {
public:
    explicit Outskirts(const BuiltSite& site) : Terrain(planet_round(site)), source_(site.recipe.source()) {
        for (std::size_t channel = 0; channel < color_.size(); ++channel) {
            color_[channel] = mean_round(site, site.surface.apron_albedo[channel]);
        }
        encode_srgb(color_);
    }

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        if (source_) return source_->heights(directions, spacing_m, heights_m);
        std::ranges::fill(heights_m, planet().lowest_m);
    }

    [[nodiscard]] bool has_surface() const override { return true; }

    void surface(const Directions& directions, double spacing_m, Surface& surface) const override {
        surface = {};
        surface.resize(directions.size());
        heights(directions, spacing_m, surface.height_m);
        std::ranges::fill(surface.lake_depth_m, -100.0F);
        std::ranges::fill(surface.ice, -100.0F);
        surface.coat.assign(directions.size(), 1);
        for (std::size_t channel = 0; channel < color_.size(); ++channel) {
            surface.coat_color[channel].assign(directions.size(), color_[channel]);
        }
    }

    void layer(Layer layer, const Directions& directions, double spacing_m,
               std::span<float> values) const override {
        if (layer != Layer::clouds) return Terrain::layer(layer, directions, spacing_m, values);
        std::ranges::fill(values, 0.0F);
    }

private:
    static Planet planet_round(const BuiltSite& site) {
        const Recipe& recipe = site.recipe;
        const auto& source = recipe.source();
        const float level_m = mean_round(site, site.apron_m);
        return {recipe.name,
                plane_of(recipe).radius_m(),
                false,
                source ? source->planet().lowest_m : level_m,
                source ? source->planet().highest_m : level_m,
                airless_body(recipe)};
    }

    std::shared_ptr<const Terrain> source_;
    std::array<float, 3> color_{};
};

std::vector<float> heights_at(const Terrain& terrain, const SitePlane& plane,
                              std::span<const EastNorth> places, double spacing_m) {
    Directions directions(places.size());
    for (std::size_t at = 0; at < places.size(); ++at) directions.set(at, plane.direction_at(places[at]));
    std::vector<float> heights_m(places.size());
    terrain.heights(directions, spacing_m, heights_m);
    return heights_m;
}

Footing footing_on(const Terrain& planet, const SitePlane& plane, const BuiltSite& site) {
    const SiteReach reach(site.height_m.grid, site.apron_m.grid);
    const std::vector<EastNorth> ring = reach.ring();
    const double spacing_m = reach.outer_m / 100;
    const std::vector<float> heights_m = heights_at(planet, plane, ring, spacing_m);
    if (const auto& source = site.recipe.source()) {
        const std::vector<float> own_m = heights_at(*source, plane_of(site.recipe), ring, spacing_m);
        // Most of it will do, since a neighbouring site may have changed the rest.
        const auto alike =
            std::inner_product(own_m.begin(), own_m.end(), heights_m.begin(), std::size_t{0}, std::plus(),
                               [](float a, float b) { return std::abs(a - b) < 0.5F; });
        if (2 * alike > ring.size()) return {.is_native = true};
    }
    const double mean_m = std::accumulate(heights_m.begin(), heights_m.end(), 0.0) / to_double(ring.size());
    return {.lift_m = to_float(mean_m) - mean_round(site, site.apron_m)};
}

}  // namespace

SitePlane plane_of(const Recipe& recipe) {
    const SiteFrame& frame = recipe.frame();
    // A DEM may not say where it is.
    const SitePlane plane(frame.lat_lon.value_or(LatLon{}), frame.radius_m.value_or(earth_radius_m));
    if (recipe.source()) return plane;
    // A DEM's grid is seldom quite north-up, or quite to scale.
    constexpr double step_m = 100;
    const auto east = place_in(frame, place_of(plane.direction_at({step_m, 0})));
    const auto north = place_in(frame, place_of(plane.direction_at({0, step_m})));
    return east && north ? plane.skewed(*east * (1 / step_m), *north * (1 / step_m)) : plane;
}

std::unique_ptr<Terrain> site_terrain(const std::shared_ptr<const BuiltSite>& site) {
    const auto& source = site->recipe.source();
    const bool has_colors = source && source->has_surface();
    return overlaid(has_colors ? source : std::make_shared<Outskirts>(*site), site, plane_of(site->recipe),
                    {.is_native = source != nullptr});
}

std::unique_ptr<Terrain> with_site(std::shared_ptr<const Terrain> planet,
                                   std::shared_ptr<const BuiltSite> site, LatLon centre) {
    const SitePlane plane(centre, planet->planet().radius_m);
    const Footing footing = footing_on(*planet, plane, *site);
    return overlaid(std::move(planet), std::move(site), plane, footing);
}

}  // namespace terrella
