#pragma once

#include <functional>
#include <memory>

namespace terrella {

class Lettering;
class MapPlane;

/// A map whose own lettering is set.
struct MapProof {
    std::shared_ptr<const MapPlane> plane;
    Lettering& lettering;
    /// If so, the page grows to hold whatever is added just below the plane.
    bool is_on_paper = false;
};

/// Adds to a map before it is drawn. It may be empty.
using Overprint = std::function<void(const MapProof&)>;

}  // namespace terrella
