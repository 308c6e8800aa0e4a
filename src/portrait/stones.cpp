#include "portrait/stones.h"

namespace terrella {
namespace {

/// Stones of each size lie on a lattice this many times as wide.
constexpr double room = 3.5;

/// The thickest within a few metres.
float lava_near_m(const SiteSubject& subject, EastNorth place) {
    float thickest_m = 0;
    for (const EastNorth step : {EastNorth{4, 1}, {-1, 4}, {-4, -1}, {1, -4}})
        thickest_m = std::max(thickest_m, value_at(subject.lava.thickness_m, place + step));
    return thickest_m;
}

/// The share of the lattice's places that hold a stone.
float stoniness(const Studio& studio, EastNorth place, float size_m) {
    const SiteSubject& subject = studio.subject;
    if (subject.grid().inset_m(place) < 0 || value_at(subject.ground.lava_lake, place) > 0) return 0;
    const Vec3f point = subject.point_at(place);
    const double step_m = std::max(subject.grid().cell_m, 2.0);
    const float slope = to_float(length(EastNorth{subject.ground_m(place + EastNorth{step_m, 0}) - point.z,
                                                  subject.ground_m(place + EastNorth{0, step_m}) - point.z}) /
                                 step_m);
    const float lava = smoothstep(0.1F, 0.9F, value_at(subject.lava.thickness_m, place));
    const float clinker = 0.02F + 0.4F * smoothstep(0.55F, 0.9F, subject.surface.roughness.bilinear(place));
    // Fallout buries the stones in hollows, and they stand out on rises.
    const float bare = smoothstep(-0.2F, 1.5F, value_at(subject.surface.position_m, place));
    const float strewn =
        (0.012F + 0.035F * bare) / std::sqrt(size_m) * (1 - value_at(subject.ground.frost_floor, place));
    // Blocks tumble from the front of a flow.
    const float tumbled = saturate(0.4F * lava_near_m(subject, place));
    const float patchy = 0.8F * std::exp(2 * ripples(point.x * (1 / 17.0F), point.y * (1 / 17.0F), 50).x);
    const float loose =
        (mix(strewn + 0.8F * tumbled + 0.15F * smoothstep(0.45F, 0.2F, slope) * subject.pit_floor_at(point),
             clinker, lava) +
         mix(0.15F, 0.9F, lava) * smoothstep(0.3F, 0.62F, slope)) *
        patchy / (1 + square(size_m) * (1 + square(size_m)) * mix(1.0F, 0.22F, lava));
    return (loose + (1 - lava) * studio.scree.stoniness(point, size_m)) *
           smoothstep(0.95F, 0.75F, slope * (1 - 0.7F * lava));
}

/// Those from `size_m` to twice that.
void add_stones(const Studio& studio, const Camera& camera, const Staging& staging, float size_m,
                float reach_m, std::vector<ScatteredBlock>& stones) {
    const SiteSubject& subject = studio.subject;
    const Vec3f eye = staging.point_on_site(camera.eye);
    const double step_m = room * size_m;
    const int steps = to_int(reach_m / step_m) + 1;
    const int first_column = to_int(eye.x / step_m) - steps, first_row = to_int(eye.y / step_m) - steps;
    std::vector<std::vector<ScatteredBlock>> rows(to_size(2 * steps));
    for_each_cell({2 * steps, 2 * steps, step_m, {}}, [&](int column, int row) {
        const Dice where(first_column + column, first_row + row, std::ilogb(size_m));
        const Dice what(first_column + column, first_row + row, std::ilogb(size_m) + 100);
        const EastNorth place = EastNorth{to_double(first_column + column) + where.unit(0),
                                          to_double(first_row + row) + where.unit(1)} *
                                step_m;
        if (length(place - flat(eye)) > reach_m) return;
        const Vec3f point = staging.point_on_stage(subject.point_at(place));
        if (!is_in_frame(camera, point, 8 * size_m)) return;
        // They thin out towards the limit of sight, so that no line shows there.
        const float kept = smoothstep(reach_m, 0.6F * reach_m, length(point - camera.eye));
        if (kept == 0 || where.unit(2) + where.unit(3) / 255 >= kept * stoniness(studio, place, size_m))
            return;
        const bool is_lava = lava_near_m(subject, place) > 0.05F;
        rows[to_size(row)].push_back({place, size_m * (1 + square(what.unit(0))), 360 * what.unit(1),
                                      is_lava                               ? BlockOrigin::lava
                                      : studio.scree.at(place).share > 0.5F ? BlockOrigin::talus
                                                                            : BlockOrigin::ejecta});
    });
    for (const auto& row : rows) stones.insert(stones.end(), row.begin(), row.end());
}

}  // namespace

std::vector<ScatteredBlock> stones_in_sight(const Studio& studio, const Camera& camera,
                                            const Staging& staging, float finest_rad) {
    std::vector<ScatteredBlock> stones = studio.subject.features.blocks;
    for (const float size_m : {4.0F, 2.0F, 1.0F, 0.5F, 0.25F, 0.125F}) {
        add_stones(studio, camera, staging, size_m, 0.75F * size_m / finest_rad, stones);
    }
    return stones;
}

}  // namespace terrella
