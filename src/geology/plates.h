#pragma once

#include <vector>

#include "geology/mosaic.h"

namespace terrella {

struct Plate {
    static constexpr int oceanic = -1;

    /// Plates with the same number carry one continent.
    int continent = oceanic;
    /// The axis of its rotation, times its speed. A brisk plate has speed 1.
    Vec3f spin;
    /// Pieces with the same number are welded into one plate.
    std::uint32_t number = 0;

    [[nodiscard]] bool is_continental() const { return continent != oceanic; }
};

struct Plates {
    /// Half the width of the broadest thing a plate's edge makes: the swell of a mid-ocean ridge.
    static constexpr float reach_rad = 0.3F;

    Mosaic mosaic;
    std::vector<Plate> plates;
    /// Whether the welds inside a plate still bear the ranges and ridges of the borders that they were.
    bool has_scars = false;

    /// Its product with a point is the speed at which two pieces close there.
    [[nodiscard]] Vec3f closing_of(std::size_t first, std::size_t second) const {
        return cross(normalized(mosaic.site(second) - mosaic.site(first)),
                     plates[first].spin - plates[second].spin);
    }
};

/// Pieces that are each a plate, with enough of them continental to carry `land_fraction` in a few unequal
/// continents. They are more than `drawn_plate_count`, so that some can be welded into great plates.
Plates make_plates(Key key, float land_fraction, int continents = 0);

}  // namespace terrella
