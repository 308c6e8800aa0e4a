#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sphere/geometry.h"

namespace terrella {

using Cell = std::uint32_t;

/// One value a cell.
using Field = std::vector<float>;

/// Cells of equal area and how they touch: all that a surface process needs to know of a grid.
struct Mesh {
    /// In order round the cell, from one across an edge. A cell with fewer than eight names itself in the
    /// gaps.
    std::vector<std::array<Cell, 8>> neighbours;
    std::vector<Vec3f> centres;
    /// The square root of a cell's area, in the units of `centres`.
    float cell_size = 0;

    [[nodiscard]] std::size_t size() const { return centres.size(); }
};

/// Extends `region` with every cell that can be reached from it through cells for which `claim`
/// returns true. `claim` must return true only once for each cell.
template <class Claim>
void grow_region(const Mesh& mesh, std::vector<Cell>& region, const Claim& claim) {
    for (std::size_t next = 0; next < region.size(); ++next) {
        for (const Cell neighbour : mesh.neighbours[region[next]]) {
            if (claim(neighbour)) region.push_back(neighbour);
        }
    }
}

/// The connected groups of cells for which `belongs` is true, in order of their first cell.
template <class Belongs>
std::vector<std::vector<Cell>> connected_regions(const Mesh& mesh, const Belongs& belongs) {
    std::vector<std::vector<Cell>> regions;
    std::vector<std::uint8_t> claimed(mesh.size());
    const auto claim = [&](Cell cell) {
        if (claimed[cell] != 0 || !belongs(cell)) return false;
        claimed[cell] = 1;
        return true;
    };
    for (Cell cell = 0; cell < mesh.size(); ++cell) {
        if (claim(cell)) grow_region(mesh, regions.emplace_back(1, cell), claim);
    }
    return regions;
}

}  // namespace terrella
