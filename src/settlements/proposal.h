#pragma once

#include <span>

#include "base/progress.h"
#include "settlements/human_layer.h"
#include "terrain/terrain.h"

namespace terrella {

/// How many settlements are worth naming among so many people: 3 for a thousand, and 95 for a billion.
std::size_t usual_settlement_count(double population);

struct ProposalOptions {
    std::size_t count = 0;
    /// Of the whole planet, the existing settlements included. With 0, none is given a population.
    double population = 0;
    /// New ones keep their distance from these, and rank below them.
    std::span<const Place> existing;
};

/// Largest first. There are fewer than were asked for if the land or the people run out.
std::vector<Place> propose_settlements(const Terrain& terrain, const ProposalOptions& options, Key key,
                                       const Progress& progress = {});

}  // namespace terrella
