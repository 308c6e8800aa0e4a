#include "world/npz.h"

#include <fmt/format.h>
#include <zip.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

namespace terrella {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

std::string member_name(std::string_view array_name) {
    return fmt::format("{}.npy", array_name);
}

std::string header_of(const NpyArray& array) {
    std::string fields =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}, }}", array.type, array.shape);
    const std::size_t preamble = magic.size() + 4;
    fields.resize(divide_up(preamble + fields.size() + 1, 64) * 64 - preamble - 1, ' ');
    fields += '\n';
    const std::string version_and_length{1, 0, static_cast<char>(fields.size()),
                                         static_cast<char>(fields.size() >> 8)};
    return std::string(magic) + version_and_length + fields;
}

std::string describe_zip_error(int code) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    std::string message = zip_error_strerror(&error);
    zip_error_fini(&error);
    return message;
}

zip_buffer_fragment_t fragment_of(std::span<const std::byte> bytes) {
    // libzip only reads them.
    return {reinterpret_cast<zip_uint8_t*>(const_cast<std::byte*>(bytes.data())), bytes.size()};
}

bool add_member(zip_t* archive, const NpyArray& array, const std::string& header) {
    const std::array fragments{fragment_of(std::as_bytes(std::span(header))), fragment_of(array.bytes)};
    zip_source_t* source =
        zip_source_buffer_fragment(archive, fragments.data(), array.bytes.empty() ? 1 : 2, 0);
    const zip_int64_t added = zip_file_add(archive, member_name(array.name).c_str(), source, 0);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    constexpr zip_uint16_t noon = 12 << 11;
    constexpr zip_uint16_t new_year_2000 = (2000 - 1980) << 9 | 1 << 5 | 1;
    // Deflate would save only a third, and take longer than the simulation.
    const auto index = static_cast<zip_uint64_t>(added);
    return zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(archive, index, noon, new_year_2000, 0) == 0;
}

/// One .npy of an archive, with its header read.
class Member {
public:
    Member(zip_t* archive, std::string_view name)
        : name_(name), file_(zip_fopen(archive, member_name(name).c_str(), 0), zip_fclose) {
        if (!file_) {
            const bool is_missing = zip_error_code_zip(zip_get_error(archive)) == ZIP_ER_NOENT;
            refuse(is_missing ? "is missing" : fmt::format("cannot be read: {}", zip_strerror(archive)));
        }
        read_header();
    }

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Error(fmt::format("the array \"{}\" {}", name_, problem));
    }

    template <class Value>
    std::vector<Value> read(std::size_t count) {
        std::vector<Value> values;
        // In steps, so that a false length in a header costs no memory.
        while (values.size() < count) {
            const std::size_t done = values.size();
            values.resize(std::min(count, std::max<std::size_t>(2 * done, 1 << 20)));
            const std::size_t bytes = (values.size() - done) * sizeof(Value);
            if (read_bytes(&values[done], bytes) != bytes) refuse("is cut short");
        }
        return values;
    }

    /// Only on reaching the end does libzip compare the checksum.
    void finish() {
        char extra = 0;
        if (read_bytes(&extra, 1) != 0) refuse("is longer than its header says");
    }

    [[nodiscard]] const std::string& type() const { return type_; }
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    std::size_t read_bytes(void* to, std::size_t bytes) {
        const zip_int64_t got = zip_fread(file_.get(), to, bytes);
        if (got < 0) refuse(fmt::format("is damaged: {}", zip_file_strerror(file_.get())));
        return to_size(got);
    }

    void read_header() {
        const std::vector<char> start = read<char>(magic.size() + 2);
        if (!std::equal(magic.begin(), magic.end(), start.begin())) refuse("is not in NumPy's format");
        const std::size_t length =
            start[magic.size()] == 1 ? read<std::uint16_t>(1).front() : read<std::uint32_t>(1).front();
        if (length > 1 << 16) refuse("has a damaged header");
        const std::vector<char> fields = read<char>(length);

        const auto field = [&](std::string_view key, char open, char close) {
            const std::string_view text(fields.data(), fields.size());
            const std::size_t from = text.find(open, text.find(':', text.find(key)));
            const std::size_t to = from == std::string_view::npos ? from : text.find(close, from + 1);
            if (to == std::string_view::npos) refuse("has a damaged header");
            return trim(text.substr(from + 1, to - from - 1));
        };
        type_ = field("descr", '\'', '\'');
        const std::string_view shape = field("shape", '(', ')');
        if (shape.empty()) return;
        const char* end = shape.data() + shape.size();
        const auto [rest, error] = std::from_chars(shape.data(), end, count_);
        if (error != std::errc() || std::string_view(rest, end) != ",") refuse("must have one dimension");
    }

    std::string_view name_;
    std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file_;
    std::string type_;
    std::size_t count_ = 1;
};

template <class Number, class Stored>
std::vector<Number> read_as(Member& member) {
    const std::vector<Stored> stored = member.read<Stored>(member.count());
    member.finish();
    std::vector<Number> numbers(stored.size());
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const double value = to_double(stored[i]);
        const bool fits = value >= std::numeric_limits<Number>::lowest() &&
                          value <= std::numeric_limits<Number>::max() &&
                          (std::is_floating_point_v<Number> || value == std::floor(value));
        if (!fits) {
            member.refuse(fmt::format("holds {:g} at index {}; expected a {} number", value, i,
                                      std::is_floating_point_v<Number> ? "finite" : "natural"));
        }
        numbers[i] = static_cast<Number>(value);
    }
    return numbers;
}

/// Reads the member as whichever of the types it has.
template <class Number, class Stored, class... Others>
std::vector<Number> read_numbers(Member& member) {
    if (member.type() == NpyArray::type_of<Stored>()) return read_as<Number, Stored>(member);
    if constexpr (sizeof...(Others) > 0) {
        return read_numbers<Number, Others...>(member);
    } else {
        if (member.type() == "|b1") return read_as<Number, std::uint8_t>(member);
        member.refuse(fmt::format("has the type \"{}\"; expected little-endian integers, float32 or float64",
                                  member.type()));
    }
}

}  // namespace

void write_npz(std::span<const NpyArray> arrays, const Path& path) {
    AtomicFile file(path);
    const auto failure = [&](std::string_view cause) {
        return Error(fmt::format("{}: cannot write: {}", path.string(), cause));
    };
    int code = 0;
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open(file.temporary_path().c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code), zip_discard);
    if (!archive) throw failure(describe_zip_error(code));

    std::vector<std::string> headers(arrays.size());
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        headers[i] = header_of(arrays[i]);
        if (!add_member(archive.get(), arrays[i], headers[i])) throw failure(zip_strerror(archive.get()));
    }
    // Closing frees the archive only if it succeeds.
    zip_t* closing = archive.release();
    if (zip_close(closing) != 0) {
        archive.reset(closing);
        throw failure(zip_strerror(closing));
    }
    file.commit();
}

NpzReader::NpzReader(const Path& path) {
    int code = 0;
    zip_t* archive = zip_open(path.c_str(), ZIP_RDONLY, &code);
    if (archive == nullptr) {
        throw Error(fmt::format("is cut short, or is not a NumPy archive ({})", describe_zip_error(code)));
    }
    archive_.reset(archive, zip_discard);
}

bool NpzReader::has(std::string_view name) const {
    const std::string wanted = member_name(name);
    if (zip_name_locate(archive_.get(), wanted.c_str(), 0) >= 0) return true;
    // No checksum covers a name, so an array that may be absent could otherwise be lost without a word.
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        const char* found = zip_get_name(archive_.get(), static_cast<zip_uint64_t>(index), ZIP_FL_ENC_RAW);
        const std::string_view other = found != nullptr ? found : "";
        if (other.size() == wanted.size() && std::inner_product(other.begin(), other.end(), wanted.begin(), 0,
                                                                std::plus(), std::not_equal_to()) == 1)
            throw Error(fmt::format("the name of the array \"{}\" is damaged or misspelt", name));
    }
    return false;
}

template <class Number>
std::vector<Number> NpzReader::numbers(std::string_view name, std::size_t most) const {
    Member member(archive_.get(), name);
    if (member.count() > most) member.refuse(fmt::format("has {} values; expected {}", member.count(), most));
    return read_numbers<Number, float, double, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t,
                        std::int8_t, std::int16_t, std::int32_t, std::int64_t>(member);
}

template std::vector<float> NpzReader::numbers(std::string_view, std::size_t) const;
template std::vector<std::uint32_t> NpzReader::numbers(std::string_view, std::size_t) const;

std::u32string NpzReader::text(std::string_view name) const {
    Member member(archive_.get(), name);
    const std::string& type = member.type();
    std::size_t length = 0;
    if (type.starts_with("<U")) std::from_chars(type.data() + 2, type.data() + type.size(), length);
    if (member.count() != 1 || length == 0 || length > 1 << 24) member.refuse("must be one string");
    const std::vector<char32_t> letters = member.read<char32_t>(length);
    member.finish();
    // NumPy pads strings with zeros.
    return {letters.begin(), std::find(letters.begin(), letters.end(), U'\0')};
}

}  // namespace terrella
