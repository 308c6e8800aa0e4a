// Levels are written from coarse to fine. What the game reads in place of a tile depends only on coarser
// levels, which are final by then, and are read back from the file rather than kept in memory.
#include "pack/pack_writer.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/parallel.h"

namespace terrella {
namespace {

/// Enough to write at once, and little enough to stay in a core's cache.
constexpr std::size_t run_samples = 1 << 18;
constexpr std::uint64_t bytes_between_flushes = 16 << 20;

template <class Values>
std::span<const std::uint8_t> bytes_of(const Values& values) {
    return {reinterpret_cast<const std::uint8_t*>(std::data(values)),
            std::size(values) * sizeof(*std::data(values))};
}

std::uint64_t hash_of(std::span<const std::uint8_t> bytes, std::uint64_t seed = 0) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

/// Consecutive tiles of one level.
struct Run {
    std::vector<healpix::Index> stored;
    std::vector<std::uint8_t> bytes;
    std::uint64_t hash = 0;
    Overflow overflow;
};

class Writer {
public:
    Writer(const PackRecipe& recipe, AtomicFile& file, const Progress& progress)
        : recipe_(recipe),
          layout_(recipe.layout),
          file_(file),
          progress_(progress),
          manifest_bytes_(manifest_with(0).size()),
          tiles_offset_(tiles_offset(layout_, manifest_bytes_)),
          mapped_(file.temporary_path(), tiles_offset_ + layout_.dense_bytes()),
          pyramid_(layout_, mapped_, tiles_offset_),
          hash_(hash_of(bytes_of(fmt::format("{}{}", manifest_with(0), recipe.tolerance_m)))) {}

    WrittenPack write() && {
        std::uint64_t bitmap_offset = sizeof(PackHeader) + manifest_bytes_;
        written_.bytes = tiles_offset_;
        for (int level = layout_.coarsest; level <= layout_.finest; ++level) {
            const std::vector<std::uint8_t> bitmap = write_level(level);
            file_.write_at(bitmap_offset, bitmap);
            bitmap_offset += bitmap.size();
            hash_ = hash_of(bitmap, hash_);
            pyramid_.add_level(bitmap);
            written_.stored_by_level.push_back(pyramid_.stored_in(level));
        }
        written_.data_version = version_text(hash_);
        written_.manifest_json = manifest_with(hash_);
        file_.write_at(0, bytes_of(std::array{header()}));
        file_.write(written_.manifest_json);
        return std::move(written_);
    }

private:
    static std::string version_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

    [[nodiscard]] std::string manifest_with(std::uint64_t hash) const {
        Manifest manifest = recipe_.manifest;
        manifest.data_version = version_text(hash);
        return manifest_json(manifest, layout_);
    }

    [[nodiscard]] PackHeader header() const {
        const auto word = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
        const std::uint32_t flags = (layout_.encoding == Encoding::u16 ? PackHeader::u16_flag : 0) |
                                    (layout_.is_sparse ? PackHeader::sparse_flag : 0);
        return {.version = flags == 0 ? 1U : 2U,
                .tile_res = word(layout_.tile_res),
                .nside_min = word(Layout::nside_of(layout_.coarsest)),
                .nside_max = word(Layout::nside_of(layout_.finest)),
                .flags = flags,
                .tiles_offset = word(tiles_offset_),
                .manifest_bytes = word(manifest_bytes_)};
    }

    /// Returns its bitmap.
    std::vector<std::uint8_t> write_level(int level) {
        std::vector<std::uint8_t> bitmap(layout_.bitmap_bytes(level));
        const Planet& planet = recipe_.terrain.planet();
        if (layout_.is_sparse && level > layout_.coarsest && planet.lowest_m == planet.highest_m)
            return bitmap;

        const std::size_t tiles = Layout::tiles_in(level);
        // Coarse levels have shorter runs, so that there are enough to share out.
        const std::size_t run_tiles = std::bit_floor(
            std::clamp<std::size_t>(std::min(run_samples / layout_.tile_samples(), tiles / 48), 1, 4096));
        parallel_in_order(tiles / run_tiles, 4 * thread_count(), [&](std::size_t index) {
            return [&, run = make_run({level, static_cast<healpix::Index>(index * run_tiles)}, run_tiles)] {
                append(run, bitmap);
                tiles_done_ += run_tiles;
                if (progress_) progress_(tiles_done_, layout_.tile_count());
            };
        });
        return bitmap;
    }

    [[nodiscard]] Run make_run(TileId tile, std::size_t count) const {
        TileMaker maker(recipe_, pyramid_);
        Run run;
        run.bytes.reserve(count * layout_.tile_bytes());
        for (; count > 0; --count, ++tile.index) {
            if (maker.append_if_needed(tile, run.bytes)) run.stored.push_back(tile.index);
        }
        run.hash = hash_of(run.bytes);
        run.overflow = maker.overflow();
        return run;
    }

    void append(const Run& run, std::span<std::uint8_t> bitmap) {
        file_.write_at(written_.bytes, run.bytes);
        if (written_.bytes % bytes_between_flushes + run.bytes.size() >= bytes_between_flushes)
            file_.start_flush();
        written_.bytes += run.bytes.size();
        written_.overflow.add(run.overflow);
        hash_ = hash_of(bytes_of(std::array{hash_, run.hash}));
        if (!layout_.is_sparse) return;
        for (const healpix::Index index : run.stored)
            bitmap[to_size(index / 8)] |= static_cast<std::uint8_t>(1 << index % 8);
    }

    const PackRecipe& recipe_;
    const Layout& layout_;
    AtomicFile& file_;
    const Progress& progress_;
    std::size_t manifest_bytes_;
    std::uint64_t tiles_offset_;
    MappedFile mapped_;
    Pyramid pyramid_;
    std::uint64_t hash_;
    std::uint64_t tiles_done_ = 0;
    WrittenPack written_;
};

}  // namespace

WrittenPack write_pack(const PackRecipe& recipe, AtomicFile& file, const Progress& progress) {
    return Writer(recipe, file, progress).write();
}

}  // namespace terrella
