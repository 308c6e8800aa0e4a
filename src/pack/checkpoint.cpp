#include "pack/checkpoint.h"

#include "base/bytes.h"
#include "base/digest.h"
#include "base/folder.h"
#include "base/open_file.h"

namespace terrella {
namespace {

/// The checkpoint comes last, after a digest of it and of the job.
std::string contents_of(const Checkpoint& checkpoint, const std::string& job) {
    std::vector<std::uint8_t> bytes;
    push_value(bytes, checkpoint);
    const std::string text(text_of(bytes));
    return digest_of(job + text) + text;
}

}  // namespace

std::optional<Checkpoint> CheckpointFile::load() const {
    const std::optional<OpenFile> file = OpenFile::open(path);
    const std::optional<std::string> text = file ? file->read(0, contents_of({}, job).size()) : std::nullopt;
    if (!text) return {};
    std::span<const std::uint8_t> bytes = bytes_of(*text);
    const auto checkpoint = pop_value<Checkpoint>(bytes);
    if (contents_of(checkpoint, job) != text) return {};
    return checkpoint;
}

void CheckpointFile::save(const Checkpoint& checkpoint) const {
    write_text_durably(path, contents_of(checkpoint, job));
}

void CheckpointFile::remove() const {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
}

}  // namespace terrella
