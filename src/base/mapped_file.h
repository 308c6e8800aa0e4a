#pragma once

#include <cstdint>
#include <span>

#include "base/files.h"

namespace terrella {

/// A file, as long as it was when this was made, read through a memory map.
class MappedFile {
public:
    explicit MappedFile(const Path& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {start_, size_}; }

    /// Stops the pages read so far from counting as this process's memory. They stay readable.
    void release_pages() const;

private:
    std::uint8_t* start_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace terrella
