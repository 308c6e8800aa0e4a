// Many small files at a time, locks, and changes that outlast a power cut.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/files.h"

namespace terrella {

/// A folder held open, so that its files are reached without walking its path. Safe to use from many threads.
class Folder {
public:
    explicit Folder(Path path);
    /// Makes it if it is missing. Throws if it is a link.
    Folder(const Folder& parent, const std::string& name);
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const Path& path() const { return path_; }

    /// In order.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Nothing if there is no such file.
    [[nodiscard]] std::optional<std::string> read(const std::string& name) const;

    /// Returns false, and does nothing, if the name is taken. Others can see the file before it is whole.
    [[nodiscard]] bool create(const std::string& name, std::string_view bytes) const;

    /// With all that it holds, if it exists. Links are removed, not followed.
    void remove(const std::string& name) const;

    /// The new name is on disk when this returns.
    void rename(const std::string& from, const std::string& to) const;

    /// Shuts out others who ask for it, until this object or its process ends. If one of them has it now,
    /// calls `before_waiting`.
    void lock(const std::function<void()>& before_waiting) const;

    /// Waits until its list of names is on disk.
    void flush() const;

    /// Waits until everything on its file system is on disk, which is far quicker than asking file by file.
    void flush_file_system() const;

private:
    Path path_;
    int descriptor_;
};

/// As `write_text`, but the file is on disk before it takes its name, and the name is when this returns.
void write_text_durably(const Path& path, std::string_view text);

struct ManyFiles {
    std::uint64_t count = 0;
    /// Of a fair sample.
    std::vector<std::uint64_t> sampled_bytes;
};

/// Throws unless the disk that will hold `path` has the inodes and the blocks for `files`, for `small_files`
/// more of a block each, and for `other_bytes`. Returns the bytes that all will take.
std::uint64_t require_room_for_files(const Path& path, const ManyFiles& files, std::uint64_t small_files,
                                     std::uint64_t other_bytes);

}  // namespace terrella
