#include "valleys/network.h"

#include "base/numbers.h"

#include "valleys/refine.h"

namespace terrella {
namespace {

constexpr double least_samples_a_cell = 2.7;
constexpr float narrowest_channel_m = 0.8F;
constexpr float narrowest_bank_m = 5;
/// A stream that drains this many cells may be drawn as a river at any spacing.
constexpr float least_channel_cells = 20;

}  // namespace

Network::Network(const Grid& grid, Catchments catchments, std::vector<Scale> scales, float sea_level_m,
                 std::size_t cache_bytes)
    : scales_(std::move(scales)),
      sea_level_m_(sea_level_m),
      trunks_(grid, std::move(catchments), scales_.front(), sea_level_m),
      parents_(cache_bytes / 2),
      tracts_(cache_bytes / 2) {}

const Scale& Network::scale_for(double spacing_m) const {
    const auto too_fine = std::find_if(scales_.begin() + 1, scales_.end(), [&](const Scale& scale) {
        return scale.cell_m < least_samples_a_cell * spacing_m;
    });
    return too_fine[-1];
}

const Scale& Network::valley_scale(const Scale& scale) const {
    std::size_t level = to_size(scale.level);
    while (!scales_[level].has_valleys) --level;
    return scales_[level];
}

std::vector<Reach> Network::reaches_near(cube::Square square, const Scale& scale, float margin) const {
    if (scale.level == 0) return trunks_.near(square, margin);
    const cube::Square whole{square.across / 2, square.face, square.y / 2, square.x / 2};
    const auto parent = parents_.get(whole, [&] {
        Parent made{reaches_near(whole, scales_[to_size(scale.level - 1)], Scale::margin)};
        made.reaches.shrink_to_fit();
        return made;
    });
    return refined(parent->reaches, scale, square, margin, sea_level_m_);
}

void Network::add_pieces(const Reach& reach, int level, const Scale& scale,
                         std::vector<Reach>& pieces) const {
    if (level >= scale.level || reach.from.place == reach.to.place) return pieces.push_back(reach);
    const Scale& finer = scales_[to_size(level + 1)];
    if (!finer.has_valleys && finer.cell_m < 0.7F * reach.width_m()) return pieces.push_back(reach);
    for (const Reach& half :
         halves_of(reach, finer, finer.has_valleys ? Freedom::valley : Freedom::channel)) {
        add_pieces(half, level + 1, scale, pieces);
    }
}

float Network::surface_m(const Reach& reach, float bed_m) const {
    const float still_m = std::max(reach.lake_m, sea_level_m_);
    if (bed_m <= still_m) return bed_m;
    return bed_m - std::min(0.4F + 0.16F * std::sqrt(reach.width_m()), 0.6F * (bed_m - still_m));
}

Tract Network::make_tract(cube::Square square, const Scale& scale) const {
    const Scale& valleys = valley_scale(scale);
    const std::vector<Reach> reaches = reaches_near(square, valleys, Scale::support);
    const bool is_finest = &scale == &scales_.back();
    const float narrowest_water_m = is_finest ? 0 : 0.22F * scale.cell_m;
    // On a valley's floor, even a stream too narrow to see has a hollow to run in.
    const float narrowest_m = scale.has_valleys ? narrowest_water_m : narrowest_channel_m;
    const float least_drained_km2 = least_channel_cells * 1e-6F * valleys.cell_m * valleys.cell_m;
    std::vector<Reach> channels;
    for (const Reach& reach : reaches) {
        const bool is_drowned =
            std::max(reach.from.bed_m, reach.to.bed_m) < std::max(reach.lake_m, sea_level_m_);
        if (reach.width_m() >= (reach.drained_km2 > least_drained_km2 ? narrowest_channel_m : narrowest_m) &&
            !is_drowned)
            add_pieces(reach, valleys.level, scale, channels);
    }
    for (Reach& piece : channels) {
        for (Node* end : {&piece.from, &piece.to}) end->bed_m = surface_m(piece, end->bed_m);
    }
    const float bank_cells = std::max(0.36F * scale.cell_m, narrowest_bank_m) / valleys.cell_m;
    return {ReachIndex(reaches, valleys, square, {Scale::support, 0}),
            ReachIndex(channels, valleys, square, {bank_cells, 0.5F + bank_widths}),
            {bank_cells, narrowest_water_m / valleys.cell_m}};
}

std::shared_ptr<const Tract> Network::tract(cube::Square square, const Scale& scale) const {
    return tracts_.get({square, scale.level}, [&] { return make_tract(square, scale); });
}

std::vector<Reach> Network::reaches_starting_in(cube::Square square, const Scale& valleys) const {
    std::vector<Reach> reaches = reaches_near(square, valleys, 0.1F);
    std::erase_if(reaches, [&](const Reach& reach) {
        return cube::Square::holding(reach.from.place, square.across) != square;
    });
    return reaches;
}

}  // namespace terrella
