// The kinds of plate boundary, as a map shows them.
#pragma once

#include "render/topic.h"

namespace terrella {

/// For each direction, the colour of the nearest boundary.
std::vector<Color> boundary_colors(const Terrain& terrain, const Directions& directions);

/// Adds a key to the boundaries that are on the map, and teeth on the plates that ride over others. `plates`
/// has a number for each point of the survey.
void mark_boundaries(const TopicRequest& request, const PlaneSurvey& survey, std::span<const float> plates,
                     Topic& topic);

}  // namespace terrella
