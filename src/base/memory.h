#pragma once

#include <cstddef>

namespace terrella {

/// Asks the allocator to reuse large freed blocks instead of returning them to the system. Stages
/// make and drop arrays of a few megabytes, and faulting each one in afresh costs more than filling it.
void keep_freed_memory();

/// Returns freed memory to the system if there is more than a few planets could reuse. Over a long
/// batch, small blocks can cut the heap into gaps that the large ones no longer fit.
void release_excess_memory();

/// For a large block that has not been touched yet, and will be read all over.
void prefer_huge_pages(void* start, std::size_t bytes);

}  // namespace terrella
