#include "portrait/plain_scenery.h"

#include "portrait/staging.h"

namespace terrella {
namespace {

class PlainScenery final : public Scenery {
public:
    PlainScenery(std::shared_ptr<const Studio> studio, const Camera& camera, std::string_view map)
        : Scenery({.is_plain = true}),
          studio_(std::move(studio)),
          eye_(camera.eye),
          staging_(studio_->subject.plane, camera.stage),
          is_albedo_(map == "albedo") {
        const SiteSurface& surface = studio_->subject.surface;
        if (map == "emission") grey_ = surface.emission;
        const auto material = std::ranges::find(surface.materials, map, &MaterialWeight::name);
        if (material == surface.materials.end()) return;
        grey_ = Raster(studio_->subject.grid());
        std::ranges::transform(material->weight, grey_.values.begin(),
                               [](std::uint8_t weight) { return to_float(weight) / 255; });
    }

    void dress(Skin& skin) const override {
        for (std::size_t x = 0; x < skin.film.width; ++x) {
            if (skin.distance_m[x] == 0) continue;
            const EastNorth place = flat(staging_.point_on_site(eye_ + skin.ray[x] * skin.distance_m[x]));
            skin.glow.set(x, is_albedo_ ? albedo_at(place) : grey_at(place));
        }
    }

    void veil(Skin&, Points&) const override {}

private:
    [[nodiscard]] Vec3f albedo_at(EastNorth place) const {
        const SiteSurface& surface = studio_->subject.surface;
        for (const ColorRaster* color : {&surface.albedo, &surface.apron_albedo}) {
            const auto& [red, green, blue] = *color;
            if (red.empty() || red.grid.inset_m(place) < 0) continue;
            return {red.bilinear(place), green.bilinear(place), blue.bilinear(place)};
        }
        return {};
    }

    /// Whose value in sRGB is the map's.
    [[nodiscard]] Vec3f grey_at(EastNorth place) const {
        const float value = studio_->subject.grid().inset_m(place) < 0 ? 0 : value_at(grey_, place);
        return Vec3f{1, 1, 1} *
               (value < 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F));
    }

    std::shared_ptr<const Studio> studio_;
    Vec3f eye_;
    Staging staging_;
    bool is_albedo_;
    Raster grey_;
};

}  // namespace

std::unique_ptr<const Scenery> plain_scenery(std::shared_ptr<const Studio> studio, const Camera& camera,
                                             std::string_view map) {
    return std::make_unique<PlainScenery>(std::move(studio), camera, map);
}

}  // namespace terrella
