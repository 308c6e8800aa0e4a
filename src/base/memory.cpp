#include "base/memory.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "base/parallel.h"

namespace terrella {
namespace {

constexpr std::size_t first_heap_bytes = 256 << 20;

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
    const std::size_t into_page =
        reinterpret_cast<std::uintptr_t>(start) % static_cast<std::size_t>(getpagesize());
    madvise(static_cast<char*>(start) - into_page, bytes, MADV_HUGEPAGE);
#endif
}

void touch_pages(char* start, std::size_t bytes) {
    constexpr std::size_t page_bytes = 4096, huge_page_bytes = 2 << 20;
    parallel_runs(bytes, huge_page_bytes, [&](std::size_t begin, std::size_t end) {
        for (std::size_t at = begin; at < end; at += page_bytes) start[at] = 0;
    });
}

}  // namespace

void fault_in(void* start, std::size_t bytes) {
    prefer_huge_pages(start, bytes);
    touch_pages(static_cast<char*>(start), bytes);
}

void fault_in_heap(std::size_t bytes) {
    // Larger blocks would not come from the heap.
    constexpr std::size_t block_bytes = 24 << 20;
    if (thread_count() == 1) return;
    std::vector<std::unique_ptr<char[]>> blocks(std::min(bytes, first_heap_bytes) / block_bytes);
    for (std::unique_ptr<char[]>& block : blocks) {
        block = std::make_unique_for_overwrite<char[]>(block_bytes);
        touch_pages(block.get(), block_bytes);
    }
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 320 << 20);
    // With a heap for each thread, a long batch would leave a body's worth of freed memory in each.
    mallopt(M_ARENA_MAX, 2);

    // Extend the heap by about one planet, and ask for huge pages there. None is used until touched.
    char* const start = static_cast<char*>(sbrk(0));
    mallopt(M_TOP_PAD, first_heap_bytes);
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
