#include "base/memory.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace terrella {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
    const std::size_t into_page =
        reinterpret_cast<std::uintptr_t>(start) % static_cast<std::size_t>(getpagesize());
    madvise(static_cast<char*>(start) - into_page, bytes, MADV_HUGEPAGE);
#endif
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 320 << 20);
    // With a heap for each thread, a long batch would leave a body's worth of freed memory in each.
    mallopt(M_ARENA_MAX, 2);

    // Extend the heap by about one planet, and ask for huge pages there. None is used until touched.
    char* const start = static_cast<char*>(sbrk(0));
    mallopt(M_TOP_PAD, 256 << 20);
    void* volatile const block = std::malloc(1 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
    prefer_huge_pages(start, static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - start));
    std::free(block);
#endif
}

void release_excess_memory() {
#ifdef __GLIBC__
    if (mallinfo2().fordblks > 400 << 20) malloc_trim(0);
#endif
}

}  // namespace terrella
