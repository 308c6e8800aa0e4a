#include "view/tree_shapes.h"

#include <numeric>

#include "base/numbers.h"

namespace terrella {
namespace {

constexpr std::size_t sprig_count = 12000;

/// On the skin of one of the boughs that make up the crown.
Vec3f broadleaf_sprig(Key tree, Key sprig) {
    const Key bough = tree["boughs"][sprig["bough"].below(34)];
    const Vec3f way = random_direction(bough) * bough["reach"].between(0.6F, 1);
    const Vec3f centre{0.27F * way.x, 0.27F * way.y, 0.56F + 0.35F * way.z};
    const Vec3f out =
        random_direction(sprig) * (bough["size"].between(0.08F, 0.15F) * sprig["depth"].between(0.6F, 1.1F));
    return centre + Vec3f{out.x, out.y, 0.75F * out.z};
}

/// Along one of the drooping branches, which shorten towards the top.
Vec3f conifer_sprig(Key tree, Key sprig) {
    const Key branch = tree["branches"][sprig["branch"].below(170)];
    const float down = std::pow(branch["height"].unit(), 0.7F);
    const float bearing_rad = 2 * pi_f * branch["bearing"].unit();
    const float reach =
        0.21F * down * branch["length"].between(0.7F, 1.1F) * std::sqrt(sprig["along"].unit());
    return Vec3f{reach * std::cos(bearing_rad), reach * std::sin(bearing_rad),
                 1 - 0.85F * down - 0.3F * reach} +
           random_direction(sprig) * (0.006F + 0.02F * down);
}

/// For each sprig, the light that those between it and a direction let through.
std::vector<float> light_from(const std::vector<Sprig>& sprigs, Vec3f way) {
    constexpr std::size_t cells = 96;
    const Compass compass(way);
    std::vector<std::size_t> order(sprigs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return -dot(sprigs[index].place, way); });
    std::vector<float> left(cells * cells, 1);
    std::vector<float> light(sprigs.size());
    for (const std::size_t index : order) {
        const auto cell = [&](Vec3f axis) {
            return to_size(saturate(dot(sprigs[index].place - Vec3f{0, 0, 0.5F}, axis) / 1.4F + 0.5F) *
                           (cells - 1));
        };
        float& beam = left[cell(compass.east) * cells + cell(compass.north)];
        light[index] = beam;
        beam *= 0.72F;
    }
    return light;
}

}  // namespace

std::vector<TreeShape> tree_shapes(Vec3f sun) {
    std::vector<TreeShape> shapes;
    for (std::size_t index = 0; index < 2 * TreeShape::of_each_kind; ++index) {
        const bool is_conifer = index >= TreeShape::of_each_kind;
        const Key tree = Key(index)["tree"];
        TreeShape shape = is_conifer ? TreeShape{{}, 0.45F, 0.5F, 0.15F} : TreeShape{{}, 0.56F, 0.42F, 0.33F};
        for (std::size_t sprig = 0; sprig < sprig_count; ++sprig) {
            shape.sprigs.push_back({(is_conifer ? conifer_sprig : broadleaf_sprig)(tree, tree[sprig])});
        }
        const std::vector<float> sunlit = light_from(shape.sprigs, sun);
        const std::vector<float> skylit = light_from(shape.sprigs, {0, 0, 1});
        for (std::size_t sprig = 0; sprig < sprig_count; ++sprig) {
            shape.sprigs[sprig].sun = sunlit[sprig] * tree[sprig]["tilt"].between(0.55F, 1);
            shape.sprigs[sprig].sky = 0.55F + 0.45F * skylit[sprig];
        }
        shapes.push_back(std::move(shape));
    }
    return shapes;
}

}  // namespace terrella
