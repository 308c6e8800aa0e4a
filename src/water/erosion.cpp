#include "water/erosion.h"

#include "base/numbers.h"
#include "sphere/fields.h"
#include "water/drainage.h"
#include "water/sea.h"

namespace terrella {
namespace {

constexpr int step_count = 2;
constexpr float least_capturing_strength = 0.95F;

/// The mesh on which the figures below hold: 25 km on Earth.
constexpr float usual_cell_size = 0.004F;

/// Cuts each river towards a gentle grade, and fills hollows up to that grade.
void grade_rivers(const Drainage& drainage, const Field& flow, float fineness, float base_level_m,
                  float strength, Field& height_m) {
    for (const Cell cell : drainage.order) {
        const float below_m = std::max(height_m[drainage.receiver[cell]], base_level_m);
        const float graded_m = below_m + 1.1F / fineness + 8 / flow[cell];
        const float power = 0.025F * strength * (flow[cell] - 1) / (1 + flow[cell] / (60 * fineness));
        height_m[cell] = graded_m + std::max(height_m[cell] - graded_m, 0.0F) / (1 + power);
    }
}

/// What stream power comes to over many ages: every doubling of a river takes a further share of the
/// ground's height, and its valley's sides slide after it. The crust rebounds, which lifts the ridges.
void open_valleys(const Mesh& mesh, const Drainage& drainage, const Field& flow, float base_level_m,
                  float strength, Field& height_m) {
    const float fineness = usual_cell_size / mesh.cell_size;
    Field depth(mesh.size());
    for (const Cell cell : drainage.order) {
        const Cell below = drainage.receiver[cell];
        const float own = 1 - 1 / (1 + 0.16F * (flow[cell] - 1) / fineness);
        const float steps = length(mesh.centres[cell] - mesh.centres[below]) / usual_cell_size;
        depth[cell] = mix(own, std::max(own, depth[below]), 1 / (1 + 0.42F * steps));
    }
    const float deepest = std::min(0.75F * strength, 0.85F);
    parallel_each(mesh.size(), [&](std::size_t cell) {
        if (drainage.receiver[cell] == cell) return;
        // Plateaus are high without being steep, so only part of their height is at stake.
        const float above_m = height_m[cell] - base_level_m;
        height_m[cell] += deepest * above_m / (1 + above_m / 5000) *
                          (0.3F - mix(RoundMean(mesh, cell).of(depth), depth[cell], 0.2F));
    });
}

}  // namespace

Field erode(const Mesh& mesh, Field height_m, float base_level_m, float strength, Key key) {
    const std::vector<std::uint8_t> is_sea = find_sea(mesh, height_m, base_level_m);
    const float fineness = usual_cell_size / mesh.cell_size;
    Drainage drainage;
    Field flow;
    for (int step = 0; step < step_count; ++step) {
        // Weak rivers only deepen the valleys that they have.
        if (step == 0 || strength > least_capturing_strength) {
            drainage = drain(mesh, height_m, is_sea, key);
            flow = drainage.accumulate(Field(mesh.size(), 1));
            for (float& cells_drained : flow) cells_drained = std::sqrt(cells_drained);
        }
        if (step == 0) grade_rivers(drainage, flow, fineness, base_level_m, strength, height_m);
        open_valleys(mesh, drainage, flow, base_level_m, strength, height_m);
        grade_rivers(drainage, flow, fineness, base_level_m, strength, height_m);
    }
    return height_m;
}

}  // namespace terrella
