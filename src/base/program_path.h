#pragma once

#include "base/files.h"

namespace terrella {

/// Of the running program, with links followed. Empty if the system does not say.
Path program_path();

}  // namespace terrella
