#include "valleys/springs.h"

#include "valleys/extents.h"

#ifndef TERRELLA_VALLEYS_SPRINGS_ONCE
#define TERRELLA_VALLEYS_SPRINGS_ONCE
namespace terrella {
namespace {

/// A spring is at least this many cells from any older stream.
constexpr float least_room = 0.55F;

/// One place in each cell of a block, and what the streams make of it. Rows are padded to a whole vector
/// past their last cell.
struct Survey {
    static constexpr std::size_t padding = 16;

    std::size_t stride = 0;
    Points offsets;
    std::vector<float> weight, bed_m, climb_m, relief_m, lowest_m, from_stream, floor;
    std::vector<float> height_m, farthest_squared, appeal, outfall;

    void clear() {
        for (auto* sums : {&weight, &bed_m, &climb_m, &relief_m, &floor, &appeal})
            sums->assign(offsets.size(), 0);
        for (auto* least : {&lowest_m, &from_stream}) least->assign(offsets.size(), 1e7F);
        for (auto* field : {&height_m, &farthest_squared, &outfall}) field->resize(offsets.size());
    }
};

}  // namespace
}  // namespace terrella
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "valleys/springs.cpp"
#include <hwy/foreach_target.h>

#include "valleys/beside-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

static_assert(lanes <= Survey::padding);

/// One vector of a survey's field, which needs no check for its end.
struct Lanes {
    float* first;

    HWY_INLINE Floats operator[](std::size_t at) const { return hn::LoadU(FloatTag(), first + at); }
    HWY_INLINE void set(std::size_t at, Floats value) const { hn::StoreU(value.raw, FloatTag(), first + at); }
    HWY_INLINE void add(std::size_t at, Floats value) const { set(at, (*this)[at] + value); }
};

/// Calls `visit(number, at, places)` for the vectors of places in each piece's extent. They run on past it,
/// so a piece must do exactly nothing there.
template <class Visit>
HWY_INLINE void for_each_touch(std::span<const Extent> extents, Survey& survey, const Visit& visit) {
    const Lanes x{survey.offsets.x.data()}, y{survey.offsets.y.data()}, z{survey.offsets.z.data()};
    const std::size_t stride = survey.stride;
    for (std::size_t number = 0; number < extents.size(); ++number) {
        const Extent extent = extents[number];
        for (int column = extent.left; column <= extent.right; column += lanes) {
            for (int row = extent.low; row <= extent.high; ++row) {
                const std::size_t at = to_size(row) * stride + to_size(column);
                visit(number, at, Triples{x[at], y[at], z[at]});
            }
        }
    }
}

HWY_INLINE void sum_slopes(std::span<const Piece> pieces, std::span<const Extent> extents, Survey& survey) {
    const Lanes weights{survey.weight.data()}, beds_m{survey.bed_m.data()}, climbs_m{survey.climb_m.data()},
        reliefs_m{survey.relief_m.data()}, lowest_m{survey.lowest_m.data()},
        from_stream{survey.from_stream.data()}, floors{survey.floor.data()};
    for_each_touch(extents, survey,
                   [&](std::size_t number, std::size_t at, Triples places) TERRELLA_INLINE_LAMBDA {
                       const Piece& piece = pieces[number];
                       const Beside beside(piece, places);
                       const Floats distance = sqrt(beside.squared);
                       const Floats fade = max(square(Scale::longest_tributary) - beside.squared, 0);
                       const Floats floor = piece.floor + beside.share * piece.floor_change;
                       const Floats from_floor = max(distance - 0.85F * floor, 0) + 0.02F * distance;
                       // Inverse squares would make a step between two streams, which each level would
                       // steepen.
                       const Floats weight = fade * fade / (from_floor + 0.2F * distance + 2e-5F);
                       const Floats bed_m = piece.bed_m + beside.share * piece.bed_change_m;
                       const Floats climb_m = piece.side_m * from_floor;
                       const Floats slope_m = bed_m + climb_m - min(beside.past, 0) * piece.fall_m;
                       weights.add(at, weight);
                       beds_m.add(at, weight * bed_m);
                       climbs_m.add(at, weight * climb_m);
                       reliefs_m.add(at, weight * (piece.relief_m + beside.share * piece.relief_change_m));
                       lowest_m.set(at, min(lowest_m[at], select(fade > 0, slope_m, 1e7F)));
                       floors.set(at, max(floors[at], select(fade > 0, floor - 1.25F * distance, 0)));
                       from_stream.set(at, min(from_stream[at], distance));
                   });
}

HWY_INLINE void find_heights(float cell_rad, Survey& survey) {
    for (std::size_t at = 0; at < survey.weight.size(); at += lanes) {
        const Floats per_weight = 1 / max(load(survey.weight, at), 1e-20F);
        store(hillside_m(load(survey.lowest_m, at), load(survey.bed_m, at) * per_weight,
                         load(survey.climb_m, at) * per_weight),
              survey.height_m, at);
        store(load(survey.relief_m, at) * per_weight, survey.relief_m, at);
        // A longer way would run alongside the nearest stream, at another height.
        const Floats from_stream = load(survey.from_stream, at);
        const Floats farthest = min(1.35F * from_stream + 0.45F, Scale::longest_tributary) * cell_rad;
        const Mask has_room = both(from_stream > least_room, load(survey.weight, at) > 1e-20F);
        store(select(has_room, farthest * farthest, 0), survey.farthest_squared, at);
    }
}

HWY_INLINE void find_outfalls(std::span<const Piece> pieces, std::span<const Extent> extents,
                              Survey& survey) {
    const Lanes heights_m{survey.height_m.data()}, farthest_squared{survey.farthest_squared.data()},
        best{survey.appeal.data()}, outfalls{survey.outfall.data()};
    for_each_touch(
        extents, survey, [&](std::size_t number, std::size_t at, Triples places) TERRELLA_INLINE_LAMBDA {
            const Triples offset = places - spread(pieces[number].from);
            const Floats squared = dot(offset, offset);
            // Distance counts for more than in a slope, so that a spring does not cross one stream to join
            // another.
            const Floats appeal = select(squared < farthest_squared[at],
                                         max(heights_m[at] - pieces[number].bed_m, 1e-3F) / squared, 0);
            outfalls.set(at, select(appeal > best[at], to_float(to_int(number)), outfalls[at]));
            best.set(at, max(best[at], appeal));
        });
}

}  // namespace

void survey_kernel(std::span<const Piece> pieces, std::span<const Extent> extents, float cell_rad,
                   Survey& survey) {
    sum_slopes(pieces, extents, survey);
    find_heights(cell_rad, survey);
    find_outfalls(pieces, extents, survey);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(survey_kernel);

namespace {

void scatter_places(const cube::Block& block, const Scale& scale, Vec3 origin, Survey& survey) {
    const auto edges_of = [&](int first, int last) {
        std::vector<double> tangents;
        for (int step = first; step <= last + 1; ++step)
            tangents.push_back(cube::tangent_of(to_double(step) / scale.cells));
        return tangents;
    };
    const std::vector<double> columns = edges_of(block.first.x, block.last.x);
    const std::vector<double> rows = edges_of(block.first.y, block.last.y);
    survey.stride = columns.size() - 1 + Survey::padding;
    survey.offsets.resize(survey.stride * (rows.size() - 1));
    const Key key = scale.key["springs"][to_size(block.first.face)];
    for (std::size_t y = 0; y + 1 < rows.size(); ++y) {
        for (std::size_t x = 0; x + 1 < columns.size(); ++x) {
            const std::uint32_t luck =
                key[(to_size(block.first.y) + y) << 32 | (to_size(block.first.x) + x)].bits32();
            const auto within = [](const double* edges, std::uint32_t bits) {
                return mix(edges[0], edges[1], 0.1 + bits * (0.8 / 0xFFFF));
            };
            const Vec3 place = cube::direction_at_tangents(block.first.face, within(&columns[x], luck >> 16),
                                                           within(&rows[y], luck & 0xFFFF));
            survey.offsets.set(y * survey.stride + x, (scale.snapped(place) - origin).as<float>());
        }
    }
}

}  // namespace

std::vector<Spring> springs_near(std::span<const Reach> older, const Scale& scale, cube::Square tract,
                                 float margin) {
    const Vec3 origin = scale.snapped(tract.centre());
    const cube::Region region(tract);
    const double margin_rad = margin * scale.cell_rad;
    // The ground so far is that of the level above, whose cells are twice as wide.
    Scale so_far = scale;
    so_far.rise = scale.coarser_rise / 2;
    const std::vector<Piece> pieces = pieces_of(older, so_far, origin, {Scale::longest_tributary, 0}, 1);

    thread_local Survey own_survey;
    Survey& survey = own_survey;
    std::vector<Spring> springs;
    springs.reserve(older.size());
    for (const cube::Block& block : cube::blocks_round(tract, margin_rad, scale.cells)) {
        scatter_places(block, scale, origin, survey);
        survey.clear();
        HWY_DYNAMIC_DISPATCH(survey_kernel)
        (pieces, extents_of(pieces, scale, origin, block), scale.cell_rad, survey);
        for (std::size_t row = 0; row < survey.offsets.size(); row += survey.stride) {
            for (std::size_t at = row; at < row + survey.stride - Survey::padding; ++at) {
                if (survey.appeal[at] <= 0) continue;
                const Vec3 place = origin + survey.offsets[at].as<double>();
                if (!region.is_within(margin_rad, place)) continue;
                springs.push_back(
                    {{place, survey.height_m[at], survey.relief_m[at], survey.floor[at] * scale.cell_m},
                     static_cast<std::uint32_t>(survey.outfall[at])});
            }
        }
    }
    return springs;
}

}  // namespace terrella
#endif
