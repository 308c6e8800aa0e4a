#pragma once

#include "body/records.h"

namespace terrella {

/// The planets of a table from the NASA Exoplanet Archive, or none if `document` is not one.
std::vector<Record> find_exoplanets(const Document& document, const std::string& origin,
                                    Catalogue& catalogue);

}  // namespace terrella
