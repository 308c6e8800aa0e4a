#pragma once

#include <array>

#include "pack/pyramid.h"

namespace terrella {

/// A stored tile as the game reads it: with one more sample all round, from its stored neighbours on the
/// same face, or else from its own edge. Samples are shares of the height range.
class Neighbourhood {
public:
    Neighbourhood() = default;
    Neighbourhood(const StoredTiles& tiles, TileId centre);

    [[nodiscard]] TileId centre() const { return centre_; }
    [[nodiscard]] const std::uint8_t* own_bytes() const { return tiles_[4]; }

    /// Both run from -1 to tile_res.
    [[nodiscard]] float sample(int column, int row) const;

    /// Bilinear. Both run from -0.5 to tile_res - 0.5.
    [[nodiscard]] double between(double column, double row) const;

private:
    TileId centre_;
    int res_ = 0;
    Encoding encoding_ = Encoding::u16;
    /// Three rows of three.
    std::array<const std::uint8_t*, 9> tiles_{};
};

}  // namespace terrella
