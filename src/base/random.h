#pragma once

#include <cstdint>
#include <string_view>

namespace terrella {

/// Randomness as a hash of seed, purpose and position, so that the order of calls never matters:
///
///     Key(seed)["hotspots"][3]["size"].between(40, 90)
class Key {
public:
    constexpr explicit Key(std::uint64_t seed) : bits_(scramble(seed)) {}

    constexpr Key operator[](std::uint64_t position) const { return Key(bits_ + position); }

    constexpr Key operator[](std::string_view purpose) const {
        std::uint64_t hash = bits_;
        for (const char letter : purpose) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        return Key(hash);
    }

    [[nodiscard]] constexpr std::uint32_t bits32() const { return static_cast<std::uint32_t>(bits_ >> 32); }

    /// In [0, 1).
    [[nodiscard]] constexpr float unit() const { return static_cast<float>(bits32() >> 8) * 0x1p-24F; }

    [[nodiscard]] constexpr float between(float low, float high) const { return low + (high - low) * unit(); }

    /// In [0, count).
    [[nodiscard]] constexpr std::uint32_t below(std::uint32_t count) const {
        return static_cast<std::uint32_t>((std::uint64_t{bits32()} * count) >> 32);
    }

private:
    /// The SplitMix64 output function (Steele, Lea and Flood 2014).
    static constexpr std::uint64_t scramble(std::uint64_t x) {
        x += 0x9e3779b97f4a7c15;
        x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
        x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
        return x ^ (x >> 31);
    }

    std::uint64_t bits_;
};

}  // namespace terrella
