#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "base/mapped_file.h"
#include "pack/layout.h"

namespace terrella {

/// Tiles, some of which are stored. The coarsest level is whole.
class StoredTiles {
public:
    explicit StoredTiles(const Layout& layout) : layout_(layout) {}
    StoredTiles(const StoredTiles&) = delete;
    StoredTiles& operator=(const StoredTiles&) = delete;
    virtual ~StoredTiles() = default;

    [[nodiscard]] const Layout& layout() const { return layout_; }

    /// The tile's bytes, or null if it is pruned.
    [[nodiscard]] virtual const std::uint8_t* find(TileId tile) const = 0;

    /// Also null if the cell lies beyond its face.
    [[nodiscard]] const std::uint8_t* find_on_face(int level, healpix::FaceCell cell) const {
        const std::int64_t nside = std::int64_t{1} << level;
        if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= nside) return nullptr;
        return find({level, healpix::index_of(cell, nside)});
    }

    /// The tile itself or its nearest stored ancestor.
    [[nodiscard]] TileId nearest_stored(TileId tile) const {
        while (find(tile) == nullptr) tile = tile.parent();
        return tile;
    }

    /// To be called as each tile is taken up, so that a store can bound its memory.
    virtual void note_read() const {}

private:
    Layout layout_;
};

/// The tiles in a pack's file. Many threads may read the levels that have been added.
class Pyramid final : public StoredTiles {
public:
    Pyramid(const Layout& layout, const MappedFile& file, std::uint64_t tiles_offset)
        : StoredTiles(layout), file_(file), end_offset_(tiles_offset) {}

    /// Coarsest first. A dense pack's bitmaps are empty.
    void add_level(std::span<const std::uint8_t> bitmap);

    [[nodiscard]] const std::uint8_t* find(TileId tile) const override;
    void note_read() const override;

    [[nodiscard]] std::uint64_t stored_in(int level) const { return level_at(level).stored; }
    /// Where the last level's tiles end.
    [[nodiscard]] std::uint64_t end_offset() const { return end_offset_; }

private:
    /// Of 32 tiles.
    struct Presence {
        std::uint32_t bits = 0;
        std::uint32_t stored_before = 0;
    };

    struct Level {
        std::uint64_t offset = 0;
        std::uint64_t stored = 0;
        std::vector<Presence> presence;
    };

    [[nodiscard]] const Level& level_at(int level) const {
        return levels_[to_size(level - layout().coarsest)];
    }

    const MappedFile& file_;
    std::uint64_t end_offset_;
    std::vector<Level> levels_;
    mutable std::atomic<std::uint64_t> reads_ = 0;
};

}  // namespace terrella
