#include "site/ground_table.h"

#include "site/ground_base.h"

namespace terrella {
namespace {

constexpr Limits bearing_limits_deg{-360, 360};

/// A smaller landform would be lost between the cells.
Limits radius_limits_m(const PlaneGrid& grid) {
    return {2 * grid.cell_m, 1e6};
}

/// A donor brings its own shape.
void refuse_shape_beside_donor(const RecipeTable& table) {
    if (table.has("radius_m"))
        table.fail("radius_m", "a donor keeps its own size; give its scale to change that");
}

void read_lava_lake(const RecipeTable& table, PitPlan& pit) {
    table.read("lake_level_m", pit.lake.level_m, {-1e6, 1e6});
    table.read("lake_depth_m", pit.lake.depth_m, {0.01, 1e5});
    table.read("lake_share", pit.lake.share, {0.001, 1});
    for (const std::string_view key : {"lake_level_m", "lake_depth_m", "lake_share"}) {
        if (!table.has(key)) continue;
        if (!pit.lake_line.text.empty())
            table.fail(key, "give only one of lake_level_m, lake_depth_m and lake_share");
        pit.lake_line = table.line(key);
    }
}

PitPlan read_pit(const RecipeTable& table, const PlaneGrid& grid) {
    PitPlan pit;
    pit.line = table.line();
    pit.centre = table.place("centre");
    pit.donor = read_donor(table, DonorKind::pit, grid.cell_m);
    PitShape& shape = pit.shape;
    if (pit.donor) {
        refuse_shape_beside_donor(table);
    } else {
        table.read("dig", pit.is_dug);
        shape.radius_m = table.number("radius_m", radius_limits_m(grid));
    }
    if (pit.is_dug && !pit.donor) {
        table.read("depth_m", shape.depth_m, {0.01 * shape.radius_m, 2 * shape.radius_m});
        table.read("wall_deg", shape.wall_deg, {40, 88});
        table.read("talus_share", shape.talus_share, {0, 0.9});
        table.read("elongation", shape.elongation, {1, 3});
        table.read("bearing_deg", shape.bearing_deg, bearing_limits_deg);
    }
    read_lava_lake(table, pit);
    pit.is_obstacle = pit.lake.is_set();
    table.read("obstacle", pit.is_obstacle);
    table.read("fresh", pit.is_fresh);
    return pit;
}

ConePlan read_cone(const RecipeTable& table, const PlaneGrid& grid) {
    ConePlan cone;
    cone.line = table.line();
    cone.centre = table.place("centre");
    table.read("fresh", cone.is_fresh);
    cone.donor = read_donor(table, DonorKind::cone, grid.cell_m);
    if (cone.donor) {
        refuse_shape_beside_donor(table);
        return cone;
    }
    ConeShape& shape = cone.shape;
    shape.radius_m = table.number("radius_m", radius_limits_m(grid));
    table.read("height_m", shape.height_m, {0.01 * shape.radius_m, shape.radius_m});
    table.read("crater_share", shape.crater_share, {0.05, 0.75});
    table.read("breach_deg", shape.breach_deg, bearing_limits_deg);
    return cone;
}

FissurePlan read_fissure(const RecipeTable& table, const PlaneGrid& grid) {
    FissurePlan fissure;
    fissure.line = table.line();
    fissure.trace = table.places("line");
    if (broken_into_segments(fissure.trace).empty())
        table.fail("line", "a fissure's line needs two different places");
    FissureShape& shape = fissure.shape;
    table.read("width_m", shape.width_m, {0.1, 500});
    table.read("depth_m", shape.depth_m, {0, 500});
    table.read("rampart_m", shape.rampart_m, {0, 100});
    table.read("cones", shape.cones, {0, 200});
    table.read("cone_radius_m", shape.cone_radius_m, radius_limits_m(grid));
    table.read("fresh", fissure.is_fresh);
    fissure.donor = read_donor(table, DonorKind::strip, grid.cell_m);
    return fissure;
}

}  // namespace

GroundPlan read_ground(const RecipeTable& top, const OpenBase& open, Key key) {
    GroundPlan plan;
    plan.key = key;
    read_base(top, open, plan);
    const PlaneGrid& grid = plan.frame.grid;
    for (const RecipeTable& table : top.tables("lake")) plan.lakes.push_back(read_lake(table));
    for (const RecipeTable& table : top.tables("erase")) plan.erasures.push_back(read_erase(table));
    for (const RecipeTable& table : top.tables("fissure")) plan.fissures.push_back(read_fissure(table, grid));
    for (const RecipeTable& table : top.tables("cone")) plan.cones.push_back(read_cone(table, grid));
    for (const RecipeTable& table : top.tables("pit")) plan.pits.push_back(read_pit(table, grid));
    return plan;
}

}  // namespace terrella
