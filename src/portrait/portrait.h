#pragma once

#include <memory>

#include "site/camera_plan.h"
#include "view/view.h"

namespace terrella {

struct BuiltSite;
struct Studio;

/// What can be shown alone: "albedo", "emission", and then the materials.
std::vector<std::string> debug_maps();
/// Throws a `UsageError` that lists them, for any other name.
void require_debug_map(std::string_view name);

/// Pictures of a volcanic site in perspective. Each keeps alive all that it needs.
class SitePortraits {
public:
    /// `terrain` is the site's own `site_terrain`.
    SitePortraits(std::shared_ptr<const BuiltSite> site, std::shared_ptr<const Terrain> terrain);

    /// Given one of `debug_maps`, it shows that alone and unlit.
    [[nodiscard]] Picture picture(const CameraPlan& camera, std::string_view debug, Reporter& reporter) const;
    /// As `view_picture` would staging it.
    [[nodiscard]] Picture view(ViewOptions options, std::string_view debug, Reporter& reporter) const;

private:
    std::shared_ptr<const Studio> studio_;
};

}  // namespace terrella
