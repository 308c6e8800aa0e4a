#pragma once

#include <string_view>

#include "body/catalogue.h"

namespace terrella {

/// Adds an entry for each row of a star system's tables of bodies. Returns false, having added
/// no entry, if the page has no such table. `path` is for messages, and names a page with no title.
bool read_page(std::string_view markdown, const Path& path, const Overrides& overrides, Catalogue& catalogue);

}  // namespace terrella
