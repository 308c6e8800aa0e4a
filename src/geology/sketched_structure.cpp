#include "geology/sketched_structure.h"

#include "geology/sketch_outline.h"
#include "noise/noise.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// How fast the crust thickens inland from an ordinary coast, for each radian.
constexpr float usual_crust_slope = 5.5F;

/// Spread over `places`, each at the middle of those nearest it (Lloyd 1982).
std::vector<Vec3f> sites_among(const std::vector<Vec3f>& places, std::size_t count, Key key) {
    if (places.empty()) return {random_direction(key)};
    std::vector<Vec3f> sites;
    const auto nearest_to = [&](Vec3f place) {
        return to_size(std::ranges::max_element(sites, {}, [&](Vec3f site) { return dot(site, place); }) -
                       sites.begin());
    };
    sites.push_back(places[key.below(static_cast<std::uint32_t>(places.size()))]);
    while (sites.size() < std::min(count, places.size()))
        sites.push_back(
            std::ranges::min(places, {}, [&](Vec3f place) { return dot(place, sites[nearest_to(place)]); }));
    for (int pass = 0; pass < 3; ++pass) {
        std::vector<Vec3f> sums = sites;
        for (const Vec3f place : places) sums[nearest_to(place)] = sums[nearest_to(place)] + place;
        std::ranges::transform(sums, sites.begin(), [](Vec3f sum) { return normalized(sum); });
    }
    return sites;
}

Plates plates_at(std::vector<Vec3f> sites, int continent, Key key) {
    std::vector<Plate> plates;
    for (std::uint32_t number = 0; number < sites.size(); ++number)
        plates.push_back(
            {continent, random_direction(key[number]) * key["speed"][number].between(0.5F, 1), number});
    return {Mosaic(std::move(sites), Plates::reach_rad), std::move(plates)};
}

/// Two sets of plates, each covering the sphere. One holds where continents are, and the other elsewhere.
class FittedPlates {
public:
    FittedPlates(const std::array<std::vector<Vec3f>, 2>& sites, Key key)
        : key_(key),
          ocean_(plates_at(sites[0], Plate::oceanic, key["ocean"])),
          land_(plates_at(sites[1], 0, key["land"])),
          in_ocean_(margins_of(ocean_, key["ocean margins"])),
          on_land_(margins_of(land_, key["land margins"])),
          between_lands_(margins_of(plates_at(sites[1], Plate::oceanic, key["land"]), key["young oceans"])),
          offshore_({Mosaic({random_direction(key["near"]), random_direction(key["far"])}, Plates::reach_rad),
                     {Plate{0, {}, 0}, Plate{Plate::oceanic, {}, 1}}},
                    0, 1, key["offshore"]) {}

    /// Adds the landforms of their borders to a patch, and says whose each of its cells is.
    void shape(const SketchOutline& outline, std::size_t first, const StructurePatch& patch,
               std::span<CellLandforms> lands, std::span<PlatePlace> plate) const {
        const auto ocean_claims = ocean_.mosaic.claims(patch.bent);
        const auto land_claims = land_.mosaic.claims(patch.crooked);
        for (std::size_t i = 0; i < lands.size(); ++i) {
            const std::size_t cell = first + i;
            const Vec3f point = patch.centres[i];
            const Variety here = patch.variety_at(i);
            const float active = outline.active[cell];
            const float on_plate_rad = outline.on_plate_rad[cell] + (0.01F + 0.06F * (1 - active)) * here[0];
            const float carried = smoothstep(-0.06F, 0.06F, on_plate_rad);
            const float ashore = smoothstep(-0.14F, -0.03F, outline.inland_rad[cell]);
            ocean_claims[i].for_each_border(0.06F,
                                            [&](std::size_t a, std::size_t b, float distance, float weight) {
                                                in_ocean_[a * ocean_.plates.size() + b].shape(
                                                    point, distance, weight * (1 - carried), here, lands[i]);
                                            });
            land_claims[i].for_each_border(
                0.06F, [&](std::size_t a, std::size_t b, float distance, float weight) {
                    const std::size_t pair = a * land_.plates.size() + b;
                    on_land_[pair].shape(point, closing_on_land(pair), distance, weight * carried * ashore,
                                         here, lands[i]);
                    between_lands_[pair].shape(point, -1, distance, weight * carried * (1 - ashore), here,
                                               lands[i]);
                });
            const float closing_offshore = mix(-0.25F, 0.45F, active);
            if (std::abs(on_plate_rad) < Plates::reach_rad)
                offshore_.shape(point, closing_offshore, on_plate_rad, 1, here, lands[i]);

            const float past_edge_rad = on_plate_rad + offshore_.shift_rad(point, closing_offshore, here);
            if (past_edge_rad > 0) {
                plate[i] = place_on_plates(
                    land_, on_land_, land_claims[i], point, here,
                    [&](std::size_t pair) { return mix(-1.0F, closing_on_land(pair), ashore); });
            } else {
                plate[i] = place_on_plates(ocean_, in_ocean_, ocean_claims[i], point, here);
                plate[i].number += static_cast<std::uint32_t>(land_.plates.size());
            }
            if (std::abs(past_edge_rad) < plate[i].inside_rad)
                plate[i].edge = offshore_.edge_of(past_edge_rad > 0, closing_offshore);
        }
    }

private:
    [[nodiscard]] float closing_on_land(std::size_t pair) const { return key_[pair].between(-0.2F, 0.7F); }

    Key key_;
    Plates ocean_, land_;
    std::vector<PlateMargin> in_ocean_, on_land_, between_lands_;
    PlateMargin offshore_;
};

/// Of the oceanic plates, and of the continental ones.
std::array<std::vector<Vec3f>, 2> sites_for(const Grid& grid, const SketchOutline& outline, std::size_t count,
                                            Key key) {
    constexpr std::size_t samples = 3000;
    Points points(samples);
    for (std::size_t i = 0; i < samples; ++i) points.set(i, spiral_direction(i, samples));
    const StructurePatch patch(points, key);
    std::array<std::vector<Vec3f>, 2> places;
    std::size_t carried = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const Cell cell = grid.cell_at(points[i]);
        carried += outline.on_plate_rad[cell] > 0 ? 1 : 0;
        if (outline.on_plate_rad[cell] <= 0) places[0].push_back(patch.bent[i]);
        if (outline.on_plate_rad[cell] > 0 && outline.inland_rad[cell] > -0.05F)
            places[1].push_back(patch.crooked[i]);
    }
    const std::size_t on_land = std::clamp<std::size_t>(count * carried / samples, 1, count - 1);
    return {sites_among(places[0], count - on_land, key["ocean sites"]),
            sites_among(places[1], on_land, key["land sites"])};
}

/// Ridges run along the paint, and a broad patch holds a plateau.
void raise_painted_mountains(float inside_rad, const Variety& variety, CellLandforms& land) {
    // What the user painted must stand out from what they did not.
    land.range_m *= 0.42F;
    land.plateau_m *= 0.5F;
    // A stroke of a brush is even, and a range pinches, swells and throws out spurs.
    const float x = inside_rad + 0.022F * variety[3] + 0.014F * variety[0];
    const float core = smoothstep(-0.035F, 0.035F, x);
    const float foothills = smoothstep(-0.15F, 0, x);
    const float heart = smoothstep(0.035F, 0.09F, x) * smoothstep(-0.5F, 0.3F, variety[1]);
    const float outlier =
        bump((x + 0.065F + 0.03F * variety[2]) / 0.028F) * smoothstep(0, 0.5F, variety[1] - variety[3]);
    land.range_m += 3400 * core * (1 + 0.65F * variety[2]) * (1 - 0.55F * heart) + 1300 * outlier +
                    900 * foothills * smoothstep(-0.4F, 0.5F, variety[3] - variety[1]);
    land.plateau_m += (350 + 400 * variety[1]) * foothills + 300 * core + 1500 * heart;
    land.add_grain(inside_rad, 2 * foothills);
}

/// Crust to add: broad sweeps, and smaller bays along some coasts.
Field lobes_of(const StructurePatch& patch, Key key) {
    Field lobes = Noise{key["sweeps"], 1.7F, 2, 0.6F}.at(patch.bent);
    const Field bays = Noise{key["bays"], 7, 3, 0.6F}.at(patch.crooked);
    for (std::size_t i = 0; i < lobes.size(); ++i)
        lobes[i] = 0.55F * lobes[i] + 0.45F * bays[i] * smoothstep(-0.4F, 0.3F, patch.variety_at(i)[0]);
    return lobes;
}

/// `wander_rad` moves the coast, as far as there is room.
float crust_at(const SketchOutline& outline, std::size_t cell, float wander_rad, float swell) {
    const float room_rad = outline.room_rad[cell];
    const float most_rad = 0.6F * room_rad * outline.freedom;
    const float inland_rad =
        outline.inland_rad[cell] + wander_rad * most_rad / std::hypot(wander_rad, most_rad);
    // Small islands and narrow straits must be steep, or the finer noise would wipe them out.
    const float slope = std::clamp(0.5F / room_rad, usual_crust_slope, inland_rad > 0 ? 40.0F : 22.0F);
    const float crust = inland_rad * slope * (1 + 0.5F * swell);
    return crust > 0 ? crust / (1 + 0.9F * crust)
                     : crust * (1 + 1.4F * outline.active[cell]) / (1 - 0.3F * crust);
}

}  // namespace

Structure sketched_structure(const Grid& grid, const CrustSketch& sketch, std::size_t plate_count, Key key) {
    const SketchOutline outline(grid, sketch, key);
    const FittedPlates plates(sites_for(grid, outline, plate_count, key), key["plates"]);
    const Terranes terranes(key);

    Structure structure(grid.size());
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const StructurePatch patch(centres, key);
        std::vector<CellLandforms> lands(centres.size());
        plates.shape(outline, first, patch, lands, std::span(structure.plate).subspan(first, centres.size()));
        for (CellLandforms& land : lands) land.crust *= 0.15F;
        terranes.shape(patch, lands);
        const Field lobes = lobes_of(patch, key);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            CellLandforms& land = lands[i];
            if (outline.has_mountains)
                raise_painted_mountains(outline.in_mountains_rad[first + i], patch.variety_at(i), land);
            // Painted mountains are not to be drowned.
            const float firm = 0.02F * smoothstep(-0.06F, 0, outline.in_mountains_rad[first + i]);
            land.crust =
                crust_at(outline, first + i,
                         (0.7F * land.crust + lobes[i] + outline.capes[first + i]) / usual_crust_slope + firm,
                         std::clamp(patch.variety_at(i)[1], -1.0F, 1.0F));
            structure.record(first + i, land);
        }
    });
    return structure;
}

}  // namespace terrella
