#include "contours/contour_terrain.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "base/parallel.h"
#include "contours/checks.h"
#include "contours/constraints.h"
#include "contours/slopes.h"
#include "contours/surface.h"
#include "contours/thinning.h"

namespace terrella {
namespace {

/// The game's exporter has no say over our own contours, and a planet's usual export should come back whole.
constexpr std::size_t most_traced_points = 4'000'000;

class FlatTerrain final : public Terrain {
public:
    using Terrain::Terrain;

    void heights(const Directions&, double, std::span<float> heights_m) const override {
        std::ranges::fill(heights_m, planet().lowest_m);
    }
};

class ContourTerrain final : public Terrain, public Faceted {
public:
    ContourTerrain(Planet planet, TriangulatedSurface surface)
        : Terrain(std::move(planet)), surface_(std::move(surface)) {}

    void heights(const Directions& directions, double, std::span<float> heights_m) const override {
        surface_.heights(directions, heights_m);
    }

    [[nodiscard]] std::optional<Slopes> slopes_in(const Quad& quad, double most_span_m) const override {
        const FaceId near = surface_.cursor_near(quad.centre).face;
        if (near == Facet::none) return {};
        return slopes_of_facets(surface_.facets(), near, quad, most_span_m);
    }

private:
    TriangulatedSurface surface_;
};

Triangulation thin_and_triangulate(const Contours& contours, const ContourOptions& options, const Warn& warn,
                                   const Progress& progress) {
    const std::size_t most_points = contours.is_traced ? most_traced_points : most_unthinned_points;
    if (!options.thins || options.is_constrained || contours.points.size() <= most_points) {
        return triangulate(contours.points, progress);
    }
    std::vector<ContourPoint> points = contours.points;
    const int columns = thin(points, most_points);
    warn(
        fmt::format("{}: has more than {} points, so its {} are thinned to {}, one of each height in every "
                    "{:.3g}° cell; --no-thin keeps them all",
                    contours.origin, most_points, contours.points.size(), points.size(), 360.0 / columns));
    return triangulate(points, progress);
}

void follow_lines(Triangulation& mesh, const Contours& contours, const Warn& warn) {
    const std::vector<std::size_t> left_out = constrain(mesh, contours.lines);
    if (left_out.empty()) return;
    warn(fmt::format("{}: triangles cannot follow this segment, which crosses another ({} such in all)",
                     describe_point(contours, left_out.front()), left_out.size()));
}

}  // namespace

HeightRange stored_range(HeightRange drawn) {
    if (drawn.is_empty()) return {0, 1000};
    const double min_m = std::min(0.0, drawn.min_m);
    return {min_m, drawn.max_m > min_m ? drawn.max_m : min_m + 1};
}

std::unique_ptr<Terrain> contour_terrain(Planet planet, const Contours& contours,
                                         const ContourOptions& options, const Warn& warn,
                                         const Progress& progress) {
    if (contours.points.size() < least_contour_points) {
        planet.lowest_m = planet.highest_m = to_float(options.flat_m);
        warn(fmt::format("{}: has {} points with a height, and a surface needs {}; the planet is flat",
                         contours.origin, contours.points.size(), least_contour_points));
        return std::make_unique<FlatTerrain>(std::move(planet));
    }
    Triangulation mesh;
    std::vector<std::string> faults;
    run_together([&] { mesh = thin_and_triangulate(contours, options, warn, progress); },
                 [&] { faults = check_contours(contours); });
    for (const std::string& fault : faults) warn(fault);

    HeightRange range;
    for (const Triangulation::Vertex& vertex : mesh.vertices) range.add(vertex.height_m);
    planet.lowest_m = to_float(range.min_m);
    planet.highest_m = to_float(range.max_m);

    NearestPoint nearest(mesh);
    if (options.is_constrained) follow_lines(mesh, contours, warn);
    return std::make_unique<ContourTerrain>(std::move(planet),
                                            TriangulatedSurface(Facets(mesh), std::move(nearest)));
}

}  // namespace terrella
