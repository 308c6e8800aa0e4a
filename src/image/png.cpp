#include "image/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <memory>

#include "base/bytes.h"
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

using Sink = std::function<void(std::span<const std::uint8_t>)>;

void write_chunk(const Sink& write, std::string_view type, std::span<const std::uint8_t> data) {
    const std::span name = bytes_of(type);
    write(big_endian(data.size()));
    write(name);
    write(data);
    write(
        big_endian(crc32_gzip_refl(crc32_gzip_refl(0, name.data(), name.size()), data.data(), data.size())));
}

void write_header(const Sink& write, const PngImage& image) {
    constexpr std::array<std::uint8_t, 4> color_types{0, 4, 2, 6};
    constexpr std::uint8_t indexed = 3;
    write(Bytes{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'});
    const Bytes w = big_endian(image.width);
    const Bytes h = big_endian(image.height);
    const auto depth = static_cast<std::uint8_t>(8 * image.sample_bytes);
    const std::uint8_t type = image.palette.empty() ? color_types.at(image.channels - 1) : indexed;
    write_chunk(write, "IHDR", Bytes{w[0], w[1], w[2], w[3], h[0], h[1], h[2], h[3], depth, type, 0, 0, 0});
    if (image.is_srgb) write_chunk(write, "sRGB", Bytes{0});

    Bytes palette;
    for (const Pixel color : image.palette) {
        for (const int shift : {0, 8, 16}) palette.push_back(static_cast<std::uint8_t>(color >> shift));
    }
    if (!palette.empty()) write_chunk(write, "PLTE", palette);
    for (const auto& [keyword, text] : image.texts) {
        // Few readers show iTXt, so it is kept for what is not ASCII. Its four extra fields are left empty.
        const bool is_ascii = std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
        write_chunk(write, is_ascii ? "tEXt" : "iTXt",
                    bytes_of(std::string(keyword).append(is_ascii ? 1 : 5, '\0').append(text)));
    }
}

/// Deflate blocks that end on a byte and refer to nothing earlier, so that bands can be joined.
Bytes deflate_band(Bytes& scanlines, bool is_last) {
    Bytes deflated(scanlines.size() + scanlines.size() / 8 + 1024);
    Bytes workspace(ISAL_DEF_LVL2_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_init(stream.get());
    stream->level = 2;
    stream->level_buf = workspace.data();
    stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
    stream->flush = is_last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = is_last ? 1 : 0;
    // With no history, ISA-L mixes the stream's address into its third hash, and its output varies from run
    // to run. So the first byte goes in a stored block, and is the history of the rest.
    const std::array<std::uint8_t, 6> stored{0, 1, 0, 0xFE, 0xFF, scanlines.front()};
    std::ranges::copy(stored, deflated.begin());
    isal_deflate_set_dict(stream.get(), scanlines.data(), 1);
    stream->next_in = scanlines.data() + 1;
    stream->avail_in = static_cast<std::uint32_t>(scanlines.size() - 1);
    stream->next_out = deflated.data() + stored.size();
    stream->avail_out = static_cast<std::uint32_t>(deflated.size() - stored.size());
    if (isal_deflate(stream.get()) != COMP_OK || stream->avail_out == 0)
        throw Error("could not compress the picture");
    deflated.resize(stored.size() + stream->total_out);
    return deflated;
}

void encode(const PngImage& image, const PngRows& scanlines_of, std::size_t bands_at_once, const Sink& write,
            const Progress& progress) {
    write_header(write, image);
    // One zlib stream runs through all the IDAT chunks: its header, each band, and its checksum.
    write_chunk(write, "IDAT", Bytes{0x78, 0x01});
    uLong checksum = 1;
    const std::size_t band_count = divide_up(image.height, Picture::band_rows);
    parallel_in_order(band_count, bands_at_once, [&](std::size_t index) {
        const std::size_t top = index * Picture::band_rows;
        const std::size_t rows = std::min(Picture::band_rows, image.height - top);
        Bytes scanlines = scanlines_of(top, rows);
        return [&, done = top + rows, length = scanlines.size(),
                band_checksum = isal_adler32(1, scanlines.data(), scanlines.size()),
                deflated = deflate_band(scanlines, index + 1 == band_count)] {
            write_chunk(write, "IDAT", deflated);
            checksum = adler32_combine(checksum, band_checksum, static_cast<z_off_t>(length));
            if (progress) progress(done, image.height);
        };
    });
    write_chunk(write, "IDAT", big_endian(checksum));
    write_chunk(write, "IEND", {});
}

void encode(const Picture& picture, bool is_srgb, const Sink& write, const Progress& progress) {
    const PngImage image{picture.width, picture.height, picture.has_alpha ? 4U : 3U, 1, is_srgb};
    const auto scanlines_of = [&](std::size_t top, std::size_t rows) {
        Band band(picture.width, top, rows);
        picture.draw(band);
        return filter_scanlines(bytes_of(band.pixels), band.width, rows, image.channels);
    };
    encode(image, scanlines_of, 3 * thread_count(), write, progress);
}

Sink sink_of(AtomicFile& file) {
    return [&file](std::span<const std::uint8_t> bytes) { file.write(bytes); };
}

}  // namespace

void write_png(const Picture& picture, const Path& path, const Progress& progress) {
    if (picture.width == 0 || picture.height == 0) throw Error(path.string() + ": the picture has no pixels");
    require_free_space(path, picture.width * picture.height * (picture.has_alpha ? 4 : 3) / 2);
    AtomicFile file(path);
    encode(picture, true, sink_of(file), progress);
    file.commit();
}

Bytes encode_png(const Picture& picture, bool is_srgb) {
    Bytes png;
    encode(picture, is_srgb,
           [&](std::span<const std::uint8_t> bytes) { png.insert(png.end(), bytes.begin(), bytes.end()); },
           {});
    return png;
}

void write_png(const PngImage& image, const PngRows& rows, std::size_t bands_at_once, AtomicFile& file,
               const Progress& progress) {
    const auto scanlines_of = [&](std::size_t top, std::size_t count) {
        return filter_scanlines(rows(top, count), image.width, count, image.channels * image.sample_bytes);
    };
    encode(image, scanlines_of, bands_at_once, sink_of(file), progress);
}

}  // namespace terrella
