#include "portrait/umbrella.h"

#include "portrait/look.h"

namespace terrella {
namespace {

/// Ash is a cold grey, which no ground is, so the stem shows against them all.
constexpr Vec3f ash_color{0.022F, 0.023F, 0.026F}, dust_color{0.45F, 0.44F, 0.43F};
/// The finest particles scatter blue, as in Io's plumes.
constexpr Vec3f frost_color{0.56F, 0.66F, 0.86F}, gas_color{0.22F, 0.45F, 1.0F};
constexpr Vec3f ember_color{0.8F, 0.2F, 0.015F};

/// Strands of one kind. Lengths are in the longest throw, v² / g, and times in how long that takes at full
/// speed.
struct Sheaf {
    std::string_view name;
    Ejecta ejecta = Ejecta::dust;
    std::uint64_t strands = 0;
    /// The shade that all its strands give off in a unit of time, and how unequally they share it.
    float flux = 0, variety = 0;
    /// How much a strand widens for each length that it flies, and how much thicker it is in puffs.
    float spread = 0, lumpiness = 0;
    /// Its least and greatest zenith angles, as shares of the plume's widest.
    std::array<float, 2> lean{0, 1};
};

constexpr std::array<Sheaf, 4> sheaves{{
    {.name = "canopy",
     .strands = 1300,
     .flux = 0.021F,
     .variety = 0.25F,
     .spread = 0.0125F,
     .lumpiness = 0.2F},
    {.name = "filaments",
     .strands = 420,
     .flux = 0.0095F,
     .variety = 0.6F,
     .spread = 0.008F,
     .lumpiness = 0.9F,
     .lean = {0.45F, 1}},
    {.name = "stem",
     .ejecta = Ejecta::clasts,
     .strands = 150,
     .flux = 0.15F,
     .variety = 0.4F,
     .spread = 0.012F,
     .lumpiness = 0.8F,
     .lean = {0, 0.32F}},
    {.name = "gas", .ejecta = Ejecta::gas, .strands = 260, .flux = 0.004F, .spread = 0.04F},
}};

/// Particles that left together. Its units are its sheaf's.
struct Strand {
    Strand(const Plume& plume, const PlumeLobes& lobes, const Sheaf& own_sheaf, std::uint64_t index, Key key)
        : sheaf(own_sheaf), spread(sheaf.spread * key["spread"].between(0.6F, 1.5F)), seed(seed_of(key)) {
        // Bearings go round by the golden angle, and zeniths outwards, so that few strands make an even
        // canopy.
        const double bearing_rad = 2.399963 * to_double(index) + 0.2 * key["bearing"].unit();
        const float outwards = (to_float(index) + key["zenith"].unit()) / to_float(sheaf.strands);
        const double widest_deg = std::clamp(plume.zenith_deg + 1.6 * plume.zenith_spread_deg, 8.0, 65.0);
        const double zenith_rad =
            radians(widest_deg) * mix(sheaf.lean[0], sheaf.lean[1], std::sqrt(outwards));
        const EastNorth across = on_bearing(degrees(bearing_rad)) * std::sin(zenith_rad);
        launch = Vec3{across.east_m, across.north_m, std::cos(zenith_rad)}.as<float>();
        // At any one moment a jet has nearly one speed. Most of its spread is from one moment to the next.
        const double speed = (sheaf.ejecta == Ejecta::gas ? mix(1.0, plume.gas_speed, 0.35) : 1) *
                             (1 + 0.1 * plume.speed_spread * bell(key["speed"]));
        reach = to_float(square(speed) * std::pow(lobes.stretch(bearing_rad), 0.4 * outwards));
        // A narrow plume is no more opaque than a wide one.
        flux = sheaf.flux * to_float(std::min(std::pow(widest_deg / 45, 1.3), 1.0)) /
               to_float(sheaf.strands) * to_float(std::pow(lobes.mass(bearing_rad), 0.5 * outwards)) *
               std::exp(sheaf.variety * (bell(key["flux"]) - sheaf.variety / 2));
    }

    [[nodiscard]] bool is_stem() const { return sheaf.ejecta == Ejecta::clasts; }
    [[nodiscard]] float flight() const { return 2 * launch.z; }
    /// The jet holds it in at first, so the stem flares like a trumpet.
    [[nodiscard]] Vec3f point_at(float time) const {
        const float held = (0.92F * time + 0.1F) / (time + 0.25F);
        return Vec3f{held * launch.x, held * launch.y, launch.z - time / 2} * (reach * time);
    }
    /// It is 1 on the canopy, which no parabola can cross. The gas is shocked there, and frost condenses.
    [[nodiscard]] float frosted(Vec3f point) const {
        return smoothstep(0.8F, 1, (point.z + length(tinted(point, {1.22F, 1.22F, 1}))) / reach);
    }

    const Sheaf& sheaf;
    /// Of unit length.
    Vec3f launch;
    /// Its own longest throw.
    float reach = 1;
    float spread, flux = 0;
    int seed;
};

/// Turns strands into puffs, as one onlooker is shown them.
class Weaver {
public:
    Weaver(const SiteSubject& subject, const Plume& plume, const Onlooker& onlooker)
        : onlooker_(onlooker),
          vent_(subject.point_at(plume.vent)),
          reach_m_(umbrella_reach_m(subject, plume, onlooker.eye)) {
        for (const Fountain& fountain : subject.fountains) {
            if (fountain.place == plume.vent) fire_m_ = to_float(0.75 * fountain.height_m);
        }
        const Vec3f offset = vent_ - onlooker.eye;
        horizon_ = std::clamp(-offset.z / reach_m_, 0.14F, 0.4F);
        ahead_ = normalized(Vec3f{offset.x, offset.y, 0});
        depth_m_ = std::clamp(0.6F * length(offset), 0.1F * reach_m_, reach_m_);
    }

    void add(const Strand& strand, std::vector<Puff>& puffs) const {
        const float turbulence = strand.is_stem() ? 1 : 0.12F;
        for (float time = 0.004F; time < strand.flight();) {
            const float deviation = strand.spread * (0.05F + time / (1 + 0.5F * time));
            const Vec3f point = strand.point_at(time), step = strand.point_at(time + 0.001F) - point;
            const float lasts = 1.7F * deviation * 0.001F / std::max(length(step), 0.0002F);
            // Billows are shared by neighbouring strands, and swell as they rise.
            const Vec3f billow =
                ripples({11 * point.x / time, 11 * point.y / time, 7 * std::log(time)}, 61) * turbulence;
            const float lump = std::exp(
                1.3F * strand.sheaf.lumpiness * wobble(22 * std::sqrt(time), strand.seed) + 1.9F * billow.z);
            const float shade = strand.flux * lasts * lump * showing(strand, point, time);
            if (shade > 2e-4F * square(deviation)) {
                const Vec3f swirl = (ripples(point * 6, 62) * 0.014F + billow * 0.035F) * time;
                puffs.push_back(
                    {vent_ + (point + swirl) * reach_m_, normalized(step), deviation * reach_m_,
                     shade * square(reach_m_),
                     color_of(strand, point, time) * std::max(1 + dot(billow, onlooker_.to_sun), 0.2F)});
            }
            time += lasts;
        }
    }

private:
    [[nodiscard]] float canopy_showing(const Strand& strand, Vec3f point, float time) const {
        // Particles linger where they turn, which would draw a hook at the top of each strand.
        const float moving = std::min(0.3F + 1.4F * length(strand.launch - Vec3f{0, 0, time}), 1.0F);
        // A lumpy strand that is seen end on would be a blot.
        const float end_on = smoothstep(0.05F, 0.5F, std::abs(dot(strand.launch, ahead_)));
        // Below the eye it would only wash out the ground.
        const float aloft = smoothstep(0.55F * horizon_, horizon_, point.z);
        return (0.2F + 3.6F * square(strand.frosted(point))) * moving *
               square(1 - strand.sheaf.lumpiness * end_on) * aloft;
    }

    [[nodiscard]] float showing(const Strand& strand, Vec3f point, float time) const {
        // Clasts drop out of the stem on the way up.
        const float own =
            strand.is_stem() ? smoothstep(0.8F, 0.12F, time) : canopy_showing(strand, point, time);
        // Unthinned, the stem would hide its fountain, and the near side of the canopy all the rest.
        const float risen = smoothstep(0, 1, time / (time + (fire_m_ > 0 ? 0.1F : 0.015F)));
        const float beyond = dot(point, ahead_) * reach_m_ / depth_m_;
        return own * risen * smoothstep(-0.9F, -0.05F, beyond) / (1 + square(1.6F * beyond));
    }

    [[nodiscard]] Vec3f color_of(const Strand& strand, Vec3f point, float time) const {
        if (strand.sheaf.ejecta == Ejecta::gas) return tinted(gas_color, onlooker_.daylight);
        // The stem shades its own far side.
        const float sunward =
            dot(Vec3f{point.x, point.y, 0}, onlooker_.to_sun) / (0.1F * length(point) + 0.001F);
        const float lit = 1.2F + 0.9F * std::clamp(sunward, -1.0F, 2.5F);
        // With one side pale and one dark, it shows against ground of any brightness.
        const float pale = strand.is_stem()
                               ? smoothstep(0, 0.6F, time) * mix(0.2F, 0.75F, saturate(lit / 2.5F))
                               : smoothstep(0.12F, 0.5F, time);
        const Vec3f dust = blend(ash_color * lit, dust_color, pale);
        // Daylight drowns the fountain's light sooner.
        const float lit_m = fire_m_ * (1 - 0.3F * saturate(onlooker_.daylight.y));
        const float firelit = square(lit_m) / (square(lit_m) + square(time * reach_m_));
        return tinted(blend(dust, frost_color, strand.frosted(point)), onlooker_.daylight) *
                   square(1 - firelit) +
               ember_color * (firelit * std::sqrt(firelit));
    }

    const Onlooker& onlooker_;
    Vec3f vent_;
    float reach_m_;
    /// How far up the stem a fountain at its root lights it.
    float fire_m_ = 0;
    /// The height of the eye, in reaches.
    float horizon_ = 0;
    /// Level, from the eye to the vent. What lies much further than `depth_m_` from the vent along it fades.
    Vec3f ahead_;
    float depth_m_ = 0;
};

}  // namespace

float umbrella_reach_m(const SiteSubject& subject, const Plume& plume, Vec3f eye) {
    constexpr float least_m = 50;
    const Vec3f offset = eye - subject.point_at(plume.vent);
    const float longest_m = to_float(square(plume.speed_m_s) / subject.gravity_m_s2);
    return std::min(std::max(0.42F * length(offset) + 2 * std::max(offset.z, 0.0F), least_m), longest_m);
}

Umbrella umbrella_of(const SiteSubject& subject, const KeyedPlume& keyed, const Onlooker& onlooker) {
    const PlumeLobes lobes(keyed.plume, Ejecta::dust, keyed.key, 0);
    const Weaver weaver(subject, keyed.plume, onlooker);
    Umbrella umbrella;
    for (const Sheaf& sheaf : sheaves) {
        if (sheaf.ejecta == Ejecta::gas && keyed.plume.gas_fraction == 0) continue;
        for (std::uint64_t index = 0; index < sheaf.strands; ++index) {
            const Strand strand(keyed.plume, lobes, sheaf, index, keyed.key[sheaf.name][index]);
            weaver.add(strand, strand.is_stem() ? umbrella.stem : umbrella.canopy);
        }
    }
    return umbrella;
}

}  // namespace terrella
