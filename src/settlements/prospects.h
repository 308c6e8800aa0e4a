// Where people might settle, as far as a coarse survey of the whole planet can tell.
#pragma once

#include "terrain/terrain.h"

namespace terrella {

enum class Situation : std::uint8_t {
    river_mouth,
    harbour,
    confluence,
    riverside,
    lakeside,
    lowland,
    outpost
};

inline constexpr std::size_t situation_count = 7;

struct Prospect {
    Vec3 direction;
    Situation situation = Situation::lowland;
    /// About 1 for good farmland, and more with water to trade on.
    float appeal = 0;
    /// Of its river, if it has one.
    float discharge_m3_s = 0;
};

struct Prospects {
    /// Whether anything grows. If not, all are outposts.
    bool is_living = false;
    /// Between the survey's samples.
    double spacing_m = 0;
    /// Of the land on the unit sphere, each part counted by how well it compares with the best.
    double useful_area = 0;
    std::vector<Prospect> all;
};

/// A terrain with only heights is taken to have Earth's temperatures, and enough rain.
Prospects prospects_of(const Terrain& terrain, Key key);

}  // namespace terrella
