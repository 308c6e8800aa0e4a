#pragma once

#include <cstddef>

namespace terrella {

/// Asks the allocator to reuse large freed blocks instead of returning them to the system. Stages
/// make and drop arrays of a few megabytes, and faulting each one in afresh costs more than filling it.
void keep_freed_memory();

/// Returns freed memory to the system if there is more than a few planets could reuse. Over a long
/// batch, small blocks can cut the heap into gaps that the large ones no longer fit.
void release_excess_memory();

/// Has all cores take the page faults of a large new block, which one would otherwise take in filling it.
/// In a virtual machine, those can cost 3 ms a megabyte.
void fault_in(void* start, std::size_t bytes);

/// The same for the next so many bytes of small blocks. It helps only after `keep_freed_memory`.
void fault_in_heap(std::size_t bytes);

}  // namespace terrella
