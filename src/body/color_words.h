// Colours by name, and the parts of a planet that they can be given to.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "body/body.h"

namespace terrella {

struct PalettePart {
    /// Its key in a definition.
    std::string_view key;
    std::string Body::*color;
    /// Comma-separated words for it.
    std::string_view nouns;
    /// Scales a named colour: a green sea is darker than a green sky.
    float brightness;
};

std::span<const PalettePart> palette_parts();

/// "#rrggbb" for a colour's code or name, as it would look on `part`.
std::optional<std::string> color_for(const PalettePart& part, std::string_view text);

/// The colour that prose such as "amber continental shelves" gives to `part`. Empty if it gives none.
std::string color_in_notes(const PalettePart& part, std::string_view notes);

/// Whether prose says "ringed" or speaks of rings, without denying them.
bool notes_give_rings(std::string_view notes);

}  // namespace terrella
