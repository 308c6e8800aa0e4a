#pragma once

#include <memory>

namespace terrella {

/// They start on a cache line. They are aligned by hand, since glibc cannot reuse a freed aligned block for
/// another of the same size.
inline std::shared_ptr<float> uncleared_floats(std::size_t count) {
    constexpr std::size_t cache_line = 64;
    std::size_t space = count * sizeof(float) + cache_line;
    const std::shared_ptr<void> block(::operator new(space), [](void* memory) { ::operator delete(memory); });
    void* start = block.get();
    return {block, static_cast<float*>(std::align(cache_line, count * sizeof(float), start, space))};
}

}  // namespace terrella
