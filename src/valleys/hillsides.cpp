#include "valleys/hillsides.h"

#include <bit>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "valleys/hillsides.cpp"
#include <hwy/foreach_target.h>

#include "valleys/beside-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// The pieces of one plot, laid out so that those near a vector of places are found a vector at a time.
class Shortlist {
public:
    void assign(const ReachIndex& index, const Plotted::Run& run) {
        index.find_pieces_in(run.plot, pieces_);
        // A vector of sparse places spans most of their plot.
        is_worthwhile_ = run.end - run.begin > 12 * lanes;
        if (!is_worthwhile_) return;
        const float cell_rad = index.cell_rad();
        const std::size_t padded = divide_up(pieces_.size(), lanes) * lanes;
        centres_.resize(padded);
        headings_.resize(padded);
        half_lengths_.resize(padded);
        influences_.resize(padded);
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const Piece& piece = *pieces_[i];
            const Vec3f heading = piece.along * cell_rad;
            half_lengths_[i] = 0.5F * cell_rad * piece.length;
            centres_.set(i, piece.from + heading * half_lengths_[i]);
            headings_.set(i, heading);
            influences_[i] = piece.influence * cell_rad;
        }
        std::fill(influences_.begin() + to_int(pieces_.size()), influences_.end(), -9.0F);
        near_.resize(padded);
    }

    [[nodiscard]] std::span<const Piece* const> all() const { return pieces_; }

    /// In their order. The rest would add exactly nothing.
    HWY_INLINE std::span<const Piece* const> near(Triples places, Vec3f middle) {
        if (!is_worthwhile_) return pieces_;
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
                near_[count++] = pieces_[first + to_size(std::countr_zero(set))];
            }
        }
        return std::span(near_).first(count);
    }

private:
    std::vector<const Piece*> pieces_;
    bool is_worthwhile_ = false;
    Points centres_, headings_;
    std::vector<float> half_lengths_, influences_;
    std::vector<const Piece*> near_;
};

/// Calls `visit(at, places, near, all)` for each vector. What it stores past a run's end is put right by the
/// next.
template <class Visit>
HWY_INLINE void for_each_vector(const ReachIndex& index, const Plotted& plotted, const Visit& visit) {
    thread_local Shortlist own;
    Shortlist& shortlist = own;
    for (const Plotted::Run& run : plotted.runs) {
        shortlist.assign(index, run);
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

/// Sums weighted by nearness (Shepard 1968), in which a stream counts for everything along its own line.
struct Blend {
    Floats weight, bed_m, relief_m, climb_m, floor, lake_weight;
    Floats lowest_m, from_floor, lake_m;
};

/// How one piece bears on a vector of places.
struct alignas(std::max(sizeof(Floats), alignof(void*))) Bearing {
    std::array<float, lanes> share, past, left, squared, distance, floor, from_floor, weight;
    const Piece* piece;
};

using Bearings = std::span<Bearing* const>;

struct Room {
    std::vector<Bearing> all;
    std::vector<Bearing*> reaching;
};

HWY_INLINE Floats all_of(const std::array<float, lanes>& values) {
    return hn::LoadU(FloatTag(), values.data());
}

HWY_INLINE void keep(Floats value, std::array<float, lanes>& values) {
    hn::StoreU(value.raw, FloatTag(), values.data());
}

/// Of those pieces that reach any of the places. Several short loops overlap their turns, where one long one
/// would wait on its own roots and quotients.
HWY_INLINE Bearings bearings_of(std::span<const Piece* const> pieces, Triples places, float support,
                                Room& room, std::optional<Floats> sway = {}) {
    if (room.all.size() < pieces.size())
        room = {std::vector<Bearing>(pieces.size()), std::vector<Bearing*>(pieces.size())};
    std::size_t count = 0;
    Bearing* next = room.all.data();
    Bearing** const reaching = room.reaching.data();
    for (const Piece* piece : pieces) {
        reaching[count] = next;
        Bearing* const bearing = next++;
        bearing->piece = piece;
        const Beside beside(*piece, places);
        keep(beside.share, bearing->share);
        keep(beside.past, bearing->past);
        keep(beside.left, bearing->left);
        keep(beside.squared, bearing->squared);
        count += any(beside.squared < square(support)) ? 1U : 0U;
    }
    const std::span bearings = std::span(room.reaching).first(count);
    for (Bearing* bearing : bearings) {
        Floats distance = sqrt(all_of(bearing->squared));
        if (sway) {
            // Neither the stream nor the edge of its support is moved.
            distance += *sway * all_of(bearing->left) * saturate(3 * (support - distance)) /
                        (distance + Plotted::greatest_sway);
            keep(distance * distance, bearing->squared);
        }
        const Floats floor = bearing->piece->floor + all_of(bearing->share) * bearing->piece->floor_change;
        keep(off_the_floor(distance, floor), bearing->from_floor);
        keep(distance, bearing->distance);
        keep(floor, bearing->floor);
    }
    for (Bearing* bearing : bearings) {
        const Floats fade = max(square(support) - all_of(bearing->squared), 0);
        // A wide floor must give way gradually, too.
        const Floats apart = all_of(bearing->from_floor) +
                             (0.2F + 0.7F * all_of(bearing->squared)) * all_of(bearing->distance);
        keep(fade * fade / (apart * apart + 2e-5F), bearing->weight);
    }
    return bearings;
}

/// Each piece's bed stops falling at its ends, which would crease the ground to either side. With some
/// `easing`, it stops the more gently the further away a place is.
HWY_INLINE Floats eased_share(const Bearing& bearing, float easing) {
    const Floats share = all_of(bearing.share), far = all_of(bearing.squared) * easing;
    return easing == 0 ? share : mix(share, share * share * (3 - 2 * share), far / (1 + far));
}

HWY_INLINE Blend blend_of(Bearings bearings, float support, float easing) {
    Blend sum{0, 0, 0, 0, 0, 0, 1e7F, 0.9F * support, no_lake_m};
    Floats side_m = 0;
    for (const Bearing* bearing : bearings) {
        const Piece& piece = *bearing->piece;
        const Floats weight = all_of(bearing->weight);
        sum.weight += weight;
        sum.relief_m += weight * (piece.relief_m + all_of(bearing->share) * piece.relief_change_m);
        sum.bed_m += weight * (piece.bed_m + eased_share(*bearing, easing) * piece.bed_change_m);
        side_m += weight * piece.side_m;
        sum.floor += weight * all_of(bearing->floor);
        // However wide its floor, a stream's effect must have ended by the edge of its support.
        // It starts to end gently, or cliffs and notches would follow that arc.
        const Floats into_edge = max(all_of(bearing->distance) * (3 / support) - 2, 0);
        sum.from_floor =
            min(sum.from_floor, max(all_of(bearing->from_floor), support * into_edge * into_edge));
        if (piece.lake_m > no_lake_m) {
            sum.lake_weight += weight;
            sum.lake_m = select(weight > 0, max(sum.lake_m, piece.lake_m), sum.lake_m);
        }
    }
    const Floats per_weight = 1 / max(sum.weight, 1e-20F);
    side_m *= per_weight;
    // The slope from a stream that lies far below, or has a wide floor, would end in a round cliff.
    const Floats lowest_bed_m = sum.bed_m * per_weight - 1.3F * side_m;
    for (const Bearing* bearing : bearings) {
        const Piece& piece = *bearing->piece;
        const Floats squared = all_of(bearing->squared);
        const Floats bed_m = max(piece.bed_m + all_of(bearing->share) * piece.bed_change_m, lowest_bed_m);
        const Floats run = all_of(bearing->from_floor) + 0.02F * all_of(bearing->distance);
        const Floats climb_m = piece.side_m * run * (1.25F - 0.45F * run);
        // Each slope turns up into a wall as its support ends, and so is never the lowest there.
        const Floats ending = squared * squared / max(square(support) - squared, 1e-12F);
        const Floats slope_m =
            bed_m + max(piece.side_m * run, side_m * (2.2F * all_of(bearing->distance) - 1.55F)) -
            min(all_of(bearing->past), 0) * piece.fall_m + ending * (0.2F * side_m + 0.01F);
        sum.lowest_m = min(sum.lowest_m, slope_m);
        sum.climb_m += all_of(bearing->weight) * climb_m;
    }
    return sum;
}

/// Gradients, in metres for each cell, weighted like a `Blend`.
struct Rises {
    /// Of the streams and their sides.
    Triples slopes;
    /// Of the mean of their beds, where one takes over from another.
    Triples scarp;
};

/// `off_floor` is the share of the rise to either side that counts.
HWY_INLINE Rises rises_of(Bearings bearings, Floats off_floor, Floats mean_bed_m) {
    Rises sum{};
    for (const Bearing* bearing : bearings) {
        const Piece& piece = *bearing->piece;
        const Floats weight = all_of(bearing->weight);
        const Floats per_distance = 1 / (all_of(bearing->distance) + 1e-3F);
        const Triples away =
            (spread(piece.along) * all_of(bearing->past) + spread(piece.left) * all_of(bearing->left)) *
            (weight * per_distance);
        sum.slopes =
            sum.slopes + away * (piece.side_m * off_floor) - spread(piece.along) * (weight * piece.fall_m);
        const Floats below_m = mean_bed_m - (piece.bed_m + all_of(bearing->share) * piece.bed_change_m);
        sum.scarp = sum.scarp + away * (below_m * min(2 * per_distance + 2, 40 * all_of(bearing->distance)));
    }
    return sum;
}

}  // namespace

void hillsides_kernel(const ReachIndex& index, const Scale& scale, const Plotted& plotted, bool wants_uphill,
                      Hillsides& out) {
    constexpr float support = Scale::support;
    // Finer valleys would hide creases and facets, but none follow the last.
    const bool is_last = scale.rise_to_come == 0;
    constexpr float half_eased_cells = 0.129F;
    const float easing = is_last ? 1 / square(half_eased_cells) : 0;
    thread_local Room own_room;
    Room& room = own_room;
    const auto visit = [&](std::size_t at, Triples places, auto near, auto all) TERRELLA_INLINE_LAMBDA {
        const Bearings bearings =
            bearings_of(near, places, support, room,
                        plotted.sway.empty() ? std::nullopt : std::optional(load(plotted.sway, at)));
        Blend sum = blend_of(bearings, support, easing);
        if (wants_uphill) {
            const Floats per_weight = 1 / max(sum.weight, 1e-20F);
            const Rises rises =
                rises_of(bearings, smoothstep(0, 0.05F, sum.from_floor), sum.bed_m * per_weight);
            const Floats scaled = (scale.cell_rad / scale.cell_m) * per_weight;
            const Triples slopes = rises.slopes * scaled, scarp = rises.scarp * scaled;
            // Where a scarp is the steeper, gullies and crags follow that, even between two floors.
            const Floats scarpness =
                smoothstep(0, 0.4F, sqrt(dot(scarp, scarp)) - 1.2F * sqrt(dot(slopes, slopes)) - 0.03F);
            store_triples(slopes + scarp * scarpness, out.uphill, at);
            sum.from_floor += 0.2F * scarpness;
        }
        if (const Mask is_far = sum.weight < 1e-20F; HWY_UNLIKELY(any(is_far))) {
            // Very rarely, chance leaves a gap between streams.
            const Blend wider =
                blend_of(bearings_of(all, places, 1.5F * support, room), 1.5F * support, easing);
            sum.bed_m = select(is_far, wider.bed_m, sum.bed_m);
            sum.relief_m = select(is_far, wider.relief_m, sum.relief_m);
            sum.climb_m = select(is_far, wider.climb_m, sum.climb_m);
            sum.lowest_m = select(is_far, wider.lowest_m, sum.lowest_m);
            sum.weight = select(is_far, wider.weight, sum.weight);
        }
        const Floats per_weight = 1 / sum.weight;
        const Floats relief_m = sum.relief_m * per_weight;
        const Floats bed_m = sum.bed_m * per_weight, climb_m = sum.climb_m * per_weight;
        // Young ridges are sharp, where the slopes from two streams meet. The mean of the slopes is round,
        // like old ones.
        Floats roundness = 0.08F + 0.82F * smoothstep(300, 60, relief_m);
        if (is_last) roundness = mix(roundness, 1, smoothstep(0.06F, 0.25F, sum.floor * per_weight));
        store(mix(hillside_m(sum.lowest_m, bed_m, climb_m), bed_m + 0.85F * climb_m, roundness), out.height_m,
              at);
        store(relief_m, out.relief_m, at);
        store(sum.from_floor, out.from_floor, at);
        store(sum.floor * per_weight, out.floor, at);
        store(sum.lake_m, out.lake_m, at);
        store(sum.lake_weight * per_weight, out.lake_share, at);
    };
    for_each_vector(index, plotted, visit);
}

void banks_kernel(const ReachIndex& channels, ChannelRules rules, const Plotted& plotted, Banks& banks) {
    const auto visit = [&](std::size_t at, Triples places, auto near, auto) TERRELLA_INLINE_LAMBDA {
        Floats least = 1;
        Floats from_water = 1;
        Floats bed_m = 0, half_width = 0, weights = 0;
        for (const Piece* const nearby : near) {
            const Piece& piece = *nearby;
            const Beside beside(piece, places);
            const Floats up_bank = (sqrt(beside.squared) - piece.half_width) *
                                   (1 / (rules.least_bank + 2 * bank_widths * piece.half_width));
            // The nearest counts for nearly everything, but two that meet leave no step.
            Floats weight = select(up_bank < 1, 1.02F - up_bank, 0);
            for (int squaring = 0; squaring < 4; ++squaring) weight *= weight;
            weights += weight;
            half_width += weight * piece.half_width;
            bed_m += weight * (piece.bed_m + beside.share * piece.bed_change_m);
            least = min(least, up_bank);
            if (2 * piece.half_width >= rules.narrowest_water) from_water = min(from_water, up_bank);
        }
        store(least, banks.up_bank, at);
        store(from_water, banks.from_water, at);
        const Floats per_weight = 1 / max(weights, 1e-30F);
        store(bed_m * per_weight, banks.bed_m, at);
        store(half_width * per_weight, banks.half_width, at);
    };
    for_each_vector(channels, plotted, visit);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(hillsides_kernel);

HWY_EXPORT(banks_kernel);

void hang_hillsides(const ReachIndex& index, const Scale& scale, const Plotted& places, bool wants_uphill,
                    Hillsides& hillsides) {
    for (auto* field : {&hillsides.height_m, &hillsides.relief_m, &hillsides.from_floor, &hillsides.floor,
                        &hillsides.lake_m, &hillsides.lake_share}) {
        field->resize(places.size());
    }
    if (wants_uphill) hillsides.uphill.resize(places.size());
    HWY_DYNAMIC_DISPATCH(hillsides_kernel)(index, scale, places, wants_uphill, hillsides);
}

void find_banks(const ReachIndex& channels, ChannelRules rules, const Plotted& places, Banks& banks) {
    for (auto* field : {&banks.up_bank, &banks.bed_m, &banks.half_width, &banks.from_water})
        field->resize(places.size());
    HWY_DYNAMIC_DISPATCH(banks_kernel)(channels, rules, places, banks);
}

}  // namespace terrella
#endif
