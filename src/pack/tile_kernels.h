// The work on every sample of a tile. A *share* is a height as a share of the pack's range.
#pragma once

#include <span>
#include <vector>

#include "pack/neighbourhood.h"
#include "terrain/height_range.h"

namespace terrella {

/// Room after the last value of a buffer, for the widest vector.
inline constexpr std::size_t vector_slack = 32;

/// Returns the lowest and highest of the heights. Shares for 16 bits are clamped.
HeightRange to_shares(std::span<const float> heights_m, HeightRange range, Encoding encoding,
                      std::span<float> shares);

/// `bytes` needs slack.
void encode(std::span<const float> shares, Encoding encoding, std::uint8_t* bytes);

/// Where the samples of a tile fall among those of an ancestor: column c at `first_column + c × step`.
struct Footprint {
    Footprint(TileId tile, TileId ancestor, std::size_t tile_res);

    double step;
    double first_column;
    double first_row;
};

/// A neighbourhood, decoded once for all the descendants that are compared with it.
class DecodedTile {
public:
    DecodedTile() = default;
    void assign(const Neighbourhood& tiles, const Layout& layout);

    /// The largest difference between a descendant's `shares`, which need slack, and what the game would
    /// read in their place, in single precision. It stops at any above `enough`.
    [[nodiscard]] float worst_error(const Footprint& footprint, const float* shares, float enough) const;

private:
    std::size_t res_ = 0;
    /// Rows of `res_ + 2`.
    std::vector<float> shares_;
};

}  // namespace terrella
