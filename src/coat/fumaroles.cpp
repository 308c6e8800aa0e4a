#include "coat/fumaroles.h"

#include "coat/wobble.h"

namespace terrella {
namespace {

constexpr double fume_cell_m = 4;

void add_puff(EastNorth centre, double radius_m, float strength, Raster& fumes) {
    const PlaneGrid& grid = fumes.grid;
    const int column = to_int(grid.column_at(centre)), row = to_int(grid.row_at(centre));
    const int reach = to_int(radius_m / grid.cell_m) + 2;
    for (int y = std::max(row - reach, 0); y <= std::min(row + reach, grid.rows - 1); ++y) {
        for (int x = std::max(column - reach, 0); x <= std::min(column + reach, grid.columns - 1); ++x)
            fumes(x, y) = std::max(
                fumes(x, y), strength * bump(to_float(length(grid.centre_of(x, y) - centre) / radius_m)));
    }
}

/// Along a line of close places, in clusters some `cluster_m` long.
void add_clusters(const std::vector<EastNorth>& line, double cluster_m, Key key, Raster& fumes) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const double along = to_double(i) * fumes.grid.cell_m / cluster_m + key["start"].unit();
        const float ends = smoothstep(0, 6, to_float(std::min(i + 1, line.size() - i)));
        const float strength =
            ends * smoothstep(0.05F, 0.7F, wobble(key[0], along) + 0.45F * wobble(key[1], 4.3 * along));
        if (strength == 0) continue;
        const EastNorth aside{wobble(key[2], 3.1 * along), wobble(key[3], 3.1 * along)};
        const double radius_m = cluster_m * (0.09 + 0.13 * strength) * (1 + 0.4 * wobble(key[4], 7 * along));
        add_puff(line[i] + aside * (0.04 * cluster_m), radius_m, strength, fumes);
    }
}

/// On each bearing, where the ground stands highest over a cone of gentle slope: the top of the wall.
std::vector<EastNorth> rim_round(const Raster& height_m, EastNorth centre, double nearest_m,
                                 double farthest_m, double step_m) {
    constexpr double gentle_slope = 0.2;
    std::vector<EastNorth> rim(to_size(pi * (nearest_m + farthest_m) / step_m));
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const double bearing_rad = 2 * pi * to_double(i) / to_double(rim.size());
        double highest_m = -HUGE_VAL;
        for (int step = 0; step <= 200; ++step) {
            const double out_m = mix(nearest_m, farthest_m, step / 200.0);
            const EastNorth place = centre + EastNorth{std::sin(bearing_rad), std::cos(bearing_rad)} * out_m;
            const double over_m = height_m.bilinear(place) - gentle_slope * out_m;
            if (over_m > highest_m) std::tie(highest_m, rim[i]) = std::pair(over_m, place);
        }
    }
    return rim;
}

}  // namespace

Raster find_fumes(const SiteGround& ground, Key key) {
    const PlaneGrid& grid = ground.height_m.grid;
    Raster fumes(grid.coarser(std::max(to_int(fume_cell_m / grid.cell_m), 1)));
    const double step_m = fumes.grid.cell_m;
    for (std::size_t index = 0; const FissureSegment& segment : ground.fissures) {
        std::vector<EastNorth> line(to_size(length(segment.to - segment.from) / step_m));
        for (std::size_t i = 0; i < line.size(); ++i)
            line[i] = segment.from + (segment.to - segment.from) * (to_double(i) / to_double(line.size()));
        add_clusters(line, 170, key["fissures"][index++], fumes);
    }
    for (std::size_t index = 0; const PlacedPit& pit : ground.pits) {
        add_clusters(rim_round(ground.height_m, pit.centre, 0.6 * pit.radius_m, 1.5 * pit.radius_m, step_m),
                     std::min(0.7 * pit.radius_m, 300.0), key["pits"][index++], fumes);
    }
    for (std::size_t index = 0; const PlacedCone& cone : ground.cones) {
        add_clusters(
            rim_round(ground.height_m, cone.throat, 0.1 * cone.radius_m, 0.6 * cone.radius_m, step_m),
            std::min(0.5 * cone.radius_m, 120.0), key["cones"][index++], fumes);
    }
    return fumes;
}

}  // namespace terrella
