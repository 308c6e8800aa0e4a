#include "valleys/overview.h"

#include "base/aligned.h"
#include "base/parallel.h"
#include "sphere/healpix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "valleys/overview.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

using Storage = Overview::Storage;

constexpr std::size_t block_size = 64;

/// For each of a block of directions: the first of the 4 × 4 cells round it, and their weights.
struct Stencils {
    std::array<std::int32_t, block_size> corner;
    /// Each place has four of these together. Its direction is padded.
    std::array<float, 4 * block_size> x_weights, y_weights, directions;
};

/// Of a cubic B-spline, which are never negative.
HWY_INLINE void store_weights(Floats t, float* weights) {
    const Floats s = 1 - t;
    const auto inner = [](Floats u) TERRELLA_INLINE_LAMBDA { return 2 / 3.0F - u * u * (1 - 0.5F * u); };
    hn::StoreInterleaved4((s * s * s * (1 / 6.0F)).raw, inner(t).raw, inner(s).raw,
                          (t * t * t * (1 / 6.0F)).raw, FloatTag(), weights);
}

void find_stencils(const Storage& storage, const Points& directions, const FacePlaces& places,
                   std::size_t first, std::size_t count, Stencils& stencils) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const Floats x = load(places.x, first + i) * to_float(storage.nside) + (Storage::border - 1.5F);
        const Floats y = load(places.y, first + i) * to_float(storage.nside) + (Storage::border - 1.5F);
        const Floats strip = floor((floor(x) + 0.5F) * (1.0F / Storage::strip_step));
        const Ints row = nearest(load(places.face, first + i) * to_float(storage.strips_a_face()) + strip) *
                             ints(storage.side()) +
                         nearest(floor(y));
        hn::StoreU(row * ints(Storage::row_floats) + nearest(floor(x) - strip * Storage::strip_step),
                   IntTag(), &stencils.corner[i]);
        store_weights(x - floor(x), &stencils.x_weights[4 * i]);
        store_weights(y - floor(y), &stencils.y_weights[4 * i]);
        const Triples place = load_triples(directions, first + i);
        hn::StoreInterleaved4(place.x.raw, place.y.raw, place.z.raw, place.z.raw, FloatTag(),
                              &stencils.directions[4 * i]);
    }
}

/// For each place, sums over each of its four columns of streams, weighted by nearness.
struct Sums {
    std::array<float, 4 * block_size> weight, bed_m, relief_m;
};

/// A vector holds the four streams of a row, for as many places as it has room for.
constexpr std::size_t places_at_once = std::max<std::size_t>(lanes / 4, 1);

/// Four values from `offset` on, for each place.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_rows(Tag tag, const float* const* corners, std::size_t offset) {
#if HWY_MAX_BYTES >= 32
    if constexpr (hn::MaxLanes(Tag()) > 4) {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_rows(half, corners + hn::MaxLanes(half) / 4, offset),
                           load_rows(half, corners, offset));
    }
#endif
    return hn::LoadU(tag, corners[0] + offset);
}

/// One of each place's four values, in all that place's lanes.
template <int Which>
HWY_INLINE Floats spread_one(const float* fours) {
#if HWY_TARGET == HWY_SCALAR
    return fours[Which];
#else
    return hn::Broadcast<Which>(hn::LoadU(FloatTag(), fours));
#endif
}

HWY_INLINE void sum_streams(const Storage& storage, const Stencils& stencils, std::size_t at, Sums& sums) {
    const float* direction = &stencils.directions[4 * at];
    const Triples place{spread_one<0>(direction), spread_one<1>(direction), spread_one<2>(direction)};
    const float* y_weights = &stencils.y_weights[4 * at];
    std::array<const float*, places_at_once> corners{};
    for (std::size_t i = 0; i < places_at_once; ++i)
        corners[i] = storage.values.get() + stencils.corner[at + i];
    // The least distance is about that from a sample's middle to its edge.
    const float least_squared = square(0.1F * storage.cell_rad);

    for (std::size_t column = 0; column < 4; column += lanes) {
        Floats total = 0, bed_m = 0, relief_m = 0;
        const auto add_row = [&](std::size_t row, Floats y_weight) TERRELLA_INLINE_LAMBDA {
            const auto part = [&](std::size_t name) TERRELLA_INLINE_LAMBDA {
                return Floats(load_rows(FloatTag(), corners.data(),
                                        row * Storage::row_floats + name * Storage::strip_cells + column));
            };
            const Triples offset = place - Triples{part(Overview::x), part(Overview::y), part(Overview::z)};
            const Floats along =
                dot(offset, Triples{part(Overview::step_x), part(Overview::step_y), part(Overview::step_z)});
            const Floats share = saturate(along);
            const Floats squared = offset.x * offset.x + offset.y * offset.y +
                                   (offset.z * offset.z + least_squared) -
                                   share * (along + along - share) * part(Overview::length_squared);
            const Floats weight = y_weight / squared;
            total += weight;
            bed_m += weight * (part(Overview::bed) - share * part(Overview::fall));
            relief_m += weight * part(Overview::relief);
        };
        add_row(0, spread_one<0>(y_weights));
        add_row(1, spread_one<1>(y_weights));
        add_row(2, spread_one<2>(y_weights));
        add_row(3, spread_one<3>(y_weights));
        const Floats x_weight = load(stencils.x_weights, 4 * at + column);
        store(total * x_weight, sums.weight, 4 * at + column);
        store(bed_m * x_weight, sums.bed_m, 4 * at + column);
        store(relief_m * x_weight, sums.relief_m, 4 * at + column);
    }
}

HWY_INLINE Floats sum_of_fours(const float* values) {
    Floats a, b, c, d;
    hn::LoadInterleaved4(FloatTag(), values, a.raw, b.raw, c.raw, d.raw);
    return (a + b) + (c + d);
}

}  // namespace

void overview_kernel(const Overview::Storage& storage, const Points& directions, const FacePlaces& places,
                     std::span<const float> wanted, FineGround& ground) {
    Stencils stencils{};
    Sums sums{};
    for (std::size_t first = 0; first < directions.size(); first += block_size) {
        const std::size_t count = std::min(block_size, directions.size() - first);
        Floats most_wanted = 0;
        for (std::size_t i = 0; i < count; i += lanes)
            most_wanted = max(most_wanted, load(wanted, first + i));
        if (!any(most_wanted > 0)) continue;
        find_stencils(storage, directions, places, first, count, stencils);
        for (std::size_t i = 0; i < count; i += places_at_once) {
            const std::span own = wanted.subspan(first + i, std::min(places_at_once, count - i));
            if (std::ranges::max(own) > 0) sum_streams(storage, stencils, i, sums);
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const Floats per_weight = 1 / sum_of_fours(&sums.weight[4 * i]);
            const Floats bed_m = sum_of_fours(&sums.bed_m[4 * i]) * per_weight;
            const Floats relief_m = sum_of_fours(&sums.relief_m[4 * i]) * per_weight;
            // A kind of mean distance to the streams, in cells, less its own mean.
            const Floats ridge = sqrt(per_weight) * (1 / storage.cell_rad) - 0.57F;
            const Floats hills_m = relief_m * (storage.whole_rise + 3.1F * ridge);
            const Floats dry = saturate(0.6F + (bed_m - storage.sea_level_m) / relief_m);
            store(bed_m + max(hills_m, 0) * (0.3F + 0.7F * dry), ground.height_m, first + i);
            store(2.5F * ridge, ground.shape, first + i);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(overview_kernel);

Overview::Overview(const Grid& grid, const Trunks& trunks, const std::vector<Scale>& scales,
                   float sea_level_m)
    : storage_{grid.nside, grid.cell_size, whole_rise(scales), sea_level_m, {}} {
    const std::size_t side = to_size(storage_.side());
    const std::size_t rows = healpix::face_count * side;
    const int strips = storage_.strips_a_face();
    storage_.values = uncleared_floats(rows * to_size(strips * Storage::row_floats));
    parallel_runs(rows, 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const auto put = [&](int strip, int column, const std::array<float, part_count>& parts) {
                if (strip < 0 || strip >= strips || column >= Storage::strip_cells) return;
                const std::size_t strip_row =
                    (row / side * to_size(strips) + to_size(strip)) * side + row % side;
                float* values = storage_.values.get() + strip_row * Storage::row_floats + column;
                for (std::size_t part = 0; part < part_count; ++part)
                    values[part * Storage::strip_cells] = parts[part];
            };
            const int y = to_int(row % side) - Storage::border;
            for (int x = -Storage::border; x < grid.nside + Storage::border; ++x) {
                const healpix::FaceCell named{to_int(row / side), x, y};
                const bool is_inside = std::min(x, y) >= 0 && std::max(x, y) < grid.nside;
                const auto cell = is_inside ? named : healpix::wrapped(named, grid.nside);
                // Past a corner where only three faces meet, a stream at the planet's centre counts for
                // nothing.
                const Trunks::Line line =
                    cell ? trunks.line_from(static_cast<Cell>(healpix::index_of(*cell, grid.nside)))
                         : Trunks::Line{};
                const float squared = dot(line.step, line.step);
                const Vec3f step = line.step * (1 / (squared + 1e-20F));
                const std::array<float, part_count> parts{line.from.x, line.from.y,  line.from.z, step.x,
                                                          step.y,      step.z,       squared,     line.bed_m,
                                                          line.fall_m, line.relief_m};
                const auto [strip, column] = std::pair((x + Storage::border) / Storage::strip_step,
                                                       (x + Storage::border) % Storage::strip_step);
                put(strip, column, parts);
                put(strip - 1, column + Storage::strip_step, parts);
            }
        }
    });
}

void Overview::sample(const Points& directions, const FacePlaces& places, std::span<const float> wanted,
                      FineGround& ground) const {
    HWY_DYNAMIC_DISPATCH(overview_kernel)(storage_, directions, places, wanted, ground);
}

}  // namespace terrella
#endif
