#pragma once

#include <initializer_list>
#include <string>

#include "body/catalogue.h"

namespace terrella::test {

/// An Earth in all but its geography, with `changes` written as for --set.
inline Body earthlike(std::initializer_list<std::string> changes = {}) {
    Overrides overrides;
    for (const char* value : {"id=test", "radius_km=6371", "gravity_g=1", "pressure_atm=1", "axial_tilt=23.4",
                              "day_hours=24", "orbit.distance_au=1", "hydrosphere=ocean", "subtype=0"}) {
        overrides.add(value);
    }
    for (const std::string& change : changes) overrides.add(change);
    return overrides.resolve({});
}

inline void ignore_warning(const std::string&) {}

}  // namespace terrella::test
