#pragma once

#include <span>

#include "pack/layout.h"

namespace terrella {

/// Where the samples of tiles lie. Odd rows run backwards, so that each sample is beside the last.
class TileDirections {
public:
    explicit TileDirections(std::size_t tile_res);

    /// Good until the next call.
    const Directions& of(TileId tile);

    /// Turns the odd rows of values in that order the right way round.
    void straighten(std::span<float> values) const;

private:
    std::size_t res_;
    std::vector<double> scratch_;
    Directions directions_;
};

}  // namespace terrella
