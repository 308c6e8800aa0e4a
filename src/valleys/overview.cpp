#include "valleys/overview.h"

#include "base/parallel.h"
#include "sphere/healpix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "valleys/overview.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

constexpr std::size_t block_size = 64;

/// For each of a block of directions: the first of the 4 × 4 cells round it, and their weights along x and y.
struct Stencils {
    std::array<std::int32_t, block_size> corner;
    std::array<float, 4 * block_size> x_weights, y_weights;
};

/// Of a cubic B-spline, which are never negative. Each place's four lie together.
HWY_INLINE void store_weights(Floats t, float* weights) {
    const Floats s = 1 - t;
    const auto inner = [](Floats u) TERRELLA_INLINE_LAMBDA { return 2 / 3.0F - u * u * (1 - 0.5F * u); };
    hn::StoreInterleaved4((s * s * s * (1 / 6.0F)).raw, inner(t).raw, inner(s).raw,
                          (t * t * t * (1 / 6.0F)).raw, FloatTag(), weights);
}

void find_stencils(const Overview::Storage& storage, const FacePlaces& places, std::size_t first,
                   std::size_t count, Stencils& stencils) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const Floats x =
            load(places.x, first + i) * to_float(storage.nside) + (Overview::Storage::border - 1.5F);
        const Floats y =
            load(places.y, first + i) * to_float(storage.nside) + (Overview::Storage::border - 1.5F);
        const Ints row = nearest(load(places.face, first + i)) * ints(storage.side()) + nearest(floor(y));
        hn::StoreU(row * ints(storage.side() * Overview::part_count) + nearest(floor(x)), IntTag(),
                   &stencils.corner[i]);
        store_weights(x - floor(x), &stencils.x_weights[4 * i]);
        store_weights(y - floor(y), &stencils.y_weights[4 * i]);
    }
}

/// For each place, sums over each of its four columns of streams, weighted by nearness.
struct Sums {
    std::array<float, 4 * block_size> weight, bed_m, relief_m;
};

/// A vector holds the four streams of a row, for two places if it is wide enough.
using StreamTag = hn::CappedTag<float, 8>;
constexpr std::size_t places_at_once = std::max<std::size_t>(hn::MaxLanes(StreamTag()) / 4, 1);

/// `of(tag, which)` gives the lanes of the first place or the second.
template <class Tag, class Of>
HWY_INLINE hn::Vec<Tag> for_places(Tag tag, const Of& of) {
#if HWY_MAX_BYTES >= 32
    return hn::Combine(tag, of(hn::Half<Tag>(), 1), of(hn::Half<Tag>(), 0));
#else
    return of(tag, 0);
#endif
}

HWY_INLINE void sum_streams(const Overview::Storage& storage, const Stencils& stencils,
                            const std::array<Vec3f, 2>& places, std::size_t at, Sums& sums) {
    const StreamTag tag;
    const std::size_t side = to_size(storage.side());
    const auto all = [&](float value) TERRELLA_INLINE_LAMBDA { return hn::Set(tag, value); };
    const auto each = [&](float first, float second) TERRELLA_INLINE_LAMBDA {
        return for_places(tag, [&](auto half, int which) TERRELLA_INLINE_LAMBDA {
            return hn::Set(half, which == 0 ? first : second);
        });
    };
    const auto place_x = each(places[0].x, places[1].x), place_y = each(places[0].y, places[1].y),
               place_z = each(places[0].z, places[1].z);
    // The least distance is about that from a sample's middle to its edge.
    const auto least_squared = all(square(0.1F * storage.cell_rad));
    const std::size_t last = at + places_at_once - 1;
    for (std::size_t column = 0; column < 4; column += hn::Lanes(tag)) {
        auto total = all(0), bed_m = all(0), relief_m = all(0);
        const float* cells = storage.values.get() + column;
        for (std::size_t row = 0; row < 4; ++row, cells += side * Overview::part_count) {
            const auto part = [&](Overview::Part name) TERRELLA_INLINE_LAMBDA {
                return for_places(tag, [&](auto half, int which) TERRELLA_INLINE_LAMBDA {
                    return hn::LoadU(half, cells + stencils.corner[which == 0 ? at : last] + name * side);
                });
            };
            const auto x = place_x - part(Overview::x), y = place_y - part(Overview::y),
                       z = place_z - part(Overview::z);
            const auto along =
                x * part(Overview::step_x) + y * part(Overview::step_y) + z * part(Overview::step_z);
            const auto share = hn::Min(hn::Max(along, all(0)), all(1));
            const auto squared = x * x + y * y + (z * z + least_squared) -
                                 share * (along + along - share) * part(Overview::length_squared);
            const auto weight =
                each(stencils.y_weights[4 * at + row], stencils.y_weights[4 * last + row]) / squared;
            total = total + weight;
            bed_m = bed_m + weight * (part(Overview::bed) - share * part(Overview::fall));
            relief_m = relief_m + weight * part(Overview::relief);
        }
        const auto x_weight = hn::LoadU(tag, &stencils.x_weights[4 * at + column]);
        hn::StoreU(total * x_weight, tag, &sums.weight[4 * at + column]);
        hn::StoreU(bed_m * x_weight, tag, &sums.bed_m[4 * at + column]);
        hn::StoreU(relief_m * x_weight, tag, &sums.relief_m[4 * at + column]);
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
        find_stencils(storage, places, first, count, stencils);
        for (std::size_t i = 0; i < count; i += places_at_once) {
            const std::size_t last = first + std::min(i + places_at_once, count) - 1;
            if (wanted[first + i] > 0 || wanted[last] > 0)
                sum_streams(storage, stencils, {directions[first + i], directions[last]}, i, sums);
        }
        for (std::size_t i = 0; i < count; i += lanes) {
            const Floats per_weight = 1 / sum_of_fours(&sums.weight[4 * i]);
            const Floats bed_m = sum_of_fours(&sums.bed_m[4 * i]) * per_weight;
            const Floats relief_m = sum_of_fours(&sums.relief_m[4 * i]) * per_weight;
            // A kind of mean distance to the streams, in cells, less its own mean.
            const Floats ridge = sqrt(per_weight) * (1 / storage.cell_rad) - 0.42F;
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
    // Not cleared, since all is about to be written.
    storage_.values.reset(static_cast<float*>(::operator new(rows* side* part_count * sizeof(float))),
                          [](void* memory) { ::operator delete(memory); });
    parallel_runs(rows, 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            float* values = storage_.values.get() + row * side * part_count;
            const int y = to_int(row % side) - Storage::border;
            for (int x = -Storage::border; x < grid.nside + Storage::border; ++x, ++values) {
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
                for (std::size_t part = 0; part < part_count; ++part) values[part * side] = parts[part];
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
