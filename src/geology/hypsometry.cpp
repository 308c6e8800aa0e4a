#include "geology/hypsometry.h"

#include "sphere/fields.h"

namespace terrella {

namespace {

/// Flatter land could not hold its coasts against the slope of the sea floor. Its tops are cut off instead.
constexpr float flattest_m = 200;

}  // namespace

void fit_heights(const Mesh& mesh, const Body& body, Field& height_m, Field& roughness_m) {
    float peak_m = 1;
    for (std::size_t cell = 0; cell < mesh.size(); ++cell) {
        peak_m = std::max(peak_m, height_m[cell] + 0.5F * roughness_m[cell]);
    }
    const auto land = to_float(body.land_fraction);
    const float upland_m = std::clamp(level_exceeded_by(height_m, 0.3 * land), 0.01F * peak_m, 0.8F * peak_m);
    const float range_m =
        std::clamp(level_exceeded_by(height_m, 0.004 * land), 1.05F * upland_m, 0.9F * peak_m);

    // On Earth, 30 % of the land is above a tenth of the greatest height, and 0.4 % above six tenths.
    // Far from any sea, rivers cannot wear the uplands so low. Nothing is stretched out of recognition.
    const float greatest_m = std::max(1000 * to_float(body.max_elevation_km), flattest_m);
    const float new_upland_m =
        std::min(upland_m, greatest_m * mix(0.105F, 0.3F, smoothstep(0.4F, 0.9F, land)));
    const float new_range_m = std::min(0.58F * greatest_m, 1.25F * range_m);
    const float new_peak_m = std::min(greatest_m, 2.2F * peak_m);

    const std::array from_m{0.0F, upland_m, range_m, peak_m};
    const std::array to_m{0.0F, new_upland_m, new_range_m, new_peak_m};
    parallel_each(mesh.size(), [&](std::size_t cell) {
        const float before_m = height_m[cell];
        if (before_m <= 0) {
            // The shallows keep pace with the lowlands, or interpolation would move the coast.
            const float stretch = mix(new_upland_m / upland_m, 1.0F, smoothstep(-100, -3000, before_m));
            height_m[cell] *= stretch;
            roughness_m[cell] *= stretch;
            return;
        }
        const std::size_t part = before_m < upland_m ? 0 : before_m < range_m ? 1 : 2;
        height_m[cell] =
            mix(to_m[part], to_m[part + 1], (before_m - from_m[part]) / (from_m[part + 1] - from_m[part]));
        roughness_m[cell] *= height_m[cell] / before_m;
    });
}

}  // namespace terrella
