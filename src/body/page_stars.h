#pragma once

#include <span>

#include "body/records.h"

namespace terrella {

struct StarSeeker {
    const Record* record = nullptr;
    Body* body = nullptr;
    /// It is the star's own row in a list of bodies.
    bool is_star = false;
};

/// Gives each body the star and the system that it lacks: from its own part of the document, or from the
/// other bodies of its system. Returns false if any is left with no star, and no error says why.
bool give_stars(std::span<const StarSeeker> seekers, std::span<const Record> profiles,
                const Document& document, const Path& path, Catalogue& catalogue);

}  // namespace terrella
