// The members of the stages' results, for the cache. A binding stops compiling when its struct gains one.
#pragma once

#include "site/archive.h"
#include "site/built_site.h"

namespace terrella {

inline void transfer_members(Archive& archive, EastNorth& place) {
    archive(place.east_m, place.north_m);
}

inline void transfer_members(Archive& archive, Raster& raster) {
    auto& [columns, rows, cell_m, north_west] = raster.grid;
    archive(columns, rows, cell_m, north_west, raster.values);
}

inline void transfer_members(Archive& archive, PlacedPit& pit) {
    auto& [centre, radius_m, floor_m, rim_m, lake_level_m] = pit;
    archive(centre, radius_m, floor_m, rim_m, lake_level_m);
}

inline void transfer_members(Archive& archive, PlacedCone& cone) {
    auto& [throat, radius_m] = cone;
    archive(throat, radius_m);
}

inline void transfer_members(Archive& archive, FissureSegment& segment) {
    auto& [from, to] = segment;
    archive(from, to);
}

inline void transfer_members(Archive& archive, SiteGround& ground) {
    auto& [height_m, apron_m, lava_lake, frost_floor, obstacle, fresh_wall, fresh_cone, pits, cones,
           fissures] = ground;
    archive(height_m, apron_m, lava_lake, frost_floor, obstacle, fresh_wall, fresh_cone, pits, cones,
            fissures);
}

inline void transfer_members(Archive& archive, LavaField& lava) {
    auto& [thickness_m, age, vents, erupted_m3, lost_m3] = lava;
    archive(thickness_m, age, vents, erupted_m3, lost_m3);
}

inline void transfer_members(Archive& archive, Fallout& fallout) {
    auto& [amount, hue, age, fan, frost] = fallout;
    archive(amount, hue, age, fan, frost);
}

inline void transfer_members(Archive& archive, SiteFallout& fallout) {
    auto& [site, apron] = fallout;
    archive(site, apron);
}

inline void transfer_members(Archive& archive, MaterialWeight& material) {
    auto& [name, weight] = material;
    archive(name, weight);
}

inline void transfer_members(Archive& archive, SiteSurface& surface) {
    auto& [albedo, apron_albedo, emission, glow, roughness, position_m, deposit, frost, deposit_color,
           materials, deposit_age, fan] = surface;
    archive(albedo, apron_albedo, emission, glow, roughness, position_m, deposit, frost, deposit_color,
            materials, deposit_age, fan);
}

}  // namespace terrella
