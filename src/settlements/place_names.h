#pragma once

#include <set>
#include <string>

#include "settlements/prospects.h"

namespace terrella {

/// Makes up names, none twice. Each part of a planet has a tongue of its own, so that neighbours sound alike.
class PlaceNames {
public:
    explicit PlaceNames(Key key) : key_(key) {}

    void reserve(const std::string& name) { taken_.insert(name); }
    std::string next(Vec3 direction, Situation situation);

private:
    Key key_;
    std::set<std::string> taken_;
};

}  // namespace terrella
