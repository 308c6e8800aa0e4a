#pragma once

#include <vector>

#include "base/files.h"

namespace terrella {

/// Makes Ctrl-C, a hang-up or a request to terminate remove this process's unfinished files from
/// `folders` before it ends. Call it before any other thread is started.
void tidy_on_interrupt(std::vector<Path> folders);

}  // namespace terrella
