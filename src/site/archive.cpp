#include "site/archive.h"

#include <xxhash.h>

#include <cstring>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/mapped_file.h"

namespace terrella {
namespace {

/// A file is the format's mark, the values, and a checksum of both.
constexpr std::string_view format_mark = "terrella stage, format 1\n";
constexpr std::size_t chunk_bytes = 1 << 20;

/// Each chunk's hash seeds the next's.
std::uint64_t with_chunk(std::uint64_t checksum, std::span<const std::uint8_t> chunk) {
    return XXH3_64bits_withSeed(chunk.data(), chunk.size(), checksum);
}

class Writer final : public Archive {
public:
    explicit Writer(const Path& path) : file_(path), chunk_(format_mark.begin(), format_mark.end()) {}

    void finish() {
        if (!chunk_.empty()) flush();
        file_.write({reinterpret_cast<const std::uint8_t*>(&checksum_), sizeof checksum_});
        file_.commit();
    }

private:
    void transfer_bytes(std::span<std::byte> bytes) override {
        while (!bytes.empty()) {
            const std::size_t count = std::min(bytes.size(), chunk_bytes - chunk_.size());
            const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
            chunk_.insert(chunk_.end(), first, first + count);
            bytes = bytes.subspan(count);
            if (chunk_.size() == chunk_bytes) flush();
        }
    }

    void flush() {
        checksum_ = with_chunk(checksum_, chunk_);
        file_.write(chunk_);
        chunk_.clear();
    }

    AtomicFile file_;
    std::vector<std::uint8_t> chunk_;
    std::uint64_t checksum_ = 0;
};

class Reader final : public Archive {
public:
    explicit Reader(const Path& path) : file_(path) {}

    [[nodiscard]] bool is_whole() const {
        std::uint64_t checksum = 0;
        if (file_.bytes().size() < format_mark.size() + sizeof checksum) return false;
        const std::span values = file_.bytes().first(file_.bytes().size() - sizeof checksum);
        for (std::size_t at = 0; at < values.size(); at += chunk_bytes) {
            checksum = with_chunk(checksum, values.subspan(at, std::min(chunk_bytes, values.size() - at)));
            file_.release_pages();
        }
        return std::memcmp(&checksum, values.data() + values.size(), sizeof checksum) == 0;
    }

private:
    void transfer_bytes(std::span<std::byte> bytes) override {
        if (bytes.size() > file_.bytes().size() - next_) throw Error("a cached stage ends too soon");
        std::memcpy(bytes.data(), &file_.bytes()[next_], bytes.size());
        if ((next_ + bytes.size()) / chunk_bytes != next_ / chunk_bytes) file_.release_pages();
        next_ += bytes.size();
    }

    MappedFile file_;
    std::size_t next_ = format_mark.size();
};

}  // namespace

void Archive::transfer_runs(std::span<std::byte> bytes) {
    constexpr std::size_t run_bytes = 1024, word_bytes = 4;
    for (; bytes.size() >= run_bytes; bytes = bytes.subspan(run_bytes)) {
        std::byte* run = bytes.data();
        const auto repeats = [&] { return std::memcmp(run, run + word_bytes, run_bytes - word_bytes) == 0; };
        bool is_even = repeats();
        transfer(is_even);
        transfer_bytes(bytes.first(is_even ? word_bytes : run_bytes));
        if (!is_even || repeats()) continue;
        for (std::size_t at = word_bytes; at < run_bytes; at += word_bytes)
            std::memcpy(run + at, run, word_bytes);
    }
    if (!bytes.empty()) transfer_bytes(bytes);
}

void write_archive(const Path& path, const Transfer& transfer) {
    Writer writer(path);
    transfer(writer);
    writer.finish();
}

bool read_archive(const Path& path, const Transfer& transfer) {
    std::optional<Reader> reader;
    try {
        reader.emplace(path);
    } catch (const Error&) {
        return false;
    }
    if (!reader->is_whole()) return false;
    transfer(*reader);
    return true;
}

}  // namespace terrella
