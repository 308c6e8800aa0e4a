#include "site/site_overlay.h"

#include <mutex>

#include "body/derive.h"
#include "image/srgb.h"
#include "site/site_sheet.h"

namespace terrella {
namespace {

/// What a surface holds where there is no water or ice anywhere near.
constexpr float far_from_any = -100;

Planet planet_with(Planet planet, const BuiltSite& site, float lift_m) {
    for (const Raster* heights_m : {&site.height_m, &site.apron_m}) {
        const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m->values);
        planet.lowest_m = std::min(planet.lowest_m, lowest_m + lift_m);
        planet.highest_m = std::max(planet.highest_m, highest_m + lift_m);
    }
    return planet;
}

/// The temperature that glows as brightly, by the Wien law that maps are drawn with.
float glow_k_of(float emission, float hottest_k) {
    return emission > 1e-3F ? hottest_k / (1 - std::log(std::min(emission, 1.0F)) / 4.9F) : 0;
}

/// A direction of a batch that the site reaches.
struct Touch {
    std::size_t index;
    EastNorth place;
    /// The site's shares of the height and of the colour.
    float ground, coat;
};

struct Colors {
    Colors(const SiteSurface& surface, double reach_m)
        : albedo{SiteSheet(surface.albedo[0], surface.apron_albedo[0], reach_m),
                 SiteSheet(surface.albedo[1], surface.apron_albedo[1], reach_m),
                 SiteSheet(surface.albedo[2], surface.apron_albedo[2], reach_m)} {
        if (!surface.emission.empty()) emission.emplace(surface.emission);
    }

    std::array<SiteSheet, 3> albedo;
    std::optional<RasterPyramid> emission;
};

class Overlay final : public Terrain {
public:
    Overlay(std::shared_ptr<const Terrain> under, std::shared_ptr<const BuiltSite> site,
            const SitePlane& plane, Footing footing)
        : Terrain(planet_with(under->planet(), *site, footing.lift_m)),
          under_(std::move(under)),
          site_(std::move(site)),
          plane_(plane),
          footing_(footing),
          map_(site_->height_m.grid),
          reach_(map_, site_->apron_m.grid),
          cap_{plane.direction_at({}), 1.1 * reach_.outer_m / plane.radius_m()},
          heights_m_(site_->height_m, site_->apron_m, reach_.outer_m) {}

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        const std::vector<Touch> touches = touches_of(directions, spacing_m);
        const auto hidden = std::ranges::count(touches, 1.0F, &Touch::ground);
        if (to_size(hidden) < directions.size()) under_->heights(directions, spacing_m, heights_m);
        lay_heights(touches, spacing_m, heights_m);
    }

    [[nodiscard]] bool has_surface() const override { return true; }

    void surface(const Directions& directions, double spacing_m, Surface& surface) const override {
        under_->surface(directions, spacing_m, surface);
        const std::vector<Touch> touches = touches_of(directions, spacing_m);
        if (touches.empty()) return;
        std::call_once(colors_made_, [&] { colors_.emplace(site_->surface, reach_.outer_m); });
        lay_heights(touches, spacing_m, surface.height_m);
        lay_colors(touches, spacing_m, surface);
        lay_heat(touches, spacing_m, surface);
    }

    void layer(Layer layer, const Directions& directions, double spacing_m,
               std::span<float> values) const override {
        under_->layer(layer, directions, spacing_m, values);
    }

    void weather(int month, const Directions& directions, double spacing_m, Weather& weather) const override {
        under_->weather(month, directions, spacing_m, weather);
    }

    void plate_edges(const Directions& directions, std::span<PlateEdge> edges) const override {
        under_->plate_edges(directions, edges);
    }

    [[nodiscard]] std::span<const River> rivers() const override { return under_->rivers(); }

    /// Rivers know nothing of the site's ground, so they are left out of it.
    [[nodiscard]] std::vector<River> rivers_in(Cap cap, double spacing_m) const override {
        const auto is_hidden = [&](const RiverPoint& point) {
            return cap_.holds(point.direction) && touch_at(0, point.direction, spacing_m).ground > 0.1F;
        };
        std::vector<River> pieces;
        for (const River& river : under_->rivers_in(cap, spacing_m)) {
            for (auto from = river.points.begin(), end = river.points.end(); from != end;) {
                const auto to = std::find_if(from, end, is_hidden);
                if (to - from > 1)
                    pieces.push_back({{from, to}, to == end ? river.mouth : Mouth::beyond, river.is_major});
                from = std::find_if_not(to, end, is_hidden);
            }
        }
        return pieces;
    }

private:
    [[nodiscard]] Touch touch_at(std::size_t index, Vec3 direction, double spacing_m) const {
        const EastNorth place = plane_.place_of(direction);
        const float out = to_float((length(place) - reach_.inner_m) / (reach_.outer_m - reach_.inner_m));
        const float ground = footing_.is_native
                                 ? smoothstep(-0.03F, 0, to_float(map_.inset_m(place) / reach_.inner_m))
                                 : smoothstep(1, 0.2F, out);
        // A site much smaller than the spacing would only alias.
        const float shows = smoothstep(4, 1, to_float(spacing_m / reach_.outer_m));
        return {index, place, ground * shows, square(smoothstep(1, 0, out)) * shows};
    }

    [[nodiscard]] std::vector<Touch> touches_of(const Directions& directions, double spacing_m) const {
        std::vector<Touch> touches;
        for (std::size_t index = 0; index < directions.size(); ++index) {
            if (!cap_.holds(directions[index])) continue;
            if (touches.empty()) touches.reserve(directions.size() - index);
            const Touch touch = touch_at(index, directions[index], spacing_m);
            if (touch.ground > 0 || touch.coat > 0) touches.push_back(touch);
        }
        return touches;
    }

    void lay_heights(std::span<const Touch> touches, double spacing_m, std::span<float> heights_m) const {
        for (const Touch& touch : touches) {
            if (touch.ground == 0) continue;
            const float own_m = std::clamp(heights_m_.at(touch.place, spacing_m) + footing_.lift_m,
                                           planet().lowest_m, planet().highest_m);
            heights_m[touch.index] =
                touch.ground == 1 ? own_m : mix(heights_m[touch.index], own_m, touch.ground);
        }
    }

    /// Over the coats of any other sites.
    void lay_colors(std::span<const Touch> touches, double spacing_m, Surface& surface) const {
        if (surface.coat.empty()) {
            surface.coat.resize(surface.size());
            for (std::vector<float>& channel : surface.coat_color) channel.assign(surface.size(), 0);
        }
        std::vector<float> own(touches.size());
        for (std::size_t channel = 0; channel < 3; ++channel) {
            std::ranges::transform(touches, own.begin(), [&](const Touch& touch) {
                return colors_->albedo[channel].at(touch.place, spacing_m);
            });
            encode_srgb(own);
            for (std::size_t at = 0; at < touches.size(); ++at) {
                const Touch& touch = touches[at];
                float& color = surface.coat_color[channel][touch.index];
                if (touch.coat > 0)
                    color =
                        mix(color, own[at], touch.coat / mix(surface.coat[touch.index], 1.0F, touch.coat));
            }
        }
        for (const Touch& touch : touches) {
            surface.coat[touch.index] = mix(surface.coat[touch.index], 1.0F, touch.coat);
            for (std::vector<float>* wet : {&surface.lake_depth_m, &surface.ice}) {
                (*wet)[touch.index] = mix((*wet)[touch.index], far_from_any, touch.ground);
            }
        }
    }

    void lay_heat(std::span<const Touch> touches, double spacing_m, Surface& surface) const {
        const float hottest = to_float(hottest_k(*planet().body));
        for (const Touch& touch : touches) {
            const bool can_glow = colors_->emission && map_.inset_m(touch.place) > 0;
            const float emission = can_glow ? colors_->emission->at(touch.place, spacing_m) : 0;
            surface.glow_k[touch.index] = std::max(surface.glow_k[touch.index] * (1 - touch.ground),
                                                   glow_k_of(emission * touch.coat, hottest));
        }
    }

    std::shared_ptr<const Terrain> under_;
    std::shared_ptr<const BuiltSite> site_;
    SitePlane plane_;
    Footing footing_;
    PlaneGrid map_;
    SiteReach reach_;
    Cap cap_;
    SiteSheet heights_m_;

    mutable std::once_flag colors_made_;
    mutable std::optional<Colors> colors_;
};

}  // namespace

SiteReach::SiteReach(const PlaneGrid& map, const PlaneGrid& apron)
    : inner_m(length(map.north_west)), outer_m(std::max(1.6 * inner_m, apron.inset_m({}))) {}

std::vector<EastNorth> SiteReach::ring() const {
    const double radius_m = mix(inner_m, outer_m, 0.6);
    std::vector<EastNorth> places(256);
    for (std::size_t step = 0; step < places.size(); ++step) {
        const double angle_rad = 2 * pi * to_double(step) / to_double(places.size());
        places[step] = EastNorth{std::cos(angle_rad), std::sin(angle_rad)} * radius_m;
    }
    return places;
}

std::unique_ptr<Terrain> overlaid(std::shared_ptr<const Terrain> under, std::shared_ptr<const BuiltSite> site,
                                  const SitePlane& plane, Footing footing) {
    return std::make_unique<Overlay>(std::move(under), std::move(site), plane, footing);
}

}  // namespace terrella
