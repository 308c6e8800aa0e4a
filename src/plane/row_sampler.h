#pragma once

#include <array>
#include <span>

#include "plane/raster.h"

namespace terrella {

/// Reads a raster along the rows of a finer grid, through a cubic B-spline. That has no creases and never
/// overshoots, and a row at a time it costs little. On its own grid, a raster is read as it is.
class RowSampler {
public:
    /// `raster` must outlive it.
    RowSampler(const Raster& raster, const PlaneGrid& onto);

    void read(int row, std::span<float> values) const;

private:
    struct Taps {
        /// Of the second of the four.
        int index = 0;
        std::array<float, 4> weights{};
    };

    static Taps taps_at(double at, int count);

    const Raster* raster_;
    PlaneGrid onto_;
    std::vector<Taps> columns_;
};

/// All the rows of a `RowSampler`.
Raster enlarged(const Raster& raster, const PlaneGrid& onto);

}  // namespace terrella
