#pragma once

#include <functional>
#include <string>

#include "valleys/cache.h"

namespace terrella {

/// The answers last used, up to a number of bytes. It is safe to call from many threads.
class ByteCache {
public:
    explicit ByteCache(std::size_t most_bytes) : cache_(most_bytes) {}

    std::string get(const std::string& name, const std::function<std::string()>& make) {
        return cache_.get(name, [&] { return Kept{make()}; })->text;
    }

private:
    struct Kept {
        [[nodiscard]] std::size_t bytes() const { return text.capacity(); }

        std::string text;
    };

    Cache<std::string, Kept> cache_;
};

}  // namespace terrella
