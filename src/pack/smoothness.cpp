// Between two samples s apart, a line misses a function whose derivative spans D by at most D s / 4. Bilinear
// interpolation adds that up for both axes. Where the game has no neighbouring tile it moves samples inwards
// by s, and they have up to half the weight, which costs at most half of s times the derivative.
#include "pack/smoothness.h"

namespace terrella {
namespace {

/// Along one axis, the stored tile's samples from which a tile is read. They are counted from its first, and
/// may be one beyond either end.
struct Knots {
    Knots(std::int64_t cell, std::int64_t stored_cell, TileId tile, TileId stored, std::size_t tile_res) {
        const double res = to_double(tile_res);
        const double width = res * to_double(stored.nside()) / to_double(tile.nside());
        const double start = to_double(cell) * width - to_double(stored_cell) * res;
        const double first = std::floor(start - 0.5);
        const double last = std::ceil(start + width - 0.5);
        first_tile = first < 0 ? -1 : 0;
        last_tile = last >= res ? 1 : 0;
        const double spacing = 1 / (res * to_double(stored.nside()));
        low = std::max((to_double(stored_cell) * res + first + 0.5) * spacing, 0.0);
        high = std::min((to_double(stored_cell) * res + last + 0.5) * spacing, 1.0);
        step = 2 * spacing / (high - low);
    }

    /// The stored tile's neighbours that hold them, as steps from it.
    int first_tile, last_tile;
    /// On the face.
    double low, high;
    /// From one to the next, in the quad's coordinate.
    double step;
};

/// For each axis, whether a missing neighbour moves any knot along it.
std::array<bool, 2> clamped_axes(const Knots& x, const Knots& y, TileId stored, const StoredTiles& tiles) {
    const healpix::FaceCell cell = stored.cell();
    std::array<bool, 2> is_clamped{};
    for (int up = y.first_tile; up <= y.last_tile; ++up) {
        for (int right = x.first_tile; right <= x.last_tile; ++right) {
            if (tiles.find_on_face(stored.level, {cell.face, cell.x + right, cell.y + up}) != nullptr)
                continue;
            is_clamped = {is_clamped[0] || right != 0, is_clamped[1] || up != 0};
        }
    }
    return is_clamped;
}

}  // namespace

Quad quad_between(healpix::FacePoint low, healpix::FacePoint high) {
    // Bounds on HEALPix, in radians and widths of a face: on its second derivatives, times the distance from
    // the pole; on the jump in its first derivatives at the edge of a polar cap; and on any change in them.
    constexpr double most_curvature = 4;
    constexpr double most_jump = 1;
    constexpr double most_change = 3.2;

    const healpix::FacePoint middle{low.face, (low.x + high.x) / 2, (low.y + high.y) / 2};
    const int face_row = low.face / 4;
    const double from_pole = face_row == 1 ? 1 : face_row == 0 ? 2 - high.x - high.y : low.x + low.y;
    const bool crosses_cap_edge = face_row != 1 && low.x + low.y <= 1 && high.x + high.y >= 1;
    const double half = std::max(high.x - middle.x, high.y - middle.y);
    // Each axis is a mean over points that are at most three halves from any other in the quad.
    const double change =
        3 * half * most_curvature / std::clamp(from_pole, half, 1.0) + (crosses_cap_edge ? most_jump : 0);

    const Vec3 centre = direction_of(middle);
    return {centre,
            {healpix::direction_of({low.face, high.x, middle.y}) - centre,
             healpix::direction_of({low.face, middle.x, high.y}) - centre},
            half * std::min(change, most_change)};
}

bool is_provably_served(TileId tile, TileId stored, const Faceted& ground, const PackRecipe& recipe,
                        const StoredTiles& tiles) {
    // The margin keeps clear of the close calls that `TileMaker` settles by sampling.
    const double allowed_m = recipe.bound_m() - recipe.storage_error_m() - 4 * recipe.rounding_m();
    if (allowed_m <= 0) return false;
    const healpix::FaceCell cell = tile.cell();
    const int depth = tile.level - stored.level;
    const Knots x(cell.x, cell.x >> depth, tile, stored, recipe.layout.tile_res);
    const Knots y(cell.y, cell.y >> depth, tile, stored, recipe.layout.tile_res);
    const std::optional<Slopes> slopes =
        ground.slopes_in(quad_between({cell.face, x.low, y.low}, {cell.face, x.high, y.high}),
                         4 * allowed_m / std::min(x.step, y.step));
    const HeightRange range = recipe.manifest.range;
    if (!slopes || slopes->heights.min_m < range.min_m || slopes->heights.max_m > range.max_m) return false;

    const std::array<bool, 2> is_clamped = clamped_axes(x, y, stored, tiles);
    double error_m = 0;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const HeightRange rise = slopes->rises[axis];
        const double clamping_m = is_clamped[axis] ? std::max(-rise.min_m, rise.max_m) / 2 : 0;
        error_m += (rise.span_m() / 4 + clamping_m) * (axis == 0 ? x : y).step;
    }
    return error_m <= allowed_m;
}

}  // namespace terrella
