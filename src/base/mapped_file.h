#pragma once

#include <cstdint>
#include <span>

#include "base/files.h"

namespace terrella {

/// A file, read through a memory map.
class MappedFile {
public:
    explicit MappedFile(const Path& path);
    /// Of a file that is still growing to at most `most_bytes`. Read only what has been written.
    MappedFile(const Path& path, std::uint64_t most_bytes);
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
