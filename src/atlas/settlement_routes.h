#pragma once

#include "http/message.h"
#include "settlements/sidecar.h"

namespace terrella {

/// Answers any method for the last segments `settlements.json` and `settlements.geojson`, failures included,
/// and gives nothing for another `leaf`. docs/settlements.md describes them.
std::optional<HttpResponse> answer_settlements(const HttpRequest& request, std::string_view leaf,
                                               const Sidecar& sidecar, bool is_read_only);

}  // namespace terrella
