// The ground between streams. It is hung from them, so that every place slopes down to one.
#pragma once

#include "valleys/reach_index.h"

namespace terrella {

/// Places in one tract, as offsets from the origin of its index, with those of each plot together.
struct Plotted {
    struct Run {
        std::size_t plot, begin, end;
    };

    static constexpr float greatest_sway = 0.056F;

    Points offsets;
    std::vector<Run> runs;
    /// In cells: how far the slopes on the left of streams are moved in, and those on the right out. It makes
    /// crests and the edges of floors wander. It may be empty.
    std::vector<float> sway = {};

    [[nodiscard]] std::size_t size() const { return offsets.size(); }
};

/// What the streams round each place make of it.
struct Hillsides {
    /// NaN where there are none.
    std::vector<float> height_m;
    std::vector<float> relief_m;
    /// In cells, to the edge of the nearest valley floor.
    std::vector<float> from_floor;
    /// The half width of the floors nearby, in cells.
    std::vector<float> floor;
    /// The level of a lake nearby, and the share of the streams that run into it.
    std::vector<float> lake_m, lake_share;
    /// The rise for each metre, in the direction in which it is greatest. It is smooth across ridges.
    Points uphill;
};

/// `index` must have an influence of `Scale::support` cells. `uphill` is set only if asked for.
void hang_hillsides(const ReachIndex& index, const Scale& scale, const Plotted& places, bool wants_uphill,
                    Hillsides& hillsides);

/// The nearest river to each place.
struct Banks {
    /// 0 at the water's edge and 1 at the top of the bank, which is as far as it is measured.
    std::vector<float> up_bank;
    std::vector<float> bed_m;
    /// In cells.
    std::vector<float> half_width;
    /// As `up_bank`, but of the rivers that are wide enough to show as water.
    std::vector<float> from_water;
};

/// A bank is this share of its river's width wider than the least.
inline constexpr float bank_widths = 0.25F;

/// In cells.
struct ChannelRules {
    float least_bank = 0;
    float narrowest_water = 0;
};

void find_banks(const ReachIndex& channels, ChannelRules rules, const Plotted& places, Banks& banks);

}  // namespace terrella
