#pragma once

#include <string>
#include <vector>

#include "image/picture.h"
#include "terrain/terrain.h"

namespace terrella {

/// A small globe, kept after its terrain has gone. Larger bodies have larger ones, though not to scale.
struct Portrait {
    /// Blank, and of the size that suits the body.
    explicit Portrait(Body subject);

    /// Of the pixels of its globe.
    static std::size_t bytes_for(const Body& subject);

    void paint(const Terrain& terrain);

    Body body;
    Band globe;
};

/// Planets from left to right in the order of their orbits, each named, with its moons below it.
Picture system_sheet(std::vector<Portrait> portraits, const std::string& title);

}  // namespace terrella
