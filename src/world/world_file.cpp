#include "world/world_file.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/numbers.h"
#include "base/parallel.h"
#include "body/definition.h"
#include "sphere/grid.h"
#include "sphere/healpix.h"
#include "world/given_arrays.h"
#include "world/npz.h"
#include "world/painted_world.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella {
namespace {

constexpr std::int64_t world_format = 1;

/// No field comes near this, in any of their units.
constexpr float largest_value = 1e6F;
constexpr float largest_sum = 1e16F;

/// River i has the points from `offsets[i]` up to `offsets[i + 1]`.
struct FlatRivers {
    std::vector<std::uint32_t> offsets{0};
    std::vector<std::uint32_t> mouth;
    std::vector<std::uint32_t> is_major;
    std::vector<float> x, y, z, height_m, discharge_m3_s;
};

constexpr std::array<std::pair<std::string_view, std::vector<float> FlatRivers::*>, 5> river_point_arrays{{
    {"river_x", &FlatRivers::x},
    {"river_y", &FlatRivers::y},
    {"river_z", &FlatRivers::z},
    {"river_height_m", &FlatRivers::height_m},
    {"river_discharge_m3_s", &FlatRivers::discharge_m3_s},
}};

FlatRivers flattened(std::span<const River> rivers) {
    FlatRivers flat;
    for (const River& river : rivers) {
        for (const RiverPoint& point : river.points) {
            flat.x.push_back(to_float(point.direction.x));
            flat.y.push_back(to_float(point.direction.y));
            flat.z.push_back(to_float(point.direction.z));
            flat.height_m.push_back(point.height_m);
            flat.discharge_m3_s.push_back(point.discharge_m3_s);
        }
        flat.offsets.push_back(static_cast<std::uint32_t>(flat.x.size()));
        flat.mouth.push_back(static_cast<std::uint32_t>(river.mouth));
        flat.is_major.push_back(river.is_major ? 1 : 0);
    }
    return flat;
}

/// What a NumPy user would otherwise need Terrella or a HEALPix library to work out.
struct CellSummary {
    Field lat_deg, lon_deg, temperature_k;
    std::vector<std::uint8_t> biome, koppen;
};

CellSummary summary_of(const WorldGrids& grids, const Terrain& terrain) {
    const std::size_t cells = to_size(healpix::cell_count(grids.nside));
    CellSummary summary{Field(cells), Field(cells), Field(cells), std::vector<std::uint8_t>(cells),
                        std::vector<std::uint8_t>(cells)};
    const double spacing_m = grids.body.radius_m() * std::sqrt(4 * pi / to_double(cells));
    parallel_runs(cells, 4096, [&](std::size_t begin, std::size_t end) {
        Directions centres(end - begin);
        for (std::size_t cell = begin; cell < end; ++cell) {
            const Vec3 centre = healpix::centre_of(static_cast<healpix::Index>(cell), grids.nside);
            const LatLon place = place_of(centre);
            centres.set(cell - begin, centre);
            summary.lat_deg[cell] = to_float(place.lat_deg);
            summary.lon_deg[cell] = to_float(place.lon_deg);
        }
        terrain.layer(Layer::temperature, centres, spacing_m, {&summary.temperature_k[begin], end - begin});
        Field classes(end - begin);
        for (const auto& [layer, numbers] :
             {std::pair(Layer::biome, &summary.biome), std::pair(Layer::koppen, &summary.koppen)}) {
            terrain.layer(layer, centres, spacing_m, classes);
            std::ranges::transform(classes, &(*numbers)[begin],
                                   [](float number) { return static_cast<std::uint8_t>(number); });
        }
    });
    return summary;
}

/// JSON can escape all that is not ASCII, which spares a conversion between encodings.
std::u32string wide_json(const std::string& json) {
    const std::string ascii = nlohmann::ordered_json::parse(json).dump(2, ' ', true);
    return {ascii.begin(), ascii.end()};
}

std::string narrow_json(const std::u32string& json) {
    std::string ascii;
    for (const std::uint32_t letter : json) {
        if (letter < 0x80) {
            ascii += static_cast<char>(letter);
        } else if (letter < 0x10000) {
            ascii += fmt::format("\\u{:04x}", letter);
        } else {
            ascii += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (letter >> 10), 0xDC00 + (letter & 0x3FF));
        }
    }
    return ascii;
}

template <class Number>
std::vector<Number> read_exactly(const NpzReader& file, std::string_view name, std::size_t count) {
    std::vector<Number> values = file.numbers<Number>(name, count);
    if (values.size() != count) {
        throw Error(fmt::format("the array \"{}\" has {} values; expected {}", name, values.size(), count));
    }
    return values;
}

Body read_body(const NpzReader& file, const Path& folder) {
    if (!file.has("format") || !file.has("definition")) {
        throw Error("is not a world file; `terrella generate --save-grids` writes them");
    }
    if (const std::uint32_t format = read_exactly<std::uint32_t>(file, "format", 1).front();
        format != world_format) {
        throw Error(fmt::format("has format {}, and this Terrella reads format {}; upgrade it", format,
                                world_format));
    }
    // Stored grids keep their values under any generator, so there is nothing to warn of.
    Body body = parse_definition(
        narrow_json(file.text("definition")), "its definition", [](const auto&) {}, folder);
    if (body.radius_km <= 0 || body.gravity_g <= 0 || body.distance_au <= 0 || body.star_temperature_k <= 0 ||
        body.star_luminosity_suns <= 0 || body.day_hours == 0) {
        throw Error("its definition is incomplete; a world file must hold every value");
    }
    return body;
}

Field read_field(const NpzReader& file, std::string_view name, std::size_t cells) {
    Field field = read_exactly<float>(file, name, cells);
    const bool is_sum = name == "drained_km2" || name == "discharge_m3_s";
    const float least = is_sum ? 0 : -largest_value;
    const float most = is_sum ? largest_sum : largest_value;
    for (std::size_t cell = 0; cell < cells; ++cell) {
        if (field[cell] >= least && field[cell] <= most) continue;
        throw Error(
            fmt::format("the array \"{}\" holds {:g} at index {}; expected a number from {:g} to {:g}", name,
                        field[cell], cell, least, most));
    }
    return field;
}

std::vector<Cell> read_receivers(const NpzReader& file, const Grid& grid) {
    std::vector<Cell> receivers = read_exactly<Cell>(file, "receiver", grid.size());
    for (Cell cell = 0; cell < grid.size(); ++cell) {
        if (receivers[cell] == cell || std::ranges::count(grid.neighbours[cell], receivers[cell]) > 0)
            continue;
        throw Error(
            fmt::format("the array \"receiver\" holds {} at index {}; expected that cell or a neighbour",
                        receivers[cell], cell));
    }
    return receivers;
}

std::vector<PlateEdge> read_plate_edges(const NpzReader& file, std::size_t cells) {
    if (!file.has("plate_edge")) return {};
    constexpr auto last = static_cast<std::uint32_t>(PlateEdge::riding);
    std::vector<PlateEdge> edges;
    for (const std::uint32_t edge : read_exactly<std::uint32_t>(file, "plate_edge", cells)) {
        if (edge > last) {
            throw Error(fmt::format("the array \"plate_edge\" holds {} at index {}; expected 0 to {}", edge,
                                    edges.size(), last));
        }
        edges.push_back(static_cast<PlateEdge>(edge));
    }
    return edges;
}

WorldGrids read_grids(const NpzReader& file, const Path& folder) {
    WorldGrids grids;
    grids.body = read_body(file, folder);
    const std::uint32_t nside = read_exactly<std::uint32_t>(file, "nside", 1).front();
    if (!std::has_single_bit(nside) || nside < min_nside || nside > Grid::max_nside) {
        throw Error(fmt::format("has nside {}; expected a power of two from {} to {}", nside, min_nside,
                                Grid::max_nside));
    }
    grids.nside = to_int(nside);
    const std::size_t cells = to_size(healpix::cell_count(nside));
    for (const auto& [name, field] : world_fields) grids.*field = read_field(file, name, cells);
    if (grids.body.is_weathered()) {
        for (const auto& [name, field] : season_fields)
            grids.seasons.*field = read_field(file, name, Seasons::values);
    }
    grids.plate = read_exactly<std::uint32_t>(file, "plate", cells);
    grids.plate_edge = read_plate_edges(file, cells);
    grids.basin = read_exactly<std::uint32_t>(file, "basin", cells);
    grids.receiver = read_receivers(file, Grid::of(grids.nside));
    read_given_ground(file, grids);
    return grids;
}

template <class Read>
auto read_file(const Path& path, const Read& read) {
    require_readable(path);
    try {
        return read(NpzReader(path), path.parent_path());
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace

bool is_world_file(const Path& path) {
    return extension_of(path) == ".npz";
}

std::uintmax_t world_file_bytes(int nside) {
    // Three grids of numbers, the summary, and an allowance for rivers.
    constexpr std::size_t arrays = world_fields.size() + 3 + 4 + 2;
    return (to_size(healpix::cell_count(nside)) * arrays + season_fields.size() * Seasons::values) *
           sizeof(float);
}

void save_world(const WorldGrids& grids, const Path& path) {
    if (grids.height_m.empty()) return save_world(with_sampled_grids(grids), path);
    require_free_space(path, world_file_bytes(grids.nside));
    const std::u32string definition = wide_json(definition_json(grids.body, path.parent_path()));
    const auto terrain = world_terrain(grids);
    const FlatRivers rivers = flattened(terrain->rivers());
    const CellSummary summary = summary_of(grids, *terrain);

    std::vector<NpyArray> arrays{NpyArray::of_one("format", world_format),
                                 NpyArray::of_one("generator", generator_version),
                                 NpyArray::of_one("nside", grids.nside),
                                 NpyArray::of_text("definition", definition),
                                 NpyArray::of("lat_deg", summary.lat_deg),
                                 NpyArray::of("lon_deg", summary.lon_deg),
                                 NpyArray::of("temperature_k", summary.temperature_k),
                                 NpyArray::of("biome", summary.biome),
                                 NpyArray::of("koppen", summary.koppen),
                                 NpyArray::of("plate", grids.plate),
                                 NpyArray::of("basin", grids.basin),
                                 NpyArray::of("receiver", grids.receiver)};
    for (const auto& [name, field] : world_fields) arrays.push_back(NpyArray::of(name, grids.*field));
    std::vector<std::uint8_t> plate_edges(grids.plate_edge.size());
    std::ranges::transform(grids.plate_edge, plate_edges.begin(),
                           [](PlateEdge edge) { return static_cast<std::uint8_t>(edge); });
    if (!plate_edges.empty()) arrays.push_back(NpyArray::of("plate_edge", plate_edges));
    if (grids.body.is_weathered()) {
        for (const auto& [name, field] : season_fields)
            arrays.push_back(NpyArray::of(name, grids.seasons.*field));
    }
    arrays.push_back(NpyArray::of("river_offsets", rivers.offsets));
    arrays.push_back(NpyArray::of("river_mouth", rivers.mouth));
    arrays.push_back(NpyArray::of("river_is_major", rivers.is_major));
    for (const auto& [name, values] : river_point_arrays) {
        arrays.push_back(NpyArray::of(name, rivers.*values));
    }
    const GivenArrays given(grids);
    given.append_to(arrays);
    write_npz(arrays, path);
}

WorldGrids load_world(const Path& path) {
    return read_file(path, read_grids);
}

Body load_world_body(const Path& path) {
    return read_file(path, read_body);
}

}  // namespace terrella
