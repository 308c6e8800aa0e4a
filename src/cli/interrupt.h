#pragma once

namespace terrella {

/// Makes Ctrl-C, a hang-up or a request to terminate remove this process's unfinished files before it
/// ends. Call it before any other thread is started.
void tidy_on_interrupt();

}  // namespace terrella
