#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/reporter.h"
#include "gis/ground_raster.h"
#include "opening/body_options.h"
#include "pack/pack_file.h"
#include "sources/settings.h"
#include "terrain/terrain.h"

namespace terrella {

struct BuiltSite;

struct SourceOptions : BodyOptions {
    /// In place of the name that the source gives.
    std::optional<std::string> planet;
    std::optional<Path> settings_file;
    PlanetSettings settings;
    std::optional<std::string> contour_layer;
    std::optional<std::string> field;
    /// If not, contours may go without one, and have a radius of 0.
    bool needs_radius = true;
    /// Whether terrella.toml matters even to a source that needs nothing from it.
    bool is_for_pack = false;
    /// Whether a planet has the sites that its definition lists.
    bool lays_sites = true;
    /// If set, a raster gives `Source::ground` in place of a terrain.
    std::optional<OwnGround> as_ground;
};

struct ContourFacts {
    std::string layer;
    std::string field;
    std::size_t features = 0;
    std::size_t points = 0;
    std::size_t unusable_features = 0;
};

struct Source {
    std::unique_ptr<Terrain> terrain;
    /// "simulated", "world", "raster", "contours", "pack" or "site".
    std::string_view kind;
    /// The planet's name in packs and in terrella.toml. It is safe as a file's name.
    std::string id;
    /// The flags, over `settings_file`.
    PlanetSettings settings;
    std::optional<SettingsFile> settings_file;
    /// What a pack of it spans, unless the range is pinned.
    HeightRange range;
    /// Contours too few to make a surface.
    bool is_flat = false;
    std::optional<ContourFacts> contours;
    std::shared_ptr<const PackFile> pack;
    std::shared_ptr<const BuiltSite> site;
    std::optional<GroundRaster> ground;
    /// Of all that decides its heights, but for the program. Empty if that cannot be known.
    std::function<std::string()> digest;
};

/// Opens a page, a folder of pages, a definition, a world file, an elevation raster, a height pack,
/// a site's recipe, or contours in a file or a database. An option that does not apply to it is a
/// `UsageError`.
Source open_source(const Path& path, const SourceOptions& options, Reporter& reporter);

/// Whether it is a page, a folder of pages or a definition.
bool names_bodies(const Path& path);

}  // namespace terrella
