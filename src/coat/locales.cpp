#include "coat/locales.h"

namespace terrella {

Locales::Locales(const Raster& height_m, double latitude_deg, double fade_m)
    : height_m_(height_m),
      north_is_cold_(to_float(std::clamp(latitude_deg / 20, -1.0, 1.0))),
      fade_cells_(to_float(fade_m / height_m.grid.cell_m) + 0.01F) {
    set(&Locale::height_m, height_m);
}

void Locales::read(float Locale::*field, const Raster& raster, Use use) {
    if (!raster.empty()) readings_.push_back({field, {raster, grid()}, use});
}

float Locales::detail_at(int index, int count) const {
    return smoothstep(0, fade_cells_, to_float(std::min(index, count - 1 - index)) + 0.5F);
}

std::vector<Locale> Locales::along(int row) const {
    std::vector<Locale> locales(to_size(grid().columns));
    std::vector<float> values(locales.size()), details(locales.size());
    const float row_detail = detail_at(row, grid().rows);
    for (std::size_t i = 0; i < locales.size(); ++i)
        details[i] = row_detail * detail_at(to_int(i), grid().columns);
    for (const Reading& reading : readings_) {
        reading.sampler.read(row, values);
        const auto update = [&](const auto& next) {
            for (std::size_t i = 0; i < locales.size(); ++i)
                locales[i].*reading.field = next(locales[i].*reading.field, values[i], details[i]);
        };
        if (reading.use == Use::set) update([](float, float value, float) { return value; });
        if (reading.use == Use::add)
            update([](float old, float value, float detail) { return old + detail * value; });
        if (reading.use == Use::refine)
            update([](float old, float value, float detail) { return mix(old, value, detail); });
    }
    for (std::size_t i = 0; i < locales.size(); ++i) {
        const EastNorth rise = height_m_.gradient(to_int(i), row);
        locales[i].slope = mix(locales[i].slope, to_float(length(rise)), details[i]);
        locales[i].poleward = -north_is_cold_ * to_float(rise.north_m);
    }
    return locales;
}

}  // namespace terrella
