// What a sidecar says, without the keys that are its owner's. docs/settlements.md describes the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/color.h"
#include "sphere/geometry.h"

namespace terrella {

struct Named {
    std::string name;
    std::string kind;
    std::optional<Color> color = {};
};

/// A settlement or a marker.
struct Place : Named {
    LatLon at;
    std::optional<double> population = {};
    /// It is meant to be on or under water.
    bool is_offshore = false;
};

/// Points joined by great circles.
using Track = std::vector<Vec3>;

struct Road : Named {
    Track track;
};

/// An entry of `regions`.
struct Territory : Named {
    /// Each is closed, and has the region on its left.
    std::vector<Track> rings;
};

struct HumanLayer {
    /// Empty if the file does not say.
    std::string body_id;
    std::vector<Place> settlements;
    std::vector<Place> markers;
    std::vector<Road> roads;
    std::vector<Territory> regions;
};

}  // namespace terrella
