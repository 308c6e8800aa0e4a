#include "contours/constraints.h"

#include "support/drawing.h"
#include "support/support.h"

namespace terrella::test {
namespace {

/// The furthest that the ground along any line is from the line's height.
double worst_departure_m(Drawing drawing, bool is_constrained) {
    const auto terrain = drawing.terrain({.is_constrained = is_constrained});
    double worst_m = 0;
    for (const ContourLine& line : drawing.contours.lines) {
        const auto points = drawing.contours.points_of(line);
        for (std::size_t at = 1; at < points.size(); ++at) {
            for (const double share : {0.1, 0.37, 0.5, 0.82}) {
                const Vec3 on_line = normalized(direction_of(points[at - 1].place) * share +
                                                direction_of(points[at].place) * (1 - share));
                worst_m =
                    std::max(worst_m, std::abs(heights_at(*terrain, {on_line})[0] - points[at].height_m));
            }
        }
    }
    return worst_m;
}

TEST(Constraints, KeepLongSegmentsAtTheirHeightAmongSpotHeights) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        const LatLon centre = seed % 3 == 0 ? LatLon{90, 0} : LatLon{-20, 170};
        Drawing drawing;
        drawing.ring(2000, centre, 10, 3)
            .ring(3000, centre, 40, 4, 0.3)
            .ring(4000, centre, 80, 5, to_double(seed));
        drawing.scatter(Key(seed), 400, {0, 170}, seed % 2 == 0 ? 180 : 50);
        EXPECT_GT(worst_departure_m(drawing, false), 500);
        EXPECT_LT(worst_departure_m(drawing, true), 1e-3);
    }
}

TEST(Constraints, PassThroughVerticesOnTheWay) {
    Drawing drawing;
    drawing.line(500, {{0, 0}, {0, 40}}).line(500, {{0, 13}}).line(500, {{0, 27}});
    for (int step = 1; step < 20; ++step)
        drawing.line(0, {{0.1, 2.0 * step}}).line(0, {{-0.1, 2.0 * step + 1}});
    EXPECT_LT(worst_departure_m(drawing, true), 1e-3);
}

TEST(Constraints, LeaveASoundMeshThatIsDelaunayAwayFromTheLines) {
    Drawing drawing;
    drawing.line(0, {{-30, -40}, {35, 50}}).scatter(Key(5), 2000, {0, 0}, 180);
    Triangulation mesh = triangulate(drawing.contours.points);
    ASSERT_THAT(constrain(mesh, drawing.contours.lines), testing::IsEmpty());

    std::size_t forced_edges = 0;
    for (const Triangulation::Face& face : mesh.faces) {
        ASSERT_TRUE(mesh.is_front(face));
        const auto at = [&](std::size_t corner) { return mesh.vertices[face.corners[corner]].direction; };
        for (const FaceId other : face.neighbours) {
            const auto& corners = mesh.faces[other].corners;
            const auto is_shared = [&](VertexId vertex) {
                return std::ranges::count(face.corners, vertex) == 1;
            };
            ASSERT_EQ(std::ranges::count_if(corners, is_shared), 2);
            const Vec3 beyond = mesh.vertices[*std::ranges::find_if_not(corners, is_shared)].direction;
            forced_edges += dot(cross(at(1) - at(0), at(2) - at(0)), beyond - at(0)) > 1e-15 ? 1 : 0;
        }
    }
    EXPECT_EQ(forced_edges, 2) << "the one segment, seen from either side";
}

TEST(Constraints, KeepTheFirstOfTwoThatCross) {
    Drawing drawing;
    const auto terrain =
        drawing.line(100, {{0, -20}, {0, 20}}).line(900, {{-5, 1}, {5, 1}}).terrain({.is_constrained = true});
    EXPECT_NEAR(height_at(*terrain, {0, 1}), 100, 1e-3);
    EXPECT_THAT(
        drawing.warnings,
        testing::Contains(testing::HasSubstr("feature 2, at lat -5, lon 1: triangles cannot follow")));
}

}  // namespace
}  // namespace terrella::test
