#include "coat/site_forms.h"

#include "plane/filters.h"

namespace terrella {
namespace {

/// A steep face must be about twice as wide as this to show its beds.
constexpr double wall_reach_m = 6;

/// Coarse cells flatten slopes. This steepens the apron's as much as it takes to match the site's under it.
Raster steepened(Raster slopes, const Raster& site_m, double reach_m) {
    constexpr float most_added = 0.2F;
    constexpr int probes = 150;
    const PlaneGrid& grid = site_m.grid;
    const int step = std::max(to_int(reach_m * 1.5 / grid.cell_m), 1);
    double fine = 0, coarse = 1e-9;
    for (int probe = 0; probe < probes * probes; ++probe) {
        const int column = probe % probes * grid.columns / probes, row = probe / probes * grid.rows / probes;
        const EastNorth rise_m{site_m.clamped(column + step, row) - site_m.clamped(column - step, row),
                               site_m.clamped(column, row + step) - site_m.clamped(column, row - step)};
        fine += length(rise_m) / (2 * step * grid.cell_m);
        coarse += slopes.bilinear(grid.centre_of(column, row));
    }
    const float more = to_float(std::clamp(fine / coarse - 1, 0.0, 1.5));
    for (float& slope : slopes.values) slope += std::min(more * slope, most_added);
    return slopes;
}

/// 1 on the floors of pits, and on the slopes round them that face inwards.
Raster pit_shares(const SiteGround& ground) {
    if (ground.pits.empty()) return {};
    const Raster height_m = averaged_down(ground.height_m, 4);
    return make_raster(height_m.grid, [&](int column, int row) {
        float share = 0;
        for (const PlacedPit& pit : ground.pits) {
            const EastNorth outward =
                (height_m.grid.centre_of(column, row) - pit.centre) * (1 / pit.radius_m);
            const float radii = to_float(length(outward));
            const float rise = to_float(dot(height_m.gradient(column, row), outward));
            share = std::max(share, smoothstep(1.4F, 1.1F, radii) *
                                        std::max(smoothstep(0, 0.15F, rise), smoothstep(0.9F, 0.7F, radii)));
        }
        return share;
    });
}

}  // namespace

SiteForms::SiteForms(const SiteGround& ground, const Raster& height_m, bool has_lava,
                     const SurfaceOptions& options)
    : height_m_(height_m), apron_m_(ground.apron_m), latitude_deg_(options.latitude_deg) {
    const double unit_m = options.patch_scale * std::max(height_m.grid.cell_m / 4, 1.0),
                 coarsest_m = 200 * unit_m;
    const Raster wide_m = apron_m_.empty() ? averaged_down(ground.height_m, 2) : apron_m_;
    broad_ = relative_position(wide_m, 170 * unit_m);
    vast_ = relative_position(wide_m, 800 * unit_m);
    region_ = relative_position(wide_m, 3500 * unit_m);
    // On a featureless plain, the only low is a perfect ring round whatever stands there.
    const Raster uneven = uneven_share(wide_m);
    for (Raster* position : {&broad_, &vast_, &region_})
        parallel_each(uneven.values.size(), [&](std::size_t i) { position->values[i] *= uneven.values[i]; });
    site_ = landform_of(ground.height_m, unit_m, apron_m_.empty() ? coarsest_m : apron_m_.grid.cell_m);
    if (has_lava) tops_ = landform_of(height_m, unit_m, 32 * unit_m);
    in_pit_ = pit_shares(ground);
    long_slopes_ = slopes_over(ground.height_m, wall_reach_m);
    if (apron_m_.empty()) return;

    apron_ = landform_of(apron_m_, unit_m, coarsest_m);
    apron_.fine = finest_position(apron_m_);
    const Raster slopes = slopes_over(apron_m_, 0);
    apron_slopes_ = steepened(slopes, ground.height_m, 0);
    apron_long_slopes_ = steepened(slopes, ground.height_m, wall_reach_m);
}

Locales SiteForms::shared_locales(const Raster& height_m, double fade_m) const {
    Locales locales(height_m, latitude_deg_, fade_m);
    locales.set(&Locale::fine, apron_.fine);
    locales.set(&Locale::middle, apron_.middle);
    locales.set(&Locale::rough, apron_.rough);
    locales.set(&Locale::broad, broad_);
    locales.set(&Locale::vast, vast_);
    locales.set(&Locale::region, region_);
    locales.set(&Locale::slope, apron_slopes_);
    locales.set(&Locale::long_slope, apron_long_slopes_);
    return locales;
}

Locales SiteForms::apron_locales() const {
    return shared_locales(apron_m_, HUGE_VAL);
}

Locales SiteForms::site_locales() const {
    const PlaneGrid& grid = height_m_.grid;
    const double widest_fade_m = 0.08 * grid.cell_m * std::min(grid.columns, grid.rows);
    Locales locales =
        shared_locales(height_m_, apron_m_.empty() ? 0 : std::min(30 * apron_m_.grid.cell_m, widest_fade_m));
    locales.refine(&Locale::fine, site_.fine);
    locales.refine(&Locale::long_slope, long_slopes_);
    locales.add_detail(&Locale::middle, site_.middle);
    locales.add_detail(&Locale::rough, site_.rough);
    locales.set(&Locale::in_pit, in_pit_);
    locales.set(&Locale::top_fine, tops_.fine);
    locales.set(&Locale::top_middle, tops_.middle);
    locales.set(&Locale::top_rough, tops_.rough);
    return locales;
}

}  // namespace terrella
