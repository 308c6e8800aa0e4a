#include "pack/pyramid.h"

#include <cstring>

namespace terrella {

void Pyramid::add_level(std::span<const std::uint8_t> bitmap) {
    const int number = layout().coarsest + to_int(levels_.size());
    Level& level =
        levels_.emplace_back(Level{end_offset_, layout().is_sparse ? 0 : Layout::tiles_in(number), {}});
    level.presence.reserve(divide_up(bitmap.size(), 4));
    for (std::size_t at = 0; at < bitmap.size(); at += 4) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &bitmap[at], std::min<std::size_t>(4, bitmap.size() - at));
        level.presence.push_back({bits, static_cast<std::uint32_t>(level.stored)});
        level.stored += to_size(std::popcount(bits));
    }
    end_offset_ += level.stored * layout().tile_bytes();
}

const std::uint8_t* Pyramid::find(TileId tile) const {
    const Level& level = level_at(tile.level);
    std::size_t rank = to_size(tile.index);
    if (layout().is_sparse) {
        const Presence presence = level.presence[rank / 32];
        const std::uint32_t bit = 1U << rank % 32;
        if ((presence.bits & bit) == 0) return nullptr;
        rank = presence.stored_before + to_size(std::popcount(presence.bits & (bit - 1)));
    }
    return file_.bytes().data() + level.offset + rank * layout().tile_bytes();
}

void Pyramid::note_read() const {
    constexpr std::size_t bytes_between_releases = 16 << 20;
    const std::size_t reads_between =
        1 + bytes_between_releases / std::max<std::size_t>(layout().tile_bytes(), 2048);
    if (++reads_ % reads_between == 0) file_.release_pages();
}

}  // namespace terrella
