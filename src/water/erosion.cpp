#include "water/erosion.h"

#include "base/numbers.h"
#include "sphere/fields.h"
#include "water/drainage.h"
#include "water/sea.h"

namespace terrella {
namespace {

constexpr int step_count = 3;

void cut_valleys(const Mesh& mesh, const Drainage& drainage, float base_level_m, float strength, Field& height_m) {
    const Field cells_drained = drainage.accumulate(Field(mesh.size(), 1));
    // On a finer mesh a river drains more cells and takes shorter steps, and these keep it the same river.
    const float fineness = 0.004F / mesh.cell_size;
    const float cutting = 0.05F * strength;
    const float least_drop_m = 7 / std::sqrt(fineness);
    for (const Cell cell : drainage.order) {
        const float flow = std::sqrt(cells_drained[cell]);
        const float graded_m = std::max(height_m[drainage.receiver[cell]], base_level_m) + least_drop_m / flow;
        // The greatest rivers are held back, or they would saw through every range to the sea's level.
        const float power = cutting * flow / (1 + flow / (45 * fineness));
        height_m[cell] = graded_m + std::max(height_m[cell] - graded_m, 0.0F) / (1 + power);
    }
}

}  // namespace

Field erode(const Mesh& mesh, Field height_m, float base_level_m, float strength, Key key) {
    const std::vector<std::uint8_t> is_sea = find_sea(mesh, height_m, base_level_m);
    for (int step = 0; step < step_count; ++step) {
        const Field before = height_m;
        cut_valleys(mesh, drain(mesh, height_m, is_sea, key), base_level_m, strength, height_m);

        // The crust rebounds over a broad area as it is unloaded, which lifts the ridges that are left.
        const Field removed_m = make_field(mesh, [&](std::size_t cell) { return before[cell] - height_m[cell]; });
        const Field rebound_m = smoothed(mesh, removed_m, 2);
        height_m = make_field(mesh, [&](std::size_t cell) {
            if (is_sea[cell] != 0) return height_m[cell];
            const float creep_m = std::max(neighbour_mean(mesh, height_m, cell), base_level_m) - height_m[cell];
            const float lift_m = std::clamp(0.75F * rebound_m[cell], 0.0F, 0.25F * (height_m[cell] - base_level_m));
            return height_m[cell] + lift_m + 0.06F * creep_m;
        });
    }
    return height_m;
}

}  // namespace terrella
