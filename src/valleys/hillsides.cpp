#include "valleys/hillsides.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "valleys/hillsides.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// The pieces of one plot, laid out so that those near a vector of places are found a vector at a time.
class Shortlist {
public:
    void assign(const ReachIndex& index, std::size_t plot) {
        numbers_ = index.pieces_in(plot);
        const std::size_t padded = divide_up(numbers_.size(), lanes) * lanes;
        centres_.resize(padded);
        headings_.resize(padded);
        half_lengths_.resize(padded);
        influences_.resize(padded);
        for (std::size_t i = 0; i < numbers_.size(); ++i) {
            const Piece& piece = index.piece(numbers_[i]);
            centres_.set(i, piece.centre);
            headings_.set(i, piece.heading);
            half_lengths_[i] = piece.half_length_rad;
            influences_[i] = piece.influence_rad;
        }
        std::fill(influences_.begin() + to_int(numbers_.size()), influences_.end(), -9.0F);
        near_.resize(padded);
    }

    [[nodiscard]] std::span<const std::uint32_t> all() const { return numbers_; }

    /// In their order. The rest would add exactly nothing.
    HWY_INLINE std::span<const std::uint32_t> near(Triples places, Vec3f middle) {
        const Triples apart = places - spread(middle);
        const Floats spread_rad = sqrt(Floats(hn::MaxOfLanes(FloatTag(), dot(apart, apart).raw)));
        std::size_t count = 0;
        for (std::size_t first = 0; first < influences_.size(); first += lanes) {
            const Triples offset = load_triples(centres_, first) - spread(middle);
            const Floats range = max(load(influences_, first) + spread_rad, 0);
            const Floats along = abs(dot(offset, load_triples(headings_, first)));
            const Floats nearest = min(along, load(half_lengths_, first));
            std::array<std::uint8_t, 8> bytes{};
            hn::StoreMaskBits(FloatTag(),
                              dot(offset, offset) - nearest * (along + along - nearest) < range * range,
                              bytes.data());
            for (unsigned set = bytes[0] | (lanes > 8 ? unsigned{bytes[1]} << 8 : 0); set != 0;
                 set &= set - 1) {
                near_[count++] = numbers_[first + to_size(std::countr_zero(set))];
            }
        }
        return std::span(near_).first(count);
    }

private:
    std::span<const std::uint32_t> numbers_;
    Points centres_, headings_;
    std::vector<float> half_lengths_, influences_;
    std::vector<std::uint32_t> near_;
};

/// Calls `visit(at, places, near, all)` for each vector. What it stores past a run's end is put right by the
/// next.
template <class Visit>
HWY_INLINE void for_each_vector(const ReachIndex& index, const Plotted& plotted, const Visit& visit) {
    thread_local Shortlist own;
    Shortlist& shortlist = own;
    for (const Plotted::Run& run : plotted.runs) {
        shortlist.assign(index, run.plot);
        for (std::size_t at = run.begin; at < run.end; at += lanes) {
            const Vec3f middle =
                (plotted.offsets[at] + plotted.offsets[std::min(at + lanes, run.end) - 1]) * 0.5F;
            const Triples loaded = load_triples(plotted.offsets, at);
            const Mask is_own = counting_from(0) < to_float(run.end - at);
            const Triples places{select(is_own, loaded.x, middle.x), select(is_own, loaded.y, middle.y),
                                 select(is_own, loaded.z, middle.z)};
            visit(at, places, shortlist.near(places, middle), shortlist.all());
        }
    }
}

/// Where places lie beside a piece, in cells.
struct Beside {
    HWY_INLINE Beside(const Piece& piece, Triples places) {
        const Triples offset = places - spread(piece.from);
        const Floats along = dot(offset, spread(piece.along));
        share = saturate(along * piece.per_length);
        past = along - share * piece.length;
        left = dot(offset, spread(piece.left)) -
               (share - share * share) * (piece.bow + share * piece.bow_change);
        squared = past * past + left * left;
    }

    Floats share, past, left, squared;
};

/// Sums weighted by nearness (Shepard 1968), in which a stream counts for everything along its own line.
struct Blend {
    Floats weight, bed_m, relief_m, climb_m, floor, lake_weight;
    Floats lowest_m, from_stream, from_floor, lake_m;
};

/// How one piece bears on a vector of places.
struct Bearing {
    const Piece* piece;
    std::array<float, lanes> share, past, left, squared, distance, floor, from_floor, weight;
};

HWY_INLINE Floats all_of(const std::array<float, lanes>& values) {
    return hn::LoadU(FloatTag(), values.data());
}

HWY_INLINE void keep(Floats value, std::array<float, lanes>& values) {
    hn::StoreU(value.raw, FloatTag(), values.data());
}

/// Of those pieces that reach any of the places. Several short loops overlap their turns, where one long one
/// would wait on its own roots and quotients.
HWY_INLINE std::span<const Bearing> bearings_of(const ReachIndex& index,
                                                std::span<const std::uint32_t> numbers, Triples places,
                                                float support, std::vector<Bearing>& room) {
    if (room.size() < numbers.size()) room.resize(numbers.size());
    std::size_t count = 0;
    for (const std::uint32_t number : numbers) {
        Bearing& bearing = room[count];
        bearing.piece = &index.piece(number);
        const Beside beside(*bearing.piece, places);
        keep(beside.share, bearing.share);
        keep(beside.past, bearing.past);
        keep(beside.left, bearing.left);
        keep(beside.squared, bearing.squared);
        count += any(beside.squared < square(support)) ? 1U : 0U;
    }
    const std::span bearings = std::span(room).first(count);
    for (Bearing& bearing : bearings) {
        const Floats distance = sqrt(all_of(bearing.squared));
        const Floats floor = bearing.piece->floor + all_of(bearing.share) * bearing.piece->floor_change;
        const Floats off_floor = max(distance - 0.6F * floor, 0);
        // However wide its floor, a stream's effect must have ended by the edge of its support.
        keep(max(off_floor * off_floor / (off_floor + (0.4F * min(floor, 0.5F) + 0.012F)),
                 3 * distance - 2 * support),
             bearing.from_floor);
        keep(distance, bearing.distance);
        keep(floor, bearing.floor);
    }
    for (Bearing& bearing : bearings) {
        const Floats fade = max(square(support) - all_of(bearing.squared), 0);
        const Floats apart = all_of(bearing.from_floor) + 0.2F * all_of(bearing.distance);
        keep(fade * fade / (apart * apart + 2e-5F), bearing.weight);
    }
    return bearings;
}

HWY_INLINE Blend blend_of(std::span<const Bearing> bearings, float support) {
    Blend sum{0, 0, 0, 0, 0, 0, 1e7F, support, 0.9F * support, no_lake_m};
    for (const Bearing& bearing : bearings) {
        const Piece& piece = *bearing.piece;
        const Floats weight = all_of(bearing.weight);
        sum.weight += weight;
        sum.relief_m += weight * (piece.relief_m + all_of(bearing.share) * piece.relief_change_m);
        sum.floor += weight * all_of(bearing.floor);
        sum.from_stream = min(sum.from_stream, all_of(bearing.distance));
        sum.from_floor = min(sum.from_floor, all_of(bearing.from_floor));
        if (piece.lake_m > no_lake_m) {
            sum.lake_weight += weight;
            sum.lake_m = select(weight > 0, max(sum.lake_m, piece.lake_m), sum.lake_m);
        }
    }
    for (const Bearing& bearing : bearings) {
        const Piece& piece = *bearing.piece;
        const Floats squared = all_of(bearing.squared);
        const Floats bed_m = piece.bed_m + all_of(bearing.share) * piece.bed_change_m;
        const Floats climb_m = piece.side_m * (all_of(bearing.from_floor) + 0.02F * all_of(bearing.distance));
        // Each slope turns up into a wall as its support ends, and so is never the lowest there.
        const Floats ending = squared * squared / max(square(support) - squared, 1e-12F);
        const Floats slope_m = bed_m + climb_m - min(all_of(bearing.past), 0) * piece.fall_m +
                               ending * (0.16F * piece.side_m + 0.01F);
        const Floats overlap_m = max(piece.rounding_m - abs(slope_m - sum.lowest_m), 0);
        sum.lowest_m = min(sum.lowest_m, slope_m) - overlap_m * piece.per_rounding * overlap_m;
        sum.bed_m += all_of(bearing.weight) * bed_m;
        sum.climb_m += all_of(bearing.weight) * climb_m;
    }
    return sum;
}

/// Weighted like a `Blend`. `off_floor` is the share of the rise to either side that counts.
HWY_INLINE Triples uphill_of(std::span<const Bearing> bearings, Floats off_floor) {
    Triples sum{};
    for (const Bearing& bearing : bearings) {
        const Piece& piece = *bearing.piece;
        const Floats weight = all_of(bearing.weight);
        const Floats away = weight * piece.side_m * off_floor / (all_of(bearing.distance) + 1e-3F);
        sum = sum + (spread(piece.along) * (all_of(bearing.past) * away - weight * piece.fall_m) +
                     spread(piece.left) * (all_of(bearing.left) * away));
    }
    return sum;
}

}  // namespace

void hillsides_kernel(const ReachIndex& index, const Scale& scale, float support, const Plotted& plotted,
                      bool wants_uphill, Hillsides& out) {
    thread_local std::vector<Bearing> own_room;
    std::vector<Bearing>& room = own_room;
    const auto visit = [&](std::size_t at, Triples places, auto near, auto all) TERRELLA_INLINE_LAMBDA {
        const std::span<const Bearing> bearings = bearings_of(index, near, places, support, room);
        Blend sum = blend_of(bearings, support);
        if (wants_uphill) {
            const Floats scaled = (scale.cell_rad / scale.cell_m) / max(sum.weight, 1e-20F);
            store_triples(uphill_of(bearings, smoothstep(0, 0.05F, sum.from_floor)) * scaled, out.uphill, at);
        }
        if (const Mask is_far = sum.weight < 1e-20F; HWY_UNLIKELY(any(is_far))) {
            // Very rarely, chance leaves a gap between streams.
            const Blend wider = blend_of(bearings_of(index, support == Scale::support ? all : all.first(0),
                                                     places, 1.5F * support, room),
                                         1.5F * support);
            sum.bed_m = select(is_far, wider.bed_m, sum.bed_m);
            sum.relief_m = select(is_far, wider.relief_m, sum.relief_m);
            sum.climb_m = select(is_far, wider.climb_m, sum.climb_m);
            sum.lowest_m = select(is_far, wider.lowest_m, sum.lowest_m);
            sum.weight = select(is_far, wider.weight, sum.weight);
        }
        const Floats per_weight = 1 / sum.weight;
        const Floats relief_m = sum.relief_m * per_weight;
        const Floats bed_m = sum.bed_m * per_weight;
        const Floats climb_m = sum.climb_m * per_weight;
        // A stream far above its neighbour keeps a shelf to run on.
        const Floats above_m = min(sum.lowest_m - bed_m, 1.45F * climb_m) - 0.2F * climb_m;
        const Floats easing_m = 0.3F * climb_m;
        store(bed_m + 0.2F * climb_m + 0.5F * (above_m + sqrt(above_m * above_m + easing_m * easing_m)),
              out.height_m, at);
        store(relief_m, out.relief_m, at);
        store(sum.from_stream, out.from_stream, at);
        store(sum.from_floor, out.from_floor, at);
        store(sum.floor * per_weight, out.floor, at);
        store(sum.lake_m, out.lake_m, at);
        store(sum.lake_weight * per_weight, out.lake_share, at);
    };
    for_each_vector(index, plotted, visit);
}

void outfalls_kernel(const ReachIndex& index, const Scale& scale, const Plotted& plotted,
                     const Hillsides& ground, std::span<float> numbers) {
    const auto visit = [&](std::size_t at, Triples places, auto near, auto) TERRELLA_INLINE_LAMBDA {
        const Floats height_m = load(ground.height_m, at);
        // A longer way would run alongside the nearest stream, at another height.
        const Floats farthest =
            min(1.35F * load(ground.from_stream, at) + 0.45F, Scale::longest_tributary) * scale.cell_rad;
        Floats best = 0;
        Floats chosen = -1;
        for (const std::uint32_t number : near) {
            const Piece& piece = index.piece(number);
            const Triples offset = places - spread(piece.from);
            const Floats squared = dot(offset, offset);
            // Distance counts for more than in a slope, so that a spring does not cross one stream to join
            // another.
            const Floats appeal =
                select(squared < farthest * farthest, max(height_m - piece.bed_m, 1e-3F) / squared, 0);
            chosen = select(appeal > best, to_float(number), chosen);
            best = max(best, appeal);
        }
        store(chosen, numbers, at);
    };
    for_each_vector(index, plotted, visit);
}

void banks_kernel(const ReachIndex& channels, ChannelRules rules, const Plotted& plotted, Banks& banks) {
    const auto visit = [&](std::size_t at, Triples places, auto near, auto) TERRELLA_INLINE_LAMBDA {
        Floats least = 1;
        Floats from_water = 1;
        Floats bed_m = 0;
        for (const std::uint32_t number : near) {
            const Piece& piece = channels.piece(number);
            const Beside beside(piece, places);
            const Floats up_bank = (sqrt(beside.squared) - piece.half_width) *
                                   (1 / (rules.least_bank + 2 * bank_widths * piece.half_width));
            bed_m = select(up_bank < least, piece.bed_m + beside.share * piece.bed_change_m, bed_m);
            least = min(least, up_bank);
            if (2 * piece.half_width >= rules.narrowest_water) from_water = min(from_water, up_bank);
        }
        store(least, banks.up_bank, at);
        store(from_water, banks.from_water, at);
        store(bed_m, banks.bed_m, at);
    };
    for_each_vector(channels, plotted, visit);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(hillsides_kernel);
HWY_EXPORT(outfalls_kernel);
HWY_EXPORT(banks_kernel);

void hang_hillsides(const ReachIndex& index, const Scale& scale, float support, const Plotted& places,
                    bool wants_uphill, Hillsides& hillsides) {
    for (auto* field : {&hillsides.height_m, &hillsides.relief_m, &hillsides.from_stream,
                        &hillsides.from_floor, &hillsides.floor, &hillsides.lake_m, &hillsides.lake_share}) {
        field->resize(places.size());
    }
    if (wants_uphill) hillsides.uphill.resize(places.size());
    HWY_DYNAMIC_DISPATCH(hillsides_kernel)(index, scale, support, places, wants_uphill, hillsides);
}

void find_outfalls(const ReachIndex& index, const Scale& scale, const Plotted& places,
                   const Hillsides& ground, std::span<float> numbers) {
    HWY_DYNAMIC_DISPATCH(outfalls_kernel)(index, scale, places, ground, numbers);
}

void find_banks(const ReachIndex& channels, ChannelRules rules, const Plotted& places, Banks& banks) {
    for (auto* field : {&banks.up_bank, &banks.bed_m, &banks.from_water}) field->resize(places.size());
    HWY_DYNAMIC_DISPATCH(banks_kernel)(channels, rules, places, banks);
}

}  // namespace terrella
#endif
