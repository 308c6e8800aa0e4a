#include "portrait/umbrella.h"

#include "plane/filters.h"
#include "portrait/grit.h"

namespace terrella {
namespace {

/// Less than this, over the whole reach of a plume, would not show.
constexpr float faintest = 2e-4F;

/// The time that particles spend in each ring of air, over its volume. Columns and rows go by the square
/// roots of distance and height, up to `reach_m` and `top_m`, so that the stem is as well drawn as the
/// canopy.
Raster time_spent(const Plume& plume, Ejecta ejecta, double gravity_m_s2, Key key, int steps, double reach_m,
                  double top_m) {
    constexpr std::uint64_t particles = 10000;
    constexpr int moments = 200;
    Plume even = at_one_moment(plume);
    even.lobes = even.rays = 0;
    const PlumeLobes lobes(even, ejecta, key, 0);
    Raster time(PlaneGrid{steps, steps, 1, {}});
    for (std::uint64_t particle = 0; particle < particles; ++particle) {
        const Launch launch = launch_of(even, ejecta, lobes, key[particle]);
        const double flight_s = 2 * launch.up_m_s / gravity_m_s2;
        const double phase = key[particle]["phase"].unit();
        for (int moment = 0; moment < moments && flight_s > 0; ++moment) {
            // Moments lie closest near the ground, where the cells do.
            const double turn = (moment + phase) / moments;
            const double flown = turn * turn * (3 - 2 * turn), at_s = flown * flight_s;
            const double lasts = 6 * turn * (1 - turn) * flight_s * gravity_m_s2 / plume.speed_m_s;
            const int column = to_int(steps * std::sqrt(length(launch.across) * at_s / reach_m));
            const int row = to_int(steps * std::sqrt(launch.up_m_s * (1 - flown) * at_s / top_m));
            if (column >= steps || row >= steps) continue;
            // Frost condenses on the way up, so the canopy is brighter than the stem.
            const double grown = 0.9 + 1.4 * smoothstep(0.15F, 0.5F, to_float(flown)) * (1.15 - flown);
            time(column, row) += to_float(grown * lasts / (particles * moments));
        }
    }
    return blurred(make_raster(time.grid,
                               [&](int column, int row) {
                                   const double volume = 4 * std::pow((column + 0.5) / steps, 3) *
                                                         (row + 0.5) / std::pow(steps, 3);
                                   return time(column, row) / volume;
                               }),
                   1);
}

/// How much more than usual sets out each way, by the metres east and north that it goes for each metre up.
Raster strands_of(const KeyedPlume& keyed, double usual_lean) {
    const PlumeLobes lobes(keyed.plume, Ejecta::dust, keyed.key, 0);
    const PlaneGrid grid = PlaneGrid::square_round({}, 192, usual_lean / 36);
    return make_raster(grid, [&](int column, int row) {
        const EastNorth lean = grid.centre_of(column, row) * (1 / usual_lean);
        const double bearing_rad = std::atan2(-lean.east_m, -lean.north_m) + pi;
        const double lobe = mix(1.0, std::sqrt(lobes.mass(bearing_rad)), std::min(length(lean), 1.0));
        const auto gusts = [&](double times) {
            return ripples(to_float(times * lean.east_m), to_float(times * lean.north_m), to_int(times)).x;
        };
        return 0.8 * lobe * std::exp(0.4 * gusts(2) + 0.15 * gusts(5));
    });
}

}  // namespace

Plume at_one_moment(Plume plume) {
    plume.speed_spread *= 0.3;
    plume.lobes *= 0.4;
    return plume;
}

Umbrella::Umbrella(const Subject& subject, const KeyedPlume& keyed)
    : vent(subject.point_at(keyed.plume.vent)) {
    const Plume& plume = keyed.plume;
    const double fastest_m_s = plume.speed_m_s * std::max(plume.gas_speed, 1.0) * (1 + plume.speed_spread);
    reach_m = to_float(square(fastest_m_s) / subject.gravity_m_s2);
    top_m = reach_m / 2;
    const auto spent = [&](Ejecta ejecta) {
        return time_spent(plume, ejecta, subject.gravity_m_s2, keyed.key["air"], steps, reach_m, top_m);
    };
    const Raster dust = spent(Ejecta::dust), gas = spent(Ejecta::gas), clasts = spent(Ejecta::clasts);
    // The stem is thousands of times denser than the canopy. As in a photograph that shows both, that is
    // eased.
    const auto eased = [&](double density) {
        return to_float(0.0115 * density / std::pow(1 + density / 25, 0.42) / reach_m);
    };
    for (std::size_t at = 0; at < dust.values.size(); ++at) {
        const float edge = smoothstep(steps - 1, 0.92F * steps, to_float(std::max(at % steps, at / steps)));
        densities_.push_back({edge * eased(share_of(plume, Ejecta::dust) * dust.values[at] +
                                           share_of(plume, Ejecta::clasts) * clasts.values[at]),
                              edge * eased(0.55 * share_of(plume, Ejecta::gas) * gas.values[at])});
    }

    const double zenith_rad = radians(std::clamp(plume.zenith_deg, 10.0, 60.0));
    bend_per_m_ = to_float(subject.gravity_m_s2 / (2 * square(plume.speed_m_s * std::sin(zenith_rad))));
    strands_ = strands_of(keyed, std::tan(zenith_rad));
}

std::array<float, 2> Umbrella::density_at(Vec3f point) const {
    const Vec3f offset = point - vent;
    // Below the vent's level, what is falling keeps on.
    const float up_m = std::max(offset.z, 0.0F), away_m = std::sqrt(square(offset.x) + square(offset.y));
    const float up = std::max(std::sqrt(up_m / top_m) * steps - 0.5F, 0.0F);
    const float out = std::max(std::sqrt(away_m / reach_m) * steps - 0.5F, 0.0F);
    if (std::max(up, out) >= steps - 1) return {};
    const int column = to_int(out), row = to_int(up);
    const auto* corner = &densities_[to_size(row * steps + column)];
    if (corner[0][0] + corner[0][1] < faintest / reach_m) return {};
    // The way that it set out, were it on the usual parabola, is the same all along a strand.
    const float path_m = up_m + bend_per_m_ * square(away_m) + 1;
    const Vec3f lean = offset * (1 / path_m);
    // The jet comes in puffs, which swell as they go.
    const float puff = ripples({2.5F * lean.x, 2.5F * lean.y, 6.5F * std::sqrt(std::sqrt(path_m))}, 62).x;
    const float strand = strands_.bilinear(flat(lean)) * square(1 + 0.35F * puff);
    const auto between = [&](std::size_t kind) {
        const float across = out - to_float(column);
        return strand * mix(mix(corner[0][kind], corner[1][kind], across),
                            mix(corner[steps][kind], corner[steps + 1][kind], across), up - to_float(row));
    };
    return {between(0), between(1)};
}

}  // namespace terrella
