#pragma once

#include "atlas/open_body.h"

namespace terrella {

/// Whether its small globe needs the whole body opened.
bool needs_opening_for_globe(const ListedBody& listed);

/// A PNG for the home page. It is shrunk from the globe that `generate` drew or, without one, drawn from a
/// coarse simulation.
std::string small_globe(const ListedBody& listed, OpenBodies& bodies);

}  // namespace terrella
