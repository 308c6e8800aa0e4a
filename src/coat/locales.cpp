#include "coat/locales.h"

namespace terrella {

Locales::Locales(const Raster& height_m, double latitude_deg)
    : height_m_(height_m), north_is_cold_(to_float(std::clamp(latitude_deg / 20, -1.0, 1.0))) {
    set(&Locale::height_m, height_m);
}

void Locales::set(float Locale::*field, const Raster& raster) {
    if (!raster.empty()) readings_.push_back({field, {raster, grid()}});
}

void Locales::add_detail(float Locale::*field, const Raster& raster, double fade_m) {
    if (!raster.empty()) readings_.push_back({field, {raster, grid()}, true, fade_m});
}

std::vector<Locale> Locales::along(int row) const {
    std::vector<Locale> locales(to_size(grid().columns));
    std::vector<float> values(locales.size()), insets_m(locales.size());
    for (std::size_t i = 0; i < locales.size(); ++i) {
        const EastNorth rise = height_m_.gradient(to_int(i), row);
        locales[i].slope = to_float(length(rise));
        locales[i].poleward = -north_is_cold_ * to_float(rise.north_m);
        insets_m[i] = to_float(grid().inset_m(grid().centre_of(to_int(i), row)));
    }
    for (const Reading& reading : readings_) {
        reading.sampler.read(row, values);
        if (reading.is_detail) {
            const float fade_m = to_float(reading.fade_m) + 1e-3F;
            for (std::size_t i = 0; i < locales.size(); ++i)
                locales[i].*reading.field += values[i] * smoothstep(0, fade_m, insets_m[i]);
        } else {
            for (std::size_t i = 0; i < locales.size(); ++i) locales[i].*reading.field = values[i];
        }
    }
    return locales;
}

}  // namespace terrella
