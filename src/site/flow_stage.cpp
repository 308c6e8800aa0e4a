#include "site/flow_stage.h"

#include <fmt/format.h>

#include "lava/bed.h"
#include "lava/schedule.h"
#include "site/ground_table.h"

namespace terrella {
namespace {

/// A donor must hold a disc of sound cells this many across.
constexpr double least_donor_cells = 12;
constexpr std::size_t most_donor_cells = 4096 * 4096;

/// Voids stay NaN, since a filled one would be a smooth patch on the flow.
Raster read_sample(const CrustCut& crust, const Warn& warn) {
    const SiteFrame frame = frame_of(crust.dem, crust.cut);
    if (frame.grid.size() > most_donor_cells)
        throw Error("this donor is too large; cut a piece of lava from it with centre and size_m");
    // This refuses a cut that does not fit.
    if (crust.cut.size_m) read_cut(crust.dem, crust.cut, [](const std::string&) {});
    return read_heights(crust.dem, frame, frame.grid, warn);
}

std::optional<CrustDonor> read_donor(const std::optional<CrustCut>& crust, double cell_m, const Warn& warn) {
    if (!crust) return {};
    const Raster heights_m = at_line(crust->line, [&] { return read_sample(*crust, warn); });
    CrustDonor donor = crust_donor_of(heights_m, crust->detrend_m, cell_m, crust->downstream);
    if (2 * donor.widest_m() < least_donor_cells * heights_m.grid.cell_m) {
        crust->line.fail(fmt::format("this donor is too small; it needs {} cells each way without a void",
                                     least_donor_cells));
    }
    return donor;
}

void check_sources(const FlowPlan& flow, const Raster& obstacle, double cell_m) {
    constexpr std::string_view advice =
        "which lava must flow round; move it, or give the pit obstacle = false";
    const Eruption& eruption = flow.eruption;
    for (std::size_t vent = 0; vent < eruption.vents.size(); ++vent) {
        if (has_obstacle_near(obstacle, eruption.vents[vent], 0))
            flow.vents_line.fail(fmt::format("vent {} lies on an obstacle, {}", vent + 1, advice));
    }
    if (!eruption.fissure.empty() && fissure_sources(eruption, obstacle, cell_m).empty())
        flow.fissure_line.fail(fmt::format("the whole fissure lies on an obstacle, {}", advice));
}

}  // namespace

LavaField make_lava(std::span<const FlowPlan> flows, const Raster& ground_m, const Raster& obstacle,
                    double gravity_m_s2, const Warn& warn, const Progress& progress) {
    const double cell_m = ground_m.grid.cell_m;
    std::vector<Eruption> eruptions;
    for (const FlowPlan& flow : flows) {
        check_sources(flow, obstacle, cell_m);
        Eruption& eruption = eruptions.emplace_back(flow.eruption);
        eruption.crust.donor = read_donor(flow.donor, cell_m, warn);
        eruption.crust.distal_donor = read_donor(flow.distal_donor, cell_m, warn);
    }
    LavaField field = pour_lava(ground_m, obstacle, eruptions, gravity_m_s2, progress);
    if (field.lost_m3 > 0) {
        warn(fmt::format(
            "lava leaves the map: {:.0f} of {:.0f} m3 ({:.3g} %) ran over its edge; enlarge the site or "
            "erupt less to keep it all",
            field.lost_m3, field.erupted_m3, 100 * field.lost_m3 / field.erupted_m3));
    }
    return field;
}

}  // namespace terrella
