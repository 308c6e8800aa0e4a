#include "cli/window_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.h"
#include "base/numbers.h"

namespace terrella {

std::optional<WindowPlace> WindowFlags::place(std::size_t size) const {
    if (!lat_deg && !lon_deg && !width_km && offset_km.empty()) return {};
    if (!lat_deg || !lon_deg || !width_km) {
        std::vector<std::string_view> missing;
        if (!lat_deg) missing.emplace_back("--lat");
        if (!lon_deg) missing.emplace_back("--lon");
        if (!width_km) missing.emplace_back("--width-km");
        throw UsageError(
            fmt::format("a window needs --lat, --lon and --width-km; add {}", fmt::join(missing, " and ")));
    }
    WindowPlace place{{*lat_deg, *lon_deg}, 1000 * *width_km};
    if (place.width_m / to_double(size) < Window::least_spacing_m) {
        throw UsageError(
            fmt::format("--width-km {} over {} samples puts them less than {} mm apart; give a wider window "
                        "or a smaller --size",
                        *width_km, size, 1000 * Window::least_spacing_m));
    }
    if (!offset_km.empty()) {
        place.east_m = 1000 * offset_km.front();
        place.north_m = 1000 * offset_km.back();
    }
    return place;
}

}  // namespace terrella
