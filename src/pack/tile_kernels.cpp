#include "pack/tile_kernels.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack/tile_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

using WordTag = hn::Rebind<std::uint16_t, FloatTag>;

HeightRange normalise(std::span<const float> heights_m, HeightRange range, bool clamps,
                      std::span<float> shares) {
    const Floats min_m = to_float(range.min_m);
    const Floats span_m = to_float(range.span_m());
    const Floats least = clamps ? 0 : -HUGE_VALF;
    const Floats most = clamps ? 1 : HUGE_VALF;
    Floats lowest_m = heights_m[0];
    Floats highest_m = lowest_m;
    for (std::size_t at = 0; at < heights_m.size(); at += lanes) {
        const Floats height_m = load(heights_m, at);
        lowest_m = min(lowest_m, height_m);
        highest_m = max(highest_m, height_m);
        store(clamp((height_m - min_m) / span_m, least, most), shares, at);
    }
    return {hn::GetLane(hn::MinOfLanes(FloatTag(), lowest_m.raw)),
            hn::GetLane(hn::MaxOfLanes(FloatTag(), highest_m.raw))};
}

void quantise(std::span<const float> shares, std::uint16_t* words) {
    for (std::size_t at = 0; at < shares.size(); at += lanes) {
        hn::StoreU(hn::DemoteTo(WordTag(), nearest(load(shares, at) * 65535)), WordTag(), words + at);
    }
}

void dequantise(const std::uint16_t* words, std::size_t count, float* shares) {
    std::size_t at = 0;
    for (; at + lanes <= count; at += lanes) {
        const Floats whole = to_floats(hn::PromoteTo(IntTag(), hn::LoadU(WordTag(), words + at)));
        hn::StoreU((whole / 65535).raw, FloatTag(), shares + at);
    }
    for (; at < count; ++at) shares[at] = to_float(words[at]) / 65535;
}

float compare_with_ancestor(const float* ancestor, std::size_t res, const Footprint& footprint,
                            const float* shares, float enough) {
    const auto whole = [](const float* from)
                           TERRELLA_INLINE_LAMBDA { return Floats(hn::LoadU(FloatTag(), from)); };
    const std::size_t stride = res + 2;
    Floats worst = 0;
    for (std::size_t column = 0; column < res; column += lanes) {
        // Counted from the border. The lanes' sources lie within one vector, so a shuffle gathers them.
        const double first = footprint.first_column + 1 + to_double(column) * footprint.step;
        const std::size_t left = to_size(first);
        const Floats position =
            to_float(first - to_double(left)) + counting_from(0) * to_float(footprint.step);
        const Floats rightward = position - floor(position);
        const auto sources = hn::IndicesFromVec(FloatTag(), nearest(floor(position)));
        const Mask is_in_row = counting_from(to_float(column)) < to_float(res);

        for (std::size_t row = 0; row < res; ++row) {
            const double height = footprint.first_row + 1 + to_double(to_int(row)) * footprint.step;
            const int low = to_int(height);
            const Floats upward = to_float(height - low);
            const auto between_rows = [&](const float* from) TERRELLA_INLINE_LAMBDA {
                return Floats(
                    hn::TableLookupLanes(mix(whole(from), whole(from + stride), upward).raw, sources));
            };
            const float* from = ancestor + to_size(low) * stride + left;
            const Floats read = mix(between_rows(from), between_rows(from + 1), rightward);
            worst = max(worst, select(is_in_row, abs(read - whole(shares + row * res + column)), 0));
        }
        if (any(worst > enough)) break;
    }
    return hn::GetLane(hn::MaxOfLanes(FloatTag(), worst.raw));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(normalise);
HWY_EXPORT(quantise);
HWY_EXPORT(dequantise);
HWY_EXPORT(compare_with_ancestor);

HeightRange to_shares(std::span<const float> heights_m, HeightRange range, Encoding encoding,
                      std::span<float> shares) {
    return HWY_DYNAMIC_DISPATCH(normalise)(heights_m, range, encoding == Encoding::u16, shares);
}

void encode(std::span<const float> shares, Encoding encoding, std::uint8_t* bytes) {
    if (encoding == Encoding::u16) {
        HWY_DYNAMIC_DISPATCH(quantise)(shares, reinterpret_cast<std::uint16_t*>(bytes));
    } else {
        std::memcpy(bytes, shares.data(), shares.size_bytes());
    }
}

Footprint::Footprint(TileId tile, TileId ancestor, std::size_t tile_res) {
    const std::int64_t across = tile.nside() / ancestor.nside();
    const healpix::FaceCell cell = tile.cell();
    step = 1 / to_double(across);
    first_column = (to_double(cell.x & (across - 1)) * to_double(tile_res) + 0.5) * step - 0.5;
    first_row = (to_double(cell.y & (across - 1)) * to_double(tile_res) + 0.5) * step - 0.5;
}

void DecodedTile::assign(const Neighbourhood& tiles, const Layout& layout) {
    res_ = layout.tile_res;
    const int res = to_int(res_);
    shares_.resize(square(res_ + 2) + vector_slack);
    const auto row_start = [&](int row) { return &shares_[to_size((row + 1) * (res + 2) + 1)]; };
    for (int row = 0; row < res; ++row) {
        const std::uint8_t* bytes = tiles.own_bytes() + to_size(row) * (layout.tile_bytes() / res_);
        if (layout.encoding == Encoding::u16) {
            HWY_DYNAMIC_DISPATCH(dequantise)
            (reinterpret_cast<const std::uint16_t*>(bytes), res_, row_start(row));
        } else {
            std::memcpy(row_start(row), bytes, res_ * sizeof(float));
        }
    }
    for (int along = -1; along <= res; ++along) {
        for (const int border : {-1, res}) {
            row_start(border)[along] = tiles.sample(along, border);
            row_start(along)[border] = tiles.sample(border, along);
        }
    }
}

float DecodedTile::worst_error(const Footprint& footprint, const float* shares, float enough) const {
    return HWY_DYNAMIC_DISPATCH(compare_with_ancestor)(shares_.data(), res_, footprint, shares, enough);
}

}  // namespace terrella
#endif
