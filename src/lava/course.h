#pragma once

#include <span>

#include "lava/unit.h"

namespace terrella {

/// What ties the units of one eruption together, so that they cover much the same ground however many they
/// are.
class Course {
public:
    /// Before any of them has flowed.
    Course(const LavaBed& bed, std::span<const LavaUnit> units);

    /// Whether lava can run on from a place for `further_m`. The rate decides how far it gets before it sets,
    /// so tubes take it no further than it would go as one unit.
    [[nodiscard]] bool has_room(EastNorth place, double further_m) const {
        return whole_.distance_m(place) + further_m <= reach_m_;
    }
    /// How far a unit sinks into those before it, which are still soft and have drained channels to refill.
    [[nodiscard]] double give_m(EastNorth place, double lava_m) const;

private:
    LavaUnit whole_;
    double reach_m_ = 0;
    /// Of earlier eruptions, which has set. It is empty if there is none.
    Raster old_lava_m_;
};

}  // namespace terrella
