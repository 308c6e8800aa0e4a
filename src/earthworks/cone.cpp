#include "earthworks/cone.h"

#include "earthworks/shaping.h"
#include "plane/patch.h"

namespace terrella {
namespace {

/// A thin skirt of cinders reaches this many radii.
constexpr float skirt_reach = 1.3F;

class Cone {
public:
    Cone(const ConeShape& shape, Key key)
        : shape_(shape),
          height_m_(shape.height_m.value_or(0.3 * shape.radius_m)),
          wind_(towards(key["wind"].between(0, 2 * pi_f))),
          throat_(wind_ * (-0.14 * shape.crater_share * shape.radius_m)),
          outline_(ring_noise(key["outline"], 2.5, 2, 0.4F)),
          crest_(ring_noise(key["crest"], 3, 3, 0.4F)),
          rills_(ring_noise(key["rills"], 14, 3, 0.5F)) {}

    [[nodiscard]] EastNorth throat() const { return throat_; }

    /// `lump` is noise, which keeps its lines from being ruled.
    [[nodiscard]] double thickness_m(EastNorth step, double lump) const {
        const double angle = angle_of(step) + 0.015 * lump, crater = shape_.crater_share;
        const double away = length(step) / (shape_.radius_m * (1 + 0.05 * outline_.at(angle))) + 0.006 * lump;
        // 0 on the rim and 1 at the foot.
        const double down = (away - crater) / (1 - crater);
        // More falls downwind.
        const double crest = 1 + (0.13 * dot(step, wind_) / (length(step) + 1e-9) + 0.05 * crest_.at(angle)) *
                                     smoothstep(0, to_float(crater), to_float(away));
        const double rill = 0.007 * std::abs(rills_.at(angle)) * bump(to_float(down - 0.55) * 2);
        const double flank = rounded_max(crest * (1.04 - 1.1 * down) - rill, 0, 0.3);
        const double funnel =
            crest * 1.04 + 1.15 *
                               (rounded_max(length(step - throat_) / shape_.radius_m + 0.012 * lump,
                                            0.15 * crater, 0.2 * crater) -
                                crater) /
                               (1 - crater);
        const double whole = rounded_min(flank, std::max(funnel, 0.1), 0.12) *
                             smoothstep(skirt_reach - 0.1F, 0.95F, to_float(away));
        return height_m_ * (shape_.breach_deg ? breached(whole, step, lump) : whole);
    }

private:
    /// A valley at the angle of repose runs out from the throat, and widens as it goes.
    [[nodiscard]] double breached(double whole, EastNorth step, double lump) const {
        const EastNorth out = towards(radians(90 - *shape_.breach_deg)) * (2 * shape_.radius_m);
        const double along = share_along(step, throat_, out);
        const double aside = distance_to_stretch_m(step, throat_, out) / shape_.radius_m + 0.012 * lump;
        const double valley =
            0.3 * (1 - 1.6 * along) + 1.9 * rounded_max(aside - 0.04 - 0.2 * along, 0, 0.08);
        return std::max(rounded_min(whole, valley, 0.1), std::min(whole, 0.05));
    }

    ConeShape shape_;
    double height_m_;
    EastNorth wind_, throat_;
    Ring outline_, crest_, rills_;
};

}  // namespace

void build_cone(const ConeShape& shape, EastNorth centre, bool is_fresh, Key key, SiteGround& ground) {
    const PlaneGrid& site = ground.height_m.grid;
    require_room(site, centre, shape.radius_m);
    const Cone cone(shape, key);
    Raster patch_m = cropped(ground.height_m, patch_round(site, centre, 1.1 * skirt_reach * shape.radius_m));
    const PlaneGrid& patch = patch_m.grid;
    const Raster buried_m = softened(patch_m, 0.2 * shape.radius_m);
    const Raster lumps = plane_noise(patch, key["lumps"], 0.55 * shape.radius_m, 0, 0.42F);
    const Raster clinker = plane_noise(patch, key["clinker"], 10, 0, 0.8F);
    Raster cover(patch);
    for_each_cell(patch, [&](int column, int row) {
        const EastNorth step = patch.centre_of(column, row) - centre;
        const float thickness_m = to_float(cone.thickness_m(step, lumps(column, row)));
        cover(column, row) = smoothstep(0, to_float(0.04 * shape.radius_m), thickness_m);
        float& height_m = patch_m(column, row);
        height_m = mix(height_m, buried_m(column, row) + 0.06F * clinker(column, row), cover(column, row)) +
                   thickness_m;
    });
    paste(patch_m, ground.height_m);
    if (is_fresh) mark(cover, site, ground.fresh_cone);
    ground.cones.push_back({centre + cone.throat(), shape.radius_m});
}

}  // namespace terrella
