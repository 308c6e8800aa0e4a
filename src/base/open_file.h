#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "base/files.h"

namespace terrella {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] int release() { return std::exchange(number_, -1); }
    /// Another for the same file.
    [[nodiscard]] Descriptor copy() const;

private:
    int number_;
};

/// Changes when a file is replaced or written to, but not when it is renamed or removed.
struct FileState {
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified_ns = 0;

    friend bool operator==(const FileState&, const FileState&) = default;
};

/// A plain file that stays the same one whatever becomes of its name. Many threads may read it.
class OpenFile {
public:
    /// Nothing if no plain file is there. Throws for any other failure.
    static std::optional<OpenFile> open(const Path& path);
    /// Also nothing if any step of `path`, which is absolute, is a symbolic link.
    static std::optional<OpenFile> open_without_links(const std::string& path);

    [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }
    /// As it was when opened.
    [[nodiscard]] const FileState& state() const { return state_; }
    [[nodiscard]] bool has_changed() const;

    /// Nothing if the file is too short, or cannot be read.
    [[nodiscard]] std::optional<std::string> read(std::uint64_t offset, std::size_t count) const;

private:
    OpenFile(Descriptor descriptor, FileState state) : descriptor_(std::move(descriptor)), state_(state) {}
    static std::optional<OpenFile> adopt(int number, const char* path);

    Descriptor descriptor_;
    FileState state_;
};

/// Lets this process open as many files as the system allows, and returns how many that is.
std::size_t raise_open_file_limit();

}  // namespace terrella
