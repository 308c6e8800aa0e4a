#include "water/sea.h"

#include "base/numbers.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// About Lake Superior, on Earth.
constexpr float least_sea_area = 0.002F;

}  // namespace

std::vector<std::uint8_t> find_sea(const Mesh& mesh, const Field& height_m, float level_m) {
    // Joining cells in the order they are stored is several times faster than flooding them.
    std::vector<Cell> parent(mesh.size());
    const auto root_of = [&](Cell cell) {
        while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
        return cell;
    };
    for (Cell cell = 0; cell < mesh.size(); ++cell) {
        parent[cell] = cell;
        if (height_m[cell] > level_m) continue;
        Cell root = cell;
        for (const Cell neighbour : mesh.neighbours[cell]) {
            if (neighbour >= cell || parent[neighbour] == root || height_m[neighbour] > level_m) continue;
            const Cell other = root_of(neighbour);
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
    // With no land at all, the highest bank lies well under the waves.
    const float level_m = level_exceeded_by(height_m, land_fraction) + (land_fraction > 0 ? 0.0F : 200.0F);
    const std::vector<std::uint8_t> is_sea = find_sea(mesh, height_m, level_m);
    parallel_each(mesh.size(), [&](std::size_t cell) {
        const float above_m = height_m[cell] - level_m;
        height_m[cell] = is_sea[cell] != 0 ? above_m : std::max(above_m, 2.0F);
    });
}

}  // namespace terrella
