// A simulated world as a NumPy archive. The format is described in docs/files.md.
#pragma once

#include "base/files.h"
#include "world/grids.h"

namespace terrella {

bool is_world_file(const Path& path);

/// Roughly, for the grid `nside`.
std::uintmax_t world_file_bytes(int nside);

/// The same grids always give the same bytes.
void save_world(const WorldGrids& grids, const Path& path);

/// Equal to the grids that were saved. Throws if the file is damaged or does not agree with itself.
WorldGrids load_world(const Path& path);

/// The same body, without the cost of the grids.
Body load_world_body(const Path& path);

}  // namespace terrella
