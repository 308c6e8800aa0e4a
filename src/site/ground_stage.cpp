#include "site/ground_stage.h"

#include "earthworks/apron.h"
#include "site/ground_base.h"

namespace terrella {
namespace {

void add_pit(const PitPlan& pit, Key key, SiteGround& ground) {
    const PitRim rim = at_line(pit.line, [&] {
        return pit.is_dug ? dig_pit(pit.shape, pit.centre, key, ground.height_m)
                          : find_rim(ground.height_m, pit.centre, pit.shape.radius_m);
    });
    record_pit(rim, pit.is_obstacle, pit.is_fresh, ground);
    if (pit.lake.is_set())
        ground.pits.back().lake_level_m =
            at_line(pit.lake_line, [&] { return flood_pit(rim, pit.lake, ground); });
}

}  // namespace

SiteGround make_ground(const GroundPlan& plan, const Warn& warn, const Progress& progress) {
    SiteGround ground;
    ground.height_m = base_heights(plan, warn);
    if (progress) progress(1, 3);
    if (plan.apron) ground.apron_m = apron_heights(plan, ground.height_m, warn);
    if (progress) progress(2, 3);
    for (std::size_t i = 0; i < plan.fissures.size(); ++i) {
        const FissurePlan& fissure = plan.fissures[i];
        at_line(fissure.line, [&] {
            open_fissure(fissure.trace, fissure.shape, fissure.is_fresh, plan.key["fissures"][i], ground);
        });
    }
    for (std::size_t i = 0; i < plan.cones.size(); ++i) {
        const ConePlan& cone = plan.cones[i];
        at_line(cone.line,
                [&] { build_cone(cone.shape, cone.centre, cone.is_fresh, plan.key["cones"][i], ground); });
    }
    for (std::size_t i = 0; i < plan.pits.size(); ++i) add_pit(plan.pits[i], plan.key["pits"][i], ground);
    if (plan.apron) set_into_apron(ground.height_m, ground.apron_m);
    return ground;
}

}  // namespace terrella
