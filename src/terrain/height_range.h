#pragma once

#include <algorithm>
#include <cmath>

namespace terrella {

/// Empty until a height is added.
struct HeightRange {
    double min_m = HUGE_VAL;
    double max_m = -HUGE_VAL;

    [[nodiscard]] bool is_empty() const { return min_m > max_m; }
    [[nodiscard]] double span_m() const { return max_m - min_m; }

    void add(HeightRange other) {
        min_m = std::min(min_m, other.min_m);
        max_m = std::max(max_m, other.max_m);
    }
    void add(double height_m) { add({height_m, height_m}); }
};

/// No ground lies further from 0 m. A larger value is a mistake, or a mark for "no data".
inline constexpr double largest_height_m = 1e7;

}  // namespace terrella
