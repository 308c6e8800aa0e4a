#include "geology/structure.h"

#include "noise/noise.h"

namespace terrella {
namespace {

Points on_sphere(Points points) {
    for (std::size_t i = 0; i < points.size(); ++i) points.set(i, points[i] * (1 / length(points[i])));
    return points;
}

Field lobes_of(const StructurePatch& patch, float breakup, Key key) {
    // Small lobes that were bent as far as large ones would be drawn out into ribbons.
    Points lobed(patch.centres.size());
    for (std::size_t i = 0; i < lobed.size(); ++i)
        lobed.set(
            i, patch.crooked[i] + (patch.centres[i] - patch.crooked[i]) * (0.8F * smoothstep(1, 2, breakup)));
    return Noise{key["lobes"], 1.6F * breakup, 4, 0.68F}.at(lobed);
}

}  // namespace

Structure::Structure(std::size_t cells) : plate(cells) {
    for (Field* field : {&crust, &range_m, &plateau_m, &sea_floor_m, &ridge_m, &island_arc, &rift, &volcanism,
                         &across_grain_rad})
        field->resize(cells);
}

void Structure::record(std::size_t cell, const CellLandforms& land) {
    crust[cell] = land.crust;
    range_m[cell] = land.range_m;
    plateau_m[cell] = land.plateau_m;
    sea_floor_m[cell] = land.sea_floor_m;
    ridge_m[cell] = land.ridge_m;
    island_arc[cell] = land.island_arc;
    rift[cell] = land.rift;
    volcanism[cell] = land.volcanism;
    across_grain_rad[cell] = land.grain_sum_rad / land.grain_weight;
}

const Grid& structure_grid(const Grid& grid) {
    // Nothing that plates make is narrower than a few of its cells: 50 km on Earth.
    return Grid::of(std::min(grid.nside, 128));
}

StructurePatch::StructurePatch(const Points& cell_centres, Key key)
    : centres(cell_centres),
      bent(on_sphere(Noise{key["bend"], 1.05F, 3, 0.36F}.warp(centres, 0.23F))),
      crooked(on_sphere(Noise{key["crook"], 3, 3, 0.5F}.warp(bent, 0.09F))),
      varieties{Noise{key["breadth"], 1.9F, 2}.at(centres), Noise{key["plateau"], 3.1F}.at(centres),
                Noise{key["crest"], 5.5F}.at(centres), Noise{key["back"], 4.5F, 2}.at(centres)} {}

Terranes::Terranes(Key key)
    : mosaic_(key["terranes"], 110, suture_reach_rad),
      crust_key_(key["terrane crust"]),
      suture_key_(key["sutures"]) {}

void Terranes::shape(const StructurePatch& patch, std::span<CellLandforms> lands) const {
    const auto claims = mosaic_.claims(patch.crooked);
    for (std::size_t i = 0; i < lands.size(); ++i) {
        const Variety here = patch.variety_at(i);
        lands[i].crust += claims[i].blend(
            0.06F, [&](std::size_t terrane) { return crust_key_[terrane].between(-0.25F, 0.25F); });
        claims[i].for_each_border(0.04F, [&](std::size_t a, std::size_t b, float distance, float weight) {
            shape_suture(suture_key_[a * mosaic_.size() + b], distance, weight, here, lands[i]);
        });
    }
}

std::vector<PlateMargin> margins_of(const Plates& world, Key key) {
    std::vector<PlateMargin> margins;
    for (std::size_t first = 0; first < world.plates.size(); ++first) {
        for (std::size_t second = 0; second < world.plates.size(); ++second) {
            margins.emplace_back(world, first, second, key[first][second]);
        }
    }
    return margins;
}

PlatePlace place_on_plates(const Plates& world, std::span<const PlateMargin> margins,
                           const Mosaic::Claims& claims, Vec3f point, const Variety& variety,
                           const Closing& given_closing) {
    const auto number_of = [&](const Mosaic::Claim& claim) { return world.plates[claim.piece].number; };
    const std::span list = std::span(claims.list).first(claims.count);
    const Mosaic::Claim own = list.front();
    const auto rival =
        std::ranges::find_if(list, [&](auto claim) { return number_of(claim) != number_of(own); });
    if (rival == list.end()) return {number_of(own)};

    const bool is_first = own.piece < rival->piece;
    const std::size_t pair =
        std::min(own.piece, rival->piece) * world.plates.size() + std::max(own.piece, rival->piece);
    const PlateMargin& margin = margins[pair];
    const float closing = given_closing ? given_closing(pair) : margin.closing_at(point);
    // Borders come back to the mosaic's where a third piece is as near, so that they still meet.
    const float third_gap_rad = rival != list.begin() + 1 ? 0
                                : list.size() > 2         ? list[2].gap_rad
                                                          : Plates::reach_rad;
    const float freedom = smoothstep(0, 0.07F, third_gap_rad - rival->gap_rad);
    const float inside_rad =
        rival->gap_rad + (is_first ? freedom : -freedom) * margin.shift_rad(point, closing, variety);
    if (inside_rad < 0) return {number_of(*rival), margin.edge_of(!is_first, closing), -inside_rad};
    return {number_of(own), margin.edge_of(is_first, closing), inside_rad};
}

Structure build_structure(const Grid& grid, const Plates& world, Key key, float land_fraction,
                          const Weathered& form) {
    const std::vector<PlateMargin> margins = margins_of(world, key["margins"]);
    const Terranes terranes(key);
    // The small seas of a dry world lie in basins, and not along the edges of plates.
    const float plate_share = mix(1.0F, 0.25F, smoothstep(0.5F, 0.9F, land_fraction)) / form.breakup;

    Structure structure(grid.size());
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const StructurePatch patch(centres, key);
        const auto claims = world.mosaic.claims(patch.bent);
        const Field lobes = lobes_of(patch, form.breakup, key);
        std::vector<CellLandforms> lands(centres.size());
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const Variety here = patch.variety_at(i);
            CellLandforms& land = lands[i];
            land.crust = claims[i].blend(Plates::reach_rad, [&](std::size_t plate) {
                return world.plates[plate].is_continental() ? 1.0F : 0.0F;
            });
            claims[i].for_each_border(0.06F, [&](std::size_t a, std::size_t b, float distance, float weight) {
                if (!world.has_landforms(a, b)) return;
                margins[a * world.plates.size() + b].shape(centres[i], distance, weight, here, land);
            });
            land.crust = land.crust * plate_share + 0.62F * lobes[i];
            structure.plate[first + i] = place_on_plates(world, margins, claims[i], centres[i], here);
        }
        terranes.shape(patch, lands);
        for (std::size_t i = 0; i < centres.size(); ++i) structure.record(first + i, lands[i]);
    });
    return structure;
}

}  // namespace terrella
