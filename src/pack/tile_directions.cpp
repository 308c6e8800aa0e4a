// Samples with the same column + row lie on one ring of latitude. Between the polar caps, those with the
// same column - row also lie on one meridian. So most of the arithmetic is done once for each diagonal.
#include "pack/tile_directions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack/tile_directions.cpp"
#include <hwy/foreach_target.h>

#include "base/simd_doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct Turn {
    Doubles cos, sin;
};

/// The longitude `angle_rad` east of `centre`, within 3e-14 for up to 45° either way.
HWY_INLINE Turn east_of(const Turn& centre, Doubles angle_rad) {
    const Doubles u = angle_rad * angle_rad;
    const Doubles u2 = u * u;
    const Doubles odd = (-1 / 6.0 + u * (1 / 120.0)) + u2 * ((-1 / 5040.0 + u * (1 / 362880.0)) +
                                                             u2 * (-1 / 39916800.0 + u * (1 / 6227020800.0)));
    const Doubles even =
        (1 / 24.0 - u * (1 / 720.0)) +
        u2 * ((1 / 40320.0 - u * (1 / 3628800.0)) + u2 * (1 / 479001600.0 - u * (1 / 87178291200.0)));
    const Doubles sin = angle_rad + angle_rad * u * odd;
    const Doubles cos = (1 - 0.5 * u) + u2 * even;
    return {centre.cos * cos - centre.sin * sin, centre.sin * cos + centre.cos * sin};
}

/// Calls `place(column, row)` for a vector of samples at a time, and stores its x, y and z.
template <class Place>
HWY_INLINE void fill_rows(int res, Directions& out, const Place& place) {
    constexpr int step = double_lanes;
    const std::array<double*, 3> axes{out.x.data(), out.y.data(), out.z.data()};
    for (int row = 0; row < res; ++row) {
        for (int done = 0; done < res; done += step) {
            const bool runs_backwards = row % 2 == 1;
            const std::array<Doubles, 3> values = place(runs_backwards ? res - step - done : done, row);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                store_whole(runs_backwards ? reversed(values[axis]) : values[axis],
                            axes[axis] + row * res + done);
            }
        }
    }
}

}  // namespace

void place_samples(TileId tile, int res, std::vector<double>& scratch, Directions& out) {
    // A vector may start before a row or end after it.
    constexpr int margin = double_lanes;
    const int diagonals = 2 * res + 3 * margin;
    scratch.resize(5 * to_size(diagonals));
    out.resize(to_size(res * res + margin));
    double* const z = scratch.data() + margin;
    double* const ring = z + diagonals;
    double* const step_rad = ring + diagonals;
    double* const cos_lon = step_rad + diagonals;
    double* const sin_lon = cos_lon + diagonals;

    // In samples: a face's edge, the first sample's way from the north pole, and its way east.
    const auto [face, x, y] = tile.cell();
    const int face_row = face / 4;
    const double edge = to_double(tile.nside() * res);
    const double southing = (2 + face_row) * edge - to_double((x + y) * res + 1);
    const double easting = to_double((x - y) * res);
    const double centre_rad = pi / 4 * (2 * (face % 4) + (face_row == 1 ? 0 : 1));
    const Turn centre{std::cos(centre_rad), std::sin(centre_rad)};

    for (int diagonal = -margin; diagonal < 2 * res + margin; diagonal += margin) {
        const Doubles number = lane_numbers() + diagonal;
        const Doubles from_north = southing - number;
        const Doubles from_pole = max(min(min(from_north, 4 * edge - from_north), edge), 1);
        const Doubles from_equator = (2 * edge - from_north) * (2 / (3 * edge));
        const DoubleMask is_south = from_equator < 0;
        const Doubles drop = select(from_pole < edge, from_pole * from_pole * (1 / (3 * edge * edge)),
                                    1 - max(from_equator, 0 - from_equator));
        store_whole(select(is_south, drop - 1, 1 - drop), z + diagonal);
        store_whole(sqrt(drop * (2 - drop)), ring + diagonal);
        store_whole(pi / 4 / from_pole, step_rad + diagonal);
        const Turn lon = east_of(centre, (number + (easting - res)) * (pi / 4 / edge));
        store_whole(lon.cos, cos_lon + diagonal);
        store_whole(lon.sin, sin_lon + diagonal);
    }
    const auto on_ring = [=](int diagonal, const Turn& lon) TERRELLA_INLINE_LAMBDA {
        const Doubles radius = load_whole(ring + diagonal);
        return std::array{radius * lon.cos, radius * lon.sin, load_whole(z + diagonal)};
    };
    if (southing <= 3 * edge && southing - 2 * (res - 1) >= edge) {
        fill_rows(res, out, [=](int column, int row) TERRELLA_INLINE_LAMBDA {
            const int meridian = column - row + res;
            return on_ring(column + row, {load_whole(cos_lon + meridian), load_whole(sin_lon + meridian)});
        });
    } else {
        fill_rows(res, out, [=](int column, int row) TERRELLA_INLINE_LAMBDA {
            const Doubles steps = lane_numbers() + (easting + (column - row));
            return on_ring(column + row, east_of(centre, steps * load_whole(step_rad + column + row)));
        });
    }
    out.resize(to_size(res * res));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(place_samples);

TileDirections::TileDirections(std::size_t tile_res) : res_(tile_res) {}

const Directions& TileDirections::of(TileId tile) {
    HWY_DYNAMIC_DISPATCH(place_samples)(tile, to_int(res_), scratch_, directions_);
    return directions_;
}

void TileDirections::straighten(std::span<float> values) const {
    for (std::size_t row = 1; row < res_; row += 2) std::ranges::reverse(values.subspan(row * res_, res_));
}

}  // namespace terrella
#endif
