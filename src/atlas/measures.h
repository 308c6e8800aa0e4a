// What is measured of a place or along a line, as the JSON that docs/atlas-api.md describes. A query that
// will not do is a `UsageError`.
#pragma once

#include "atlas/open_body.h"
#include "http/message.h"

namespace terrella {

std::string place_json(const OpenBody& body, const HttpRequest& request);
std::string profile_json(const OpenBody& body, const HttpRequest& request);

}  // namespace terrella
