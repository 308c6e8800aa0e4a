#include "terrain/raster_terrain.h"

#include <cmath>

#include "base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/raster_terrain.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

#ifndef TERRELLA_RASTER_LEVEL
#define TERRELLA_RASTER_LEVEL
namespace terrella {

/// A raster inside a margin that continues it round the planet and over the poles.
struct RasterLevel {
    static constexpr std::size_t margin = 3;

    std::size_t width = 0;
    /// From -π to π.
    double first_lon_rad = 0;
    double north_gap_rows = 0;
    double rows_pole_to_pole = 0;
    std::vector<float> heights_m;

    [[nodiscard]] std::size_t stride() const { return width + 2 * margin; }
    [[nodiscard]] double spacing_rad() const {
        return pi * std::max(2 / to_double(width), 1 / rows_pole_to_pole);
    }
};

}  // namespace terrella
#endif

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

// Places are found in double precision: in single, a cell's centre would be missed by metres.
using DoubleTag = hn::ScalableTag<double>;
using Doubles = hn::Vec<DoubleTag>;
inline constexpr std::size_t place_lanes = hn::MaxLanes(DoubleTag());

HWY_INLINE Doubles doubles(double value) {
    return hn::Set(DoubleTag(), value);
}

/// The angle of (x, y), from -π to π, within 2e-12.
HWY_INLINE Doubles fine_atan2(Doubles y, Doubles x) {
    const Doubles small = hn::Min(hn::Abs(x), hn::Abs(y));
    const Doubles large = hn::Max(hn::Max(hn::Abs(x), hn::Abs(y)), doubles(1e-300));
    const auto near_diagonal = small > large * doubles(std::numbers::sqrt2 - 1);
    const Doubles t = hn::IfThenElse(near_diagonal, small - large, small) /
                      hn::IfThenElse(near_diagonal, small + large, large);
    Doubles series = doubles(0);
#pragma GCC unroll 13
    for (int power = 25; power > 0; power -= 2) series = doubles(1.0 / power) - t * t * series;
    Doubles angle = t * series + hn::IfThenElseZero(near_diagonal, doubles(pi / 4));
    angle = hn::IfThenElse(hn::Abs(y) > hn::Abs(x), doubles(pi / 2) - angle, angle);
    angle = hn::IfThenElse(x < doubles(0), doubles(pi) - angle, angle);
    return hn::IfThenElse(y < doubles(0), hn::Neg(angle), angle);
}

HWY_INLINE Doubles load_doubles(const std::vector<double>& values, std::size_t at) {
    if (HWY_LIKELY(at + place_lanes <= values.size())) return hn::LoadU(DoubleTag(), &values[at]);
    std::array<double, place_lanes> rest{};
    for (std::size_t i = at; i < values.size(); ++i) rest[i - at] = values[i];
    return hn::LoadU(DoubleTag(), rest.data());
}

/// Positions along one axis of a raster, one a lane of `Floats`.
struct Positions {
    std::array<float, lanes> cell{};
    std::array<float, lanes> fraction{};

    HWY_INLINE void set(std::size_t lane, Doubles position) {
        // Rounding to a millionth of a cell puts a cell's centre exactly on it.
        const Doubles rounded = hn::Floor(position * doubles(0x1p20) + doubles(0.5)) * doubles(0x1p-20);
        const hn::Rebind<float, DoubleTag> narrow;
        hn::StoreU(hn::DemoteTo(narrow, hn::Floor(rounded)), narrow, &cell[lane]);
        hn::StoreU(hn::DemoteTo(narrow, rounded - hn::Floor(rounded)), narrow, &fraction[lane]);
    }
};

HWY_INLINE Floats spline_at(const RasterLevel& level, const Positions& columns, const Positions& rows) {
    const int stride = to_int(level.stride());
    const Ints before = ints(to_int(RasterLevel::margin) - 1);
    const Ints corner =
        (nearest(load(rows.cell, 0)) + before) * ints(stride) + nearest(load(columns.cell, 0)) + before;
    const auto across = cubic_weights(load(columns.fraction, 0));
    const auto down = cubic_weights(load(rows.fraction, 0));
    Floats height_m = 0;
    for (std::size_t row = 0; row < 4; ++row) {
        const float* first = &level.heights_m[row * level.stride()];
        Floats along_m = 0;
        for (std::size_t column = 0; column < 4; ++column) {
            along_m += gather(first + column, corner) * across[column];
        }
        height_m += along_m * down[row];
    }
    return height_m;
}

void interpolate_level(const RasterLevel& level, const Directions& directions, std::span<float> heights_m) {
    Positions columns;
    Positions rows;
    for (std::size_t i = 0; i < heights_m.size(); i += lanes) {
        for (std::size_t lane = 0; lane < lanes; lane += place_lanes) {
            const Doubles x = load_doubles(directions.x, i + lane);
            const Doubles y = load_doubles(directions.y, i + lane);
            const Doubles z = load_doubles(directions.z, i + lane);
            const Doubles turns = (fine_atan2(y, x) - doubles(level.first_lon_rad)) * doubles(0.5 / pi);
            columns.set(lane, (turns - hn::Floor(turns)) * doubles(to_double(level.width)));
            const Doubles from_pole_rad = fine_atan2(hn::Sqrt(x * x + y * y), z);
            rows.set(lane,
                     from_pole_rad * doubles(level.rows_pole_to_pole / pi) - doubles(level.north_gap_rows));
        }
        store(spline_at(level, columns, rows), heights_m, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(interpolate_level);

namespace {

double rows_pole_to_pole(const HeightRaster& raster) {
    return to_double(raster.height - 1) + raster.north_gap_rows + raster.south_gap_rows;
}

RasterLevel with_margin(const HeightRaster& raster) {
    constexpr std::size_t margin = RasterLevel::margin;
    RasterLevel level{.width = raster.width,
                      .first_lon_rad = radians(std::remainder(raster.first_lon_deg, 360)),
                      .north_gap_rows = raster.north_gap_rows,
                      .rows_pole_to_pole = rows_pole_to_pole(raster),
                      .heights_m = {}};
    level.heights_m.resize(level.stride() * (raster.height + 2 * margin));
    const double last_row = to_double(raster.height - 1);
    for (std::size_t padded_row = 0; padded_row < raster.height + 2 * margin; ++padded_row) {
        const double row = to_double(padded_row) - margin;
        const bool is_past_pole = row < 0 || row > last_row;
        const double pole = row < 0 ? -raster.north_gap_rows : last_row + raster.south_gap_rows;
        const double source_row = is_past_pole ? std::clamp(2 * pole - row, 0.0, last_row) : row;
        const float* source = &raster.heights_m[to_size(source_row) * raster.width];
        float* padded = &level.heights_m[padded_row * level.stride()];

        std::copy_n(source, raster.width, padded + margin);
        // With an odd width, the far side of the pole falls between two columns.
        for (std::size_t column = 0; is_past_pole && column < raster.width; ++column) {
            padded[margin + column] = (source[(column + raster.width / 2) % raster.width] +
                                       source[(column + divide_up(raster.width, 2)) % raster.width]) /
                                      2;
        }
        for (std::size_t i = 0; i < margin; ++i) {
            padded[margin + raster.width + i] = padded[margin + i];
            padded[margin - 1 - i] = padded[margin - 1 - i + raster.width];
        }
    }
    return level;
}

/// The mean of `value(cell)` between two positions, where cell i reaches from i to i + 1.
template <class Value>
double mean_between(double from, double to, std::size_t count, const Value& value) {
    from = std::max(from, 0.0);
    to = std::min(to, to_double(count));
    double sum = 0;
    for (std::size_t cell = to_size(from); to_double(cell) < to; ++cell) {
        sum += value(cell) * (std::min(to, to_double(cell + 1)) - std::max(from, to_double(cell)));
    }
    return sum / (to - from);
}

HeightRaster halved(const HeightRaster& fine) {
    HeightRaster coarse;
    coarse.width = divide_up(fine.width, 2);
    coarse.height = to_size(std::ceil(rows_pole_to_pole(fine) / 2));
    coarse.first_lon_deg = fine.first_lon_deg - 180 / to_double(fine.width) + 180 / to_double(coarse.width);
    coarse.heights_m.resize(coarse.width * coarse.height);

    const double columns_each = to_double(fine.width) / to_double(coarse.width);
    const double rows_each = rows_pole_to_pole(fine) / to_double(coarse.height);
    parallel_each(coarse.heights_m.size(), [&](std::size_t cell) {
        const double left = to_double(cell % coarse.width) * columns_each;
        const double top = to_double(cell / coarse.width) * rows_each + 0.5 - fine.north_gap_rows;
        const auto row_mean = [&](std::size_t row) {
            return mean_between(left, left + columns_each, fine.width, [&](std::size_t column) {
                return fine.heights_m[row * fine.width + column];
            });
        };
        coarse.heights_m[cell] = to_float(mean_between(top, top + rows_each, fine.height, row_mean));
    });
    return coarse;
}

class RasterTerrain final : public Terrain {
public:
    RasterTerrain(Planet planet, HeightRaster raster) : Terrain(std::move(planet)) {
        levels_.push_back(with_margin(raster));
        while (raster.width > 4 && raster.height > 2) {
            raster = halved(raster);
            levels_.push_back(with_margin(raster));
        }
    }

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        const double spacing_rad = spacing_m / planet().radius_m;
        // The slack keeps rounding in a caller's spacing from choosing a blend.
        constexpr double slack = 1e-9;
        std::size_t level = 0;
        while (level + 1 < levels_.size() && levels_[level + 1].spacing_rad() < spacing_rad + slack) ++level;
        HWY_DYNAMIC_DISPATCH(interpolate_level)(levels_[level], directions, heights_m);

        const double excess_rad = spacing_rad - levels_[level].spacing_rad();
        if (level + 1 < levels_.size() && excess_rad > slack) {
            const RasterLevel& coarser = levels_[level + 1];
            std::vector<float> coarser_m(heights_m.size());
            HWY_DYNAMIC_DISPATCH(interpolate_level)(coarser, directions, coarser_m);
            const float share = to_float(excess_rad / (coarser.spacing_rad() - levels_[level].spacing_rad()));
            for (std::size_t i = 0; i < heights_m.size(); ++i) {
                heights_m[i] = mix(heights_m[i], coarser_m[i], share);
            }
        }
        const float lowest_m = planet().lowest_m;
        const float highest_m = planet().highest_m;
        for (float& height_m : heights_m) height_m = std::clamp(height_m, lowest_m, highest_m);
    }

private:
    /// From the finest.
    std::vector<RasterLevel> levels_;
};

}  // namespace

std::unique_ptr<Terrain> raster_terrain(Planet planet, HeightRaster raster) {
    const auto [lowest, highest] = std::minmax_element(raster.heights_m.begin(), raster.heights_m.end());
    planet.lowest_m = *lowest;
    planet.highest_m = *highest;
    return std::make_unique<RasterTerrain>(std::move(planet), std::move(raster));
}

}  // namespace terrella
#endif
