#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace terrella {

/// What a step along each axis of the simplex lattice adds to a corner's hash.
inline constexpr std::array<std::uint32_t, 3> lattice_strides{0x8da6b343, 0xd8163841, 0xcb1ab31f};

/// Lets single precision read noise far from the origin. The noise at a far point plus a small offset is that
/// at `shift` plus the offset, under `seed`: whole steps of the lattice have gone into the seed.
struct Anchor {
    Anchor(double x, double y, double z, std::uint32_t noise_seed) : seed(noise_seed) {
        const double skew = (x + y + z) / 3;
        const std::array steps{std::floor(x + skew), std::floor(y + skew), std::floor(z + skew)};
        const double unskew = (steps[0] + steps[1] + steps[2]) / 6;
        shift = {static_cast<float>(x - steps[0] + unskew), static_cast<float>(y - steps[1] + unskew),
                 static_cast<float>(z - steps[2] + unskew)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            seed +=
                static_cast<std::uint32_t>(static_cast<std::int64_t>(steps[axis])) * lattice_strides[axis];
        }
    }

    struct {
        float x, y, z;
    } shift{};
    std::uint32_t seed;
};

}  // namespace terrella
