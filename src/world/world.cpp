#include "world/world.h"

#include <mutex>

#include "base/numbers.h"
#include "body/steering.h"
#include "climate/almanac.h"
#include "climate/biomes.h"
#include "climate/clouds.h"

#include "climate/temperature.h"
#include "climate/veil.h"
#include "geology/ice_cracks.h"
#include "geology/structure.h"

#include "sphere/cell_classes.h"
#include "sphere/fields.h"
#include "valleys/overview.h"

#include "valleys/valleys.h"
#include "world/catchments.h"
#include "world/detail.h"
#include "world/given_ground.h"
#include "world/painted_world.h"
#include "world/provinces.h"
#include "world/world_rivers.h"

namespace terrella {
namespace {

/// Given ground has its own peaks, under which nothing is eased.
constexpr float unbounded_m = 1e6F;

Planet planet_of(const WorldGrids& grids) {
    float lowest_m = HUGE_VALF;
    float highest_m = -HUGE_VALF;
    for (std::size_t cell = 0; cell < grids.height_m.size(); ++cell) {
        lowest_m = std::min(lowest_m, grids.height_m[cell] -
                                          std::max({2 * grids.roughness_m[cell], grids.valley_depth_m[cell],
                                                    grids.lake_depth_m[cell]}) -
                                          10);
        highest_m = std::max(highest_m, grids.height_m[cell] + 3 * grids.roughness_m[cell] + 30);
    }
    const Body& body = grids.body;
    highest_m = std::min(highest_m, std::max(highest_ground_m(body), 1.0F));
    return {body.name, body.radius_m(), body.has_sea(), std::min(lowest_m, highest_m), highest_m, body};
}

FieldStack stack_of(const WorldGrids& grids, const std::vector<std::uint8_t>& from_land) {
    const Field lake_depth_m = make_field(Grid::of(grids.nside), [&](std::size_t cell) {
        return from_land[cell] <= 1 ? std::max(grids.lake_depth_m[cell], far_from_water_m) : open_sea_m;
    });
    const Field height = make_field(
        Grid::of(grids.nside), [&](std::size_t cell) { return compressed_height(grids.height_m[cell]); });
    return {grids.nside,
            {&height, &grids.roughness_m, &lake_depth_m, &grids.sea_level_temperature_k, &grids.moisture,
             &grids.ice, &grids.substrate, &grids.volcanism}};
}

bool any_above(std::span<const float> values, float limit) {
    // Counting has no early exit, and so runs in vectors.
    return std::count_if(values.begin(), values.end(), [=](float value) { return value > limit; }) > 0;
}

/// What the plate on the other side does.
PlateEdge facing(PlateEdge edge) {
    return edge == PlateEdge::riding    ? PlateEdge::sinking
           : edge == PlateEdge::sinking ? PlateEdge::riding
                                        : edge;
}

class World final : public Terrain {
public:
    World(WorldGrids&& grids, const std::vector<std::uint8_t>& from_land, std::size_t cache_bytes)
        : Terrain(with_given_range(planet_of(grids), grids)),
          body_(grids.body),
          grid_(Grid::of(grids.nside)),
          stack_(stack_of(grids, from_land)),

          provinces_(provinces_of(grids.nside / 2, body_.world_key()["provinces"])),
          network_(grid_, catchments_of(grids, from_land), scales_of(grids), body_.sea_level_m(),
                   cache_bytes),
          detail_{grids.nside,          body_.world_key()["detail"].bits32(),
                  lapse_k_per_m(body_), body_.sea_level_m(),
                  planet().lowest_m,    grids.given ? unbounded_m : planet().highest_m},
          moisture_(std::move(grids.moisture)),
          rain_gain_(std::move(grids.rain_gain)),
          almanac_(body_, std::move(grids.seasons)),
          plate_(std::move(grids.plate)),
          plate_edge_(std::move(grids.plate_edge)),
          basin_(std::move(grids.basin)) {
        if (body_.planet_class == PlanetClass::frozen) {
            cracks_.emplace(body_.world_key()["cracks"], false);
        }
        if (grids.given) given_.emplace(grids, planet(), std::bind_front(&World::made_heights, this));
    }

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        if (!given_ || given_->has_detail_at(spacing_m)) made_heights(directions, spacing_m, heights_m);
        if (given_) given_->fit(directions, spacing_m, heights_m);
    }

    [[nodiscard]] bool has_surface() const override { return true; }

    void surface(const Directions& directions, double spacing_m, Surface& out) const override {
        Places& places = places_at(directions, spacing_m);
        out.resize(directions.size());
        stack_.sample(places.on_faces, {out.height_m, places.roughness_m, out.lake_depth_m, out.temperature_k,
                                        out.moisture, out.ice, out.substrate, out.volcanism});
        add_valleys(directions, spacing_m, out.lake_depth_m, out.substrate, places);
        if (any_above(places.ashore, 0) || any_above(out.ice, DetailRules::least_ice))
            provinces_.sample(places.on_faces, {places.provinces});
        add_surface_detail(detail_, places, out);
        if (cracks_ && std::ranges::any_of(out.height_m, [](float height_m) { return height_m < 0; }))
            add_cracks(cracks_->at(places.directions, places.spacing_rad), out);
        // This comes last, since it reuses `places`.
        if (given_) given_->fit(directions, spacing_m, detail_.lapse_k_per_m, out);
    }

    void layer(Layer layer, const Directions& directions, double spacing_m,
               std::span<float> values) const override {
        if (layer == Layer::clouds) return cloud_layer(directions, spacing_m, values);
        Surface ground;
        if (layer == Layer::basin) {
            ground.height_m.resize(directions.size());
            heights(directions, spacing_m, ground.height_m);
        } else if (layer != Layer::plate) {
            surface(directions, spacing_m, ground);
        }
        if (layer == Layer::temperature || layer == Layer::rain)
            return almanac_.yearly(layer, stations_at(directions, ground), values);
        if (layer == Layer::koppen) return almanac_.koppen(stations_at(directions, ground), values);
        if (layer == Layer::biome) return classify(ground, Ecology(planet()), values);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = value_of(layer, directions[i].as<float>(), ground, i);
        }
    }

    void weather(int month, const Directions& directions, double spacing_m, Weather& out) const override {
        Surface ground;
        surface(directions, spacing_m, ground);
        almanac_.weather(month, stations_at(directions, ground), out);
    }

    void plate_edges(const Directions& directions, std::span<PlateEdge> edges) const override {
        if (plate_edge_.empty()) return Terrain::plate_edges(directions, edges);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const Vec3f direction = directions[i].as<float>();
            const Cell cell = grid_.cell_at(direction);
            // Borders are smoothed, so part of a cell may lie on the plate beyond.
            const bool is_beyond = class_at(plate_grid_, plate_, direction) != plate_[cell];
            edges[i] = is_beyond ? facing(plate_edge_[cell]) : plate_edge_[cell];
        }
    }

    [[nodiscard]] std::span<const River> rivers() const override { return rivers_.great(); }

    [[nodiscard]] std::vector<River> rivers_in(Cap cap, double spacing_m) const override {
        return network_.scale_for(spacing_m).level == 0 ? Terrain::rivers_in(cap, spacing_m)
                                                        : rivers_.in(cap, spacing_m);
    }

private:
    [[nodiscard]] float radians_of(double ground_m) const { return to_float(ground_m / planet().radius_m); }

    void made_heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const {
        Places& places = places_at(directions, spacing_m);
        thread_local Field lake_depth_m, unused, sand;
        for (Field* field : {&lake_depth_m, &unused, &sand}) field->resize(directions.size());
        stack_.sample(places.on_faces,
                      {heights_m, places.roughness_m, lake_depth_m, unused, unused, unused, sand});
        add_valleys(directions, spacing_m, lake_depth_m, sand, places);
        add_hills(detail_, places, heights_m);
    }

    /// Each thread reuses one, since allocating and clearing it would cost as much as a noise.
    [[nodiscard]] Places& places_at(const Directions& directions, double spacing_m) const {
        thread_local Places places;
        places.directions.assign(directions, 0, directions.size());
        places.on_faces.assign(places.directions);
        places.spacing_rad = radians_of(spacing_m);
        for (Field* field : {&places.roughness_m, &places.ashore, &places.fine_share, &places.provinces})
            field->resize(directions.size());
        places.fine.resize(directions.size());
        return places;
    }

    [[nodiscard]] Stations stations_at(const Directions& directions, const Surface& ground) const {
        std::call_once(gains_made_, [&] {
            gains_.emplace(grid_.nside, std::initializer_list<const Field*>{&rain_gain_});
        });
        Stations stations{{}, ground.height_m, {}, ground.ice};
        stations.directions.assign(directions, 0, directions.size());
        stations.rain_gain = std::move(gains_->sample(stations.directions).front());
        return stations;
    }

    void add_valleys(const Directions& directions, double spacing_m, std::span<const float> lake_depth_m,
                     std::span<const float> sand, Places& places) const {
        find_shores(lake_depth_m, smoothstep(1.3F, 0.7F, places.spacing_rad / grid_.cell_size), places);
        places.is_overview = network_.scale_for(spacing_m).level == 0 && network_.scales().size() > 1;
        if (!any_above(places.fine_share, 0)) return;
        if (!places.is_overview)
            return sample_valleys(network_, directions, places.fine_share, sand, spacing_m, places.fine);
        overview_.sample(places.directions, places.on_faces, places.fine_share, places.fine);
    }

    /// Snow hides the cracks on land.
    static void add_cracks(const IceCracks::Marks& marks, Surface& surface) {
        for (std::size_t i = 0; i < surface.size(); ++i) {
            surface.substrate[i] +=
                marks.stain[i] * smoothstep(0, -120, surface.height_m[i]) * smoothstep(1, 5, surface.ice[i]);
        }
    }

    [[nodiscard]] float value_of(Layer layer, Vec3f direction, const Surface& ground, std::size_t i) const {
        switch (layer) {
            case Layer::plate:
                return to_float(class_at(plate_grid_, plate_, direction));
            case Layer::basin:
                return planet().has_sea && ground.height_m[i] <= 0 ? 0 : basin_at(direction);
            default:
                return ground.moisture[i];
        }
    }

    /// A headland may reach into a cell of sea, and then belongs with the land beside it.
    [[nodiscard]] float basin_at(Vec3f direction) const {
        return to_float(class_at(grid_, basin_, direction, 0));
    }

    void cloud_layer(const Directions& directions, double spacing_m, std::span<float> opacities) const {
        if (!body_.has_clouds) return std::fill(opacities.begin(), opacities.end(), 0.0F);
        thread_local Points points;
        points.assign(directions, 0, directions.size());
        if (body_.is_veiled())
            return veil_opacity(points, body_.spin(), body_.world_key()["veil"], opacities);
        std::call_once(clouds_made_, [&] {
            clouds_ = std::make_unique<Clouds>(body_, grid_, moisture_, body_.world_key()["clouds"]);
        });
        clouds_->opacity(points, radians_of(spacing_m), opacities);
    }

    Body body_;

    const Grid& grid_;
    const Grid& plate_grid_ = structure_grid(grid_);
    FieldStack stack_;

    FieldStack provinces_;
    Network network_;
    Overview overview_{grid_, network_.trunks(), network_.scales(), body_.sea_level_m()};

    DetailRules detail_;
    WorldRivers rivers_{body_, network_, detail_};
    Field moisture_;
    Field rain_gain_;
    Almanac almanac_;
    std::vector<std::uint32_t> plate_;
    std::vector<PlateEdge> plate_edge_;
    std::vector<std::uint32_t> basin_;

    std::optional<IceCracks> cracks_;
    std::optional<GivenGround> given_;

    /// Made when first asked for, since a map needs neither.
    mutable std::once_flag gains_made_;
    mutable std::optional<FieldStack> gains_;
    mutable std::once_flag clouds_made_;
    mutable std::unique_ptr<Clouds> clouds_;
};

}  // namespace

std::unique_ptr<Terrain> world_terrain(WorldGrids grids, std::size_t cache_bytes) {
    if (!grids.body.is_weathered()) return painted_terrain(grids);
    const std::vector<std::uint8_t> from_land = cells_from_land(grids);
    return std::make_unique<World>(std::move(grids), from_land, cache_bytes);
}

}  // namespace terrella
