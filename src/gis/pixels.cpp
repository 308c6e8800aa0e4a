#include "gis/pixels.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/numbers.h"
#include "gis/gdal_support.h"

namespace terrella {

std::vector<Pixel> read_pixels(const Path& path, int columns, int rows) {
    require_readable(path);
    register_gdal_drivers();
    const GdalErrors errors(path, "cannot read");
    const GDALDatasetUniquePtr picture(
        GDALDataset::Open(std::filesystem::absolute(path).c_str(), GDAL_OF_RASTER));
    if (!picture || picture->GetRasterCount() == 0)
        throw Error(fmt::format("{}: not a picture; expected a PNG or the like", path.string()));

    std::array<std::vector<float>, 3> channels;
    for (int index = 0; std::vector<float> & channel : channels) {
        GDALRasterBand& band = *picture->GetRasterBand(picture->GetRasterCount() < 3 ? 1 : ++index);
        channel.resize(to_size(columns * rows));
        errors.check(band.RasterIO(GF_Read, 0, 0, band.GetXSize(), band.GetYSize(), channel.data(), columns,
                                   rows, GDT_Float32, 0, 0, nullptr));
    }
    GDALRasterBand& first = *picture->GetRasterBand(1);
    const GDALColorTable* table = first.GetColorTable();
    const float full = table == nullptr && first.GetRasterDataType() == GDT_UInt16 ? 65535 : 255;
    std::vector<Pixel> pixels(channels[0].size());
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        const GDALColorEntry* entry =
            table == nullptr ? nullptr : table->GetColorEntry(to_int(channels[0][at]));
        const Color color = entry != nullptr
                                ? Color{to_float(entry->c1), to_float(entry->c2), to_float(entry->c3)}
                                : Color{channels[0][at], channels[1][at], channels[2][at]};
        pixels[at] = pixel_of(color * (1 / full));
    }
    return pixels;
}

}  // namespace terrella
