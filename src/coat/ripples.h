// Noise for one sample at a time, where each kind of ground wants its own. Units are the lattice's cells.
#pragma once

#include "base/numbers.h"
#include "sphere/geometry.h"

namespace terrella {

/// Four independent bytes of chance.
struct Dice {
    Dice(int x, int y, int z)
        : bits(mixed(to_bits(x) * 0x9e3779b1 + to_bits(y) * 0x85ebca77 + to_bits(z) * 0xc2b2ae3d)) {}

    /// From 0 to 1, and from -1 to 1.
    [[nodiscard]] float unit(int byte) const {
        return to_float(to_int(bits >> 8 * byte & 0xFF)) * (1 / 255.0F);
    }
    [[nodiscard]] float either(int byte) const { return 2 * unit(byte) - 1; }
    [[nodiscard]] Vec3f way() const { return {either(0), either(1), either(2)}; }

    std::uint32_t bits;

private:
    static std::uint32_t to_bits(int value) { return static_cast<std::uint32_t>(value); }
    static std::uint32_t mixed(std::uint32_t hash) {
        hash = (hash ^ hash >> 15) * 0x2c1b3c6d;
        hash = (hash ^ hash >> 13) * 0x297a2d39;
        return hash ^ hash >> 15;
    }
};

inline int floor_of(float x) {
    const int whole = to_int(x);
    return whole - (x < to_float(whole) ? 1 : 0);
}

inline int seed_of(Key key) {
    return to_int(key.bits32() >> 8);
}

/// About normal, with a deviation of 1.
inline float bell(Key key) {
    return 2 * (key[0].unit() + key[1].unit() + key[2].unit() - 1.5F);
}

/// Straight lines between values from -1 to 1, which chance gives to the whole numbers.
inline float zigzag(float x, int seed) {
    const int before = floor_of(x);
    return mix(Dice(before, 0, seed).either(0), Dice(before + 1, 0, seed).either(0), x - to_float(before));
}

/// The same with no corners.
inline float wobble(float x, int seed) {
    const float before = to_float(floor_of(x));
    return zigzag(before + smoothstep(0, 1, x - before), seed);
}

/// Three independent smooth fields, each within ±1 and mostly within ±0.6. They lie on a lattice of
/// triangles, which shows no direction.
inline Vec3f ripples(float x, float y, int seed) {
    const float u = x + 0.57735F * y, v = 1.1547F * y;
    const int column = floor_of(u), row = floor_of(v);
    const float across = u - to_float(column), down = v - to_float(row);
    const bool is_low = across > down;
    const float more = is_low ? across : down, less = is_low ? down : across;
    const auto eased = [](float share) { return share * share * (2 - share); };
    const Vec3f weights{eased(1 - more), eased(more - less), eased(less)};
    return (Dice(column, row, seed).way() * weights.x +
            Dice(column + (is_low ? 1 : 0), row + (is_low ? 0 : 1), seed).way() * weights.y +
            Dice(column + 1, row + 1, seed).way() * weights.z) *
           (1 / (weights.x + weights.y + weights.z));
}

/// The same through a solid, so that it lies as well on a cliff as on a plain.
inline Vec3f ripples(Vec3f point, int seed) {
    const int layer = floor_of(point.z);
    const auto slice = [&](int index) {
        const float shift = to_float(index & 63);
        return ripples(point.x + 0.37F * shift, point.y + 0.61F * shift, seed + 64 * index);
    };
    const Vec3f below = slice(layer);
    return (below + (slice(layer + 1) - below) * smoothstep(0, 1, point.z - to_float(layer))) * 1.15F;
}

/// One of the polygons round scattered seeds.
struct SeedPolygon {
    Dice dice;
    /// From its seed, and to its nearest edge.
    float x, y, edge;
};

inline SeedPolygon shard_at(float x, float y, int seed) {
    const int column = floor_of(x), row = floor_of(y);
    SeedPolygon shard{Dice(0, 0, 0), 0, 0, 0};
    float nearest = 9, next = 9;
    for (int down = row - 1; down <= row + 1; ++down) {
        for (int across = column - 1; across <= column + 1; ++across) {
            const Dice dice(across, down, seed);
            const float east = x - to_float(across) - dice.unit(0), north = y - to_float(down) - dice.unit(1);
            const float away = east * east + north * north;
            next = std::min(next, std::max(away, nearest));
            if (away >= nearest) continue;
            nearest = away;
            shard = {dice, east, north, 0};
        }
    }
    shard.dice = Dice(static_cast<int>(shard.dice.bits), 1, seed);
    shard.edge = (std::sqrt(next) - std::sqrt(nearest)) / 2;
    return shard;
}

/// How much of a pattern of this size shows in samples of this size, without aliasing.
inline float resolved(float size_m, float footprint_m) {
    return smoothstep(1.2F * footprint_m, 4 * footprint_m, size_m);
}

}  // namespace terrella
