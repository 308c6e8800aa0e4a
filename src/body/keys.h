// The keys of a definition. Table cells, JSON values and --set all go through `set_value`.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "body/body.h"
#include "body/quantity.h"

namespace terrella {

struct BodyKey {
    std::string_view name;
    std::variant<std::string Body::*, double Body::*, std::int64_t Body::*, bool Body::*, PlanetClass Body::*,
                 Hydrosphere Body::*, Atmosphere Body::*, Tectonics Body::*>
        member;
    Measure measure = Measure::plain;
    Range bounds = {};
};

/// In the order in which definitions are written.
std::span<const BodyKey> body_keys();

/// Throws, suggesting a near miss, if there is no such key.
const BodyKey& find_key(std::string_view name);

/// Gives the key the value written in `text`. "rand", or a blank such as "—", leaves it to be
/// derived. If the text will not do, throws with what would; the caller adds the place.
void set_value(Body& body, std::string_view key, std::string_view text, std::string_view assumed_unit = {});

/// Whether a cell says nothing: it is empty, a dash, "n/a" or the like.
bool is_blank(std::string_view text);

}  // namespace terrella
