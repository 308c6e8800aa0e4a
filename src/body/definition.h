// Definitions as JSON. The format is described in docs/definitions.md.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/error.h"
#include "body/body.h"

namespace terrella {

/// Every value, and under "derived" a second copy of those that were derived.
std::string definition_json(const Body& body);

/// An array of definitions.
std::string definitions_json(std::span<const Body> bodies);

/// The values as they are written, with none filled in. One that still equals its copy under
/// "derived" is not counted as given, so `derive` will refresh it. Messages start with `place`.
Body parse_definition(std::string_view json, const std::string& place, const Warn& warn);

}  // namespace terrella
