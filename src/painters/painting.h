#pragma once

#include <array>
#include <vector>

namespace terrella {

/// What a painter says of each point. Heights have no datum yet.
struct Painting {
    /// As in `Surface`.
    std::vector<float> height_m, tone, stain, glow_k;

    // The rest say what the fine relief is like.
    /// The fourth root of the ground's age, which is 1 where craters of every size lie rim to rim.
    std::vector<float> age;
    /// About the slope of its hills. It must change gently, since it scales hills that are kilometres wide.
    std::vector<float> rugged;
    /// From 0 to 1: how much rubble lies on it.
    std::vector<float> rocky;
    /// Up to 1: how much of it has small ridges, on ice, or small flows, on lava. At -1 it is a skin on
    /// molten rock.
    std::vector<float> cover;

    [[nodiscard]] std::size_t size() const { return height_m.size(); }

    /// Makes every channel `count` zeros.
    void clear(std::size_t count);
};

inline constexpr std::array canvas_channels{&Painting::height_m, &Painting::tone, &Painting::stain,
                                            &Painting::glow_k,   &Painting::age,  &Painting::rugged,
                                            &Painting::rocky,    &Painting::cover};

inline void Painting::clear(std::size_t count) {
    for (const auto channel : canvas_channels) (this->*channel).assign(count, 0);
}

}  // namespace terrella
