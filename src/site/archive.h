// A stage's result as bytes. Only the build that wrote them reads them, so they are in the machine's own
// order.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"

namespace terrella {

/// Passes values to or from a file, so that one list of a struct's members serves both ways. Structs need an
/// overload of `transfer_members`.
class Archive {
public:
    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }

private:
    virtual void transfer_bytes(std::span<std::byte> bytes) = 0;

    /// Runs of one value, of which most rasters are full, take no room.
    void transfer_runs(std::span<std::byte> bytes);

    template <class Value>
    void transfer(Value& value) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
            transfer_bytes(std::as_writable_bytes(std::span(&value, 1)));
        } else if constexpr (std::ranges::range<Value>) {
            transfer_items(value);
        } else {
            transfer_members(*this, value);
        }
    }

    template <class Value>
    void transfer(std::optional<Value>& value) {
        bool is_set = value.has_value();
        transfer(is_set);
        if (is_set) transfer(value ? *value : value.emplace());
    }

    template <class Items>
    void transfer_items(Items& items) {
        if constexpr (requires { items.resize(0); }) {
            std::size_t count = items.size();
            transfer(count);
            items.resize(count);
        }
        if constexpr (std::is_arithmetic_v<typename Items::value_type>) {
            transfer_runs(std::as_writable_bytes(std::span(items)));
        } else {
            for (auto& item : items) transfer(item);
        }
    }
};

using Transfer = std::function<void(Archive&)>;

void write_archive(const Path& path, const Transfer& transfer);

/// Returns false, having transferred nothing, if the file is missing or damaged.
bool read_archive(const Path& path, const Transfer& transfer);

}  // namespace terrella
