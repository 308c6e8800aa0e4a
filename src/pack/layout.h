// The shape of a DSHP height pack. The format is described in docs/dshp.md.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/numbers.h"
#include "sphere/healpix.h"

namespace terrella {

static_assert(std::endian::native == std::endian::little, "packs are read and written in place");

/// A HEALPix cell. Its level is the base-2 logarithm of its nside.
struct TileId {
    int level = -1;
    healpix::Index index = 0;

    [[nodiscard]] std::int64_t nside() const { return std::int64_t{1} << level; }
    [[nodiscard]] healpix::FaceCell cell() const { return healpix::face_cell_of(index, nside()); }
    [[nodiscard]] TileId parent() const { return {level - 1, index >> 2}; }
    friend bool operator==(TileId, TileId) = default;
};

enum class Encoding : std::uint8_t { u16, float32 };

struct Layout {
    /// The most that is written. More can be read.
    static constexpr int max_nside = 8192;
    static constexpr int max_tile_res = 1024;

    /// Samples along a tile's edge.
    std::size_t tile_res = 25;
    int coarsest = 0;
    int finest = 6;
    Encoding encoding = Encoding::u16;
    bool is_sparse = true;

    static constexpr std::uint64_t nside_of(int level) { return std::uint64_t{1} << level; }
    static constexpr std::uint64_t tiles_in(int level) { return 12 * square(nside_of(level)); }

    [[nodiscard]] std::size_t tile_samples() const { return square(tile_res); }
    [[nodiscard]] std::size_t tile_bytes() const {
        return tile_samples() * (encoding == Encoding::u16 ? 2 : 4);
    }
    [[nodiscard]] std::uint64_t tile_count() const { return (tiles_in(finest + 1) - tiles_in(coarsest)) / 3; }
    [[nodiscard]] std::uint64_t dense_bytes() const { return tile_count() * tile_bytes(); }

    [[nodiscard]] std::size_t bitmap_bytes(int level) const {
        return is_sparse ? divide_up(tiles_in(level), 8) : 0;
    }

    /// The side of a square with a sample's share of the planet's area.
    [[nodiscard]] double spacing_m(int level, double radius_m) const {
        return radius_m * std::sqrt(4 * pi / to_double(tiles_in(level) * tile_samples()));
    }
};

/// The first bytes of the file. The manifest follows, then the bitmaps, then the tiles.
struct PackHeader {
    static constexpr std::array<char, 4> pack_magic{'D', 'S', 'H', 'P'};
    static constexpr std::uint32_t u16_flag = 1;
    static constexpr std::uint32_t sparse_flag = 2;

    std::array<char, 4> magic = pack_magic;
    std::uint32_t version = 0;
    std::uint32_t tile_res = 0;
    std::uint32_t nside_min = 0;
    std::uint32_t nside_max = 0;
    std::uint32_t flags = 0;
    std::uint32_t tiles_offset = 0;
    std::uint32_t manifest_bytes = 0;
};

inline std::uint64_t tiles_offset(const Layout& layout, std::size_t manifest_bytes) {
    std::uint64_t offset = sizeof(PackHeader) + manifest_bytes;
    for (int level = layout.coarsest; level <= layout.finest; ++level) offset += layout.bitmap_bytes(level);
    return divide_up(offset, 16) * 16;
}

}  // namespace terrella
