// An *entry* says which version of a body to fetch. It is all of latest.json, and one part of a channel.
// Where a body is not listed, its entry is null.
#pragma once

#include "publish/tree_json.h"

namespace terrella {

/// Empty if it names none.
std::string version_of(const Json& entry);

/// Whether its version holds something other than heights, in a form that is not known here.
bool is_other_dataset(const Json& entry);

/// `entry` with the keys of `old` that it lacks and that the format does not define. Those of other
/// datasets may describe one version only, and so are not carried over.
Json with_unknown_keys(Json entry, const Json& old);

}  // namespace terrella
