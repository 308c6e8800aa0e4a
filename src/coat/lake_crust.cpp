#include "coat/lake_crust.h"

#include "coat/wobble.h"
#include "plane/filters.h"

namespace terrella {
namespace {

constexpr int most_breaks = 14;

struct Cell {
    int column = 0, row = 0;
};

/// The cells of each connected lake.
std::vector<std::vector<Cell>> find_lakes(const Raster& lava_lake) {
    const PlaneGrid& grid = lava_lake.grid;
    std::vector<std::vector<Cell>> lakes;
    std::vector<bool> seen(lava_lake.values.size());
    const auto claim = [&](Cell cell) {
        if (cell.column < 0 || cell.row < 0 || cell.column >= grid.columns || cell.row >= grid.rows) return;
        const std::size_t index = grid.index_of(cell.column, cell.row);
        if (seen[index] || lava_lake.values[index] < 0.5F) return;
        seen[index] = true;
        lakes.back().push_back(cell);
    };
    for (std::size_t index = 0; index < seen.size(); ++index) {
        if (lava_lake.values[index] < 0.5F || seen[index]) continue;
        lakes.emplace_back();
        claim({to_int(index % to_size(grid.columns)), to_int(index / to_size(grid.columns))});
        // The list grows as it is read.
        for (std::size_t next = 0; next < lakes.back().size();) {
            const auto [column, row] = lakes.back()[next++];
            for (const Cell beside :
                 {Cell{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}})
                claim(beside);
        }
    }
    return lakes;
}

/// On a grid just large enough, and negative on land.
Raster inset_of(std::span<const Cell> cells, const PlaneGrid& grid) {
    constexpr int border = 3;
    const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::column);
    const auto [north, south] = std::ranges::minmax(cells, {}, &Cell::row);
    const Cell corner{west.column - border, north.row - border};
    Raster land({east.column + border + 1 - corner.column, south.row + border + 1 - corner.row, grid.cell_m,
                 grid.north_west + EastNorth{to_double(corner.column), -to_double(corner.row)} * grid.cell_m},
                1);
    for (const Cell cell : cells) land(cell.column - corner.column, cell.row - corner.row) = 0;
    Raster inset_m = distance_m(land, to_float(grid.cell_m * land.grid.columns));
    for (float& value_m : inset_m.values) value_m -= to_float(grid.cell_m * (value_m > 0 ? 0.5 : 1));
    return blurred(inset_m, grid.cell_m);
}

/// The share of a footprint that lies within `half_width_m` of a line.
float line_share(float distance_m, float half_width_m, float footprint_m) {
    const float reach_m = footprint_m / 2;
    return saturate(
        (std::min(distance_m + reach_m, half_width_m) - std::max(distance_m - reach_m, -half_width_m)) /
        footprint_m);
}

/// Of an opening: bare melt, and a dull skirt where it has only just skinned over.
float seam_emission(float distance_m, float half_width_m, float footprint_m) {
    const float skirt_m = 3.2F * half_width_m, spread_m = skirt_m + footprint_m / 2;
    const float skirt = 0.3F * skirt_m / spread_m * std::exp(-std::max(distance_m, 0.0F) / spread_m);
    return mix(skirt, 1.0F, line_share(distance_m, half_width_m, footprint_m));
}

}  // namespace

double LakeCrust::Plate::along_m(EastNorth place) const {
    return dot(place - origin, {-across.north_m, across.east_m});
}

double LakeCrust::Plate::offset_m(EastNorth place) const {
    const double along = along_m(place) / size_m;
    return dot(place - origin, across) +
           size_m * (0.1 * wobble(key[1], 1.7 * along) + 0.034 * zigzag(key[2], 6.1 * along) +
                     0.011 * zigzag(key[3], 23 * along) + 0.004 * zigzag(key[4], 83 * along) +
                     0.0012 * zigzag(key[11], 290 * along));
}

LakeCrust::LakeCrust(const Raster& lava_lake, const SurfaceOptions& options)
    : heat_(to_float(options.lake_heat)) {
    const PlaneGrid& grid = lava_lake.grid;
    for (const std::vector<Cell>& cells : find_lakes(lava_lake)) {
        const double width_m = grid.cell_m * std::sqrt(to_double(cells.size()));
        const Key key = options.key["lakes"][pools_.size()];
        Pool pool{inset_of(cells, grid),
                  options.plate_m > 0 ? options.plate_m : 5.5 * std::sqrt(width_m),
                  {{key, width_m}}};
        // Scattered places stand for the lake's shape, however coarse its cells.
        std::vector<EastNorth> places(to_size(std::min(1500 * square(width_m / pool.plate_m), 200'000.0)));
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Key own = key["places"][i];
            const Cell cell = cells[own.below(static_cast<std::uint32_t>(cells.size()))];
            places[i] = grid.centre_of(cell.column, cell.row) +
                        EastNorth{own[0].unit() - 0.5, own[1].unit() - 0.5} * grid.cell_m;
        }
        shatter(pool, 0, places, 0);
        pools_.push_back(std::move(pool));
    }
}

void LakeCrust::shatter(Pool& pool, std::size_t index, std::span<EastNorth> places, int depth) {
    if (places.size() < 8 || depth == most_breaks) return;
    Plate plate = pool.plates[index];
    EastNorth centre, stretch;
    for (const EastNorth place : places) centre = centre + place * (1 / to_double(places.size()));
    for (const EastNorth place : places) {
        const auto [east, north] = place - centre;
        stretch = stretch + EastNorth{east * east - north * north, 2 * east * north};
    }
    // Plates grind small against the shore, and in a few belts between the large ones.
    const float inset = pool.inset_m.bilinear(centre) / to_float(pool.plate_m);
    const EastNorth in_plates = centre * (0.7 / pool.plate_m);
    const float calm = wobble(pool.plates[0].key["belts"], in_plates.east_m, in_plates.north_m);
    const double whole_m = pool.plate_m * mix(0.3F, 0.75F, smoothstep(0.05F, 0.7F, inset)) *
                           std::exp2(1.3F * calm + plate.key["whole"].between(-0.8F, 0.8F));
    if (plate.size_m < std::min(whole_m, 1.15 * pool.plate_m) && depth > 1) return;

    const double heading_rad =
        std::atan2(stretch.north_m, stretch.east_m) / 2 + plate.key["turn"].between(-0.7F, 0.7F);
    plate.across = {std::cos(heading_rad), std::sin(heading_rad)};
    plate.origin = centre + plate.across * (plate.size_m * plate.key["shift"].between(-0.28F, 0.28F));
    const auto second =
        std::ranges::stable_partition(places, [&](EastNorth at) { return plate.offset_m(at) < 0; });
    const std::array<std::span<EastNorth>, 2> sides{places.first(places.size() - second.size()), second};
    for (std::size_t side = 0; side < 2; ++side) {
        plate.parts[side] = pool.plates.size();
        pool.plates.push_back(
            {plate.key["part"][side],
             plate.size_m * std::sqrt(to_double(sides[side].size()) / to_double(places.size()))});
        shatter(pool, plate.parts[side], sides[side], depth + 1);
    }
    pool.plates[index] = plate;
}

CrustSample LakeCrust::on_pool(const Pool& pool, EastNorth place, float footprint_m) const {
    std::array<std::pair<const Plate*, float>, most_breaks> seams;
    std::size_t count = 0;
    const Plate* plate = pool.plates.data();
    while (plate->parts[0] != 0) {
        const float offset_m = to_float(plate->offset_m(place));
        seams[count++] = {plate, offset_m};
        plate = &pool.plates[plate->parts[offset_m < 0 ? 0 : 1]];
    }

    // The plate has drifted, which opens the seams behind it and shuts those ahead.
    const EastNorth drift{plate->key[5].between(-1, 1), plate->key[6].between(-1, 1)};
    const float scale_m = to_float(pool.plate_m / 100);
    float emission = 0, youth = 0;
    for (const auto& [seam, offset_m] : std::span(seams).first(count)) {
        const float distance_m = std::abs(offset_m),
                    rank = std::min(to_float(seam->size_m / pool.plate_m), 3.0F) / 3;
        if (distance_m > 25 * scale_m + footprint_m) continue;
        const double along_m = seam->along_m(place);
        const float parting = to_float(dot(drift, seam->across)) * (offset_m < 0 ? -1.0F : 1.0F);
        const float open = smoothstep(-0.1F, 1.3F,
                                      0.8F * wobble(seam->key[7], 2.3 * along_m / seam->size_m) +
                                          0.45F * parting + 0.8F * rank - 0.32F);
        const float half_width_m = scale_m * (0.1F + open * (0.3F + 1.1F * rank * open)) *
                                   (1 + 0.5F * zigzag(seam->key[8], along_m / (4 * scale_m)));
        emission = std::max(
            emission, mix(0.03F, 0.85F + 0.15F * wobble(seam->key[12], along_m / (2.5 * scale_m)), open) *
                          seam_emission(distance_m, half_width_m, footprint_m));
        youth = std::max(
            youth, open * smoothstep(25 * scale_m, 0, distance_m) *
                       (1 + 0.6F * zigzag(seam->key[9], distance_m / std::max(1.2F * scale_m, footprint_m))));
    }

    const Key shore = pool.plates[0].key["shore"];
    const EastNorth at = place * (1 / scale_m);
    const float open = smoothstep(-0.3F, 1.0F,
                                  0.8F * wobble(shore[0], at.east_m / 70, at.north_m / 70) +
                                      0.45F * wobble(shore[1], at.east_m / 13, at.north_m / 13) +
                                      0.3F * to_float(drift.east_m));
    const float inset_m = pool.inset_m.bilinear(place);
    const float margin_m = scale_m * open * (1.6F + wobble(shore[2], at.east_m / 3.5, at.north_m / 3.5));
    emission = std::max(emission, std::min(1.3F * open, 1.0F) *
                                      seam_emission(std::abs(inset_m - margin_m), margin_m, footprint_m));
    return {saturate(heat_ * emission) * smoothstep(0, footprint_m / 2, inset_m),
            saturate(plate->key[10].between(0.1F, 0.55F) + 0.45F * youth)};
}

CrustSample LakeCrust::at(EastNorth place, double footprint_m) const {
    for (const Pool& pool : pools_) {
        if (pool.inset_m.grid.inset_m(place) > 0 && pool.inset_m.bilinear(place) > 0)
            return on_pool(pool, place, std::max(to_float(footprint_m), 0.01F));
    }
    return {};
}

}  // namespace terrella
