// Levels are written from coarse to fine. What the game reads in place of a tile depends only on coarser
// levels, which are final by then, and are read back from the file rather than kept in memory.
#include "pack/pack_writer.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <numeric>
#include <sstream>

#include "base/bytes.h"
#include "pack/level_runs.h"

namespace terrella {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t bytes_between_flushes = 16 << 20;

std::uint64_t hash_of(std::span<const std::uint8_t> bytes, std::uint64_t seed = 0) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

class Writer {
public:
    Writer(const PackRecipe& recipe, AtomicFile& file, const PackWriting& how)
        : recipe_(recipe), layout_(recipe.layout), offsets_(recipe), file_(file), how_(how) {
        const std::string settings = fmt::format("{}{}", manifest_with(0), recipe.tolerance_m);
        at_ = how.start.value_or(
            Checkpoint{layout_.coarsest, 0, offsets_.tiles, hash_of(bytes_of(settings)), {}});
    }

    WrittenPack write() && {
        if (!how_.start) file_.resize(0);
        file_.resize(at_.bytes);
        how_.crew.share(std::filesystem::absolute(file_.temporary_path()).string());
        how_.crew.share(fmt::format("{} {}", at_.level, at_.next_run));
        while (at_.level <= layout_.finest) write_level(to_int(at_.level));

        WrittenPack written{manifest_with(at_.hash), version_text(at_.hash), {}, at_.bytes, at_.overflow};
        for (int level = layout_.coarsest; level <= layout_.finest; ++level)
            written.stored_by_level.push_back(stored_in(level));
        file_.write_at(0, bytes_of(std::array{header()}));
        file_.write(written.manifest_json);
        return written;
    }

private:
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
                .tiles_offset = word(offsets_.tiles),
                .manifest_bytes = word(offsets_.manifest_bytes)};
    }

    /// As far as it has been written.
    [[nodiscard]] std::vector<std::uint8_t> read_bitmap(int level) const {
        const MappedFile mapped(file_.temporary_path());
        const auto bytes = mapped.bytes().subspan(offsets_.of_bitmap(level), layout_.bitmap_bytes(level));
        return {bytes.begin(), bytes.end()};
    }

    [[nodiscard]] std::uint64_t stored_in(int level) const {
        if (!layout_.is_sparse) return Layout::tiles_in(level);
        const std::vector<std::uint8_t> bitmap = read_bitmap(level);
        return std::transform_reduce(bitmap.begin(), bitmap.end(), std::uint64_t{0}, std::plus(),
                                     [](std::uint8_t bits) { return to_size(std::popcount(bits)); });
    }

    void write_level(int level) {
        if (how_.crew.size() > 1) file_.flush();
        how_.crew.wait_for_all();
        const LevelRuns runs(recipe_, file_.temporary_path(), level);
        const std::uint64_t tiles_above = (Layout::tiles_in(level) - Layout::tiles_in(layout_.coarsest)) / 3;
        bitmap_ = read_bitmap(level);
        level_offset_ = at_.bytes;
        Tasks tasks = runs.tasks(at_.next_run);
        tasks.take = [&](std::size_t, const Tasks::Result& result) {
            append(Run(result));
            if (Clock::now() - saved_at_ >= how_.time_between_saves) save();
            if (how_.progress)
                how_.progress(tiles_above + at_.next_run * runs.run_tiles(), layout_.tile_count());
        };
        how_.crew.deal(tasks);
        file_.write_at(offsets_.of_bitmap(level), bitmap_);
        at_ = {level + 1, 0, at_.bytes, hash_of(bitmap_, at_.hash), at_.overflow};
        bitmap_.clear();
        save();
    }

    void append(const Run& run) {
        file_.write_at(at_.bytes, run.bytes);
        if (at_.bytes % bytes_between_flushes + run.bytes.size() >= bytes_between_flushes) {
            file_.start_flush();
            // Nothing reads the finest level back.
            if (at_.level == layout_.finest) file_.release_pages_from(level_offset_);
        }
        ++at_.next_run;
        at_.bytes += run.bytes.size();
        at_.overflow.add(run.summary.overflow);
        at_.hash = hash_of(bytes_of(std::array{at_.hash, run.summary.hash}));
        if (!layout_.is_sparse) return;
        for (const healpix::Index index : run.stored)
            bitmap_[to_size(index / 8)] |= static_cast<std::uint8_t>(1 << index % 8);
    }

    void save() {
        if (!how_.save) return;
        file_.write_at(offsets_.of_bitmap(to_int(at_.level)), bitmap_);
        file_.flush();
        how_.save(at_);
        saved_at_ = Clock::now();
    }

    const PackRecipe& recipe_;
    const Layout& layout_;
    const PackOffsets offsets_;
    AtomicFile& file_;
    const PackWriting& how_;
    Checkpoint at_;
    std::vector<std::uint8_t> bitmap_;
    std::uint64_t level_offset_ = 0;
    Clock::time_point saved_at_ = Clock::now();
};

}  // namespace

WrittenPack write_pack(const PackRecipe& recipe, AtomicFile& file, const PackWriting& how) {
    return Writer(recipe, file, how).write();
}

void help_to_write_pack(const PackRecipe& recipe, Crew& crew) {
    const Path file = crew.share("");
    int level = 0;
    std::size_t first_run = 0;
    std::istringstream(crew.share("")) >> level >> first_run;
    for (; level <= recipe.layout.finest; ++level, first_run = 0) {
        crew.wait_for_all();
        crew.deal(LevelRuns(recipe, file, level).tasks(first_run));
    }
}

}  // namespace terrella
