// From a route's answer to what is sent.
#pragma once

#include "base/error.h"
#include "http/access.h"

namespace terrella {

/// For a `catch` block. `warn` hears of faults that are not the client's.
HttpResponse response_to_exception(const HttpAccess& access, const Warn& warn);

/// Moves a body that is a path to `open_file`. Throws if it cannot be read.
void open_body(HttpResponse& response);

/// Gives `response` all its headers, and makes it a 304 if the client has it already. It keeps its body, for
/// the sake of its length.
void complete(HttpResponse& response, const HttpRequest& request, const HttpAccess& access);

}  // namespace terrella
