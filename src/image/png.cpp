#include "image/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <memory>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "image/png_filter.h"

namespace terrella {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes big_endian(std::size_t value) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

void write_chunk(AtomicFile& file, std::string_view type, std::span<const std::uint8_t> data) {
    const std::span name(reinterpret_cast<const std::uint8_t*>(type.data()), type.size());
    file.write(big_endian(data.size()));
    file.write(name);
    file.write(data);
    file.write(
        big_endian(crc32_gzip_refl(crc32_gzip_refl(0, name.data(), name.size()), data.data(), data.size())));
}

void write_header(AtomicFile& file, const Picture& picture) {
    file.write(Bytes{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'});
    const Bytes w = big_endian(picture.width);
    const Bytes h = big_endian(picture.height);
    const std::uint8_t color_type = picture.has_alpha ? 6 : 2;
    write_chunk(file, "IHDR", Bytes{w[0], w[1], w[2], w[3], h[0], h[1], h[2], h[3], 8, color_type, 0, 0, 0});
    write_chunk(file, "sRGB", Bytes{0});
}

/// Deflate blocks that end on a byte and refer to nothing earlier, so that bands can be joined.
Bytes deflate_band(Bytes& scanlines, bool is_last) {
    Bytes deflated(scanlines.size() + scanlines.size() / 8 + 1024);
    Bytes workspace(ISAL_DEF_LVL2_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 2;
    stream->level_buf = workspace.data();
    stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
    stream->flush = is_last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = is_last ? 1 : 0;
    stream->next_in = scanlines.data();
    stream->avail_in = static_cast<std::uint32_t>(scanlines.size());
    stream->next_out = deflated.data();
    stream->avail_out = static_cast<std::uint32_t>(deflated.size());
    if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("could not compress the picture");
    deflated.resize(stream->total_out);
    return deflated;
}

}  // namespace

void write_png(const Picture& picture, const Path& path, const Progress& progress) {
    if (picture.width == 0 || picture.height == 0) throw Error(path.string() + ": the picture has no pixels");
    const std::size_t channels = picture.has_alpha ? 4 : 3;
    require_free_space(path, picture.width * picture.height * channels / 2);
    AtomicFile file(path);
    write_header(file, picture);

    // One zlib stream runs through all the IDAT chunks: its header, each band, and its checksum.
    write_chunk(file, "IDAT", Bytes{0x78, 0x01});
    uLong checksum = 1;
    const std::size_t band_count = divide_up(picture.height, Picture::band_rows);
    parallel_in_order(band_count, 3 * thread_count(), [&](std::size_t index) {
        const std::size_t top = index * Picture::band_rows;
        Band band(picture.width, top, std::min(Picture::band_rows, picture.height - top));
        picture.draw(band);
        Bytes scanlines = filter_scanlines(band, channels);
        return [&, done = top + band.rows, length = scanlines.size(),
                band_checksum = isal_adler32(1, scanlines.data(), scanlines.size()),
                deflated = deflate_band(scanlines, index + 1 == band_count)] {
            write_chunk(file, "IDAT", deflated);
            checksum = adler32_combine(checksum, band_checksum, static_cast<z_off_t>(length));
            if (progress) progress(done, picture.height);
        };
    });
    write_chunk(file, "IDAT", big_endian(checksum));
    write_chunk(file, "IEND", {});
    file.commit();
}

}  // namespace terrella
