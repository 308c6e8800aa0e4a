#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <fstream>

#include "base/numbers.h"
#include "base/parallel.h"
#include "formats/encoders.h"

namespace terrella {
namespace {

constexpr std::array<const char*, 3> channel_names{"R", "G", "B"};

/// A channel that it leaves out is written as 0.
Imf::FrameBuffer frame_of(const RasterLayer& layer, std::size_t top, std::size_t rows,
                          const std::vector<float>& values) {
    const std::size_t channels = layer.channels();
    Imf::FrameBuffer frame;
    for (std::size_t channel = 0; channel < (channels == 2 ? 2 : 3); ++channel) {
        frame.insert(channel_names[channel],
                     Imf::Slice::Make(Imf::FLOAT, &values[channel % channels], Imath::V2i(0, to_int(top)),
                                      to_int(layer.width), to_int(rows), channels * sizeof(float),
                                      layer.width * channels * sizeof(float)));
    }
    return frame;
}

}  // namespace

void write_exr(const RasterLayer& layer, AtomicFile& file, const Progress& progress) {
    Imf::Header header(to_int(layer.width), to_int(layer.height));
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const char* name : channel_names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    // It compresses 16 rows at a time, so a band has work for no more than four threads.
    const int threads =
        thread_count() > 1 ? to_int(std::min(thread_count(), RasterLayer::band_rows / 16)) : 0;
    // To derive from OpenEXR's types, or to catch them, would load it at every start.
    std::ofstream bytes(file.temporary_path(), std::ios::binary);
    try {
        Imf::setGlobalThreadCount(threads);
        Imf::StdOFStream stream(bytes, file.path().c_str());
        Imf::OutputFile exr(stream, header, threads);
        layer.each_band(
            [&](std::size_t top, std::size_t rows, std::vector<float>& values) {
                exr.setFrameBuffer(frame_of(layer, top, rows, values));
                exr.writePixels(to_int(rows));
            },
            progress);
    } catch (const std::exception&) {
        if (bytes) throw;
    }
    // OpenEXR finishes a file in its destructor, which keeps quiet about failures.
    bytes.close();
    if (!bytes) file.fail();
}

}  // namespace terrella
