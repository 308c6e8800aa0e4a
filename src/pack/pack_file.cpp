#include "pack/pack_file.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "base/encoding.h"
#include "base/error.h"

namespace terrella {
namespace {

// Beyond these, sizes would overflow.
constexpr std::uint32_t largest_nside = 16384;
constexpr std::uint32_t largest_tile_res = 16384;

Layout layout_of(const PackHeader& header) {
    if (header.version != 1 && header.version != 2) {
        throw Error(fmt::format("its version is {}; expected 1 or 2", header.version));
    }
    const std::uint32_t flags = header.version == 1 ? 0 : header.flags;
    if ((flags & ~(PackHeader::u16_flag | PackHeader::sparse_flag)) != 0) {
        throw Error(fmt::format("its flags are {:#x}; only the lowest two bits are known", flags));
    }
    if (header.tile_res == 0 || header.tile_res > largest_tile_res) {
        throw Error(fmt::format("its tile_res is {}; expected 1 to {}", header.tile_res, largest_tile_res));
    }
    if (!std::has_single_bit(header.nside_min) || !std::has_single_bit(header.nside_max) ||
        header.nside_min > header.nside_max || header.nside_max > largest_nside) {
        throw Error(fmt::format("its levels run from nside {} to {}; expected rising powers of two, up to {}",
                                header.nside_min, header.nside_max, largest_nside));
    }
    return {header.tile_res, std::countr_zero(header.nside_min), std::countr_zero(header.nside_max),
            (flags & PackHeader::u16_flag) != 0 ? Encoding::u16 : Encoding::float32,
            (flags & PackHeader::sparse_flag) != 0};
}

void require_length(std::size_t length, std::uint64_t needed, std::string_view part) {
    if (length >= needed) return;
    throw Error(
        fmt::format("it is cut short: it has {} bytes, and needs {} for its {}", length, needed, part));
}

bool starts_as_pack(const Path& path) {
    std::array<char, 4> magic{};
    std::ifstream(path, std::ios::binary).read(magic.data(), magic.size());
    return magic == PackHeader::pack_magic;
}

}  // namespace

std::optional<Path> find_pack(const Path& path) {
    std::error_code ignored;
    const bool is_folder = std::filesystem::is_directory(path, ignored);
    if (is_folder || path.filename() == manifest_file_name) {
        Path pack = (is_folder ? path : path.parent_path()) / pack_file_name;
        if (std::filesystem::exists(pack, ignored)) return pack;
    } else if (extension_of(path) == ".pack" ||
               (std::filesystem::is_regular_file(path, ignored) && starts_as_pack(path))) {
        return path;
    }
    return {};
}

PackFile::PackFile(Path path) : path_(std::move(path)), file_(path_) {
    try {
        read_structure();
    } catch (const Error& error) {
        throw Error(fmt::format("{}: not a sound height pack: {}; copy or pack it again", path_.string(),
                                error.what()));
    }
    read_loose_manifest();
}

void PackFile::read_structure() {
    const std::span<const std::uint8_t> bytes = file_.bytes();
    require_length(bytes.size(), sizeof header_, "header");
    std::memcpy(&header_, bytes.data(), sizeof header_);
    if (header_.magic != PackHeader::pack_magic) throw Error("it does not start with DSHP");
    const Layout layout = layout_of(header_);
    const std::uint64_t offset = tiles_offset(layout, header_.manifest_bytes);
    if (header_.tiles_offset != offset) {
        throw Error(
            fmt::format("its header puts the tiles at byte {}, but its manifest and bitmaps end at {}",
                        header_.tiles_offset, offset));
    }
    require_length(bytes.size(), offset, "manifest and bitmaps");

    tiles_.emplace(layout, file_, offset);
    std::span rest = bytes.first(offset).subspan(sizeof header_ + header_.manifest_bytes);
    for (int level = layout.coarsest; level <= layout.finest; ++level) {
        const std::span bitmap = rest.first(layout.bitmap_bytes(level));
        rest = rest.subspan(bitmap.size());
        const std::size_t last_bits = Layout::tiles_in(level) % 8;
        if (!bitmap.empty() && last_bits > 0 && bitmap.back() >> last_bits != 0)
            throw Error("a bitmap marks tiles that do not exist");
        tiles_->add_level(bitmap);
    }
    if (std::ranges::any_of(rest, std::identity())) throw Error("the padding before its tiles is not zero");
    if (tiles_->stored_in(layout.coarsest) != Layout::tiles_in(layout.coarsest))
        throw Error("its coarsest level has holes");
    require_length(bytes.size(), tiles_->end_offset(), "tiles");
    if (bytes.size() > tiles_->end_offset()) {
        throw Error(fmt::format("it has {} bytes after its last tile", bytes.size() - tiles_->end_offset()));
    }

    try {
        manifest_ = parse_manifest(embedded_json());
    } catch (const Error& error) {
        throw Error(fmt::format("its manifest is damaged: {}", error.what()));
    }
    if (const auto conflicts = compare_with_layout(embedded_json(), layout); !conflicts.empty()) {
        throw Error(fmt::format("its manifest gives {} as {}, and its header as {}", conflicts[0].key,
                                conflicts[0].first, conflicts[0].second));
    }
}

void PackFile::read_loose_manifest() {
    const Path loose = path_.parent_path() / manifest_file_name;
    std::error_code ignored;
    if (!std::filesystem::exists(loose, ignored)) return;
    try {
        std::string json = read_unicode(loose);
        Manifest manifest = parse_manifest(json);
        if (manifest.planet_name.empty()) manifest.planet_name = manifest_.planet_name;
        manifest_ = std::move(manifest);
        loose_json_ = std::move(json);
    } catch (const Error& error) {
        loose_fault_ = error.what();
    }
}

std::string_view PackFile::embedded_json() const {
    return {reinterpret_cast<const char*>(file_.bytes().data()) + sizeof header_, header_.manifest_bytes};
}

std::vector<Disagreement> PackFile::disagreements() const {
    return loose_json_ ? compare_manifests(*loose_json_, embedded_json()) : std::vector<Disagreement>();
}

}  // namespace terrella
