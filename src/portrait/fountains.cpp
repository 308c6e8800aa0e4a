#include "portrait/fountains.h"

#include "portrait/look.h"

namespace terrella {
namespace {

/// Lengths are in heights of the fountain, and times in the flights of a clot that gets that high.
struct Clot {
    Vec3f start, velocity;
    float time = 0, radius = 0;
    /// When it left.
    float heat = 1;
    float opacity = 1;

    [[nodiscard]] Vec3f point_at(float when) const {
        return start + velocity * when - Vec3f{0, 0, 4 * when * when};
    }
    [[nodiscard]] float flight() const { return velocity.z / 4; }
    /// Small clots cool soonest.
    [[nodiscard]] float heat_at(float when) const {
        return heat * std::exp(-when * (2.1F + 0.003F / radius));
    }
};

/// What makes one fountain unlike the next.
struct Spout {
    /// `vigour` is its height over the tallest's. The weak ones only boil and splash.
    Spout(const Fountain& fountain, float vigour, Key own_key)
        : key(own_key),
          foot(to_float(fountain.radius_m / fountain.height_m)),
          spread(mix(0.13F, 0.1F, vigour) * key["spread"].between(0.6F, 1.3F)),
          lean(scatter(key["lean"]) * spread),
          crack(normalized(scatter(key["crack"])) *
                (mix(3.0F, 0.8F, vigour) * foot * key["length"].between(0.15F, 1))),
          ropes(to_size(3 + 33 * square(vigour) * key["ropes"].between(0.5F, 1))) {}

    /// Level, and about normal with a deviation of 1.
    static Vec3f scatter(Key key) { return {bell(key[0]), bell(key[1]), 0}; }
    /// Of a clot that will rise to `height`.
    static Vec3f thrown(Vec3f aim, float height) { return Vec3f{aim.x, aim.y, 1} * (4 * std::sqrt(height)); }

    /// From -1 to 1 along its crack, which is choked in places.
    [[nodiscard]] float force_at(float along) const {
        const float feet = along * length(crack) / foot;
        return (1 - 0.4F * saturate(std::abs(feet))) * (0.8F + 0.55F * wobble(3 * feet, seed_of(key)));
    }

    Key key;
    float foot, spread;
    Vec3f lean;
    /// From its middle to one end. A long one makes a curtain.
    Vec3f crack;
    std::uint64_t ropes;
};

/// A dome of froth, too dense to see into.
void add_core(const Spout& spout, std::vector<Clot>& clots) {
    for (std::uint64_t index = 0; index < 6000; ++index) {
        const Key key = spout.key["core"][index];
        const Vec3f out = Spout::scatter(key["out"]);
        const float inner = std::exp(-0.5F * dot(out, out));
        const float along = key["along"].between(-1, 1);
        // It heaves in tongues.
        const float tongue =
            (1 + 0.7F * ripples(1.3F * out.x, 1.3F * out.y, seed_of(spout.key)).x) * spout.force_at(along);
        Clot clot{out * (0.3F * spout.foot) + spout.crack * along,
                  Spout::thrown(spout.lean + out * (0.5F * spout.spread),
                                (0.08F + 0.55F * inner) * tongue * key["height"].between(0.2F, 1))};
        clot.time = clot.flight() * key["time"].between(0, 0.85F);
        clot.radius = 0.005F + 0.03F * inner * square(key["size"].unit());
        const float chilled = smoothstep(-0.1F, 0.6F, ripples(clot.point_at(clot.time) * 16, 97).x);
        clot.heat = mix(0.4F, 1.35F, inner) * key["heat"].between(0.85F, 1.1F) * (1 - 0.68F * chilled);
        clot.opacity = 0.45F;
        clots.push_back(clot);
    }
}

/// A rope of melt, which stretches as it flies and tears into clots.
void add_rope(const Spout& spout, Key key, std::vector<Clot>& clots) {
    constexpr std::uint64_t count = 170;
    const float height = mix(0.2F, 1.0F, square(key["height"].unit())),
                age = key["age"].between(0.15F, 0.85F);
    const Vec3f out = Spout::scatter(key["out"]), curl = Spout::scatter(key["curl"]) * 0.05F;
    const Vec3f root = out * (0.25F * spout.foot) + spout.crack * key["root"].between(-0.8F, 0.8F);
    const Vec3f aim = spout.lean + out * (spout.spread * (1.7F - 1.2F * height));
    for (std::uint64_t index = 0; index < count; ++index) {
        const Key own = key[index];
        // From 0 at its head, which left first and fastest. It gathers into beads.
        const float even = own["along"].unit(), along = even + 0.03F * std::sin(30 * even);
        const float size = square(square(own["size"].unit())), fray = age * (0.036F - 0.022F * size);
        Clot clot{root, Spout::thrown(aim + curl * along + Spout::scatter(own) * fray,
                                      height * (1 - 0.45F * along + fray * bell(own[2])))};
        clot.time = clot.flight() * age * (1 - 0.7F * along);
        clot.radius = 0.0016F + 0.008F * square(size) * (1 - 0.5F * age);
        clot.heat = key["heat"].between(0.9F, 1.35F) * own["heat"].between(0.8F, 1.1F);
        clots.push_back(clot);
    }
}

/// Bombs that fly wide, and the fine spray among them.
void add_strays(const Spout& spout, std::vector<Clot>& clots) {
    for (std::uint64_t index = 0; index < 900 + 50 * spout.ropes; ++index) {
        const Key key = spout.key["strays"][index];
        Clot clot{spout.crack * key["along"].between(-1, 1),
                  Spout::thrown(spout.lean + Spout::scatter(key) * (0.08F + 0.4F * spout.spread),
                                mix(0.1F, 1.0F, square(key["height"].unit())))};
        clot.time = clot.flight() * key["time"].unit();
        clot.radius = index % 12 == 0 ? mix(0.005F, 0.012F, square(key["size"].unit()))
                                      : key["size"].between(0.0015F, 0.0035F);
        clot.heat = key["heat"].between(0.5F, 1.2F);
        clots.push_back(clot);
    }
}

/// A large clot is a string of lumps, and trails a little of its arc.
void add_streaks(const Clot& clot, Key key, const auto& on_stage, float height_m,
                 std::vector<Streak>& streaks) {
    constexpr float shutter = 0.006F, least_bomb = 0.005F;
    const auto add = [&](Vec3f shift, float when, float lasts, float radius, float heat, float opacity) {
        streaks.push_back({on_stage(clot.point_at(when) + shift),
                           on_stage(clot.point_at(when - lasts) + shift), radius * height_m,
                           (lava_light(heat) + Vec3f{0.004F, 0.004F, 0.004F}) * opacity, opacity});
    };
    const float heat = clot.heat_at(clot.time);
    const bool is_small = clot.radius < least_bomb;
    add({}, clot.time, is_small ? shutter : 0.3F * shutter, (is_small ? 1 : 0.65F) * clot.radius, heat,
        clot.opacity);
    if (is_small || clot.opacity < 1) return;
    const Vec3f back = normalized(clot.point_at(clot.time - shutter) - clot.point_at(clot.time));
    for (std::uint64_t lump = 0; lump < 6; ++lump) {
        const float behind = to_float(lump) / 5;
        add((random_direction(key[lump]) * 0.7F + back * (3 * behind - 0.5F)) * clot.radius, clot.time,
            0.3F * shutter, (0.6F - 0.35F * behind) * clot.radius,
            heat * key[lump]["heat"].between(0.2F, 1.5F), 1);
    }
    const int steps = std::min(to_int(clot.time / shutter / 2), 12);
    for (int step = 1; step < steps; ++step)
        add({}, clot.time - to_float(step) * shutter, shutter, 0.25F * clot.radius, heat,
            0.25F * square(1 - to_float(step) / to_float(steps)));
}

/// The vent with the most glowing lava within `reach_m`, if any has some.
std::optional<EastNorth> hottest_vent(const SiteSubject& subject, double reach_m) {
    const auto heat_at = [&](EastNorth vent) {
        const PlaneGrid round = PlaneGrid::square_round(vent, 24, reach_m / 12);
        float heat = 0;
        for (int at = 0; at < to_int(round.size()); ++at)
            heat +=
                value_at(subject.surface.emission, round.centre_of(at % round.columns, at / round.columns));
        return heat;
    };
    const auto vent = std::ranges::max_element(subject.lava.vents, {}, heat_at);
    if (vent == subject.lava.vents.end() || heat_at(*vent) <= 0) return {};
    return *vent;
}

}  // namespace

std::vector<Fountain> fountains_of(const SiteSubject& subject, std::vector<Fountain> on_lakes) {
    std::vector<Fountain> fountains = std::move(on_lakes);
    if (subject.ground.lava_lake.empty()) {
        const double height_m = std::min(0.025 * subject.span_m(), 120.0);
        if (const auto vent = hottest_vent(subject, 2 * height_m))
            fountains.push_back({*vent, height_m, 0.12 * height_m});
        return fountains;
    }
    if (fountains.empty()) return fountains;
    const Fountain tallest = std::ranges::max(fountains, {}, &Fountain::height_m);
    for (const KeyedPlume& keyed : subject.plumes) {
        if (value_at(subject.ground.lava_lake, keyed.plume.vent) > 0.5F)
            fountains.push_back({keyed.plume.vent, 1.6 * tallest.height_m, 1.2 * tallest.radius_m});
    }
    return fountains;
}

void add_fountains(const SiteSubject& subject, const Camera& camera, const Staging& staging, Specks& specks) {
    if (subject.fountains.empty()) return;
    const double tallest_m = std::ranges::max(subject.fountains, {}, &Fountain::height_m).height_m;
    std::vector<Streak> streaks;
    for (std::uint64_t rank = 0; const Fountain& fountain : subject.fountains) {
        const Spout spout(fountain, to_float(fountain.height_m / tallest_m),
                          subject.key["fountains"][rank++]);
        const Vec3f foot = subject.point_at(fountain.place);
        if (!is_in_frame(camera, staging.point_on_stage(foot), to_float(2 * fountain.radius_m))) continue;
        std::vector<Clot> clots;
        add_core(spout, clots);
        for (std::uint64_t rope = 0; rope < spout.ropes; ++rope)
            add_rope(spout, spout.key["ropes"][rope], clots);
        add_strays(spout, clots);

        const float height_m = to_float(fountain.height_m);
        const auto on_stage = [&](Vec3f point) { return staging.point_on_stage(foot + point * height_m); };
        // What flies much nearer to the eye than its fountain would be a smear.
        const float nearest_m = 0.65F * length(on_stage({}) - camera.eye);
        std::erase_if(clots, [&](const Clot& clot) {
            return length(on_stage(clot.point_at(clot.time)) - camera.eye) < nearest_m;
        });
        for (std::uint64_t index = 0; const Clot& clot : clots)
            add_streaks(clot, spout.key["lumps"][index++], on_stage, height_m, streaks);
    }
    std::ranges::stable_sort(streaks, std::greater(),
                             [&](const Streak& streak) { return dot(streak.from, camera.forward); });
    for (const Streak& streak : streaks) specks.add(streak);
}

}  // namespace terrella
