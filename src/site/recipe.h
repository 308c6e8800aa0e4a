#pragma once

#include "fallout/plume.h"
#include "site/camera_plan.h"
#include "site/features.h"
#include "site/flow_table.h"
#include "site/ground_table.h"
#include "site/surface_table.h"

namespace terrella {

inline constexpr double standard_gravity_m_s2 = 9.80665;

/// For each stage, a digest of all that it and the stages before it depend on.
struct StageInputs {
    std::string ground, lava, plumes, surface;
    /// With the name, features and cameras.
    std::string all;
};

/// All that a recipe says, checked as far as that can be done without building it.
struct Recipe {
    Path path;
    std::string name;
    double gravity_m_s2 = standard_gravity_m_s2;
    Key key{0};

    GroundPlan ground;
    std::vector<FlowPlan> flows;
    std::vector<Plume> plumes;
    SurfacePlan surface;
    FeatureOptions features;
    PicturePlan pictures;

    StageInputs inputs;
    /// All that it reads, side files included.
    std::vector<Path> files;
    /// All that a warning may start with. The same inputs give the same list, but for its numbers.
    std::vector<std::string> lines;

    /// Throws if writing `output` would replace one of `files`.
    void require_unused(const Path& output) const;
    [[nodiscard]] bool reads(const Path& file) const;

    [[nodiscard]] const SiteFrame& frame() const { return ground.frame; }
    /// Null where the base is a DEM.
    [[nodiscard]] const std::shared_ptr<const Terrain>& source() const { return ground.source; }
};

/// A source that a site stands on.
struct OpenedBase {
    std::shared_ptr<const Terrain> terrain;
    /// Whatever it depends on besides its own files.
    std::string inputs;
};

using OpenAnyBase = std::function<OpenedBase(const Path&, const std::optional<std::string>& body_id)>;

bool is_recipe(const Path& path);

Recipe read_recipe(const Path& path, const OpenAnyBase& open);

}  // namespace terrella
