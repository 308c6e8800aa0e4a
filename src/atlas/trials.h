// Other worlds that a body might have been.
#pragma once

#include "atlas/shelf.h"

namespace terrella {

/// What parts a body's key from a trial's changes.
inline constexpr char trial_mark = '@';

/// `base` with `changes` such as "seed=7,axial_tilt=40", just as `--set` would make them. Throws a
/// `UsageError` if they will not do.
ListedBody trial_of(const ListedBody& base, std::string_view changes);

/// Writes a new definition of the same world under another name, and puts it on the shelf. Returns its file.
/// Throws a `Refusal` if that would replace anything.
Path save_trial(const ListedBody& trial, std::string_view name, Shelf& shelf);

}  // namespace terrella
