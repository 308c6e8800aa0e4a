#pragma once

#include <span>
#include <vector>

#include "contours/facets.h"
#include "contours/nearest_point.h"

namespace terrella {

/// Heights on a triangulation: linear within each triangle, and elsewhere those of the nearest point.
/// Each is a function of its direction alone, whichever way the search came to it.
class TriangulatedSurface {
public:
    /// Where the last search ended, and what it proved of the ground round it.
    struct Cursor {
        /// Directions well inside `face` lie on it; or those well beyond its edge opposite `rim_corner`,
        /// and nearest to `vertex`, are as high as that; or nothing is known.
        enum class Region : std::uint8_t { facet, beyond_rim, unknown };

        FaceId face = Facet::none;
        VertexId vertex = 0;
        Region region = Region::unknown;
        std::uint8_t rim_corner = 0;
    };

    TriangulatedSurface(Facets facets, NearestPoint nearest);

    /// Fastest when each direction lies close to the one before.
    void heights(const Directions& directions, std::span<float> heights_m) const;

    [[nodiscard]] Cursor cursor_near(Vec3 direction) const;

    /// Moves the cursor to `direction`.
    double height_m(Vec3 direction, Cursor& cursor) const;

    /// Below this weight for a rim edge's opposite corner, no triangle can claim a direction.
    static double well_beyond(Vec3 rim_normal);

    [[nodiscard]] const Facets& facets() const { return facets_; }
    [[nodiscard]] const NearestPoint& nearest() const { return nearest_; }

private:
    double height_off_facets_m(Vec3 direction, Facets::Arrival arrival, Cursor& cursor) const;

    Facets facets_;
    NearestPoint nearest_;
    /// One for each cell of a coarse HEALPix grid.
    std::vector<Cursor> starts_;
};

}  // namespace terrella
