#pragma once

#include <optional>

#include "plane/raster.h"

namespace terrella {

/// A raster and its halvings, which can be read at any spacing without aliasing.
class RasterPyramid {
public:
    /// `finest` must outlive it.
    explicit RasterPyramid(const Raster& finest);

    /// Bicubic where the spacing is that of the cells or less, and trilinear above.
    [[nodiscard]] float at(EastNorth place, double spacing_m) const;

private:
    [[nodiscard]] const Raster& level(std::size_t index) const {
        return index == 0 ? finest_ : coarser_[index - 1];
    }

    const Raster& finest_;
    std::vector<Raster> coarser_;
};

/// A site's map and its apron as one sheet, which runs on past its edges with no step.
class SiteSheet {
public:
    /// Both must outlive it. The apron may be empty.
    SiteSheet(const Raster& map, const Raster& apron);

    /// On the map, it is the map's own value.
    [[nodiscard]] float at(EastNorth place, double spacing_m) const;

private:
    PlaneGrid map_grid_;
    RasterPyramid map_;
    std::optional<RasterPyramid> apron_;
    double seam_m_;
};

}  // namespace terrella
