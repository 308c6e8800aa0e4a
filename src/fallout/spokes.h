// Flights over the real ground, along lines that radiate from a vent.
#pragma once

#include <functional>

#include "fallout/plume.h"

namespace terrella {

/// What has landed at one place.
struct Landed {
    float amount = 0, hue = 0, age = 0;
};

struct FlightGround {
    std::function<float(EastNorth)> height_m;
    float lowest_m = 0;
    /// Nothing is wanted farther than this from the vent.
    double farthest_m = 0;
    double gravity_m_s2 = 0;
};

/// Where all episodes leave one kind of particle.
///
/// Thrown at random, three million particles leave blotches. So each is aimed instead: one parabola leaves
/// the vent at a given angle and meets the ground at a given station on a spoke. It gets there if it is wider
/// than those of all nearer stations, and it carries the mass of all the speeds that lie between its
/// neighbours'.
class Spokes {
public:
    Spokes(const Plume& plume, Ejecta ejecta, const FlightGround& ground, Key key);

    [[nodiscard]] Landed at(EastNorth place) const;

private:
    EastNorth vent_;
    double reach_m_ = 0;
    std::size_t spokes_ = 0, stations_ = 0;
    std::vector<Landed> landed_;
};

}  // namespace terrella
