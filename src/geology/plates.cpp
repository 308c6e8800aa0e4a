#include "geology/plates.h"

#include "body/steering.h"

namespace terrella {
namespace {

std::vector<float> areas_of(const Mosaic& mosaic) {
    constexpr std::size_t samples = 1000;
    std::vector<float> areas(mosaic.size());
    for (std::size_t i = 0; i < samples; ++i) {
        areas[mosaic.piece_at(spiral_direction(i, samples))] += 1.0F / samples;
    }
    return areas;
}

/// The plate without a continent for which `appeal(site, plate)` is greatest.
template <class Appeal>
std::size_t best_free_plate(const Plates& world, const Appeal& appeal) {
    std::size_t best = 0;
    float most = -HUGE_VALF;
    for (std::size_t plate = 0; plate < world.plates.size(); ++plate) {
        if (world.plates[plate].is_continental()) continue;
        const float value = appeal(world.mosaic.site(plate), plate);
        if (value > most) best = plate;
        most = std::max(most, value);
    }
    return best;
}

/// Returns the sum of each continent's sites, which points at its middle.
std::vector<Vec3f> grow_continents(Plates& world, Key key, float wanted_area, int continents) {
    const std::vector<float> areas = areas_of(world.mosaic);
    std::vector<Vec3f> middles(continents > 0 ? to_size(continents) : 4 + key["count"].below(3));
    float area = 0;
    for (std::size_t step = 0; step < middles.size() || (area < wanted_area && step < areas.size()); ++step) {
        const bool is_founding = step < middles.size();
        // Early continents win most of the later plates, so sizes differ.
        const std::size_t continent =
            is_founding ? step
                        : to_size(std::pow(key["grower"][step].unit(), 1.35F) * to_float(middles.size() - 1));
        const std::size_t chosen = best_free_plate(world, [&](Vec3f site, std::size_t plate) {
            float appeal = 0.45F * key["appeal"][step][plate].unit() - 0.3F * square(square(square(site.z)));
            if (!is_founding) return appeal + 1.5F * dot(site, normalized(middles[continent]));
            for (const Vec3f other : middles) appeal -= 2 * std::max(dot(site, other) - 0.35F, 0.0F);
            return appeal + std::min(10 * areas[plate], 0.4F);
        });
        world.plates[chosen].continent = to_int(continent);
        middles[continent] = middles[continent] + world.mosaic.site(chosen);
        area += areas[chosen];
    }
    return middles;
}

}  // namespace

Plates make_plates(Key key, float land_fraction, int continents) {
    const std::size_t count = drawn_plate_count(key) + Plates::dead_borders;
    Plates world{Mosaic(key["mosaic"], count, Plates::reach_rad), std::vector<Plate>(count)};
    // Shelves and young oceans take up a third of the plates that carry continents.
    const float continental_area = std::min(1.55F * land_fraction, 0.35F + 0.5F * land_fraction);
    const std::vector<Vec3f> middles =
        grow_continents(world, key["continents"], continental_area, continents);

    for (std::size_t index = 0; index < count; ++index) {
        Plate& plate = world.plates[index];
        plate.number = static_cast<std::uint32_t>(index);
        plate.spin = random_direction(key["axis"][index]) * key["speed"][index].between(0.5F, 1);
        if (!plate.is_continental()) continue;
        // Continents are slow, and are continents because their plates have been coming together.
        const Vec3f inward = cross(world.mosaic.site(index), normalized(middles[to_size(plate.continent)]));
        plate.spin = plate.spin * 0.6F + inward * 0.7F;
    }
    return world;
}

}  // namespace terrella
