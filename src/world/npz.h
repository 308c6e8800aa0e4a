// NumPy's .npz: a zip of .npy files, each a short text header and then an array's bytes.
#pragma once

#include <fmt/format.h>

#include <bit>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

struct zip;

namespace terrella {

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

/// One array to write. It does not own its bytes.
struct NpyArray {
    template <class Number>
    static NpyArray of(std::string_view name, const std::vector<Number>& values) {
        return {name, type_of<Number>(), fmt::format("({},)", values.size()),
                std::as_bytes(std::span(values))};
    }

    template <class Number>
    static NpyArray of_one(std::string_view name, const Number& value) {
        return {name, type_of<Number>(), "()", std::as_bytes(std::span(&value, 1))};
    }

    static NpyArray of_text(std::string_view name, const std::u32string& text) {
        return {name, fmt::format("<U{}", text.size()), "()", std::as_bytes(std::span(text))};
    }

    template <class Number>
    static std::string type_of() {
        const char integer = std::is_signed_v<Number> ? 'i' : 'u';
        return {sizeof(Number) == 1 ? '|' : '<', std::is_floating_point_v<Number> ? 'f' : integer,
                static_cast<char>('0' + sizeof(Number))};
    }

    std::string_view name;
    /// As NumPy writes them: "<f4" and "(12,)".
    std::string type;
    std::string shape;
    std::span<const std::byte> bytes;
};

/// The same arrays always give the same bytes.
void write_npz(std::span<const NpyArray> arrays, const Path& path);

/// Throws an `Error` that says what is wrong, to which the caller adds the file's name.
class NpzReader {
public:
    explicit NpzReader(const Path& path);

    [[nodiscard]] bool has(std::string_view name) const;

    /// A scalar or one-dimensional array of at most `most` numbers, of any type that NumPy gives to
    /// real numbers by default. `Number` is float or std::uint32_t, and each value must fit it.
    template <class Number>
    [[nodiscard]] std::vector<Number> numbers(std::string_view name, std::size_t most) const;

    [[nodiscard]] std::u32string text(std::string_view name) const;

private:
    std::shared_ptr<zip> archive_;
};

}  // namespace terrella
