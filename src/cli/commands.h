#pragma once

#include <optional>
#include <variant>

#include "atlas/static_atlas.h"
#include "cli/window_flags.h"
#include "export/inspect.h"
#include "export/pack_export.h"
#include "formats/request.h"
#include "generate/bodies.h"
#include "generate/generate.h"
#include "generate/site_job.h"
#include "publish/channels.h"
#include "publish/publish.h"
#include "render/climograph.h"
#include "render/globe.h"
#include "render/layer_picture.h"
#include "serve/serve.h"
#include "settlements/settle.h"
#include "sources/source.h"
#include "tiles/pyramid.h"
#include "view/view.h"

namespace terrella {

struct SourceCommand : SourceOptions {
    Path source;
};

/// One that turns a source into a file.
struct FileCommand : SourceCommand {
    Path output;
};

struct MapCommand : FileCommand {
    /// Of a window or a hemisphere.
    static constexpr std::size_t default_side = 2048;

    /// Throws a `UsageError` if the flags do not go together. Without `--width-km`, `--lat` and `--lon`
    /// centre a projection.
    [[nodiscard]] std::variant<Projection, WindowPlace> extent() const;

    std::optional<std::size_t> width;
    MapLayer layer = MapStyle::cartographic;
    int month = whole_year;
    std::optional<std::string> projection;
    WindowFlags window;
    std::optional<ContourLines> contours;
    /// Sidecars or GeoJSON, to be printed over the map.
    std::vector<Path> overlays;
};

struct GlobeCommand : FileCommand {
    GlobeOptions globe;
};

struct ViewCommand : FileCommand {
    ViewOptions view;
};

struct ClimateCommand : FileCommand {
    LatLon place;
    bool as_json = false;
    /// Of the climograph, which is drawn only if there is an `output`.
    std::size_t width = default_climograph_width;
};

struct ExportCommand : SourceCommand {
    ExportRequest request;
    WindowFlags window;
};

struct TilesCommand : SourceCommand {
    /// Throws a `UsageError` if the flags do not go together.
    [[nodiscard]] PyramidOptions options() const;

    PyramidOptions pyramid;
    WindowFlags window;
    bool is_geodetic = false;
};

struct SampleCommand : SourceCommand {
    SampleCommand() { needs_radius = false; }

    /// 0 asks for all the detail there is.
    double spacing_m = 0;
};

struct PackCommand : SourceCommand {
    PackCommand() { is_for_pack = true; }

    PackOptions pack;
};

struct InspectCommand : SourceCommand {
    InspectOptions inspection;
};

struct SettleCommand : SourceCommand {
    SettleOptions settling;
};

using Command = std::variant<ListOptions, GenerateOptions, MapCommand, GlobeCommand, ViewCommand,
                             ClimateCommand, ExportCommand, TilesCommand, SampleCommand, PackCommand,
                             InspectCommand, SiteOptions, PublishOptions, ChannelsOptions, ServeOptions,
                             StaticAtlasOptions, SettleCommand, ExchangeOptions>;

/// Returns false if part of the job failed and was reported. Throws if all of it did. Only
/// `generate` and `pack` are shared with the crew.
bool run(const Command& command, Reporter& reporter, Crew& crew);

}  // namespace terrella
