#include "site/features.h"

#include <array>

namespace terrella {
namespace {

EastNorth towards(double bearing_rad) {
    return {std::sin(bearing_rad), std::cos(bearing_rad)};
}

EastNorth slope_at(const Raster& raster, EastNorth place) {
    const PlaneGrid& grid = raster.grid;
    return raster.gradient(std::clamp(to_int(grid.column_at(place) + 0.5), 0, grid.columns - 1),
                           std::clamp(to_int(grid.row_at(place) + 0.5), 0, grid.rows - 1));
}

float share_at(const Raster& raster, EastNorth place) {
    return raster.empty() ? 0 : raster.bilinear(place);
}

/// The cells of a pit's lake that lie a little way out from its shore, where the crust sinks and gas escapes.
std::vector<EastNorth> offshore_places(const Raster& lake, const PlacedPit& pit, double& lake_radius_m) {
    const PlaneGrid& grid = lake.grid;
    const double reach_m = 1.5 * pit.radius_m, step_m = std::max(grid.cell_m, reach_m / 150);
    const auto is_molten = [&](EastNorth place) {
        return grid.inset_m(place) > 0 && lake.bilinear(place) > 0.9F && length(place - pit.centre) < reach_m;
    };
    std::vector<EastNorth> molten, offshore;
    const int steps = to_int(reach_m / step_m);
    for (int north = -steps; north <= steps; ++north) {
        for (int east = -steps; east <= steps; ++east) {
            const EastNorth place = pit.centre + EastNorth{to_double(east), to_double(north)} * step_m;
            if (is_molten(place)) molten.push_back(place);
        }
    }
    lake_radius_m = step_m * std::sqrt(to_double(molten.size()) / pi);
    const auto is_clear_for = [&](EastNorth place, double clear_m) {
        for (int eighth = 0; eighth < 8; ++eighth) {
            if (!is_molten(place + towards(eighth * pi / 4) * clear_m)) return false;
        }
        return true;
    };
    std::ranges::copy_if(molten, std::back_inserter(offshore), [&](EastNorth place) {
        return is_clear_for(place, 0.12 * lake_radius_m) && !is_clear_for(place, 0.45 * lake_radius_m);
    });
    return offshore.empty() ? molten : offshore;
}

void add_fountains(const Raster& lake, const PlacedPit& pit, const FeatureOptions& options,
                   double gravity_m_s2, Key key, std::vector<Fountain>& fountains) {
    constexpr double usual_speed_m_s = 15;
    double lake_radius_m = 0;
    std::vector<EastNorth> places = offshore_places(lake, pit, lake_radius_m);
    const int count = options.fountains.value_or(std::clamp(to_int(lake_radius_m / 45), 1, 6));
    const double tallest_m = options.fountain_height_m.value_or(
        std::min(square(usual_speed_m_s) / (2 * gravity_m_s2), 0.5 * lake_radius_m));
    for (int rank = 0; rank < count && !places.empty(); ++rank) {
        const Key own = key[to_size(rank)];
        const EastNorth place = places[own["place"].below(static_cast<std::uint32_t>(places.size()))];
        const double height_m = tallest_m * (rank == 0 ? 1 : own["height"].between(0.25F, 0.75F));
        fountains.push_back({place, height_m, std::min(0.2 * height_m, 0.1 * lake_radius_m)});
        std::erase_if(places,
                      [&](EastNorth other) { return length(other - place) < 1.5 * lake_radius_m / count; });
    }
}

/// How likely each kind of block is to lie at a place, from 0 to about 1.
struct BlockSupply {
    const Raster& height_m;
    const SiteGround& ground;
    const LavaField& lava;

    /// In the order of `BlockOrigin`.
    [[nodiscard]] std::array<float, 3> at(EastNorth place) const {
        const EastNorth slope = slope_at(height_m, place);
        // Nothing rests above the angle of repose.
        const float rests = smoothstep(0.78F, 0.55F, to_float(length(slope)));
        if (rests == 0 || share_at(ground.lava_lake, place) > 0) return {};
        const float unburied = smoothstep(1, 0, share_at(lava.thickness_m, place));
        return {rests * talus(place, slope), rests * unburied * ejecta(place), rests * rubble(place)};
    }

    /// Below cliffs, and most of all where the slope eases.
    [[nodiscard]] float talus(EastNorth place, EastNorth slope) const {
        if (length(slope) < 0.02) return 0;
        const EastNorth uphill = slope * (1 / length(slope));
        float supply = 0;
        for (const double away_m : {12.0, 30.0, 70.0}) {
            const EastNorth above = slope_at(height_m, place + uphill * (away_m + height_m.grid.cell_m));
            supply += 0.4F * smoothstep(0.6F, 1.1F, to_float(dot(above, uphill)));
        }
        return supply;
    }

    /// Thinning with the cube of distance, as ejecta do.
    [[nodiscard]] float ejecta(EastNorth place) const {
        const auto from = [&](EastNorth centre, double radius_m) {
            const float radii = to_float(length(place - centre) / std::max(radius_m, 1.0));
            return smoothstep(0.9F, 1.05F, radii) / std::max(radii * radii * radii, 1.0F);
        };
        float supply = 0;
        for (const PlacedPit& pit : ground.pits) supply += 0.15F * from(pit.centre, pit.radius_m);
        for (const PlacedCone& cone : ground.cones) supply += 0.3F * from(cone.throat, 0.6 * cone.radius_m);
        return supply;
    }

    /// What tumbles from the fronts of flows.
    [[nodiscard]] float rubble(EastNorth place) const {
        if (lava.thickness_m.empty()) return 0;
        return 0.25F * smoothstep(0.15F, 0.5F, to_float(length(slope_at(lava.thickness_m, place)))) *
               smoothstep(4, 1, lava.thickness_m.bilinear(place));
    }
};

/// As many are larger than a size as its power of -2.2, as on lunar slopes.
double block_size_m(const FeatureOptions& options, BlockOrigin origin, float luck) {
    constexpr double exponent = 2.2;
    const double largest_m = origin == BlockOrigin::talus
                                 ? options.largest_block_m
                                 : mix(options.least_block_m, options.largest_block_m, 0.4);
    const double rarest = std::pow(options.least_block_m / largest_m, exponent);
    return options.least_block_m * std::pow(mix(1.0, rarest, to_double(luck)), -1 / exponent);
}

std::vector<ScatteredBlock> scatter_blocks(const BlockSupply& supply, const FeatureOptions& options,
                                           Key key) {
    struct Candidate {
        /// The lowest are taken.
        float turn;
        ScatteredBlock block;
    };
    const PlaneGrid& grid = supply.height_m.grid;
    const double spacing_m = std::max(6.0, grid.cell_m * std::sqrt(to_double(grid.size())) / 1000);
    const PlaneGrid lattice{to_int(grid.columns * grid.cell_m / spacing_m),
                            to_int(grid.rows * grid.cell_m / spacing_m), spacing_m, grid.north_west};
    std::vector<std::vector<Candidate>> rows(to_size(lattice.rows));
    for_each_cell(lattice, [&](int column, int row) {
        const Key own = key[lattice.index_of(column, row)];
        const EastNorth jitter{own[1].between(-0.5F, 0.5F), own[2].between(-0.5F, 0.5F)};
        const EastNorth place = lattice.centre_of(column, row) + jitter * spacing_m;
        const std::array<float, 3> supplies = supply.at(place);
        const auto* most = std::ranges::max_element(supplies);
        const float luck = own[3].unit();
        if (luck >= *most) return;
        const auto origin = static_cast<BlockOrigin>(most - supplies.begin());
        rows[to_size(row)].push_back(
            {luck / *most,
             {place, block_size_m(options, origin, own[4].unit()), own[5].between(0, 360), origin}});
    });

    std::vector<Candidate> candidates;
    for (const auto& row : rows) candidates.insert(candidates.end(), row.begin(), row.end());
    std::ranges::stable_sort(candidates, {}, &Candidate::turn);
    std::vector<ScatteredBlock> blocks(std::min(candidates.size(), to_size(options.blocks)));
    for (std::size_t rank = 0; rank < blocks.size(); ++rank) blocks[rank] = candidates[rank].block;
    std::ranges::stable_sort(blocks, std::greater(), &ScatteredBlock::size_m);
    return blocks;
}

}  // namespace

SiteFeatures place_features(const Raster& height_m, const SiteGround& ground, const LavaField& lava,
                            const FeatureOptions& options, double gravity_m_s2, Key key) {
    SiteFeatures features;
    for (std::size_t pit = 0; pit < ground.pits.size(); ++pit) {
        if (!ground.pits[pit].lake_level_m) continue;
        add_fountains(ground.lava_lake, ground.pits[pit], options, gravity_m_s2, key["fountains"][pit],
                      features.fountains);
    }
    features.blocks = scatter_blocks({height_m, ground, lava}, options, key["blocks"]);
    return features;
}

}  // namespace terrella
