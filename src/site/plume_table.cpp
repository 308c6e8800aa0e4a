#include "site/plume_table.h"

namespace terrella {
namespace {

void read_launch(const RecipeTable& table, Plume& plume) {
    table.read("speed_m_s", plume.speed_m_s, {1, 3000});
    table.read("speed_spread", plume.speed_spread, {0, 0.5});
    table.read("zenith_deg", plume.zenith_deg, {0, 85});
    table.read("zenith_spread_deg", plume.zenith_spread_deg, {0, 45});
    if (plume.zenith_deg + plume.zenith_spread_deg < 0.5)
        table.fail("zenith_deg", "all would fall back into the vent; raise zenith_deg or zenith_spread_deg");
    table.read("particles", plume.particles, {0, 50e6});
    table.read("episodes", plume.episodes, {0, 50});
    table.read("fade", plume.fade, {0, 1});
    table.read("lobes", plume.lobes, {0, 2});
    table.read("rays", plume.rays, {0, 1});
}

void read_kinds(const RecipeTable& table, Plume& plume) {
    table.read("gas_fraction", plume.gas_fraction, {0, 1});
    table.read("coarse_fraction", plume.coarse_fraction, {0, 1});
    if (plume.gas_fraction + plume.coarse_fraction > 1 + 1e-9) {
        table.fail(table.has("coarse_fraction") ? "coarse_fraction" : "gas_fraction",
                   "gas_fraction and coarse_fraction add up to more than 1; lower one of them");
    }
    table.read("gas_speed", plume.gas_speed, {0.1, 5});
    if (table.has("coarse_speed")) {
        const Limits speeds = table.interval("coarse_speed", {0.02, 2});
        plume.coarse_speed = {speeds.least, speeds.most};
    }
    table.read("fan_deg", plume.fan_deg, {-360, 360});
    table.read("frost_clearance_m", plume.frost_clearance_m, {0, 10'000});
}

void read_bands(const RecipeTable& table, Plume& plume) {
    table.read("ring_m", plume.ring_m, {1, 1e7});
    table.read("red_to", plume.red_to, {0.001, 10});
    table.read("orange_to", plume.orange_to, {0.001, 10});
    table.read("yellow_to", plume.yellow_to, {0.001, 10});
    if (plume.red_to > plume.orange_to || plume.orange_to > plume.yellow_to) {
        table.fail(plume.red_to > plume.orange_to && table.has("red_to") ? "red_to"
                   : table.has("orange_to")                              ? "orange_to"
                                                                         : "yellow_to",
                   "red_to, orange_to and yellow_to must rise in that order");
    }
    table.read("color_scatter", plume.color_scatter, {0, 0.4});
}

void read_landing(const RecipeTable& table, Plume& plume) {
    table.read("slope_gain", plume.slope_gain, {0, 10});
    table.read("facing_most", plume.facing_most, {1, 1000});
    table.read("lee_least", plume.lee_least, {0, 1});
    table.read("dense_smoothing_m", plume.dense_smoothing_m, {0, 1000});
    table.read("sparse_smoothing_m", plume.sparse_smoothing_m, {0, 1000});
}

}  // namespace

std::vector<Plume> read_plumes(const RecipeTable& top) {
    std::vector<Plume> plumes;
    for (const RecipeTable& table : top.tables("plume")) {
        Plume plume;
        bool enabled = true;
        table.read("enabled", enabled);
        plume.vent = table.place("vent");
        read_launch(table, plume);
        read_kinds(table, plume);
        read_bands(table, plume);
        read_landing(table, plume);
        if (enabled && plume.particles > 0 && plume.episodes > 0) plumes.push_back(plume);
    }
    return plumes;
}

}  // namespace terrella
