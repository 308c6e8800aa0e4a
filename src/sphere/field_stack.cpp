#include "sphere/field_stack.h"

#include <cassert>

#include "base/aligned.h"
#include "base/parallel.h"
#include "sphere/healpix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sphere/field_stack.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

constexpr std::size_t block_size = 64;

/// For each of a block of directions: the first of its 4 × 4 cells, and their weights along x and y.
struct Stencils {
    std::array<std::int32_t, block_size> corner;
    std::array<std::array<float, block_size>, 4> x_weight, y_weight;
};

void find_stencils(const FieldStack::Storage& storage, const FacePlaces& places, std::size_t first,
                   std::size_t count, Stencils& stencils) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const Floats x =
            load(places.x, first + i) * to_float(storage.nside) + (FieldStack::Storage::border - 1.5F);
        const Floats y =
            load(places.y, first + i) * to_float(storage.nside) + (FieldStack::Storage::border - 1.5F);
        const Ints side = ints(storage.side());
        hn::StoreU(
            (nearest(load(places.face, first + i)) * side + nearest(floor(y))) * side + nearest(floor(x)),
            IntTag(), &stencils.corner[i]);
        const auto x_weight = cubic_weights(x - floor(x));
        const auto y_weight = cubic_weights(y - floor(y));
        for (std::size_t k = 0; k < 4; ++k) {
            hn::StoreU(x_weight[k].raw, FloatTag(), &stencils.x_weight[k][i]);
            hn::StoreU(y_weight[k].raw, FloatTag(), &stencils.y_weight[k][i]);
        }
    }
}

template <std::size_t Channels>
void blend(const FieldStack::Storage& storage, const Stencils& stencils, std::size_t count, float* blended) {
    const hn::CappedTag<float, Channels> tag;
    const std::size_t row_step = to_size(storage.side()) * Channels;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t channel = 0; channel < Channels; channel += hn::Lanes(tag)) {
            const float* cells = &storage.values.get()[to_size(stencils.corner[i]) * Channels + channel];
            auto sum = hn::Zero(tag);
            for (std::size_t column = 0; column < 4; ++column, cells += Channels) {
                auto along = hn::LoadU(tag, cells) * hn::Set(tag, stencils.y_weight[0][i]);
                for (std::size_t row = 1; row < 4; ++row)
                    along = along +
                            hn::LoadU(tag, cells + row * row_step) * hn::Set(tag, stencils.y_weight[row][i]);
                sum = sum + along * hn::Set(tag, stencils.x_weight[column][i]);
            }
            hn::StoreU(sum, tag, blended + i * Channels + channel);
        }
    }
}

/// With one channel, a row's four cells are weighed together instead. `blended` needs room for four a place.
template <>
void blend<1>(const FieldStack::Storage& storage, const Stencils& stencils, std::size_t count,
              float* blended) {
    const hn::CappedTag<float, 4> tag;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t column = 0; column < 4; column += hn::Lanes(tag)) {
            const float* cells = &storage.values.get()[to_size(stencils.corner[i]) + column];
            auto sum = hn::Zero(tag);
            for (std::size_t row = 0; row < 4; ++row, cells += storage.side())
                sum = sum + hn::LoadU(tag, cells) * hn::Set(tag, stencils.y_weight[row][i]);
            hn::StoreU(sum, tag, blended + 4 * i + column);
        }
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        std::array<Floats, 4> columns{0, 0, 0, 0};
        hn::LoadInterleaved4(FloatTag(), blended + 4 * i, columns[0].raw, columns[1].raw, columns[2].raw,
                             columns[3].raw);
        Floats sum = 0;
        for (std::size_t k = 0; k < 4; ++k) sum += columns[k] * load(stencils.x_weight[k], i);
        hn::StoreU(sum.raw, FloatTag(), blended + i);
    }
}

/// Deals out a vector of points, whose channels lie side by side in `blended`, one channel an output.
template <std::size_t Channels>
HWY_INLINE void separate(const float* blended, std::span<const std::span<float>> outputs, std::size_t at) {
    const auto fourths = [](const float* values) TERRELLA_INLINE_LAMBDA {
        std::array<Floats, 4> parts{0, 0, 0, 0};
        hn::LoadInterleaved4(FloatTag(), values, parts[0].raw, parts[1].raw, parts[2].raw, parts[3].raw);
        return parts;
    };
    if constexpr (Channels == 1) {
        store(hn::LoadU(FloatTag(), blended), outputs[0], at);
    } else {
        const std::array<Floats, 4> first = fourths(blended);
        const std::array<Floats, 4> second = Channels == 8 ? fourths(blended + 4 * lanes) : first;
        for (std::size_t k = 0; k < 4; ++k) {
            if (k < outputs.size()) {
                store(Channels == 8 ? even_lanes(first[k], second[k]) : first[k], outputs[k], at);
            }
            if (k + 4 < outputs.size()) store(odd_lanes(first[k], second[k]), outputs[k + 4], at);
        }
    }
}

template <std::size_t Channels>
void sample_channels(const FieldStack::Storage& storage, const FacePlaces& places,
                     std::span<const std::span<float>> outputs) {
    Stencils stencils{};
    alignas(64) std::array<float, block_size * std::max<std::size_t>(Channels, 4)> blended{};
    for (std::size_t first = 0; first < places.size(); first += block_size) {
        const std::size_t count = std::min(block_size, places.size() - first);
        find_stencils(storage, places, first, count, stencils);
        blend<Channels>(storage, stencils, count, blended.data());
        for (std::size_t i = 0; i < count; i += lanes) {
            separate<Channels>(&blended[i * Channels], outputs, first + i);
        }
    }
}

}  // namespace

void sample_stack(const FieldStack::Storage& storage, const FacePlaces& places,
                  std::span<const std::span<float>> outputs) {
    if (storage.channels == 1) return sample_channels<1>(storage, places, outputs);
    if (storage.channels == 4) return sample_channels<4>(storage, places, outputs);
    sample_channels<8>(storage, places, outputs);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(sample_stack);

/// A value for a border cell past a corner where three faces meet, chosen so that all three
/// interpolate to the same curve along the edges they share.
float past_corner(const Field& field, healpix::FaceCell ghost, std::int64_t nside) {
    // Steps are counted from the corner: 0, 1 inside the face and -1, -2 outside it.
    const auto mirrored = [&](std::int64_t ghost_step, std::int64_t step) {
        return ghost_step < 0 ? step : nside - 1 - step;
    };
    const auto at = [&](std::int64_t i, std::int64_t j) {
        const auto cell = healpix::wrapped({ghost.face, mirrored(ghost.x, i), mirrored(ghost.y, j)}, nside);
        return field[to_size(healpix::index_of(cell.value_or(ghost), nside))];
    };
    const std::int64_t i = -1 - mirrored(ghost.x, ghost.x);
    const std::int64_t j = -1 - mirrored(ghost.y, ghost.y);
    const float own = at(i, j), own_flipped = at(j, i);
    const float beside = at(-1 - i, j) + at(i, -1 - j), beside_flipped = at(-1 - j, i) + at(j, -1 - i);
    const float symmetric = (own + own_flipped + beside + beside_flipped) / 6;
    return symmetric + (beside_flipped - beside + own_flipped - own) / 2;
}

/// Good until the thread's next call.
const FacePlaces& places_of(const Points& directions) {
    thread_local FacePlaces places;
    places.assign(directions);
    return places;
}

/// Writes every `stride`th float of `values`: a face's row of the field, with its border.
void copy_row(const Field& field, healpix::FaceCell cell, int nside, std::size_t stride, float* values) {
    constexpr int border = FieldStack::Storage::border;
    const auto copy_border = [&](std::int64_t from, std::int64_t to) {
        for (cell.x = from; cell.x < to; ++cell.x, values += stride) {
            const auto source = healpix::wrapped(cell, nside);
            *values =
                source ? field[to_size(healpix::index_of(*source, nside))] : past_corner(field, cell, nside);
        }
    };
    if (cell.y < 0 || cell.y >= nside) return copy_border(-border, nside + border);
    copy_border(-border, 0);
    // Step along the interleaved bits without separating them.
    constexpr std::size_t x_bits = 0x55555555;
    const float* row = &field[to_size(healpix::index_of({cell.face, 0, cell.y}, nside))];
    for (std::size_t step = 0, x = 0; step < to_size(nside);
         ++step, x = (x - x_bits) & x_bits, values += stride)
        *values = row[x];
    copy_border(nside, nside + border);
}

}  // namespace

FieldStack::FieldStack(int nside, std::initializer_list<const Field*> fields) : field_count_(fields.size()) {
    assert(fields.size() <= max_fields);
    storage_.nside = nside;
    storage_.channels = fields.size() == 1 ? 1 : 4 * divide_up(fields.size(), 4);
    const std::size_t side = to_size(storage_.side());
    storage_.values = uncleared_floats(healpix::face_count * side * side * storage_.channels);

    parallel_runs(healpix::face_count * side, 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            float* values = &storage_.values.get()[row * side * storage_.channels];
            const healpix::FaceCell cell{to_int(row / side), 0, to_int(row % side) - Storage::border};
            for (const Field* field : fields) copy_row(*field, cell, nside, storage_.channels, values++);
        }
    });
}

std::vector<Field> FieldStack::sample(const Points& directions) const {
    std::vector<Field> fields(field_count_, Field(directions.size()));
    const std::vector<std::span<float>> outputs(fields.begin(), fields.end());
    HWY_DYNAMIC_DISPATCH(sample_stack)(storage_, places_of(directions), outputs);
    return fields;
}

void FieldStack::sample(const Points& directions, std::initializer_list<std::span<float>> outputs) const {
    sample(places_of(directions), outputs);
}

void FieldStack::sample(const FacePlaces& places, std::initializer_list<std::span<float>> outputs) const {
    assert(outputs.size() <= storage_.channels);
    HWY_DYNAMIC_DISPATCH(sample_stack)(storage_, places, outputs);
}

}  // namespace terrella
#endif
