#include "fallout/plume.h"

#include <numeric>

namespace terrella {
namespace {

constexpr std::size_t bearings = 2048;

double bearing_of(std::size_t index) {
    return 2 * pi * to_double(index) / bearings;
}

/// Waves that go `first` to `last` times round the compass, with a deviation of 1.
std::vector<double> waves_round(Key key, std::size_t first, std::size_t last) {
    static const std::vector<double> cosines = [] {
        std::vector<double> values(bearings);
        for (std::size_t i = 0; i < bearings; ++i) values[i] = std::cos(bearing_of(i));
        return values;
    }();
    std::vector<double> sums(bearings);
    double variance = 0;
    for (std::size_t turns = first; turns <= last; ++turns) {
        const double height = key[turns]["height"].between(0.4F, 1) / std::max(to_double(turns), 3.0);
        const double phase_rad = 2 * pi * key[turns]["phase"].unit();
        const double even = height * std::cos(phase_rad), odd = height * std::sin(phase_rad);
        for (std::size_t i = 0; i < bearings; ++i)
            sums[i] +=
                even * cosines[turns * i % bearings] + odd * cosines[(turns * i + bearings / 4) % bearings];
        variance += square(height) / 2;
    }
    for (double& sum : sums) sum /= std::sqrt(variance);
    return sums;
}

double value_at(const std::vector<double>& values, double bearing_rad) {
    const double turns = bearing_rad / (2 * pi), at = (turns - std::floor(turns)) * bearings;
    const std::size_t before = to_size(at);
    return mix(values[before % bearings], values[(before + 1) % bearings], at - to_double(before));
}

/// Box and Muller's transform.
double normal_deviate(Key key) {
    return std::sqrt(-2 * std::log(1.0 - key["size"].unit())) * std::cos(2 * pi * key["turn"].unit());
}

}  // namespace

double share_of(const Plume& plume, Ejecta ejecta) {
    if (ejecta == Ejecta::dust) return 1 - plume.gas_fraction - plume.coarse_fraction;
    return ejecta == Ejecta::gas ? plume.gas_fraction : plume.coarse_fraction;
}

PlumeLobes::PlumeLobes(const Plume& plume, Ejecta ejecta, Key key, int episode) {
    const Key own = key["episode"][to_size(episode)];
    const std::vector<double> reach = waves_round(own["range"], 2, 7),
                              rays = waves_round(own["rays"], 24, 110);
    // The shape of the vent lasts from one episode to the next.
    const std::vector<double> lasting = waves_round(key["vent"], 2, 9);
    const std::vector<double> streaks = waves_round(key["streaks"], 10, 50);
    const std::vector<double> heft = waves_round(own["mass"][to_size(ejecta)], 1, 7);
    const double fan_rad = (plume.fan_deg ? radians(*plume.fan_deg) : 2 * pi * key["fan"].unit()) +
                           own["fan"].between(-0.35F, 0.35F);
    for (std::size_t i = 0; i < bearings; ++i) {
        // A fan has a streaky wing, and a lesser one opposite.
        const double off_rad = bearing_of(i) - fan_rad;
        const double wings = ejecta == Ejecta::clasts
                                 ? 1.6 * std::cos(off_rad) + 3.4 * std::cos(2 * off_rad) + 0.7 * streaks[i]
                                 : 0;
        mass_.push_back(
            std::exp(plume.lobes * (1.3 * heft[i] + 0.8 * lasting[i] + wings) + plume.rays * rays[i]));
        stretch_.push_back(
            std::exp(plume.lobes * (0.18 * reach[i] + 0.16 * lasting[i]) + 0.05 * plume.rays * rays[i]));
    }
    const double mean = std::accumulate(mass_.begin(), mass_.end(), 0.0) / bearings;
    for (double& mass : mass_) mass /= mean;
}

double PlumeLobes::mass(double bearing_rad) const {
    return value_at(mass_, bearing_rad);
}

double PlumeLobes::stretch(double bearing_rad) const {
    return value_at(stretch_, bearing_rad);
}

Launch launch_of(const Plume& plume, Ejecta ejecta, const PlumeLobes& lobes, Key particle) {
    const double bearing_rad = 2 * pi * particle["bearing"].unit();
    const double zenith_rad =
        radians(std::abs(plume.zenith_deg + plume.zenith_spread_deg * normal_deviate(particle["zenith"])));
    double speed_m_s = plume.speed_m_s * std::sqrt(lobes.stretch(bearing_rad)) *
                       std::abs(1 + plume.speed_spread * normal_deviate(particle["speed"]));
    if (ejecta == Ejecta::gas) speed_m_s *= plume.gas_speed;
    if (ejecta == Ejecta::clasts)
        speed_m_s *= mix(plume.coarse_speed[0], plume.coarse_speed[1], to_double(particle["size"].unit()));
    return {EastNorth{std::sin(bearing_rad), std::cos(bearing_rad)} * (speed_m_s * std::sin(zenith_rad)),
            speed_m_s * std::cos(zenith_rad), lobes.mass(bearing_rad)};
}

}  // namespace terrella
