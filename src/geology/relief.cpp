#include "geology/relief.h"

#include <fmt/format.h>

#include "body/steering.h"
#include "geology/continents.h"
#include "geology/crust_turn.h"
#include "geology/desert_forms.h"
#include "geology/hotspots.h"
#include "geology/plate_count.h"
#include "geology/sketched_structure.h"
#include "noise/noise.h"
#include "sphere/field_stack.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

constexpr float earth_peak_km = 8.8F;

/// How this body's relief differs from Earth's.
struct Scales {
    explicit Scales(const Body& body)
        : uplands(std::min(std::sqrt(to_float(body.max_elevation_km) / earth_peak_km), 1.3F)),
          mountains(to_float(body.max_elevation_km) / earth_peak_km *
                    mix(1.0F, kind_of(body.tectonics).activity, 0.6F)),
          activity(kind_of(body.tectonics).activity),
          // Without the weight of an ocean, and with winds to fill them, basins are shallow.
          depths(mix(1.0F, 0.25F, smoothstep(0.55F, 0.93F, to_float(body.land_fraction)))),
          arc_crest_m(mix(-380.0F, 60.0F, smoothstep(0.25F, 0.1F, to_float(body.land_fraction)))) {}

    float uplands, mountains, activity, depths, arc_crest_m;
};

/// Noise at one cell, each with mean 0 and a deviation near 0.39.
struct Texture {
    float swell, upland, shelf, folds, massifs, hills, knolls;
};

struct Ground {
    float height_m = 0;
    float roughness_m = 0;
};

/// `inland` is crust in excess of the coast's.
Ground continent(float inland, float hilly, const CellLandforms& land, const Texture& noise,
                 const Scales& scales) {
    const float interior = smoothstep(0, 0.25F, inland);
    const float tableland =
        smoothstep(0.17F, 0.27F, noise.upland + 0.14F * noise.hills) * smoothstep(0, 0.12F, inland);
    const float plateau_m = smoothstep(-0.02F, 0.2F, inland) * land.plateau_m * scales.mountains;
    const float hills_m = (30 + 520 * hilly) * smoothstep(-0.08F, 0.1F, inland) * scales.uplands;

    // Swells and basins scale the land instead of adding to it, so that they never drown it.
    const float rise_m = inland > 0 ? 400 * inland / (inland + 0.36F) + 30 * smoothstep(0, 0.05F, inland)
                                    : 210 * inland / (0.1F - inland);
    const float lowland_m =
        rise_m * std::max(1 + 1.5F * interior * noise.swell, 0.35F) *
            (1 + 0.13F * noise.knolls + 0.2F * noise.hills) +
        scales.uplands * tableland * std::max(430 + 600 * noise.swell, 0.0F) +
        hills_m * std::max(0.55F * interior + noise.hills + 0.4F * noise.massifs, interior - 1);
    const float ground_m =
        plateau_m > 0 || lowland_m < 0 ? lowland_m + plateau_m : lowland_m / (1 - plateau_m / 450);

    const float range_m = smoothstep(-0.1F, 0.12F, inland) * land.range_m * scales.mountains;
    const float peaks =
        std::max(0.64F + 0.62F * noise.folds + 0.5F * noise.massifs + 0.22F * noise.knolls, 0.0F);
    return {ground_m + range_m * (peaks - 0.45F * (1 - interior) * smoothstep(1500, 0, range_m)),
            5 + 0.2F * hills_m + 0.16F * range_m * (0.4F + 0.6F * peaks) + 0.04F * std::abs(plateau_m) +
                std::min(0.12F * land.range_m * scales.mountains, 130.0F) * (1 - interior)};
}

Ground ocean_floor(const CellLandforms& land, const Texture& noise, const Scales& scales) {
    const float young = smoothstep(100, 1600, land.ridge_m);
    const float bumps_m = 60 + 230 * young + 170 * smoothstep(-0.1F, 0.6F, noise.shelf);
    const float plateau_m = 1500 * smoothstep(0.4F, 0.85F, noise.upland + 0.2F * noise.massifs);
    const float floor_m =
        -5250 + (land.sea_floor_m + land.ridge_m) * std::min(scales.activity + 0.3F, 1.0F) +
        400 * noise.swell + plateau_m * (1 - young) + land.range_m * (0.25F + 0.3F * noise.massifs) +
        bumps_m * mix(noise.hills + 0.5F * noise.massifs, 0.6F * noise.hills + 1.3F * noise.folds, young);

    // An arc is a ridge just under the sea, on which volcanoes stand.
    const float arc = smoothstep(0, 0.8F, land.island_arc * (0.6F + 0.5F * scales.activity));
    const float arc_m = scales.arc_crest_m + 1100 * noise.knolls + 900 * noise.hills + 400 * noise.folds;
    return {mix(std::min(floor_m, -900.0F), arc_m, arc) * scales.depths,
            (0.45F * bumps_m + 240 * arc) * scales.depths};
}

/// A shelf, a steep slope and a gentle rise join the two levels. The coast is near `land.crust` 0.
Ground join(float abruptness, float sin_lat, const CellLandforms& land, const Texture& noise,
            const Scales& scales) {
    // Coasts are ragged in hills, in mountains and where ice has been, and smooth on plains.
    const float hilly = smoothstep(-0.1F, 0.6F, noise.upland + 0.6F * noise.shelf);
    const float ragged = 0.05F + 0.2F * hilly + 0.12F * smoothstep(0.65F, 0.9F, std::abs(sin_lat)) +
                         0.16F * smoothstep(0, 1200, land.range_m);
    const float fretting =
        ragged * abruptness *
            (noise.hills + (0.3F * noise.folds + 0.3F * noise.knolls) * smoothstep(0, 600, land.range_m)) -
        0.07F * noise.massifs;
    Ground high = continent(land.crust + fretting, hilly, land, noise, scales);

    const float shelf_width = 0.035F + 0.3F * square(smoothstep(-0.5F, 0.6F, noise.shelf));
    const float past_shelf = -land.crust - 0.7F * fretting - shelf_width * abruptness +
                             abruptness * (0.015F * noise.knolls + 0.05F * noise.massifs);
    if (past_shelf <= 0) return high;
    const Ground low = ocean_floor(land, noise, scales);
    const float descent = 0.6F * smoothstep(0, 0.15F, past_shelf) + 0.4F * smoothstep(0, 0.45F, past_shelf);
    return {mix(high.height_m, low.height_m, descent),
            mix(high.roughness_m, low.roughness_m, descent) + 420 * descent * (1 - descent) * scales.depths};
}

/// A slope that falls kilometres within a cell would show the grid as a row of teeth.
void soften_cliffs(const Grid& grid, Field& height_m) {
    for (int pass = 0; pass < 2; ++pass) {
        height_m = make_field(grid, [&](std::size_t cell) {
            float lowest_m = height_m[cell];
            float highest_m = lowest_m;
            float sum_m = lowest_m;
            for (const Cell neighbour : grid.neighbours[cell]) {
                lowest_m = std::min(lowest_m, height_m[neighbour]);
                highest_m = std::max(highest_m, height_m[neighbour]);
                sum_m += height_m[neighbour];
            }
            const float drop_m = std::min(highest_m - lowest_m, -1.5F * lowest_m);
            return mix(height_m[cell], sum_m / 9, smoothstep(125e3F, 500e3F, drop_m / grid.cell_size));
        });
    }
}

/// Where the crust changes quickly, as beside a trench, it takes more noise to move the coast as far.
Field abruptness_of(const Grid& grid, const Field& crust) {
    const Grid& coarse = Grid::of(std::min(grid.nside, 64));
    const Field broad = resampled(crust, grid, coarse);
    const auto abruptness = [&](std::size_t cell) {
        return std::clamp(length(gradient(coarse, broad, cell)) / 5.5F, 1.0F, 3.0F);
    };
    return resampled(make_field(coarse, abruptness), coarse, grid);
}

/// Noise read at these points is drawn out along the grain: a step across it is also a long step
/// through the sphere's surface.
Points along_grain(const Points& centres, const Field& across_grain_rad) {
    Points points(centres.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        points.set(i, centres[i] * (1 + 2.6F * across_grain_rad[i]));
    }
    return points;
}

Relief relief_of(const Grid& grid, const Structure& structure, const Field& abruptness, const Body& body,
                 Key key) {
    const Grid& coarse = structure_grid(grid);
    const Field swell = make_field_by_patch(coarse, Noise{key["swell"], 2.6F, 3});
    const Field upland = make_field_by_patch(coarse, Noise{key["upland"], 2.3F, 4, 0.52F});
    const Field shelf = make_field_by_patch(coarse, Noise{key["shelf"], 2.8F, 2});
    const FieldStack landforms(
        coarse.nside, {&structure.crust, &structure.range_m, &structure.plateau_m, &structure.sea_floor_m,
                       &structure.ridge_m, &structure.island_arc, &structure.rift, &structure.volcanism});
    const FieldStack textures(coarse.nside,
                              {&swell, &upland, &shelf, &abruptness, &structure.across_grain_rad});
    // A world with no sea still has lowlands, and one with no land still has banks.
    const float coast = level_exceeded_by(structure.crust, std::clamp(body.land_fraction, 0.005, 0.97));
    const Scales scales(body);

    const Field blank(grid.size());
    Relief relief{blank,
                  blank,
                  blank,
                  blank,
                  std::vector<std::uint32_t>(grid.size()),
                  std::vector<PlateEdge>(grid.size())};
    const std::size_t children = grid.size() / coarse.size();
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const std::vector<Field> form = landforms.sample(centres);
        const std::vector<Field> broad = textures.sample(centres);
        const auto folds = Noise{key["folds"], 7, 2, 0.65F, true}.at(along_grain(centres, broad[4]));
        const auto massifs = Noise{key["massifs"], 7.5F, 3, 0.6F, true}.at(centres);
        const auto hills = Noise{key["hills"], 10, 4, 0.62F}.at(centres);
        const auto knolls = Noise{key["knolls"], 34}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const CellLandforms land{form[0][i] - coast, std::max(form[1][i], 0.0F),
                                     form[2][i],         form[3][i],
                                     form[4][i],         form[5][i],
                                     form[6][i],         form[7][i]};
            const Texture noise{broad[0][i], broad[1][i], broad[2][i], folds[i],
                                massifs[i],  hills[i],    knolls[i]};
            const Ground ground = join(broad[3][i], centres.z[i], land, noise, scales);
            relief.height_m[cell] = ground.height_m;
            relief.roughness_m[cell] = ground.roughness_m;
            relief.subsidence_m[cell] =
                420 * smoothstep(0.3F, 0.8F, land.rift + 0.35F * noise.knolls) * land.rift +
                260 * smoothstep(0.62F, 0.95F, -noise.swell - 0.42F * noise.hills);
            relief.volcanism[cell] =
                saturate(land.volcanism * scales.activity * (0.6F + noise.knolls + noise.hills));
            relief.plate[cell] = structure.plate[cell / children].number;
            relief.plate_edge[cell] = structure.plate[cell / children].edge;
        }
    });
    soften_cliffs(grid, relief.height_m);
    add_hotspots(grid, key["hotspots"], scales.activity, scales.uplands, relief);
    add_desert_forms(grid, body.weathered(), key["desert"], relief);
    return relief;
}

Relief turned(Relief relief, const Grid& grid, const CrustTurn& turn) {
    if (turn.is_none()) return relief;
    const FieldStack stack(grid.nside,
                           {&relief.height_m, &relief.roughness_m, &relief.subsidence_m, &relief.volcanism});
    const std::vector<std::uint32_t> plate = relief.plate;
    const std::vector<PlateEdge> plate_edge = relief.plate_edge;
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const Points before = turn.unturned(centres);
        const std::vector<Field> was = stack.sample(before);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            relief.height_m[first + i] = was[0][i];
            relief.roughness_m[first + i] = std::max(was[1][i], 0.0F);
            relief.subsidence_m[first + i] = std::max(was[2][i], 0.0F);
            relief.volcanism[first + i] = saturate(was[3][i]);
            const Cell cell = grid.cell_at(before[i]);
            relief.plate[first + i] = plate[cell];
            relief.plate_edge[first + i] = plate_edge[cell];
        }
    });
    return relief;
}

/// Other plates make other ranges, ridges and trenches on the same continents.
Structure structure_of(const Grid& grid, const Body& body, Key key) {
    const auto land_fraction = to_float(body.land_fraction);
    const Plates plates =
        with_dead_borders(make_plates(key["plates"], land_fraction, body.weathered().continents));
    Structure drawn = build_structure(grid, plates, key, land_fraction, body.weathered());
    const std::size_t count = to_size(body.plates);
    if (!body.given.contains("plates") || count == 0 || count == drawn_plate_count(key["plates"]))
        return drawn;
    Structure steered = build_structure(grid, with_plate_count(plates, count, key["more plates"]), key,
                                        land_fraction, body.weathered());
    steered.crust = std::move(drawn.crust);
    return steered;
}

}  // namespace

Relief raise_relief(const Grid& grid, const Body& body, Key key, const Warn& warn) {
    const Grid& coarse = structure_grid(grid);
    Structure structure = structure_of(coarse, body, key["structure"]);
    const auto raised = [&](const Grid& on) {
        return relief_of(on, structure, abruptness_of(coarse, structure.crust), body, key);
    };
    if (body.continents > 0) {
        const std::size_t count = steer_continents(
            coarse, to_size(body.continents), body.land_fraction, key["continents"],
            [&] { return raised(coarse).height_m; }, structure.crust);
        if (count != to_size(body.continents) && warn) {
            warn(fmt::format("its land makes {} continents instead of {}; try another land_fraction", count,
                             body.continents));
        }
    }
    return turned(raised(grid), grid, CrustTurn(body));
}

Relief raise_relief(const Grid& grid, const Body& body, const CrustSketch& sketch, Key key) {
    const Grid& coarse = structure_grid(grid);
    const std::size_t plates =
        body.plates > 0 ? to_size(body.plates) : drawn_plate_count(key["structure"]["plates"]);
    const Structure structure = sketched_structure(coarse, sketch, plates, key["structure"]);
    return turned(relief_of(grid, structure, Field(coarse.size(), 1), body, key), grid, CrustTurn(body));
}

}  // namespace terrella
