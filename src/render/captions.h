// The words on a map.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "render/palette.h"

namespace terrella {

/// To three figures or the nearest whole number, with commas and a true minus sign.
std::string figure(double value);

/// In full and without commas, as on a contour.
std::string height_figure(double height_m);

struct Caption {
    struct Fact {
        std::string label;
        std::string value;
    };

    std::string title;
    std::string subtitle;
    std::vector<Fact> facts;
};

Caption caption_of(const Planet& planet);

struct LegendEntry {
    enum class Mark : std::uint8_t { swatch, line, arrow, toothed_line };

    std::string name;
    Color color;
    /// Written on the swatch, as on the map.
    std::string code = {};
    Mark mark = Mark::swatch;
};

/// The `biomes` that are on the map or, where there is no climate, the tints of height.
std::vector<LegendEntry> legend_of(const Planet& planet, const Palette& palette,
                                   std::bitset<biome_count> biomes);

}  // namespace terrella
