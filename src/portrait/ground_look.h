#pragma once

#include "portrait/cliffs.h"
#include "portrait/lake_look.h"
#include "portrait/layers.h"
#include "portrait/scree.h"

namespace terrella {

/// A site's maps, with the detail that is finer than their cells.
class GroundLook {
public:
    /// Both must outlive it.
    GroundLook(const SiteSubject& subject, const Scree& scree);

    /// `beyond` is the colour of the ground were there no site.
    [[nodiscard]] Look at(const Glimpse& glimpse, Vec3f beyond) const;
    /// With no detail, as what lies on a block sees it.
    [[nodiscard]] Look broadly_at(Vec3f point) const;
    [[nodiscard]] Vec3f color_of_block(BlockOrigin origin) const {
        return origin == BlockOrigin::lava ? lava_color_ * 0.7F : cliff_colors_.rock * 0.8F;
    }

private:
    enum : std::uint8_t {
        red,
        green,
        blue,
        roughness,
        emission,
        glow,
        height_m,
        lava_m,
        lake,
        fresh,
        layer_count
    };

    /// `share` is how much of the sample is of that kind.
    void add_flow(const Glimpse& glimpse, float thickness_m, float share, Look& look) const;
    void add_land(const Glimpse& glimpse, float share, float wall_age, Look& look) const;
    [[nodiscard]] Look on_map(const Glimpse& glimpse) const;
    [[nodiscard]] Look off_map(const Glimpse& glimpse, Vec3f beyond) const;

    const SiteSubject& subject_;
    const Scree& scree_;
    Layers<layer_count> map_;
    Layers<3> apron_;
    LakeLook lake_;
    CliffColors cliff_colors_;
    Vec3f lava_color_;
    float cell_m_;
};

}  // namespace terrella
