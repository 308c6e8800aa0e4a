#include "fallout/sprays.h"

#include <array>
#include <span>

namespace terrella {
namespace {

constexpr int most_sprays = 4, angles_in_spray = 48, clast_sizes = 12;
constexpr std::size_t range_steps = 1500;
/// Normal distributions are cut off this many deviations out.
constexpr double tail = 4;

struct Jet {
    double zenith_rad = 0, share = 0;
};

/// Evenly spaced angles, with shares that sum to 1.
std::vector<Jet> jets_of(const Plume& plume) {
    const double mean = radians(plume.zenith_deg), spread = radians(plume.zenith_spread_deg);
    if (spread < 1e-5) return {{mean, 1}};
    const double low = std::max(mean - tail * spread, 0.0),
                 high = std::min(mean + tail * spread, radians(89.0));
    const int count = most_sprays * angles_in_spray;
    std::vector<Jet> jets;
    double sum = 0;
    for (int i = 0; i < count; ++i) {
        const double zenith = mix(low, high, (i + 0.5) / count);
        const double chance = std::exp(-0.5 * square((zenith - mean) / spread)) +
                              std::exp(-0.5 * square((zenith + mean) / spread));
        // There is little sky near the zenith. Without this, the vent itself would get an endless heap.
        jets.push_back({zenith, chance * std::min(zenith / std::min(0.5 * spread, radians(5.0)), 1.0)});
        sum += jets.back().share;
    }
    for (Jet& jet : jets) jet.share /= sum;
    return jets;
}

/// Equally likely mean speeds.
std::vector<double> speeds_of(const Plume& plume, Ejecta ejecta) {
    if (ejecta != Ejecta::clasts) return {plume.speed_m_s * (ejecta == Ejecta::gas ? plume.gas_speed : 1)};
    std::vector<double> speeds_m_s(clast_sizes);
    for (int i = 0; double& speed_m_s : speeds_m_s)
        speed_m_s =
            plume.speed_m_s * mix(plume.coarse_speed[0], plume.coarse_speed[1], (i++ + 0.5) / clast_sizes);
    return speeds_m_s;
}

/// The share of a normal distribution that lies below, to within 2 in a million.
class NormalShares {
public:
    NormalShares() {
        for (std::size_t step = 0; step < shares_.size(); ++step)
            shares_[step] =
                0.5 * std::erfc((tail - to_double(step) / steps_a_deviation) / std::numbers::sqrt2);
    }

    [[nodiscard]] double below(double deviations) const {
        if (std::abs(deviations) > tail) return deviations > 0 ? 1 : 0;
        const double at = (deviations + tail) * steps_a_deviation;
        const int before = to_int(at);
        return mix(shares_[to_size(before)], shares_[to_size(before + 1)], at - before);
    }

private:
    static constexpr double steps_a_deviation = 128;

    std::array<double, static_cast<std::size_t>(2 * tail * steps_a_deviation) + 2> shares_{};
};

/// Particles whose range is `range_m` times the square of a normal number with a mean of 1.
struct Volley {
    double range_m = 0, spread = 0, share = 0;
    /// These turn the root of a range into deviations.
    double per_root = 1 / (std::sqrt(range_m) * spread), mean = 1 / spread;

    [[nodiscard]] double longest_m() const { return range_m * square(1 + tail * spread); }
    [[nodiscard]] double deviations_at(double root_of_range) const { return root_of_range * per_root - mean; }
};

Spray spray_of(std::span<const Jet> jets, std::span<const double> speeds_m_s, double speed_spread,
               double gravity_m_s2) {
    // Each volley spreads at least as far as its neighbours, so that none leaves a ring of its own.
    const double angle_step = jets.size() > 1 ? jets[1].zenith_rad - jets[0].zenith_rad : 0;
    const double speed_step = speeds_m_s.size() > 1 ? speeds_m_s[1] - speeds_m_s[0] : 0;
    std::vector<Volley> volleys;
    double share = 0, zenith_sum = 0, longest_m = 0;
    for (const Jet& jet : jets) {
        share += jet.share;
        zenith_sum += jet.share * jet.zenith_rad;
        for (const double speed_m_s : speeds_m_s) {
            const double gap =
                std::max(angle_step / std::abs(std::tan(2 * jet.zenith_rad)), speed_step / speed_m_s);
            volleys.push_back({square(speed_m_s) * std::sin(2 * jet.zenith_rad) / gravity_m_s2,
                               std::max({speed_spread, std::min(0.7 * gap, 0.25), 1e-4}),
                               jet.share / to_double(speeds_m_s.size())});
            longest_m = std::max(longest_m, volleys.back().longest_m());
        }
    }
    Spray spray{to_float(1 / std::tan(zenith_sum / share)), to_float(longest_m / (range_steps - 3)),
                std::vector<float>(range_steps)};
    static const NormalShares normal;
    parallel_runs(range_steps, 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t step = begin; step < end; ++step) {
            const double root = std::sqrt(to_double(step) * spray.step_m);
            double within = 0;
            for (const Volley& volley : volleys)
                within += volley.share * normal.below(volley.deviations_at(root));
            spray.shares[step] = to_float(within);
        }
    });
    return spray;
}

}  // namespace

std::vector<Spray> sprays_of(const Plume& plume, Ejecta ejecta, double gravity_m_s2) {
    const std::vector<Jet> jets = jets_of(plume);
    const std::size_t each = divide_up(jets.size(), most_sprays);
    std::vector<Spray> sprays;
    for (std::size_t first = 0; first < jets.size(); first += each) {
        sprays.push_back(spray_of(std::span(jets).subspan(first, each), speeds_of(plume, ejecta),
                                  plume.speed_spread, gravity_m_s2));
    }
    return sprays;
}

LevelFall::LevelFall(const std::vector<Spray>& sprays) : per_m2(range_steps) {
    for (const Spray& spray : sprays) step_m = std::max(step_m, to_double(spray.step_m));
    for (std::size_t step = 0; step < per_m2.size(); ++step) {
        const double inner_m = to_double(step) * step_m, outer_m = inner_m + step_m;
        for (const Spray& spray : sprays)
            per_m2[step] += spray.share_within(to_float(outer_m)) - spray.share_within(to_float(inner_m));
        per_m2[step] /= pi * (square(outer_m) - square(inner_m));
    }
}

double LevelFall::mean_range_m() const {
    double sum = 0, moment = 0;
    for (std::size_t step = 0; step < per_m2.size(); ++step) {
        sum += per_m2[step];
        moment += per_m2[step] * (to_double(step) + 0.5);
    }
    return step_m * moment / sum;
}

double LevelFall::typical_per_m2() const {
    double sum = 0;
    for (std::size_t step = 0; step < per_m2.size(); ++step)
        sum += square(per_m2[step]) * 2 * pi * (to_double(step) + 0.5) * square(step_m);
    return sum;
}

}  // namespace terrella
