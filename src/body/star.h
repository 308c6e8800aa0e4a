#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace terrella {

struct Star {
    std::string type;
    double temperature_k = 0;
    double mass_suns = 0;
    double luminosity_suns = 0;
};

inline constexpr std::string_view sun_type = "G2V";
inline constexpr double sun_temperature_k = 5772;

/// The star of the first spectral type in `text`, as in "K2V", "M3.5 V (flares)", "G-type" or "DA".
std::optional<Star> find_star(std::string_view text);

/// The type that best suits what has been measured, where 0 is not known. With nothing known, it is the
/// Sun's.
std::string spectral_type_of(const Star& measured, double radius_suns);

}  // namespace terrella
