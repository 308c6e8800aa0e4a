// Each reader of files that people save or type, as a function of any bytes. It may refuse them with an
// `Error`, but whatever it accepts must be sound. libFuzzer and the seeded tests call the same functions.
#pragma once

#include <span>
#include <string_view>

namespace terrella::test {

struct FuzzTarget {
    /// Also that of its folder of cases.
    std::string_view name;
    /// Returns whether the bytes were accepted. Throws if the reader is at fault.
    bool (*read)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace terrella::test
