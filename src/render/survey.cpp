#include "render/survey.h"

#include <mutex>

#include "base/numbers.h"
#include "base/parallel.h"
#include "render/palette.h"

namespace terrella {

Survey::Survey(const Terrain& terrain, std::size_t width, std::size_t detail_px)
    : projection(width, width / 2), interest(width * width / 2) {
    const Planet& planet = terrain.planet();
    const Ecology ecology(planet);
    std::mutex mutex;
    parallel_runs(projection.height(), 8, [&](std::size_t top, std::size_t bottom) {
        Directions directions;
        projection.directions({0, static_cast<std::ptrdiff_t>(top), width, bottom - top}, directions);
        Surface surface;
        sample_surface(terrain, directions, 2 * pi * planet.radius_m / to_double(detail_px), surface);
        for (std::size_t i = 0; i < surface.size(); ++i) {
            const bool is_land = !planet.has_sea || surface.height_m[i] > 0;
            interest[top * width + i] = !is_land ? 0.0F : surface.ice[i] > 0 ? 0.15F : 1.0F;
        }
        if (planet.body && !planet.body->is_weathered()) {
            for (std::size_t i = 0; i < surface.size(); ++i) {
                const float stained = smoothstep(0.45F, 0.7F, surface.stain[i]);
                // Of a giant, only the great storm matters.
                const float contrast =
                    planet.body->is_giant() ? 0 : 3 * std::abs(surface.tone[i] - surface.tone[i ^ 1]);
                interest[top * width + i] = 0.3F * saturate(contrast + stained);
            }
            return;
        }
        if (!terrain.has_surface()) return;
        std::vector<float> classes(surface.size());
        classify(surface, ecology, classes);
        std::bitset<biome_count> seen;
        for (const float biome : classes) seen[to_size(biome)] = true;
        const std::scoped_lock lock(mutex);
        biomes |= seen;
    });
}

void Survey::centre_on(double lon_deg) {
    const int width = to_int(projection.width());
    const auto columns = std::lround((lon_deg / 360 + 1) * width) % width;
    for (auto row = interest.begin(); row != interest.end(); row += width)
        std::rotate(row, row + columns, row + width);
}

}  // namespace terrella
