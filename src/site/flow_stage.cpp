#include "site/flow_stage.h"

#include <fmt/format.h>

#include "lava/bed.h"
#include "lava/crust_donors.h"
#include "lava/schedule.h"
#include "plane/filters.h"

namespace terrella {
namespace {

constexpr int least_donor_cells = 12;

std::optional<CrustDonor> read_donor(const std::optional<CrustCut>& crust, double cell_m, const Warn& warn) {
    if (!crust) return {};
    Raster heights_m;
    try {
        heights_m = read_cut(crust->dem, crust->cut, warn);
    } catch (const Error& error) {
        crust->line.fail(error.what());
    }
    const PlaneGrid& grid = heights_m.grid;
    if (std::min(grid.columns, grid.rows) < least_donor_cells) {
        crust->line.fail(fmt::format("this donor has only {} by {} cells; cut one of at least {} a side",
                                     grid.columns, grid.rows, least_donor_cells));
    }
    CrustDonor donor = crust_donor_of(heights_m, std::max(crust->detrend_m, 4 * grid.cell_m), crust->downstream);
    // What is finer than the site's cells would alias.
    if (cell_m > grid.cell_m) donor.relief_m = blurred(donor.relief_m, 0.4 * (cell_m - grid.cell_m));
    return donor;
}

void check_sources(const FlowPlan& flow, const LavaBed& bed, double gravity_m_s2) {
    constexpr std::string_view advice = "which lava must flow round; move it, or let lava into the pit";
    for (std::size_t vent = 0; vent < flow.eruption.vents.size(); ++vent) {
        if (bed.has_obstacle_near(flow.eruption.vents[vent], 0))
            flow.vents_line.fail(fmt::format("vent {} lies on an obstacle, {}", vent + 1, advice));
    }
    if (units_of(flow.eruption, bed, gravity_m_s2).empty())
        flow.fissure_line.fail(fmt::format("the whole fissure lies on an obstacle, {}", advice));
}

}  // namespace

LavaField make_lava(std::span<const FlowPlan> flows, const Raster& ground_m, const Raster& obstacle, double gravity_m_s2, const Warn& warn,
                    const Progress& progress) {
    const double cell_m = ground_m.grid.cell_m;
    std::vector<Eruption> eruptions;
    for (const FlowPlan& flow : flows) {
        check_sources(flow, {ground_m, {}, obstacle}, gravity_m_s2);
        Eruption& eruption = eruptions.emplace_back(flow.eruption);
        eruption.crust.donor = read_donor(flow.donor, cell_m, warn);
        eruption.crust.distal_donor = read_donor(flow.distal_donor, cell_m, warn);
    }
    LavaField field = pour_lava(ground_m, obstacle, eruptions, gravity_m_s2, progress);
    if (field.lost_m3 > 0) {
        warn(fmt::format("lava leaves the map: {:.0f} of {:.0f} m3 ({:.3g} %) ran over its edge; enlarge the site or "
                         "erupt less to keep it all",
                         field.lost_m3, field.erupted_m3, 100 * field.lost_m3 / field.erupted_m3));
    }
    return field;
}

}  // namespace terrella
