// What a plume throws, before the ground has any say.
#pragma once

#include <array>
#include <optional>

#include "base/random.h"
#include "plane/raster.h"

namespace terrella {

/// Speeds and zenith angles are normally distributed, and no air slows the particles.
struct Plume {
    EastNorth vent;
    double speed_m_s = 92;
    /// A share of the speed.
    double speed_spread = 0.1;
    double zenith_deg = 30, zenith_spread_deg = 11;
    /// In each episode.
    std::int64_t particles = 3'000'000;
    int episodes = 3;
    /// The share of its strength that fallout loses with each later episode.
    double fade = 0.25;
    /// 0 is a round ring.
    double lobes = 0.5;
    double rays = 0;

    double gas_fraction = 0.14, coarse_fraction = 0.2;
    /// As multiples of `speed_m_s`.
    double gas_speed = 1.25;
    std::array<double, 2> coarse_speed{0.3, 0.75};
    /// Where the dark fan points, clockwise from north. Chance decides if it is absent.
    std::optional<double> fan_deg;

    /// The radius that colours are measured in. The ballistics give it if it is absent.
    std::optional<double> ring_m;
    /// Where red, orange and yellow end, in those radii, and how far a particle's colour strays.
    double red_to = 0.42, orange_to = 0.95, yellow_to = 1.3;
    double color_scatter = 0.12;

    /// How many times the effect of a slope on its catch is magnified, and the limits of that catch.
    double slope_gain = 2, facing_most = 2, lee_least = 0.45;
    double dense_smoothing_m = 6, sparse_smoothing_m = 30;
    /// No frost lies this near to molten rock.
    double frost_clearance_m = 150;
};

enum class Ejecta : std::uint8_t { dust, gas, clasts };

/// The share of a plume's particles that are of one kind.
double share_of(const Plume& plume, Ejecta ejecta);

/// How one episode differs from one bearing to the next. Bearings run clockwise from north.
class PlumeLobes {
public:
    /// `key` is the plume's, and episode 0 is the last to erupt.
    PlumeLobes(const Plume& plume, Ejecta ejecta, Key key, int episode);

    /// Its mean over all bearings is 1.
    [[nodiscard]] double mass(double bearing_rad) const;
    /// Ranges are multiplied by it.
    [[nodiscard]] double stretch(double bearing_rad) const;

private:
    std::vector<double> mass_, stretch_;
};

struct Launch {
    /// In metres a second.
    EastNorth across;
    double up_m_s = 0;
    /// It is 1 on average, and larger in a lobe.
    double mass = 1;
};

/// One particle of the episode that has these lobes, picked by `particle`.
Launch launch_of(const Plume& plume, Ejecta ejecta, const PlumeLobes& lobes, Key particle);

}  // namespace terrella
