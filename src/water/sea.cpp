#include "water/sea.h"

#include "base/numbers.h"
#include "sphere/fields.h"
#include "water/forest.h"

namespace terrella {
namespace {

/// About Lake Superior, on Earth.
constexpr float least_sea_area = 0.002F;

/// Waves and silt even out a low shore, which would otherwise be a scatter of single cells.
void smooth_shores(const Mesh& mesh, float level_m, Field& height_m) {
    constexpr float reach_m = 30;
    for (int pass = 0; pass < 3; ++pass) {
        height_m = make_field(mesh, [&](std::size_t cell) {
            const float above_m = height_m[cell] - level_m;
            if (std::abs(above_m) >= reach_m) return height_m[cell];
            float sum_m = above_m;
            for (const Cell neighbour : mesh.neighbours[cell]) {
                sum_m += std::clamp(height_m[neighbour] - level_m, -reach_m, reach_m);
            }
            return level_m + mix(above_m, sum_m / 9, bump(square(above_m / reach_m)));
        });
    }
}

void flood_to(const Mesh& mesh, float level_m, Field& height_m) {
    const std::vector<std::uint8_t> is_sea = find_sea(mesh, height_m, level_m);
    height_m = make_field(mesh, [&](std::size_t cell) {
        if (is_sea[cell] != 0) return height_m[cell] - level_m;
        // Fans of debris lift the foot of a steep slope, where interpolation would dip below the sea.
        float fan_m = 2;
        for (const Cell neighbour : mesh.neighbours[cell]) {
            fan_m = std::max(fan_m, 0.1F * (height_m[neighbour] - level_m));
        }
        return std::max(height_m[cell] - level_m, fan_m);
    });
}

}  // namespace

std::vector<std::uint8_t> find_sea(const Mesh& mesh, const Field& height_m, float level_m) {
    // Joining cells in the order they are stored is several times faster than flooding them.
    std::vector<Cell> parent(mesh.size());
    for (Cell cell = 0; cell < mesh.size(); ++cell) {
        parent[cell] = cell;
        if (height_m[cell] > level_m) continue;
        Cell root = cell;
        for (const Cell neighbour : mesh.neighbours[cell]) {
            if (neighbour >= cell || parent[neighbour] == root || height_m[neighbour] > level_m) continue;
            const Cell other = root_in(parent, neighbour);
            parent[std::max(root, other)] = std::min(root, other);
            parent[cell] = root = std::min(root, other);
        }
    }

    std::vector<Cell> size(mesh.size());
    Cell largest = 1;
    for (Cell cell = 0; cell < mesh.size(); ++cell) {
        parent[cell] = parent[parent[cell]];
        if (height_m[cell] <= level_m) largest = std::max(largest, ++size[parent[cell]]);
    }
    const Cell least =
        std::clamp(static_cast<Cell>(least_sea_area / square(mesh.cell_size)), Cell{1}, largest);
    std::vector<std::uint8_t> is_sea(mesh.size());
    parallel_each(mesh.size(), [&](std::size_t cell) { is_sea[cell] = size[parent[cell]] >= least ? 1 : 0; });
    return is_sea;
}

void set_sea_level(const Mesh& mesh, double land_fraction, Field& height_m) {
    if (land_fraction == 0) {
        // Waves have cut off the highest ground, which would otherwise sink the rest by its own height.
        const float top_m = level_exceeded_by(height_m, 0.015);
        for (float& value : height_m) value = std::min(value - top_m, 0.0F) - 100;
        return;
    }
    smooth_shores(mesh, level_exceeded_by(height_m, land_fraction), height_m);
    flood_to(mesh, level_exceeded_by(height_m, land_fraction), height_m);
}

void raise_sea(const Mesh& mesh, float rise_m, Field& height_m) {
    smooth_shores(mesh, rise_m, height_m);
    flood_to(mesh, rise_m, height_m);
}

}  // namespace terrella
