// Plain values as bytes, for the same program to read back.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace terrella {

template <class Values>
std::span<const std::uint8_t> bytes_of(const Values& values) {
    return {reinterpret_cast<const std::uint8_t*>(std::data(values)),
            std::size(values) * sizeof(*std::data(values))};
}

inline std::string_view text_of(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Value>
void push_value(std::vector<std::uint8_t>& bytes, const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    bytes.resize(bytes.size() + sizeof value);
    std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
}

/// Takes the last one off.
template <class Value>
Value pop_value(std::span<const std::uint8_t>& bytes) {
    Value value{};
    assert(bytes.size() >= sizeof value);
    std::memcpy(&value, bytes.last(sizeof value).data(), sizeof value);
    bytes = bytes.first(bytes.size() - sizeof value);
    return value;
}

}  // namespace terrella
