// Stereographic projection takes circles to circles. So the Delaunay triangulation in the plane, with
// the point projected from as its vertex at infinity, is that on the sphere (Brown 1979).
#include "contours/triangulation.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Exact_rational.h>

#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <bit>
#include <numeric>

#include "base/numbers.h"
#include "base/parallel.h"
#include "contours/arcs.h"
#include "sphere/healpix.h"

namespace terrella {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Plane = CGAL::Delaunay_triangulation_2<
    Kernel,
    CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<VertexId, Kernel>,
                                         CGAL::Triangulation_face_base_with_info_2<FaceId, Kernel>>>;

/// A point that projects further out than this is the pole, but for rounding.
constexpr double far_out = 1e16;

Vec3 direction_of(const ContourPoint& point) {
    return direction_of(canonical(point.place));
}

std::size_t southernmost(std::span<const ContourPoint> points) {
    const auto key = [](const ContourPoint& point) {
        return std::pair(point.place.lat_deg, canonical(point.place).lon_deg);
    };
    return to_size(std::ranges::min_element(points, {}, key) - points.begin());
}

/// Nothing for the pole itself.
std::optional<Kernel::Point_2> project(Vec3 direction, Vec3 pole, const Compass<double>& compass) {
    const double east = dot(direction - pole, compass.east);
    const double north = dot(direction - pole, compass.north);
    // 1 - up, in a form that keeps its digits near the pole.
    const double up = dot(direction, pole);
    const double drop = up > 0 ? (square(east) + square(north)) / (1 + up) : 1 - up;
    if (drop <= 2 / square(far_out)) return {};
    // North comes first, so that the plane is seen from outside the sphere.
    return Kernel::Point_2(north / drop, east / drop);
}

struct Turn {
    std::uint64_t key;
    std::size_t point;
};

/// Ever larger random rounds, each along the HEALPix curve (Amenta et al. 2003). Unlike CGAL's own order
/// it depends on the places alone, so that shuffling a database's rows changes no tile.
std::vector<Turn> insertion_order(std::span<const Vec3> directions) {
    std::vector<Turn> turns(directions.size());
    parallel_each(turns.size(), [&](std::size_t point) {
        const auto cell = static_cast<std::uint64_t>(healpix::index_at(directions[point], 1 << 28));
        const auto round = static_cast<std::uint64_t>(std::bit_width(Key(cell).bits32() | 1) + 1) / 3;
        turns[point] = {round << 60 | cell, point};
    });
    std::ranges::sort(turns, [&](Turn a, Turn b) {
        if (a.key != b.key) return a.key < b.key;
        const Vec3 p = directions[a.point];
        const Vec3 q = directions[b.point];
        return std::tie(p.x, p.y, p.z, a.point) < std::tie(q.x, q.y, q.z, b.point);
    });
    return turns;
}

/// In the order of their last corners, which puts neighbours near each other in memory.
void copy_faces(const Plane& plane, Triangulation& mesh) {
    std::vector<FaceId> next_of_vertex(mesh.vertices.size() + 1);
    for (const Plane::Face_handle face : plane.all_face_handles()) {
        face->info() = std::max({face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()});
        ++next_of_vertex[face->info() + 1];
    }
    std::partial_sum(next_of_vertex.begin(), next_of_vertex.end(), next_of_vertex.begin());
    mesh.faces.resize(next_of_vertex.back());
    for (const Plane::Face_handle face : plane.all_face_handles())
        face->info() = next_of_vertex[face->info()]++;
    for (const Plane::Face_handle face : plane.all_face_handles()) {
        mesh.faces[face->info()] = {
            {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()},
            {face->neighbor(0)->info(), face->neighbor(1)->info(), face->neighbor(2)->info()}};
    }
}

}  // namespace

int Triangulation::side(VertexId a, VertexId b, VertexId c) const {
    const double rounded =
        dot(arc_normal(vertices[a].direction, vertices[b].direction), vertices[c].direction);
    if (std::abs(rounded) > side_error) return rounded > 0 ? 1 : -1;

    using Exact = CGAL::Exact_rational;
    const auto lifted = [&](VertexId vertex) -> std::array<Exact, 3> {
        if (vertex == pole) return {0, 0, 1};
        const Exact north(vertices[vertex].projected[0]);
        const Exact east(vertices[vertex].projected[1]);
        return {east, north, north * north + east * east - 1};
    };
    const auto p = lifted(a);
    const auto q = lifted(b);
    const auto r = lifted(c);
    return CGAL::sign_of_determinant(p[0], p[1], p[2], q[0], q[1], q[2], r[0], r[1], r[2]);
}

Triangulation triangulate(std::span<const ContourPoint> points, const Progress& progress) {
    std::vector<Vec3> directions(points.size());
    parallel_each(points.size(), [&](std::size_t index) { directions[index] = direction_of(points[index]); });
    const std::vector<Turn> turns = insertion_order(directions);
    const Vec3 pole = directions[southernmost(points)];
    const Compass<double> compass(pole);

    Triangulation mesh;
    mesh.vertices.reserve(points.size());
    mesh.vertices.push_back({pole, 0, {}});
    mesh.vertex_of_point.assign(points.size(), mesh.pole);
    Plane plane;
    plane.infinite_vertex()->info() = mesh.pole;
    Plane::Face_handle near;
    const auto insert = [&](const Kernel::Point_2& point, Vec3 direction) {
        const Plane::Vertex_handle vertex = plane.insert(point, near);
        near = vertex->face();
        if (plane.number_of_vertices() == mesh.vertices.size()) {
            vertex->info() = static_cast<VertexId>(mesh.vertices.size());
            mesh.vertices.push_back({direction, 0, {point.x(), point.y()}});
        }
        return vertex->info();
    };
    for (std::size_t done = 0; done < turns.size(); ++done) {
        const std::size_t index = turns[done].point;
        if (const auto point = project(directions[index], pole, compass))
            mesh.vertex_of_point[index] = insert(*point, directions[index]);
        if (progress && done % 65536 == 0) progress(done, turns.size());
    }
    for (std::size_t index = points.size(); index-- > 0;) {
        Triangulation::Vertex& vertex = mesh.vertices[mesh.vertex_of_point[index]];
        vertex.direction = directions[index];
        vertex.height_m = points[index].height_m;
    }
    // Points on one circle have no hull. Twins of the pole give them one, and add no area to it.
    for (const auto& [x, y] : {std::pair(1, 0), {0, 1}, {-1, -1}}) {
        if (plane.dimension() == 2) break;
        const VertexId twin = insert({10 * far_out * x, 10 * far_out * y}, pole);
        mesh.vertices[twin].height_m = mesh.vertices[mesh.pole].height_m;
    }
    copy_faces(plane, mesh);
    if (progress) progress(points.size(), points.size());
    return mesh;
}

}  // namespace terrella
