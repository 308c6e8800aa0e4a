#include "site/site_sheet.h"

#include "plane/filters.h"

namespace terrella {
namespace {

EastNorth nearest_on(const PlaneGrid& grid, EastNorth place) {
    const EastNorth first = grid.centre_of(0, 0), last = grid.centre_of(grid.columns - 1, grid.rows - 1);
    return {std::clamp(place.east_m, first.east_m, last.east_m),
            std::clamp(place.north_m, last.north_m, first.north_m)};
}

}  // namespace

RasterPyramid::RasterPyramid(const Raster& finest) : finest_(finest) {
    while (level(coarser_.size()).grid.size() > 1)
        coarser_.push_back(averaged_down(level(coarser_.size()), 2));
}

float RasterPyramid::at(EastNorth place, double spacing_m) const {
    const auto at_level = [&](std::size_t index) {
        return index == 0 ? finest_.bicubic(place) : level(std::min(index, coarser_.size())).bilinear(place);
    };
    if (spacing_m <= finest_.grid.cell_m) return at_level(0);
    int exponent = 0;
    const float share = to_float(2 * std::frexp(spacing_m / finest_.grid.cell_m, &exponent) - 1);
    const float finer = at_level(to_size(exponent - 1));
    return share == 0 ? finer : mix(finer, at_level(to_size(exponent)), share);
}

SiteSheet::SiteSheet(const Raster& map, const Raster& apron)
    : map_grid_(map.grid), map_(map), seam_m_(8 * apron.grid.cell_m) {
    if (!apron.empty()) apron_.emplace(apron);
}

float SiteSheet::at(EastNorth place, double spacing_m) const {
    const EastNorth edge = nearest_on(map_grid_, place);
    if (edge == place) return map_.at(place, spacing_m);
    // What the edge holds blurs as it is carried outwards, so that it leaves no streaks.
    const double away_m = length(place - edge), blur_m = std::max(spacing_m, away_m);
    if (!apron_) return map_.at(edge, blur_m);
    const float own = apron_->at(place, spacing_m);
    if (away_m >= seam_m_) return own;
    return own +
           (map_.at(edge, blur_m) - apron_->at(edge, blur_m)) * smoothstep(1, 0, to_float(away_m / seam_m_));
}

}  // namespace terrella
