#include "publish/tile_file.h"

#define ZLIB_CONST
#include <isa-l/crc.h>
#include <zlib.h>

#include <cstring>
#include <new>

namespace terrella {
namespace {

constexpr std::string_view tile_magic = "DSTL";
/// Of a tile file, and of the floor.
constexpr std::size_t header_bytes = 12;
constexpr std::size_t floor_record_bytes = 16;
constexpr std::uint32_t compressed_flag = 1;

const Bytef* bytes_of(std::string_view text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

std::uint32_t crc_of(std::string_view body) {
    return crc32_gzip_refl(0, bytes_of(body), body.size());
}

void append_u32(std::string& file, std::uint64_t number) {
    file.append(reinterpret_cast<const char*>(&number), 4);
}

std::uint32_t u32_at(std::string_view file, std::size_t offset) {
    std::uint32_t number = 0;
    std::memcpy(&number, &file[offset], sizeof number);
    return number;
}

/// zlib at level 6, and no faster library, so that the bytes are those of the game's own publisher.
class Deflater {
public:
    Deflater() {
        if (deflateInit(&stream_, 6) != Z_OK) throw std::bad_alloc();
    }
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;
    ~Deflater() { deflateEnd(&stream_); }

    /// Good until the next call.
    std::string_view compress(std::string_view samples) {
        deflateReset(&stream_);
        buffer_.resize(deflateBound(&stream_, samples.size()));
        stream_.next_in = bytes_of(samples);
        stream_.avail_in = static_cast<uInt>(samples.size());
        stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
        stream_.avail_out = static_cast<uInt>(buffer_.size());
        deflate(&stream_, Z_FINISH);
        return {buffer_.data(), stream_.total_out};
    }

private:
    z_stream stream_{};
    std::string buffer_;
};

}  // namespace

std::string tile_file(std::string_view samples, bool compresses) {
    std::string_view body = samples;
    if (compresses) {
        thread_local Deflater deflater;
        if (const auto deflated = deflater.compress(samples); deflated.size() < samples.size())
            body = deflated;
    }
    std::string file(tile_magic);
    file.reserve(header_bytes + body.size());
    append_u32(file, crc_of(body));
    append_u32(file, body.size() < samples.size() ? compressed_flag : 0);
    return file.append(body);
}

std::string_view tile_file_fault(std::string_view file, std::size_t sample_bytes) {
    if (file.size() < header_bytes || !file.starts_with(tile_magic)) return "is not a tile file";
    const std::string_view body = file.substr(header_bytes);
    if (u32_at(file, 4) != crc_of(body)) return "is cut short or damaged: its CRC is wrong";
    if (u32_at(file, 8) > compressed_flag) return "has unknown flags";
    return is_compressed(file) || body.size() == sample_bytes ? "" : "has the wrong length";
}

bool is_compressed(std::string_view file) {
    return u32_at(file, 8) == compressed_flag;
}

bool holds_samples(std::string_view file, std::string_view samples) {
    const std::string_view body = file.substr(header_bytes);
    if (!is_compressed(file)) return body == samples;
    std::string inflated(samples.size(), '\0');
    uLongf length = inflated.size();
    const int status =
        uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length, bytes_of(body), body.size());
    return status == Z_OK && length == samples.size() && inflated == samples;
}

std::string floor_file(std::span<const FloorTile> tiles) {
    std::string file = "DSFL";
    append_u32(file, 1);
    append_u32(file, tiles.size());
    std::size_t offset = header_bytes + floor_record_bytes * tiles.size();
    for (const FloorTile& tile : tiles) {
        append_u32(file, Layout::nside_of(tile.level));
        append_u32(file, tile.index);
        append_u32(file, offset);
        append_u32(file, tile.file.size());
        offset += tile.file.size();
    }
    for (const FloorTile& tile : tiles) file += tile.file;
    return file;
}

std::string_view tile_in_floor(std::string_view floor, std::size_t place) {
    const std::size_t at = header_bytes + floor_record_bytes * place;
    if (at + floor_record_bytes > floor.size() || u32_at(floor, at + 8) > floor.size()) return {};
    return floor.substr(u32_at(floor, at + 8), u32_at(floor, at + 12));
}

}  // namespace terrella
