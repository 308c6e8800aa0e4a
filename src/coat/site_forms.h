// All that is measured of a site's ground and its apron before they are painted.
#pragma once

#include "coat/landform.h"
#include "coat/locales.h"
#include "earthworks/site_ground.h"

namespace terrella {

/// Site and apron share the larger forms, so that patches run on over the edge. The apron stands in for the
/// small forms that it lacks with its own smallest, so that it is about as mottled.
///
/// Lava is left out of all but `tops` and the finest slopes, or its fronts would draw an outline on the
/// ground beside them.
class SiteForms {
public:
    /// `height_m` is the ground with its lava. Both must outlive this.
    SiteForms(const SiteGround& ground, const Raster& height_m, bool has_lava, const SurfaceOptions& options);

    [[nodiscard]] Locales site_locales() const;
    [[nodiscard]] Locales apron_locales() const;
    /// Of the ground with its lava, and empty if there is none.
    [[nodiscard]] const Landform& tops() const { return tops_; }

private:
    [[nodiscard]] Locales shared_locales(const Raster& height_m, double fade_m) const;

    const Raster &height_m_, &apron_m_;
    double latitude_deg_;
    Landform site_, apron_, tops_;
    Raster broad_, vast_, region_, in_pit_;
    Raster long_slopes_, apron_slopes_, apron_long_slopes_;
};

}  // namespace terrella
