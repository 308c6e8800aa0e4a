#pragma once

#include <optional>
#include <vector>

#include "sphere/window.h"

namespace terrella {

/// The flags that ask for a window, as they were given.
struct WindowFlags {
    std::optional<double> lat_deg;
    std::optional<double> lon_deg;
    std::optional<double> width_km;
    /// East and north, or empty.
    std::vector<double> offset_km;

    /// Empty for the whole planet. Throws a `UsageError` if a flag is missing, or if `size` samples a side
    /// would lie absurdly close together.
    [[nodiscard]] std::optional<WindowPlace> place(std::size_t size) const;
};

}  // namespace terrella
