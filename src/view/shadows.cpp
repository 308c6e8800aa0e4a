// The chart's columns run towards the sun. A node is shaded if any ground further up its column stands
// higher across the sun's rays. Each plot searches a few steps itself and asks its parent about the rest,
// so far ridges are judged at a coarser spacing, much as the sun's disc blurs them.
#include "view/shadows.h"

#include "base/parallel.h"

namespace terrella {
namespace {

constexpr std::size_t search_steps = 32;
constexpr std::size_t side = Plot::side;
constexpr float nothing_m = -1e12F;

/// For each node, the highest ground towards the sun, measured across its rays, and how far off that is.
struct Skyline {
    std::vector<float> top_m, distance_m;
};

using Skylines = std::map<PlotKey, Skyline>;

/// Adds the plots whose heights are needed, and returns those whose skylines are.
Skylines add_casters(Plots& plots) {
    const int top_level = plots.rbegin()->first.level;
    Skylines skylines;
    for (const auto& [key, plot] : plots) skylines[key];
    // Parents sort after their children, and so are reached in their turn.
    for (const auto& [key, skyline] : skylines) {
        for (const PlotKey needed : {key, key.sunward()}) {
            plots[needed].key = needed;
            if (key.level < top_level) skylines[needed.parent()];
        }
    }
    return skylines;
}

void sample_caster(const Terrain& terrain, const Camera& camera, Plot& plot) {
    plot.own_height_m.resize(square(side));
    terrain.heights(directions_in(camera.stage, plot.key, 0), plot.key.terrain_spacing_m(camera),
                    plot.own_height_m);
    if (!terrain.planet().has_sea) return;
    for (float& height_m : plot.own_height_m) height_m = std::max(height_m, 0.0F);
}

/// Heights across the sun's rays, of a plot and of as much of the next as it searches.
std::vector<float> across_rays(const Camera& camera, const Plot& plot, const Plot& next) {
    std::vector<float> across_m((side + search_steps) * side);
    const PlotKey key = plot.key;
    for (std::size_t row = 0; row < side + search_steps; ++row) {
        const float* heights_m =
            row < side ? &plot.own_height_m[row * side] : &next.own_height_m[(row - PlotKey::steps) * side];
        for (int column = 0; column < to_int(side); ++column) {
            const Vec3f point =
                camera.stage.point_at(key.u_m() + to_float(column) * key.spacing_m(),
                                      key.v_m() + to_float(row) * key.spacing_m(), heights_m[column]);
            across_m[row * side + to_size(column)] = point.z * camera.sun.y - point.y * camera.sun.z;
        }
    }
    return across_m;
}

/// What the parents know of the ground beyond a plot's own search.
Skyline far_skyline(PlotKey key, const Skylines& skylines) {
    Skyline far{std::vector(square(side), nothing_m), std::vector(square(side), 0.0F)};
    for (std::size_t row = 0; row < side; ++row) {
        const bool is_in_next = row + search_steps > PlotKey::steps;
        const PlotKey holder = is_in_next ? key.sunward() : key;
        const auto parent = skylines.find(holder.parent());
        if (parent == skylines.end()) break;
        const std::size_t from = row + search_steps - (is_in_next ? PlotKey::steps : 0);
        const Skyline& coarse = parent->second;
        for (std::size_t column = 0; column < side; ++column) {
            far.top_m[row * side + column] =
                from_parent(holder, from, column, [&](std::size_t at) { return coarse.top_m[at]; });
            far.distance_m[row * side + column] =
                from_parent(holder, from, column, [&](std::size_t at) { return coarse.distance_m[at]; }) +
                search_steps * key.spacing_m();
        }
    }
    return far;
}

void shade_plot(const Camera& camera, float sun_radius_rad, const Plots& plots, Skylines& skylines,
                Plot& plot) {
    const PlotKey key = plot.key;
    const std::vector<float> across_m = across_rays(camera, plot, plots.at(key.sunward()));
    Skyline skyline = far_skyline(key, skylines);
    // How far each node's ray clears the ground, in widths of the blur at that distance.
    std::vector<float> clearance(square(side));
    const float blur_rad = std::max(sun_radius_rad, 0.002F);
    const float least_blur_m = 0.05F * key.spacing_m();
    for (std::size_t at = 0; at < clearance.size(); ++at) {
        clearance[at] =
            (across_m[at] - skyline.top_m[at]) / (least_blur_m + blur_rad * skyline.distance_m[at]);
    }
    for (std::size_t step = 1; step <= search_steps; ++step) {
        const float distance_m = to_float(step) * key.spacing_m();
        const float sharpness = 1 / (least_blur_m + blur_rad * distance_m);
        const float* ahead_m = &across_m[step * side];
        float* top_m = skyline.top_m.data();
        float* far_m = skyline.distance_m.data();
        for (std::size_t at = 0; at < square(side); ++at)
            far_m[at] = ahead_m[at] > top_m[at] ? distance_m : far_m[at];
        for (std::size_t at = 0; at < square(side); ++at) top_m[at] = std::max(top_m[at], ahead_m[at]);
        // The nearest step is the slope itself, which shading accounts for.
        for (std::size_t at = 0; at < square(side) && step > 1; ++at) {
            clearance[at] = std::min(clearance[at], (across_m[at] - ahead_m[at]) * sharpness);
        }
    }
    skylines.at(key) = std::move(skyline);

    const auto parent = plots.find(key.parent());
    for (std::size_t at = 0; at < plot.nodes.size(); ++at) {
        float sun = smoothstep(-1, 1, clearance[at]) * node_unit;
        if (plot.fade[at] > 0) {
            const auto coarse = [&](std::size_t node) {
                return parent->second.nodes[node][NodeChannel::sun];
            };
            sun = mix(sun, from_parent(key, at / side, at % side, coarse), plot.fade[at]);
        }
        plot.nodes[at][NodeChannel::sun] = static_cast<std::int16_t>(sun);
    }
}

}  // namespace

void cast_shadows(const Terrain& terrain, const Camera& camera, float sun_radius_rad, Plots& plots) {
    Skylines skylines = add_casters(plots);
    for_each_level(plots, [&](std::span<Plot*> level) {
        parallel_runs(level.size(), 1, [&](std::size_t index, std::size_t) {
            if (level[index]->own_height_m.empty()) sample_caster(terrain, camera, *level[index]);
        });
        parallel_runs(level.size(), 1, [&](std::size_t index, std::size_t) {
            if (skylines.contains(level[index]->key))
                shade_plot(camera, sun_radius_rad, plots, skylines, *level[index]);
        });
        std::erase_if(skylines, [&](const auto& entry) { return entry.first.level > level[0]->key.level; });
    });
}

}  // namespace terrella
