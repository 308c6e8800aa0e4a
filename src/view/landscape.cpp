#include "view/landscape.h"

#include "base/parallel.h"
#include "view/ground_cover.h"
#include "view/trees.h"

namespace terrella {
namespace {

constexpr int finest_level = -3;
/// A plot starts to turn into its parent at this share of its range.
constexpr float fade_from = 0.62F;

struct Between {
    Between(float column, float row) {
        const int left = std::clamp(to_int(column), 0, to_int(PlotKey::steps) - 1);
        const int top = std::clamp(to_int(row), 0, to_int(PlotKey::steps) - 1);
        const float across = saturate(column - to_float(left));
        const float down = saturate(row - to_float(top));
        first = to_size(top) * Plot::side + to_size(left);
        weights = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down};
    }

    std::size_t first;
    std::array<float, 4> weights;
};

class Surveyor {
public:
    Surveyor(const Terrain& terrain, const Palette& palette, const Camera& camera, float fineness)
        : terrain_(terrain),
          palette_(palette),
          camera_(camera),
          fineness_(fineness),
          floor_m_(terrain.planet().has_sea ? 0 : terrain.planet().lowest_m) {}

    /// Four plots that hold all that can be seen, and what shades it.
    [[nodiscard]] std::vector<PlotKey> roots() const {
        const double reach_rad =
            std::min(dip_rad(camera_.eye.z) + 2 * dip_rad(terrain_.planet().highest_m + 100), 2.4);
        const double reach_m = 2 * camera_.stage.radius_m * std::tan(reach_rad / 2);
        const int level = std::max(std::ilogb(reach_m / PlotKey::steps) + 1, finest_level);
        return {{level, -1, -1}, {level, -1, 0}, {level, 0, -1}, {level, 0, 0}};
    }

    /// Returns the children to be drawn in its place.
    std::vector<PlotKey> fill(Plot& plot, const Plot* parent) const {
        cover_ground(terrain_, palette_, camera_, parent, plot);
        plot.height_m = plot.own_height_m;
        plot.fade.resize(plot.height_m.size());
        if (parent != nullptr) fade_into(*parent, plot);

        float nearest_m = HUGE_VALF;
        for (std::size_t node = 0; node < plot.height_m.size(); ++node) {
            nearest_m = std::min(
                nearest_m, distance_m(plot.key, node / Plot::side, node % Plot::side, plot.height_m[node]));
        }
        plot.is_drawn = plot.key.level == finest_level || nearest_m > range_m(plot.key.level - 1);
        std::vector<PlotKey> children;
        for (int quarter = 0; quarter < 4 && !plot.is_drawn; ++quarter) {
            const PlotKey child{plot.key.level - 1, 2 * plot.key.row + quarter / 2,
                                2 * plot.key.column + quarter % 2};
            if (may_show(child, plot)) children.push_back(child);
        }
        return children;
    }

private:
    /// Round the planet, from a height to its horizon.
    [[nodiscard]] double dip_rad(double height_m) const {
        const double radius_m = camera_.stage.radius_m;
        return std::acos(std::min((radius_m + floor_m_) / (radius_m + height_m), 1.0));
    }

    /// Levels finer than anything that the terrain has need not reach far.
    [[nodiscard]] float range_m(int level) const {
        const float spacing_m = std::ldexp(1.0F, level);
        return spacing_m * std::max(fineness_ * std::min(spacing_m / camera_.finest_m, 1.0F),
                                    std::clamp(2 * fineness_, 100.0F, 200.0F));
    }

    [[nodiscard]] float distance_m(PlotKey key, std::size_t row, std::size_t column, float height_m) const {
        const float spacing_m = key.spacing_m();
        return length(camera_.stage.point_at(key.u_m() + to_float(column) * spacing_m,
                                             key.v_m() + to_float(row) * spacing_m, height_m) -
                      camera_.eye);
    }

    void fade_into(const Plot& parent, Plot& plot) const {
        const float range = range_m(plot.key.level);
        for (std::size_t node = 0; node < plot.nodes.size(); ++node) {
            const std::size_t row = node / Plot::side;
            const std::size_t column = node % Plot::side;
            const float coarse_m =
                from_parent(plot.key, row, column, [&](std::size_t at) { return parent.height_m[at]; });
            const float fade =
                smoothstep(fade_from * range, range, distance_m(plot.key, row, column, coarse_m));
            if (fade == 0) continue;
            plot.fade[node] = fade;
            plot.height_m[node] = mix(plot.height_m[node], coarse_m, fade);
            for (std::size_t channel = 0; channel < NodeChannel::count; ++channel) {
                const float coarse = from_parent(plot.key, row, column,
                                                 [&](std::size_t at) { return parent.nodes[at][channel]; });
                std::int16_t& value = plot.nodes[node][channel];
                value = static_cast<std::int16_t>(mix(to_float(value), coarse, fade));
            }
        }
    }

    /// Whether any of it could be inside the frame and this side of the horizon.
    [[nodiscard]] bool may_show(PlotKey key, const Plot& parent) const {
        float low_m = HUGE_VALF;
        float high_m = -HUGE_VALF;
        for (std::size_t row = 0; row <= PlotKey::steps / 2; ++row) {
            const auto [low, high] = std::ranges::minmax(
                std::span(parent.height_m)
                    .subspan((key.row_in_parent() + row) * Plot::side + key.column_in_parent(),
                             PlotKey::steps / 2 + 1));
            low_m = std::min(low_m, low);
            high_m = std::max(high_m, high);
        }
        const float radius_m = to_float(camera_.stage.radius_m);
        const float side_m = key.side_m();
        // Finer ground rises and falls about this, and the planet bulges between the corners.
        const float unknown_m =
            std::min(3 * key.spacing_m(), terrain_.planet().highest_m - floor_m_) + 0.3F * (high_m - low_m);
        low_m -= unknown_m;
        high_m += unknown_m + tallest_tree_m;

        const auto gap_m = [&](float from_m) { return std::clamp(0.0F, from_m, from_m + side_m); };
        const double away_rad =
            2 * std::atan(std::hypot(gap_m(key.u_m()), gap_m(key.v_m())) / (2 * radius_m));
        if (away_rad > dip_rad(camera_.eye.z) + dip_rad(high_m)) return false;
        if (side_m > radius_m / 2) return true;

        std::array<float, 4> inside_m{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3f seen = camera_.seen(camera_.stage.point_at(
                key.u_m() + to_float(corner & 1) * side_m, key.v_m() + to_float(corner >> 1 & 1) * side_m,
                corner < 4 ? low_m : high_m + square(side_m) / (3 * radius_m)));
            const float across_m = camera_.half_width * seen.z;
            const float above_m = camera_.half_height * seen.z;
            const std::array within_m{across_m - seen.x, across_m + seen.x, above_m - seen.y,
                                      above_m + seen.y};
            for (std::size_t edge = 0; edge < 4; ++edge)
                inside_m[edge] = std::max(inside_m[edge], within_m[edge]);
        }
        // A tree just outside still leans into the frame.
        return std::ranges::min(inside_m) > -tallest_tree_m / 2;
    }

    const Terrain& terrain_;
    const Palette& palette_;
    const Camera& camera_;
    float fineness_;
    float floor_m_;
};

}  // namespace

Readings Plot::read(float column, float row) const {
    const auto [first, weights] = Between(column, row);
    const Node* node = &nodes[first];
    Readings readings;
    for (std::size_t channel = 0; channel < NodeChannel::count; ++channel) {
        readings[channel] = (weights[0] * node[0][channel] + weights[1] * node[1][channel] +
                             weights[2] * node[side][channel] + weights[3] * node[side + 1][channel]) *
                            (1 / node_unit);
    }
    return readings;
}

float Plot::height_at(float column, float row) const {
    const auto [first, weights] = Between(column, row);
    const float* node = &height_m[first];
    return weights[0] * node[0] + weights[1] * node[1] + weights[2] * node[side] +
           weights[3] * node[side + 1];
}

void for_each_level(Plots& plots, const std::function<void(std::span<Plot*>)>& work) {
    std::map<int, std::vector<Plot*>, std::greater<>> levels;
    for (auto& [key, plot] : plots) levels[key.level].push_back(&plot);
    for (auto& [level, members] : levels) work(members);
}

Directions directions_in(const Stage& stage, PlotKey key, std::size_t margin) {
    const std::size_t side = Plot::side + 2 * margin;
    const double spacing_m = key.spacing_m();
    const double first_u_m = key.u_m() - to_double(margin) * spacing_m;
    const double first_v_m = key.v_m() - to_double(margin) * spacing_m;
    Directions directions(side * side);
    for (std::size_t row = 0; row < side; ++row) {
        for (int column = 0; column < to_int(side); ++column) {
            directions.set(
                row * side + to_size(column),
                stage.direction_at(first_u_m + column * spacing_m, first_v_m + to_double(row) * spacing_m));
        }
    }
    return directions;
}

Plots survey_ground(const Terrain& terrain, const Palette& palette, const Camera& camera, float fineness,
                    const Progress& progress) {
    const Surveyor surveyor(terrain, palette, camera, fineness);
    std::vector<PlotKey> keys = surveyor.roots();
    const int top_level = keys[0].level;
    const int last_level =
        std::clamp(std::ilogb(std::max(camera.eye.z - camera.ground_height_m, 1.0F) * 2 / fineness),
                   finest_level, top_level);
    Plots plots;
    while (!keys.empty()) {
        const int level = keys[0].level;
        for (const PlotKey key : keys) plots[key].key = key;
        std::vector<std::vector<PlotKey>> children(keys.size());
        parallel_runs(keys.size(), 1, [&](std::size_t index, std::size_t) {
            const PlotKey key = keys[index];
            children[index] =
                surveyor.fill(plots.at(key), level == top_level ? nullptr : &plots.at(key.parent()));
        });
        for (const PlotKey key : keys) {
            if (level < top_level) plots.at(key.parent()).hollow = {};
        }
        keys.clear();
        for (const std::vector<PlotKey>& four : children) keys.insert(keys.end(), four.begin(), four.end());
        const std::size_t levels = to_size(top_level - last_level + 1);
        if (progress)
            progress(keys.empty() ? levels : std::min(to_size(top_level - level), levels - 1), levels);
    }
    return plots;
}

}  // namespace terrella
