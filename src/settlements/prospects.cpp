#include "settlements/prospects.h"

#include "base/numbers.h"
#include "base/parallel.h"
#include "climate/biomes.h"
#include "settlements/flooding.h"
#include "sphere/grid.h"

namespace terrella {
namespace {

constexpr int survey_nside = 128;

/// What water adds to a place, in the order of `Situation`.
constexpr std::array<float, situation_count> situation_gains{2.4F, 1.7F, 1.7F, 1.3F, 1.4F, 1, 1};

class Surveyor {
public:
    Surveyor(const Terrain& terrain, Key key)
        : terrain_(terrain), key_(key), grid_(Grid::of(survey_nside)), cells_(grid_.size()) {
        const std::optional<Body>& body = terrain.planet().body;
        found_.is_living =
            !body || (Ecology(terrain.planet()).has_life && body->atmosphere > Atmosphere::trace);
        found_.spacing_m = grid_.cell_size * terrain.planet().radius_m;
        parallel_runs(grid_.size(), 1024, [&](std::size_t begin, std::size_t end) { survey(begin, end); });
    }

    Prospects prospects() && {
        for (Cell cell = 0; cell < grid_.size(); ++cell) {
            if (cells_[cell].wetness == Wetness::dry) add_cell(cell);
        }
        float best = 0;
        for (const Prospect& prospect : found_.all) best = std::max(best, prospect.appeal);
        for (const Prospect& prospect : found_.all)
            found_.useful_area += square(grid_.cell_size) * saturate(4 * prospect.appeal / best);
        if (found_.is_living) {
            for (const River& river : terrain_.rivers()) add_river(river);
        }
        return std::move(found_);
    }

private:
    struct Land {
        Wetness wetness = Wetness::dry;
        float height_m = 0;
        /// From 0 to 1: how well one could live here, given water.
        float comfort = 0;
        float rain = 0;
    };

    void survey(std::size_t begin, std::size_t end) {
        std::vector<Vec3> centres;
        for (std::size_t cell = begin; cell < end; ++cell)
            centres.push_back(normalized(grid_.centres[cell].as<double>()));
        const Underfoot underfoot(terrain_, centres, found_.spacing_m);
        const Surface& ground = underfoot.ground;
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const float height_m = ground.height_m[i];
            const float polar = to_float(square(centres[i].z));
            const bool has_climate = terrain_.has_surface();
            const float temperature_k =
                has_climate ? ground.temperature_k[i] : 300 - 42 * polar - 0.0065F * std::max(height_m, 0.0F);
            float comfort = (ground.glow_k[i] > 0 ? 0.01F : 1) * (1 - 0.8F * saturate(ground.volcanism[i]));
            if (found_.is_living) {
                comfort *= (0.004F + smoothstep(266, 284, temperature_k)) *
                           (1 - 0.9F * smoothstep(293, 316, temperature_k)) *
                           (ground.ice[i] > 0 ? 0.02F : 1) / (1 + square(std::max(height_m, 0.0F) / 900));
            } else {
                // The middle latitudes have both light and shade.
                comfort *= 1 - 0.8F * square(polar);
            }
            const float rain = has_climate ? smoothstep(0.12F, 0.42F, ground.moisture[i]) *
                                                 (1 - 0.45F * smoothstep(0.62F, 0.8F, ground.moisture[i]))
                                           : 1;
            cells_[begin + i] = {underfoot.wetness[i], height_m, comfort, rain};
        }
    }

    [[nodiscard]] float share_round(Cell cell, Wetness wetness) const {
        return to_float(std::ranges::count(grid_.neighbours[cell], wetness,
                                           [&](Cell other) { return cells_[other].wetness; })) /
               8;
    }

    /// What the cell and its neighbours could feed. A river waters the driest of them.
    [[nodiscard]] float hinterland(Cell cell, float least_rain) const {
        float sum = 0;
        float count = 0;
        float steepest = 0;
        for (const Cell other : grid_.neighbours[cell]) {
            const Land& land = cells_[other];
            if (land.wetness != Wetness::dry) continue;
            sum += land.comfort * (found_.is_living ? std::max(land.rain, least_rain) : 1);
            count += 1;
            steepest = std::max(steepest,
                                std::abs(land.height_m - cells_[cell].height_m) / to_float(found_.spacing_m));
        }
        return (sum + 1e-4F) / std::max(count, 4.0F) / (1 + square(steepest / 0.015F));
    }

    void add(Vec3 direction, Situation situation, float appeal, float discharge_m3_s = 0) {
        // History has its accidents.
        const float luck = key_[found_.all.size()].between(0.65F, 1);
        found_.all.push_back(
            {direction, situation, appeal * luck * situation_gains[to_size(situation)], discharge_m3_s});
    }

    void add_cell(Cell cell) {
        const Vec3 centre = normalized(grid_.centres[cell].as<double>());
        const float sea = share_round(cell, Wetness::sea);
        if (!found_.is_living)
            return add(centre, Situation::outpost, hinterland(cell, 0) * square(1.01F - sea));
        // The less of the sea a shore faces, the deeper it lies in a bay.
        if (sea > 0) return add(centre, Situation::harbour, hinterland(cell, 0.12F) * (1.15F - 0.6F * sea));
        if (share_round(cell, Wetness::fresh) > 0)
            return add(centre, Situation::lakeside, hinterland(cell, 0.3F));
        // A town that lives on its fields needs good ones.
        const float fields = hinterland(cell, 0.02F);
        add(centre, fields > 0.15F ? Situation::lowland : Situation::outpost, fields);
    }

    void add_river(const River& river) {
        const auto add_point = [&](const RiverPoint& point, Situation situation) {
            const float greatness =
                std::clamp(0.45F + 0.17F * std::log10(point.discharge_m3_s + 1), 0.5F, 1.3F);
            add(point.direction, situation,
                greatness * hinterland(grid_.cell_at(point.direction.as<float>()), 0.55F),
                point.discharge_m3_s);
        };
        if (river.mouth == Mouth::sea) add_point(river.points.back(), Situation::river_mouth);
        if (river.mouth == Mouth::river) add_point(river.points.back(), Situation::confluence);
        Vec3 last = river.points.back().direction;
        for (std::size_t i = river.points.size(); i-- > 0;) {
            if (length(river.points[i].direction - last) < 2 * grid_.cell_size) continue;
            last = river.points[i].direction;
            add_point(river.points[i], Situation::riverside);
        }
    }

    const Terrain& terrain_;
    Key key_;
    const Grid& grid_;
    std::vector<Land> cells_;
    Prospects found_;
};

}  // namespace

Prospects prospects_of(const Terrain& terrain, Key key) {
    return Surveyor(terrain, key).prospects();
}

}  // namespace terrella
