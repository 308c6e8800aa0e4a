#pragma once

namespace terrella {

/// Makes Ctrl-C, a hang-up or a request to terminate remove this process's unfinished files before it
/// ends. A job that expects a request to stop is given the first. Call it before any other thread is started.
void tidy_on_interrupt();

}  // namespace terrella
