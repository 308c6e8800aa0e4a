#pragma once

#include <vector>

#include "geology/mosaic.h"

namespace terrella {

/// A piece of a plate, or all of a small one.
struct Plate {
    static constexpr int oceanic = -1;

    /// Plates with the same number carry one continent.
    int continent = oceanic;
    /// The axis of its rotation, times its speed. A brisk plate has speed 1.
    Vec3f spin;
    /// Pieces with the same number are welded into one plate.
    std::uint32_t number = 0;
    /// The plate that it is of when nobody steers their count.
    std::uint32_t drawn_number = 0;

    [[nodiscard]] bool is_continental() const { return continent != oceanic; }
};

struct Plates {
    /// Half the width of the broadest thing a plate's edge makes: the swell of a mid-ocean ridge.
    static constexpr float reach_rad = 0.3F;
    /// There are this many more pieces than plates, so that some plates are great.
    static constexpr std::size_t dead_borders = 7;

    Mosaic mosaic;
    std::vector<Plate> plates;

    /// A dead border keeps its ranges and ridges. One that steering has welded leaves no trace.
    [[nodiscard]] bool has_landforms(std::size_t first, std::size_t second) const {
        return plates[first].number != plates[second].number ||
               plates[first].drawn_number == plates[second].drawn_number;
    }

    /// Its product with a point is the speed at which two pieces close there.
    [[nodiscard]] Vec3f closing_of(std::size_t first, std::size_t second) const {
        return cross(normalized(mosaic.site(second) - mosaic.site(first)),
                     plates[first].spin - plates[second].spin);
    }
};

/// Pieces that are each a plate, with enough of them continental to carry `land_fraction` in a few unequal
/// continents.
Plates make_plates(Key key, float land_fraction, int continents = 0);

}  // namespace terrella
