#include "view/ground_cover.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/ground_cover.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"
#include "render/ground_color-inl.h"

#ifndef TERRELLA_VIEW_COVERING
#define TERRELLA_VIEW_COVERING
namespace terrella {

/// A plot's padded nodes, as they are worked on.
struct Covering {
    float spacing_m = 0;
    /// Nodes' spacing on the chart over that on the ground.
    float stretch = 1;
    Points directions;
    /// On the stage, where noise can be finer than `directions` allows.
    Points near_m;
    float radius_m = 0;
    Surface surface;
    /// Of the ground, or the water over it.
    std::vector<float> top_m;
    std::vector<float> hollow;
    std::array<std::vector<float>, NodeChannel::count> channels;
};

}  // namespace terrella
#endif

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct Lie {
    Floats steepness;
    /// Positive in valleys and negative on ridges, mostly within ±1.
    Floats hollow;
    /// Noise for woods and fields, which stays where it is from one view to the next.
    Floats patches;
    Floats depth_m;
};

HWY_INLINE Floats forest_at(const Palette& palette, const Surface& surface, std::size_t at, const Lie& lie) {
    if (!palette.has_climate || !palette.ecology.has_life) return -1;
    const Floats damp = 4.2F * (load(surface.moisture, at) - 0.41F);
    const Floats warm = 0.3F * (load(surface.temperature_k, at) - 269);
    Floats forest = min(min(damp, warm), 0.3F) + 0.62F * lie.patches + 0.25F * lie.hollow +
                    1.1F * min(lie.steepness, 0.3F) - 0.12F - 2.2F * max(lie.steepness - 0.9F, 0);
    lay_exotic_covers(surface, at, palette.ecology,
                      [&](Biome, Floats share) TERRELLA_INLINE_LAMBDA { forest = forest - 1.2F * share; });
    return min(forest, -0.45F * load(surface.ice, at) - 0.72F + 0.4F * lie.patches + 0.4F * lie.hollow);
}

/// A palette's colours are those of whole landscapes seen from orbit. Between the trees it is lighter.
HWY_INLINE Triples open_ground(const Palette& palette, const Surface& surface, std::size_t at,
                               const Lie& lie) {
    Triples color = land_color(palette, surface, at, 0.35F * lie.steepness);
    if (palette.has_climate && palette.ecology.has_life) {
        const Floats lush = smoothstep(0.25F, 0.55F, load(surface.moisture, at) + 0.08F * lie.hollow) *
                            smoothstep(263, 272, load(surface.temperature_k, at));
        const Color grass =
            mix(palette.of(Biome::prairie), palette.of(Biome::temperate_forest), 0.55F) * 1.1F +
            Color{0.01F, 0.005F, 0.03F};
        color = mix(color, colors(grass), lush * (0.62F - 0.3F * lie.patches));
        // Crags are dry, but they are no desert: scrub and scree lie round them.
        color = mix(color, colors(mix(stone_of(palette), grass, 0.4F)),
                    0.9F * (1 - lush) * smoothstep(0.4F, 0.7F, lie.steepness));
    }
    if (palette.has_climate) {
        // Little grows where snow lies for most of the year.
        color = mix(color, colors(palette.of(Biome::tundra)) * 0.86F,
                    (palette.ecology.has_life ? 0.8F : 0) * smoothstep(-2.8F, 0, load(surface.ice, at)));
    }
    color = color * (1 - 0.07F * lie.patches - 0.05F * lie.hollow);
    return with_frost(palette, color, surface, at, lie.steepness);
}

struct Cover {
    Triples color;
    Floats snow = -1, rock = -1, forest = -1, heat = 0;
};

HWY_INLINE Cover weathered_cover(const Palette& palette, const Covering& plot, std::size_t at,
                                 const Lie& lie) {
    const Surface& surface = plot.surface;
    Cover cover{open_ground(palette, surface, at, lie)};
    cover.forest = forest_at(palette, surface, at, lie);
    // Slopes flatten as nodes grow further apart, while the cliffs among them stay as bare.
    const Floats steepness = lie.steepness * std::clamp(std::sqrt(std::sqrt(plot.spacing_m / 40)), 1.0F,
                                                        palette.has_climate ? 3.0F : 1.0F);
    const Floats bleak = palette.has_climate ? smoothstep(-3, 1, load(surface.ice, at)) +
                                                   0.7F * smoothstep(0.35F, 0.1F, load(surface.moisture, at))
                                             : 0.5F;
    // Only sheer cliffs are bare all over. Below that, soil clings to ledges.
    const Floats bare = 2.2F * (steepness - 0.98F + 0.5F * min(bleak, 1));
    cover.rock = min(min(bare, 0.3F * bare), 0.14F + 0.46F * bleak) -
                 (0.12F + 0.28F * min(bleak, 1)) * lie.hollow + 0.2F * lie.patches;
    const Floats ice = load(surface.ice, at);
    cover.snow = min(0.5F * ice, 0.75F + 0.015F * ice) + 0.5F * lie.hollow + 0.2F * lie.patches -
                 2.1F * max(steepness - 0.42F, 0);

    if (palette.ecology.has_sea) {
        // A beach narrower than the spacing only tints its node.
        const Floats above_m = load(surface.height_m, at) + 12 * lie.steepness + 1.2F * lie.patches;
        const Floats beach = smoothstep(3, 1.5F, above_m) *
                             smoothstep(40, 15, load(surface.height_m, at) / (lie.steepness + 1e-4F) * 0.4F);
        cover.color =
            mix(cover.color, colors(palette.pale_soil) * 0.86F, beach * (60 / (60 + plot.spacing_m)));
        cover.forest = min(cover.forest, 1 - 2.5F * beach);
    }
    if (!surface.coat.empty()) {
        const Floats open = 1 - 2 * load(surface.coat, at);
        cover.color = with_coat(cover.color, surface, at);
        for (Floats* edge : {&cover.snow, &cover.rock, &cover.forest})
            *edge = select(open < 1, min(*edge, open), *edge);
    }
    const Floats wet = smoothstep(-0.3F, 0, lie.depth_m);
    cover.snow =
        select(lie.depth_m > 0, 0.5F * ice_on_water(surface, at, palette.ecology) + lie.patches, cover.snow);
    cover.forest = select(lie.depth_m > 0, -1, cover.forest);
    cover.color = cover.color * (1 - 0.15F * wet);
    return cover;
}

HWY_INLINE Cover painted_cover(const Palette& palette, const Covering& plot, std::size_t at, const Lie& lie) {
    // Steep slopes shed their weathered dust.
    Cover cover{painted_color(*palette.paints, plot.surface, at) *
                (1 + 0.05F * lie.patches + 0.14F * smoothstep(0.25F, 0.7F, lie.steepness))};
    if (palette.glows()) cover.heat = load(plot.surface.glow_k, at) * (1 / palette.paints->hottest_k);
    return cover;
}

}  // namespace

void cover_kernel(const Palette& palette, Covering& plot) {
    constexpr std::size_t row = Plot::padded_side;
    const Surface& surface = plot.surface;
    const Octaves hummocks(1 / 2.0F, 3, 0.5F, plot.spacing_m);
    for (std::size_t at = 0; at < surface.size(); at += lanes) {
        const Floats height_m = load(surface.height_m, at);
        const Floats sea_m = palette.ecology.has_sea ? -height_m : -1e4F;
        const Floats depth_m = max(load(surface.lake_depth_m, at), sea_m);
        const Floats bumps_m =
            0.09F * hummocks.sum(load_triples(plot.near_m, at), 5) * smoothstep(0, -1, depth_m);
        store(select(sea_m > 0, 0, height_m) + bumps_m, plot.top_m, at);
        store(depth_m, plot.channels[NodeChannel::water], at);
    }

    const Octaves patches(plot.radius_m / 5000, 10, 0.78F, plot.spacing_m / plot.radius_m);
    const float per_step = plot.stretch / plot.spacing_m;
    // Wide nodes average away the steep slopes between them, whose light and shade would still show.
    const float relief = (palette.paints ? 1 : std::clamp(std::cbrt(plot.spacing_m / 64), 1.0F, 2.0F)) /
                         NodeChannel::steepest_slope;
    const std::span<const float> top_m = plot.top_m;
    for (std::size_t at = row + 1; at < surface.size() - row - 1; at += lanes) {
        const Sloped height(top_m, at, row);
        const Floats slope_u = height.right * per_step;
        const Floats slope_v = -height.up * per_step;
        const Floats around_m =
            load(top_m, at - 1) + load(top_m, at + 1) + load(top_m, at - row) + load(top_m, at + row);
        const Floats hollow = 0.86F * load(plot.hollow, at) +
                              clamp((around_m - 4 * height.value) * (0.6F * per_step), -0.6F, 0.6F);
        const Lie lie{sqrt(slope_u * slope_u + slope_v * slope_v), clamp(hollow, -1.2F, 1.2F),
                      0.8F * patches.sum(load_triples(plot.directions, at), 11),
                      load(plot.channels[NodeChannel::water], at)};
        const Cover cover =
            palette.paints ? painted_cover(palette, plot, at, lie) : weathered_cover(palette, plot, at, lie);

        const auto set = [&](std::size_t channel, Floats value) TERRELLA_INLINE_LAMBDA {
            store(clamp(value, -1, 1), plot.channels[channel], at);
        };
        store(hollow, plot.hollow, at);
        set(NodeChannel::slope_u, slope_u * relief);
        set(NodeChannel::slope_v, slope_v * relief);
        set(NodeChannel::red, cover.color.x);
        set(NodeChannel::green, cover.color.y);
        set(NodeChannel::blue, cover.color.z);
        set(NodeChannel::sun, 1);
        set(NodeChannel::sky, 0.92F - 0.36F * lie.hollow);
        set(NodeChannel::water, lie.depth_m / (abs(lie.depth_m) + NodeChannel::half_depth_m));
        set(NodeChannel::snow, cover.snow);
        set(NodeChannel::rock, cover.rock);
        set(NodeChannel::forest, cover.forest);
        set(NodeChannel::heat, cover.heat);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(cover_kernel);

/// Halves the spacing as a cubic B-spline does, which leaves no creases. The outermost nodes are not set.
void inherit_hollows(const Plot& parent, PlotKey key, std::vector<float>& hollow) {
    constexpr std::size_t side = Plot::padded_side;
    const auto halved = [](const float* values, std::size_t stride, std::size_t index) {
        const float* at = values + (index / 2 + Plot::margin / 2) * stride;
        return index % 2 == 1 ? (at[0] + at[stride]) / 2 : (*(at - stride) + 6 * at[0] + at[stride]) / 8;
    };
    const float* corner = &parent.hollow[key.row_in_parent() * side + key.column_in_parent()];
    std::array<float, side> between{};
    for (std::size_t row = 1; row + 1 < side; ++row) {
        for (std::size_t column = 1; column < side / 2 + 2; ++column)
            between[column] = halved(corner + column, side, row);
        for (std::size_t column = 1; column + 1 < side; ++column)
            hollow[row * side + column] = halved(between.data(), 1, column);
    }
}

}  // namespace

Color stone_of(const Palette& palette) {
    const Color grey = Color{0.97F, 1, 0.98F} * (0.76F * luma_of(palette.rock));
    return mix(palette.rock, grey, palette.ecology.has_life ? 0.9F : 0.2F);
}

void cover_ground(const Terrain& terrain, const Palette& palette, const Camera& camera, const Plot* parent,
                  Plot& plot) {
    constexpr std::size_t count = square(Plot::padded_side);
    const PlotKey key = plot.key;
    const Directions directions = directions_in(camera.stage, key, Plot::margin);
    Covering covering;
    sample_surface(terrain, directions, key.terrain_spacing_m(camera), covering.surface);
    covering.spacing_m = key.spacing_m();
    covering.stretch =
        2 / (1 + camera.stage.up_at(key.u_m() + key.side_m() / 2, key.v_m() + key.side_m() / 2).z);
    covering.radius_m = to_float(camera.stage.radius_m);
    covering.directions.assign(directions, 0, count);
    covering.near_m.resize(count);
    for (std::size_t at = 0; at < count && key.level < 1; ++at) {
        covering.near_m.set(at, ((directions[at] - camera.stage.z) * camera.stage.radius_m).as<float>());
    }
    covering.top_m.resize(count);
    covering.hollow.resize(count);
    for (std::vector<float>& channel : covering.channels) channel.resize(count);
    if (parent != nullptr) inherit_hollows(*parent, key, covering.hollow);
    HWY_DYNAMIC_DISPATCH(cover_kernel)(palette, covering);

    plot.own_height_m.resize(square(Plot::side));
    plot.nodes.resize(square(Plot::side));
    for (std::size_t node = 0; node < plot.nodes.size(); ++node) {
        const std::size_t at = Plot::padded(node / Plot::side, node % Plot::side);
        plot.own_height_m[node] = covering.top_m[at];
        for (std::size_t channel = 0; channel < NodeChannel::count; ++channel) {
            plot.nodes[node][channel] = static_cast<std::int16_t>(covering.channels[channel][at] * node_unit);
        }
    }
    plot.hollow = std::move(covering.hollow);
    plot.conifers = smoothstep(291, 274, covering.surface.temperature_k[count / 2]);
}

}  // namespace terrella
#endif
