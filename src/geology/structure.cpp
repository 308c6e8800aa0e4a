#include "geology/structure.h"

#include "noise/noise.h"

namespace terrella {
namespace {

std::vector<PlateMargin> margins_of(const Plates& world, Key key) {
    std::vector<PlateMargin> margins;
    for (std::size_t first = 0; first < world.plates.size(); ++first) {
        for (std::size_t second = 0; second < world.plates.size(); ++second) {
            margins.emplace_back(world, first, second, key[first][second]);
        }
    }
    return margins;
}

Points on_sphere(Points points) {
    for (std::size_t i = 0; i < points.size(); ++i) points.set(i, points[i] * (1 / length(points[i])));
    return points;
}

void record(const Landforms& land, std::size_t cell, Structure& structure) {
    structure.crust[cell] = land.crust;
    structure.range_m[cell] = land.range_m;
    structure.plateau_m[cell] = land.plateau_m;
    structure.sea_floor_m[cell] = land.sea_floor_m;
    structure.ridge_m[cell] = land.ridge_m;
    structure.island_arc[cell] = land.island_arc;
    structure.rift[cell] = land.rift;
    structure.volcanism[cell] = land.volcanism;
    structure.across_grain_rad[cell] = land.grain_sum_rad / land.grain_weight;
}

}  // namespace

Structure build_structure(const Grid& grid, Key key, float land_fraction, const Weathered& form) {
    const Plates world = make_plates(key["plates"], land_fraction, form.continents);
    const std::vector<PlateMargin> margins = margins_of(world, key["margins"]);
    const Mosaic terranes(key["terranes"], 110, suture_reach_rad);
    const Key terrane_key = key["terrane crust"];
    const Key suture_key = key["sutures"];
    // The small seas of a dry world lie in basins, and not along the edges of plates.
    const float plate_share = mix(1.0F, 0.25F, smoothstep(0.5F, 0.9F, land_fraction)) / form.breakup;

    const Field blank(grid.size());
    Structure structure{blank, blank, blank, blank, blank,
                        blank, blank, blank, blank, std::vector<std::uint32_t>(grid.size())};
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const Points bent = on_sphere(Noise{key["bend"], 1.05F, 3, 0.36F}.warp(centres, 0.23F));
        const Points crooked = on_sphere(Noise{key["crook"], 3, 3, 0.5F}.warp(bent, 0.09F));
        const auto plate_claims = world.mosaic.claims(bent);
        const auto terrane_claims = terranes.claims(crooked);
        // Small lobes that were bent as far as large ones would be drawn out into ribbons.
        Points lobed(centres.size());
        for (std::size_t i = 0; i < centres.size(); ++i)
            lobed.set(i, crooked[i] + (centres[i] - crooked[i]) * (0.8F * smoothstep(1, 2, form.breakup)));
        const auto lobes = Noise{key["lobes"], 1.6F * form.breakup, 4, 0.68F}.at(lobed);
        const std::array variety{
            Noise{key["breadth"], 1.9F, 2}.at(centres), Noise{key["plateau"], 3.1F}.at(centres),
            Noise{key["crest"], 5.5F}.at(centres), Noise{key["back"], 4.5F, 2}.at(centres)};

        for (std::size_t i = 0; i < centres.size(); ++i) {
            const Variety here{variety[0][i], variety[1][i], variety[2][i], variety[3][i]};
            Landforms land;
            land.crust = plate_claims[i].blend(Plates::reach_rad, [&](std::size_t plate) {
                return world.plates[plate].is_continental() ? 1.0F : 0.0F;
            });
            plate_claims[i].for_each_border(
                0.06F, [&](std::size_t a, std::size_t b, float distance, float weight) {
                    margins[a * world.plates.size() + b].shape(centres[i], distance, weight, here, land);
                });
            land.crust = land.crust * plate_share + 0.62F * lobes[i] +
                         terrane_claims[i].blend(0.06F, [&](std::size_t terrane) {
                             return terrane_key[terrane].between(-0.25F, 0.25F);
                         });
            terrane_claims[i].for_each_border(
                0.04F, [&](std::size_t a, std::size_t b, float distance, float weight) {
                    shape_suture(suture_key[a * terranes.size() + b], distance, weight, here, land);
                });
            record(land, first + i, structure);
            structure.plate[first + i] = plate_claims[i].list[0].piece;
        }
    });
    return structure;
}

}  // namespace terrella
