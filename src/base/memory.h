#pragma once

namespace terrella {

/// Asks the allocator to reuse large freed blocks instead of returning them to the system. Stages
/// make and drop arrays of a few megabytes, and faulting each one in afresh costs more than filling it.
void keep_freed_memory();

}  // namespace terrella
