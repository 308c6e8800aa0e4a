#include "fallout/spokes.h"

#include "fallout/fallout.h"
#include "fallout/sprays.h"

namespace terrella {
namespace {

/// Fewer would show as facets.
constexpr double fewest_particles = 150'000;
constexpr float launch_height_m = 1;

/// The edges of `count` stations, which crowd towards the vent as the spokes do.
std::vector<float> station_edges_m(double reach_m, std::size_t count) {
    std::vector<float> edges_m(count + 1);
    for (std::size_t i = 0; i <= count; ++i)
        edges_m[i] = to_float(reach_m * square(to_double(i) / to_double(count)));
    return edges_m;
}

/// The range over level ground of the slowest particle that passes each edge. One with a range of ρ is at a
/// height of `climb` r (1 - r / ρ) when it has gone r.
std::vector<float> passing_ranges_m(std::span<const float> edges_m, std::span<const float> rises_m,
                                    float climb) {
    std::vector<float> ranges_m(edges_m.size());
    for (std::size_t i = 1; i < edges_m.size(); ++i) {
        const float headroom = std::max(1 - rises_m[i] / (climb * edges_m[i]), 1e-9F);
        ranges_m[i] = std::max(ranges_m[i - 1], edges_m[i] / headroom);
    }
    return ranges_m;
}

/// Traces the spokes of one kind of particle.
class Tracer {
public:
    Tracer(const Plume& plume, Ejecta ejecta, const FlightGround& ground, Key key)
        : plume_(plume),
          ground_(ground),
          sprays_(sprays_of(plume, ejecta, ground.gravity_m_s2)),
          vent_m_(ground.height_m(plume.vent) + launch_height_m),
          ring_m_(ring_radius_m(plume, ground.gravity_m_s2)) {
        double sum = 0;
        for (int episode = 0; episode < plume.episodes; ++episode) {
            lobes_.emplace_back(plume, ejecta, key, episode);
            strengths_.push_back(std::pow(1 - plume.fade, episode));
            sum += strengths_.back();
        }
        // A ring may be narrower than the smoothing, which would then leave little of it.
        const double typical_per_m2 = std::min(LevelFall(sprays_).typical_per_m2(),
                                               1 / (2 * pi * ring_m_ * std::min(100.0, 0.1 * ring_m_)));
        const double share = share_of(plume, ejecta) / share_of(Plume{}, ejecta);
        for (double& strength : strengths_) strength *= share / (sum * 2 * pi * typical_per_m2);
    }

    [[nodiscard]] double reach_m() const {
        double stretch = 1, reach_m = 0;
        for (const PlumeLobes& lobes : lobes_) {
            for (int degree = 0; degree < 360; ++degree)
                stretch = std::max(stretch, lobes.stretch(radians(to_double(degree))));
        }
        const double drop_m = std::max(vent_m_ - ground_.lowest_m, 0.0F);
        for (const Spray& spray : sprays_) {
            const double range_m = stretch * spray.longest_m();
            reach_m =
                std::max(reach_m, range_m / 2 * (1 + std::sqrt(1 + 4 * drop_m / (spray.climb * range_m))));
        }
        return 1.02 * std::min(reach_m, ground_.farthest_m);
    }

    void trace(double bearing_rad, std::span<const float> edges_m, std::span<Landed> landed) const {
        const EastNorth outward{std::sin(bearing_rad), std::cos(bearing_rad)};
        std::vector<float> rises_m(edges_m.size());
        for (std::size_t i = 0; i < edges_m.size(); ++i)
            rises_m[i] = ground_.height_m(plume_.vent + outward * edges_m[i]) - vent_m_;
        std::vector<std::vector<float>> ranges_m(sprays_.size());
        for (std::size_t i = 0; i < sprays_.size(); ++i)
            ranges_m[i] = passing_ranges_m(edges_m, rises_m, sprays_[i].climb);

        std::vector<float> amounts, showings(landed.size());
        for (std::size_t episode = 0; episode < lobes_.size(); ++episode) {
            const float stretch = to_float(lobes_[episode].stretch(bearing_rad));
            const float mass = to_float(strengths_[episode] * lobes_[episode].mass(bearing_rad));
            const float age = to_float(episode) / to_float(std::max(plume_.episodes - 1, 1));
            amounts.assign(landed.size(), 0);
            for (std::size_t i = 0; i < sprays_.size(); ++i)
                land(sprays_[i], stretch, edges_m, ranges_m[i], amounts);
            for (std::size_t i = 0; i < landed.size(); ++i) {
                const float range_m = (edges_m[i] + edges_m[i + 1]) / 2, amount = mass * amounts[i] / range_m;
                // The thickest episode hides the rest. A plain mean would round their lobes off.
                const float showing = square(amount) + 1e-12F;
                landed[i].amount += amount;
                landed[i].hue += showing * hue_at(range_m / (stretch * to_float(ring_m_)));
                landed[i].age += showing * age;
                showings[i] += showing;
            }
        }
        for (std::size_t i = 0; i < landed.size(); ++i) {
            landed[i].hue /= showings[i];
            landed[i].age /= showings[i];
        }
    }

private:
    /// Adds the share of the spray that lands on each metre of the spoke.
    void land(const Spray& spray, float stretch, std::span<const float> edges_m,
              std::span<const float> ranges_m, std::span<float> amounts) const {
        const float gain = to_float(plume_.slope_gain), shrink = 1 / stretch;
        const float least = to_float(plume_.lee_least), most = to_float(plume_.facing_most);
        const float longest_m = stretch * spray.longest_m();
        for (std::size_t i = 0; i < amounts.size() && ranges_m[i] < longest_m; ++i) {
            const float width_m = edges_m[i + 1] - edges_m[i], caught_m = ranges_m[i + 1] - ranges_m[i];
            // Ground in a shadow gets some of what only just flies over.
            const float window_m = std::max(caught_m, 0.25F * width_m);
            const float share = spray.share_within((ranges_m[i] + window_m) * shrink) -
                                spray.share_within(ranges_m[i] * shrink);
            amounts[i] += std::max(share, 0.0F) / window_m *
                          std::clamp(1 + gain * (caught_m / width_m - 1), least, most);
        }
    }

    [[nodiscard]] float hue_at(float radii) const {
        // A smoothstep 4.5 deviations wide is much like the normal distribution.
        const float scatter = to_float(2.25 * plume_.color_scatter) + 1e-4F;
        float hue = 0;
        for (const double end : {plume_.red_to, plume_.orange_to, plume_.yellow_to})
            hue += smoothstep(to_float(end) * (1 - scatter), to_float(end) * (1 + scatter), radii);
        return hue;
    }

    const Plume& plume_;
    const FlightGround& ground_;
    std::vector<Spray> sprays_;
    float vent_m_;
    double ring_m_;
    std::vector<PlumeLobes> lobes_;
    std::vector<double> strengths_;
};

Landed mix(Landed from, Landed to, float share) {
    return {terrella::mix(from.amount, to.amount, share), terrella::mix(from.hue, to.hue, share),
            terrella::mix(from.age, to.age, share)};
}

}  // namespace

Spokes::Spokes(const Plume& plume, Ejecta ejecta, const FlightGround& ground, Key key) : vent_(plume.vent) {
    if (share_of(plume, ejecta) <= 0) return;
    const Tracer tracer(plume, ejecta, ground, key);
    const double particles = std::max(to_double(plume.particles) * share_of(plume, ejecta), fewest_particles);
    reach_m_ = tracer.reach_m();
    stations_ = to_size(std::sqrt(0.6 * particles));
    spokes_ = to_size(particles) / stations_;
    landed_.resize(spokes_ * stations_);
    const std::vector<float> edges_m = station_edges_m(reach_m_, stations_);
    parallel_runs(spokes_, 8, [&](std::size_t begin, std::size_t end) {
        for (std::size_t spoke = begin; spoke < end; ++spoke) {
            tracer.trace(2 * pi * to_double(spoke) / to_double(spokes_), edges_m,
                         std::span(landed_).subspan(spoke * stations_, stations_));
        }
    });
}

Landed Spokes::at(EastNorth place) const {
    const EastNorth step = place - vent_;
    const double range_m = length(step);
    if (range_m >= reach_m_) return {.hue = 3};
    const double along = std::clamp(std::sqrt(range_m / reach_m_) * to_double(stations_) - 0.5, 0.0,
                                    to_double(stations_) - 1.001);
    const double turns = std::atan2(to_float(-step.east_m), to_float(-step.north_m)) / (2 * pi) + 0.5;
    const double round = std::clamp(turns * to_double(spokes_), 0.0, to_double(spokes_) - 0.001);
    const std::size_t station = to_size(along), spoke = to_size(round);
    const auto on_spoke = [&](std::size_t which) {
        const Landed* pair = &landed_[which * stations_ + station];
        return mix(pair[0], pair[1], to_float(along - to_double(station)));
    };
    return mix(on_spoke(spoke), on_spoke(spoke + 1 < spokes_ ? spoke + 1 : 0),
               to_float(round - to_double(spoke)));
}

}  // namespace terrella
