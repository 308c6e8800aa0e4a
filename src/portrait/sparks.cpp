#include "portrait/sparks.h"

#include "portrait/look.h"

namespace terrella {
namespace {

/// About normal, with a deviation of 1.
float bell(Key key) {
    return 2 * (key[0].unit() + key[1].unit() + key[2].unit() - 1.5F);
}

/// The clots of one burst, which left together and fly much alike.
void add_burst(const Subject& subject, const Fountain& fountain, const Staging& staging, Vec3f lean, Key key,
               std::vector<std::pair<float, Streak>>& clots) {
    constexpr std::uint64_t count = 170;
    const float gravity = to_float(subject.gravity_m_s2), height_m = to_float(fountain.height_m);
    const float fastest_m_s = std::sqrt(2 * gravity * height_m), longest_s = 2 * fastest_m_s / gravity;
    const float vigour = mix(0.3F, 1.0F, key["vigour"].unit());
    const float fan = 0.2F - 0.14F * vigour;
    const Vec3f aim = lean + Vec3f{fan * bell(key["east"]), fan * bell(key["north"]), 1};
    const Vec3f foot = subject.point_at(fountain.place) +
                       Vec3f{bell(key["x"]), bell(key["y"]), 0} * to_float(0.3 * fountain.radius_m);
    const float age = key["age"].unit();
    for (std::uint64_t index = 0; index < count; ++index) {
        const Key own = key[index];
        const Vec3f launch =
            (aim + Vec3f{bell(own[0]), bell(own[1]), 1.5F * bell(own[2])} * 0.04F) * (vigour * fastest_m_s);
        const float time_s = saturate(age + 0.06F * bell(own[3])) * 2 * launch.z / gravity;
        const auto point_at = [&](float at_s) {
            return staging.point_on_stage(foot + launch * at_s - Vec3f{0, 0, gravity * at_s * at_s / 2});
        };
        // Small clots cool soonest.
        const float size = 0.25F + square(square(own[4].unit()));
        const float heat =
            std::exp(-time_s / longest_s * (0.9F + 0.55F / size)) * own[5].between(0.75F, 1.15F);
        clots.emplace_back(heat, Streak{point_at(time_s), point_at(time_s + 0.013F * longest_s),
                                        0.0048F * height_m * size, lava_light(heat) * 0.9F, 0.75F});
    }
}

}  // namespace

void add_fountains(const Subject& subject, const Staging& staging, Specks& specks) {
    constexpr std::uint64_t bursts = 130;
    std::uint64_t rank = 0;
    for (const Fountain& fountain : subject.features.fountains) {
        const Key key = subject.key["fountains"][rank++];
        const Vec3f lean{0.05F * bell(key["east"]), 0.05F * bell(key["north"]), 0};
        std::vector<std::pair<float, Streak>> clots;
        for (std::uint64_t burst = 0; burst < bursts; ++burst)
            add_burst(subject, fountain, staging, lean, key[burst], clots);
        // The hottest go on top, or the cold ones falling round them would put the fountain out.
        std::ranges::stable_sort(clots, {}, [](const auto& clot) { return clot.first; });
        for (const auto& [heat, streak] : clots) specks.add(streak);
    }
}

void add_stars(const Camera& camera, float brightness, Specks& specks) {
    constexpr std::uint64_t count = 30000;
    const Vec3f pole = normalized(Vec3f{0.5F, -0.3F, 0.6F});
    for (std::uint64_t rank = 0; rank < count; ++rank) {
        const Key key = Key(0)["stars"][rank];
        Vec3f way = random_direction(key);
        // Many of the faint ones crowd towards the galaxy's plane.
        if (rank > 2000 && rank % 3 == 0) way = normalized(way - pole * (0.85F * dot(way, pole)));
        const float warmth = key["warmth"].between(-0.3F, 0.3F);
        const float light = brightness * 75 * std::pow(to_float(rank + 20), -0.78F);
        specks.add_star(camera.stage.from_planet(way.as<double>()), Vec3f{1 + warmth, 1, 1 - warmth} * light);
    }
}

}  // namespace terrella
