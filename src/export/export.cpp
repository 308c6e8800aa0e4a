#include "export/export.h"

#include <fmt/format.h>

#include "base/text.h"
#include "engines/engine_export.h"
#include "formats/raster_export.h"
#include "mesh/mesh_export.h"
#include "terrain/data_layer.h"
#include "tiles/cube_export.h"
#include "vectors/vector_export.h"

namespace terrella {
namespace {

struct ExportKind {
    std::string_view name;
    /// Those of `optional_flags` that it takes.
    std::string_view flags;
    std::unique_ptr<ExportJob> (*plan)(const ExportRequest&);
};

constexpr ExportKind engine{"an engine's folder", "--for,--width-km,--tiles,--range", plan_engine_export};
constexpr ExportKind mesh{"a mesh", "--width-km,--exaggeration,--vertices", plan_mesh_export};
constexpr ExportKind vectors{"vectors", "--layer,--width-km,--interval-m", plan_vector_export};
constexpr ExportKind cube{"a cube map", "--cube,--layer,--month,--range", plan_cube_export};
constexpr ExportKind raster{"a raster", "--layer,--month,--width-km,--tiles,--range,--cog",
                            plan_raster_export};

/// Each with whether it was given.
std::vector<std::pair<std::string_view, bool>> optional_flags(const ExportRequest& request) {
    return {{"--layer", request.layer.has_value()},
            {"--month", request.month != whole_year},
            {"--width-km", request.place.has_value()},
            {"--tiles", request.tiles.has_value()},
            {"--range", request.range.has_value()},
            {"--cog", request.is_cloud_optimised},
            {"--cube", request.is_cube},
            {"--exaggeration", request.exaggeration.has_value()},
            {"--vertices", request.vertices.has_value()},
            {"--interval-m", request.interval_m.has_value()}};
}

const ExportKind& kind_for(const ExportRequest& request) {
    const std::string extension = extension_of(request.path);
    if (request.engine) return engine;
    if (extension == ".glb") return mesh;
    const std::string layer = usual_layer_name(request.layer.value_or(""));
    if (is_listed(extension, ".geojson,.json,.gpkg")) return vectors;
    if (is_listed(layer, "rivers,lakes,coast,contours")) {
        throw UsageError(fmt::format("{}: {} is a vector layer; name a .gpkg or a .geojson",
                                     request.path.string(), layer));
    }
    return request.is_cube ? cube : raster;
}

}  // namespace

std::unique_ptr<ExportJob> plan_export(const ExportRequest& request) {
    const ExportKind& kind = kind_for(request);
    for (const auto& [flag, is_given] : optional_flags(request)) {
        if (is_given && !is_listed(flag, kind.flags))
            throw UsageError(fmt::format("{}: does not apply to {}", flag, kind.name));
    }
    return kind.plan(request);
}

}  // namespace terrella
