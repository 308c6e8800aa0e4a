#include "serve/served_pack.h"

#include "base/error.h"
#include "publish/tile_file.h"

namespace terrella {

ServedPack::ServedPack(const Path& path, OpenFile file, const std::optional<std::string>& planet)
    : file_(std::move(file)), version_(path, planet) {
    const std::optional<OpenFile> again = OpenFile::open(path);
    if (!again || again->state() != state())
        throw Error(path.string() + ": it changed while it was being opened");
}

std::optional<std::string> ServedPack::bytes_of(const VersionFile& file) const {
    if (file.kind == VersionFile::Kind::tile) return tile(file.level, file.index);
    if (file.kind != VersionFile::Kind::floor) return version_.bytes_of(file);
    return version_.floor([&](const VersionFile& one) { return tile(one.level, one.index).value_or(""); });
}

// The memory map gives only the tile's place. To read through it while `cp` empties the file would be fatal.
std::optional<std::string> ServedPack::tile(int level, std::uint64_t index) const {
    const std::string_view mapped = version_.samples_of(level, index);
    if (mapped.empty()) return {};
    const char* start = version_.pack().embedded_json().data() - sizeof(PackHeader);
    const std::optional<std::string> samples = file_.read(to_size(mapped.data() - start), mapped.size());
    if (samples) return tile_file(*samples, false);
    if (is_intact()) throw Error(version_.pack().path().string() + ": cannot read a tile; check the disk");
    return {};
}

}  // namespace terrella
