#include "view/trees.h"

#include "base/parallel.h"

namespace terrella {
namespace {

/// Each square of this side has room for one tree.
constexpr float stand_m = 8;
constexpr float longest_shadow_m = 110;
/// Trees thin out, until only the ground's own texture is left, where nodes are this far apart.
constexpr float last_spacing_m = 7;

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(255 * saturate(share));
}

std::optional<PlantedTree> tree_at(const Camera& camera, float fineness, const Plot& plot, int row,
                                   int column) {
    const Key key = Key(to_size(row))[to_size(column)];
    const float u_m = (to_float(column) + key[0].unit()) * stand_m;
    const float v_m = (to_float(row) + key[1].unit()) * stand_m;
    const float across = (u_m - plot.key.u_m()) / plot.key.spacing_m();
    const float along = (v_m - plot.key.v_m()) / plot.key.spacing_m();
    if (std::min(across, along) < 0 || std::max(across, along) >= PlotKey::steps) return {};
    const Readings ground = plot.read(across, along);
    const float forest = ground[NodeChannel::forest];
    const float chance = 0.92F * smoothstep(-0.1F, 0.12F, forest) + 0.03F * smoothstep(-0.6F, 0, forest);
    if (key[2].unit() >= chance || ground[NodeChannel::water] > -0.02F || ground[NodeChannel::rock] > 0.2F)
        return {};

    const float ground_m = plot.height_at(across, along);
    const float distance_m = length(camera.stage.point_at(u_m, v_m, ground_m) - camera.eye);
    // A glade keeps the view open.
    const float glade = smoothstep(60, 260, distance_m);
    if (key[3].unit() >= glade * glade * smoothstep(1, 0.6F, distance_m / (last_spacing_m * fineness)))
        return {};

    const bool is_conifer = key[4].unit() < 0.95F * plot.conifers;
    const float shade = key[5].between(0.85F, 1.15F) * (is_conifer ? 1.06F : 1.12F);
    const Color leaves{ground[NodeChannel::red] * canopy_tint.r * key[6].between(0.92F, 1.1F),
                       ground[NodeChannel::green] * canopy_tint.g, ground[NodeChannel::blue] * canopy_tint.b};
    // A wood that slopes towards the sun shades itself less.
    const float slope = NodeChannel::steepest_slope * ground[NodeChannel::slope_v];
    const float facing = (camera.sun.z - slope * camera.sun.y) / std::sqrt(1 + slope * slope);
    return PlantedTree{
        u_m,
        v_m,
        ground_m,
        tallest_tree_m * key[7].between(0.55F, 1) *
            mix(0.5F, is_conifer ? 1 : 0.85F, smoothstep(-0.2F, 0.3F, forest)),
        pixel_of(leaves * shade),
        static_cast<std::uint8_t>(key[8].below(TreeShape::of_each_kind) +
                                  (is_conifer ? TreeShape::of_each_kind : 0)),
        byte_of(ground[NodeChannel::sun] * (1 - chance * 0.85F * saturate(1 - 1.25F * facing))),
        byte_of(ground[NodeChannel::sky]),
        byte_of(chance)};
}

void plant(const Camera& camera, float fineness, Plot& plot) {
    const auto first = [](float from_m) { return to_int(std::floor(from_m / stand_m)); };
    const int count = std::max(to_int(plot.key.side_m() / stand_m), 1);
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column) {
            const auto tree =
                tree_at(camera, fineness, plot, first(plot.key.v_m()) + row, first(plot.key.u_m()) + column);
            if (tree) plot.trees.push_back(*tree);
        }
    }
}

/// Dims the nodes whose rays to the sun pass through the crown.
void lay_shadow(const PlantedTree& tree, const TreeShape& shape, Vec3f sun, Plot& plot) {
    const float radius_m = shape.radius * tree.height_m;
    const float spacing_m = plot.key.spacing_m();
    const float length_m =
        std::min(1.5F * tree.height_m * sun.y / std::max(sun.z, 0.01F), longest_shadow_m - 2 * radius_m);
    const auto node = [&](float offset_m) {
        return to_size(std::clamp(offset_m / spacing_m + 1, 0.0F, to_float(Plot::side)));
    };
    const float u_m = tree.u_m - plot.key.u_m();
    const float v_m = tree.v_m - plot.key.v_m();
    const float middle_m = tree.ground_m + shape.middle * tree.height_m;
    const float half_span_m = length(Vec3f{radius_m * sun.z, shape.half_height * tree.height_m * sun.y, 0});
    for (std::size_t column = node(u_m - radius_m); column < node(u_m + radius_m); ++column) {
        const float aside = (to_float(column) * spacing_m - u_m) / radius_m;
        for (std::size_t row = node(v_m - length_m - radius_m); row < node(v_m + radius_m); ++row) {
            const std::size_t at = row * Plot::side + column;
            const float above =
                ((plot.height_m[at] - middle_m) * sun.y - (to_float(row) * spacing_m - v_m) * sun.z) /
                half_span_m;
            std::int16_t& light = plot.nodes[at][NodeChannel::sun];
            light = static_cast<std::int16_t>(
                light * (1 - 0.88F * smoothstep(1, 0.55F, aside * aside + above * above)));
        }
    }
}

bool may_shade(PlotKey caster, PlotKey key) {
    return caster.u_m() < key.u_m() + key.side_m() + stand_m &&
           caster.u_m() + caster.side_m() + stand_m > key.u_m() &&
           caster.v_m() < key.v_m() + key.side_m() + longest_shadow_m &&
           caster.v_m() + caster.side_m() + stand_m > key.v_m();
}

/// `centre` is as `Film::project` gives it.
void draw_disc(Vec3f centre, float radius, float half_height, std::uint32_t owner, Pixel color,
               Sight& sight) {
    const float top = std::max(centre.y - half_height, to_float(to_int(sight.top)));
    const float bottom = std::min(centre.y + half_height, to_float(to_int(sight.top + sight.rows)));
    const float left = std::max(centre.x - radius, 0.0F);
    const float right = std::min(centre.x + radius, to_float(to_int(sight.film.width)));
    if (top >= bottom || left >= right) return;
    for (int row = to_int(top + 0.5F); to_float(row) + 0.5F < bottom; ++row) {
        const float rise = (to_float(row) + 0.5F - centre.y) / half_height;
        const float room = square(radius) * (1 - rise * rise);
        for (int column = to_int(left + 0.5F); to_float(column) + 0.5F < right; ++column) {
            const std::size_t at = (to_size(row) - sight.top) * sight.film.width + to_size(column);
            if (centre.z <= sight.nearness[at] || square(to_float(column) + 0.5F - centre.x) > room) continue;
            sight.nearness[at] = centre.z;
            sight.owner[at] = owner;
            sight.leaf_color[at] = color;
        }
    }
}

void draw_tree(const Camera& camera, const PlantedTree& tree, const TreeShape& shape, Sight& sight) {
    const Vec3f foot = camera.seen(camera.stage.point_at(tree.u_m, tree.v_m, tree.ground_m));
    if (foot.z < tree.height_m) return;
    const auto axis = [&](Vec3f way) {
        return Vec3f{dot(way, camera.right), dot(way, camera.up), dot(way, camera.forward)} * tree.height_m;
    };
    const Vec3f x = axis({tree.color % 2 == 0 ? 1.0F : -1.0F, 0, 0});
    const Vec3f y = axis({0, 1, 0});
    const Vec3f z = axis({0, 0, 1});
    const Vec3f middle = sight.film.project(foot + z * 0.5F);
    const float size = sight.film.focal_length() * tree.height_m * middle.z;
    if (std::abs(middle.y - to_float(sight.top) - to_float(sight.rows) / 2) >
        0.7F * size + to_float(sight.rows) / 2)
        return;

    // Enough sprigs, each a sample or two across, to cover the crown nearly twice.
    const float area = 1.7F * shape.radius * shape.half_height * size * size;
    const std::size_t count = std::clamp<std::size_t>(to_size(area / 1.3F), 3, shape.sprigs.size());
    const float radius = std::sqrt(area / to_float(count));
    const float crowding = to_float(tree.crowding) / 255;
    // Neighbours shade all but the top, and more so under a low sun.
    const float shaded_to = 0.55F - 0.4F * camera.sun.z;
    for (const Sprig& sprig : std::span(shape.sprigs).first(count)) {
        const Vec3f place = sprig.place;
        const float open = 1 - crowding * smoothstep(shaded_to + 0.2F, shaded_to - 0.35F, place.z);
        const auto sun = static_cast<std::uint32_t>(to_float(tree.sun) * (0.12F + 0.88F * sprig.sun * open));
        const auto sky = static_cast<std::uint32_t>(to_float(tree.sky) * sprig.sky *
                                                    (1 - 0.55F * crowding * saturate(1 - place.z)));
        draw_disc(sight.film.project(foot + x * place.x + y * place.y + z * place.z), radius, radius,
                  Sight::leaves | sky << 8 | sun, tree.color, sight);
    }
    constexpr Pixel bark = 0xFF2c3238;
    for (int piece = 0; piece < 8 && size > 25; ++piece) {
        draw_disc(sight.film.project(foot + z * (0.06F * to_float(piece))), 0.014F * size, 0.08F * size,
                  Sight::leaves | tree.sky / 2U << 8 | tree.sun / 5U, bark, sight);
    }
}

}  // namespace

void plant_trees(const Camera& camera, float fineness, std::span<const TreeShape> shapes, Plots& plots) {
    std::vector<Plot*> near;
    for (auto& [key, plot] : plots) {
        if (plot.is_drawn && key.spacing_m() < 2 * last_spacing_m) near.push_back(&plot);
    }
    parallel_runs(near.size(), 1,
                  [&](std::size_t index, std::size_t) { plant(camera, fineness, *near[index]); });
    parallel_runs(near.size(), 1, [&](std::size_t index, std::size_t) {
        for (const Plot* caster : near) {
            if (!may_shade(caster->key, near[index]->key)) continue;
            for (const PlantedTree& tree : caster->trees)
                lay_shadow(tree, shapes[tree.shape], camera.sun, *near[index]);
        }
    });
}

void draw_trees(const Camera& camera, std::span<const Shown> shown, std::span<const TreeShape> shapes,
                Sight& sight) {
    for (const Shown& one : shown) {
        if (!sight.overlaps(one)) continue;
        for (const PlantedTree& tree : one.plot->trees) draw_tree(camera, tree, shapes[tree.shape], sight);
    }
}

}  // namespace terrella
