#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/files.h"

namespace terrella {

/// A file that appears whole or not at all: it is written under a temporary name beside its
/// place, and removed unless committed. Missing folders are made.
class AtomicFile {
public:
    explicit AtomicFile(Path path);
    /// Its temporary file is known by `job`, holds what an earlier run left there, and stays if it is not
    /// committed, until `remove_abandoned_files` finds it. Throws if another process has it.
    AtomicFile(Path path, std::string_view job);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// After the bytes last written.
    void write(std::span<const std::uint8_t> bytes);
    void write(std::string_view text);
    void write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes);

    void resize(std::uint64_t size) const;

    /// Sets the disk to work on what has been written, without waiting for it.
    void start_flush() const;
    void flush() const;
    /// Lets the system reuse the memory that holds what is already on disk.
    void release_pages_from(std::uint64_t offset) const;

    [[nodiscard]] const Path& path() const { return path_; }
    /// For libraries that want to write the file themselves.
    [[nodiscard]] const Path& temporary_path() const { return temporary_path_; }
    /// Throws the error that `errno` names.
    [[noreturn]] void fail() const;

    void commit();

    /// Waits until all are on disk, and then commits them in order, with no room for an interrupt, or
    /// for another process doing the same in the last one's folder, to come between.
    static void commit_together(std::span<AtomicFile* const> files);

private:
    void prepare_place() const;
    void finish_writing() const;
    void take_name();

    Path path_;
    Path temporary_path_;
    int descriptor_ = -1;
    bool keeps_temporary_ = false;
    std::uint64_t next_offset_ = 0;
};

void write_text(const Path& path, std::string_view text);

/// For a process that is about to end: removes its uncommitted files, and holds up any that follow.
void remove_unfinished_files();

/// Removes the temporary files that killed processes left in `folder`.
void remove_abandoned_files(const Path& folder);

}  // namespace terrella
