#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "body/body.h"
#include "climate/seasons.h"
#include "sphere/mesh.h"
#include "terrain/raster_terrain.h"

namespace terrella {

/// All that a simulation leaves, on the HEALPix grid `nside` in NESTED order. Fields mean what they
/// do in `Surface`, before detail finer than the grid is added.
struct WorldGrids {
    Body body;
    int nside = 0;

    Field height_m;
    /// How tall that finer detail is.
    Field roughness_m;
    Field lake_depth_m;
    Field sea_level_temperature_k;
    Field moisture;
    /// How much more rain falls than `seasons` has.
    Field rain_gain;
    Field ice;
    Field substrate;
    Field volcanism;
    /// How far below `height_m` the cell's stream runs.
    Field valley_depth_m;
    Field drained_km2;
    Field discharge_m3_s;
    /// The neighbour that it drains to, or itself.
    std::vector<Cell> receiver;

    std::vector<std::uint32_t> plate;
    /// Empty where plates were not simulated.
    std::vector<PlateEdge> plate_edge;
    std::vector<std::uint32_t> basin;

    /// Empty for a painted world.
    Seasons seasons;

    /// The ground that the user brought, if any. It is the world's, and `height_m` only summarises it.
    std::shared_ptr<const HeightRaster> given;
    /// A `Pocket` for each cell, if that ground has a sea.
    std::vector<std::uint8_t> pocket;

    friend bool operator==(const WorldGrids&, const WorldGrids&) = default;
};

struct NamedField {
    std::string_view name;
    Field WorldGrids::*field;
};

inline constexpr std::array<NamedField, 12> world_fields{{
    {"height_m", &WorldGrids::height_m},
    {"roughness_m", &WorldGrids::roughness_m},
    {"lake_depth_m", &WorldGrids::lake_depth_m},
    {"sea_level_temperature_k", &WorldGrids::sea_level_temperature_k},
    {"moisture", &WorldGrids::moisture},
    {"rain_gain", &WorldGrids::rain_gain},
    {"ice", &WorldGrids::ice},
    {"substrate", &WorldGrids::substrate},
    {"volcanism", &WorldGrids::volcanism},
    {"valley_depth_m", &WorldGrids::valley_depth_m},
    {"drained_km2", &WorldGrids::drained_km2},
    {"discharge_m3_s", &WorldGrids::discharge_m3_s},
}};

}  // namespace terrella
