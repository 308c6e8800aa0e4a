// Facts about packs, in words.
#pragma once

#include <fmt/format.h>

#include <string>

#include "pack/layout.h"
#include "terrain/height_range.h"

namespace terrella {

inline std::string grouped(std::uint64_t count) {
    return fmt::to_string(fmt::group_digits(count));
}

/// One line of a list of facts.
inline std::string fact(std::string_view name, std::string_view value) {
    return fmt::format("{:<16}{}\n", name, value);
}

inline std::string describe(HeightRange range) {
    return fmt::format("{:.8g} to {:.8g} m", range.min_m, range.max_m);
}

inline std::string describe_tiling(const Layout& layout) {
    return fmt::format("nside {} to {}, tile_res {}", Layout::nside_of(layout.coarsest),
                       Layout::nside_of(layout.finest), layout.tile_res);
}

inline std::string describe_spacing(const Layout& layout, double radius_m) {
    const double spacing_m = layout.spacing_m(layout.finest, radius_m);
    return spacing_m < 100 ? fmt::format("{:.3g} m", spacing_m) : fmt::format("{:.0f} m", spacing_m);
}

inline std::string_view name_of(Encoding encoding) {
    return encoding == Encoding::u16 ? "u16" : "float32";
}

/// "nside 32: 82 tiles kept, 12,206 pruned (99.3%)", in columns.
inline std::string describe_level(int level, std::uint64_t stored) {
    const std::uint64_t pruned = Layout::tiles_in(level) - stored;
    return fmt::format("nside {:<6}{:>12} kept {:>12} pruned ({:.1f}%)", Layout::nside_of(level),
                       grouped(stored), grouped(pruned),
                       100 * to_double(pruned) / to_double(Layout::tiles_in(level)));
}

}  // namespace terrella
