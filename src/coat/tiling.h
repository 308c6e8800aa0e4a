#pragma once

#include "coat/materials.h"
#include "plane/raster.h"

namespace terrella {

/// An artist's pictures, laid over the ground at two scales with no repeat.
///
/// Each corner of a triangular lattice shows a disc from one picture, turned and shifted by chance, so the
/// pictures need not be seamless. Discs are blended in a way that keeps their contrast (Heitz and Neyret
/// 2018).
class Tiling {
public:
    /// `finish` has at least one texture. Detail finer than `cell_m` is averaged away.
    Tiling(const Finish& finish, double cell_m, Key key);

    /// Of all the pictures, in linear light.
    [[nodiscard]] Color mean() const { return mean_; }
    /// What to multiply a colour by, which is 1 on average.
    [[nodiscard]] Color at(EastNorth place) const;

private:
    struct Scale {
        Key key;
        double tile_m = 0;
        int side = 0;
        /// Each picture's colours over the mean, less 1.
        std::vector<std::vector<Color>> pictures{};

        [[nodiscard]] Color from_disc(Key disc, float x, float y) const;
        [[nodiscard]] Color at(EastNorth place) const;
    };

    Color mean_;
    std::vector<Scale> scales_;
};

}  // namespace terrella
