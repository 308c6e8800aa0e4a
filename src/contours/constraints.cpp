// Edges are forced by flipping those that cross them (Sloan 1993). CGAL's constrained triangulations
// will not do: they are planar, and a great circle is not straight in any plane that holds a whole sphere.
#include "contours/constraints.h"

#include <deque>
#include <optional>
#include <unordered_set>

#include "base/numbers.h"
#include "contours/arcs.h"

namespace terrella {
namespace {

struct Edge {
    VertexId from = 0;
    VertexId to = 0;

    [[nodiscard]] std::uint64_t key() const {
        return std::uint64_t{std::min(from, to)} << 32 | std::max(from, to);
    }
};

/// A face, seen from one of its corners.
struct Wedge {
    FaceId face = 0;
    std::size_t corner = 0;
};

/// The two faces along an edge, with the corner of each that is not on it.
struct Quad {
    Edge diagonal;
    Wedge left_face, right_face;
    VertexId left = 0, right = 0;
};

/// The edges that a segment crosses before it meets a vertex.
struct Passage {
    std::deque<Edge> crossed;
    VertexId end = 0;
};

class Constrainer {
public:
    explicit Constrainer(Triangulation& mesh) : mesh_(mesh), face_of_vertex_(mesh.vertices.size()) {
        for (FaceId face = 0; face < mesh.faces.size(); ++face) {
            for (const VertexId vertex : mesh.faces[face].corners) face_of_vertex_[vertex] = face;
        }
    }

    bool force(Edge segment) {
        while (segment.from != segment.to) {
            std::optional<Passage> passage = trace(segment);
            if (!passage) return false;
            const Edge edge{segment.from, passage->end};
            std::vector<Edge> suspects;
            const bool is_clear = flip_away(std::move(passage->crossed), edge, suspects);
            if (is_clear) forced_.insert(edge.key());
            restore_delaunay(std::move(suspects));
            if (!is_clear) return false;
            segment.from = edge.to;
        }
        return true;
    }

private:
    [[nodiscard]] Wedge wedge_at(FaceId face, VertexId vertex) const {
        const auto& corners = mesh_.faces[face].corners;
        return {face, to_size(std::ranges::find(corners, vertex) - corners.begin())};
    }

    /// From the wedge's right to its left.
    [[nodiscard]] Edge far_edge(Wedge wedge) const {
        const auto& corners = mesh_.faces[wedge.face].corners;
        return {corners[next_corner(wedge.corner)], corners[previous_corner(wedge.corner)]};
    }

    [[nodiscard]] VertexId tip(Wedge wedge) const { return mesh_.faces[wedge.face].corners[wedge.corner]; }
    [[nodiscard]] bool is_front(Wedge wedge) const { return mesh_.is_front(mesh_.faces[wedge.face]); }

    /// The wedge that shares this one's far edge.
    [[nodiscard]] Wedge facing(Wedge wedge) const {
        const Wedge other = wedge_at(mesh_.faces[wedge.face].neighbours[wedge.corner], far_edge(wedge).from);
        return {other.face, next_corner(other.corner)};
    }

    template <class Test>
    std::optional<Wedge> find_around(VertexId vertex, const Test& test) const {
        FaceId face = face_of_vertex_[vertex];
        do {
            const Wedge wedge = wedge_at(face, vertex);
            if (test(wedge)) return wedge;
            face = mesh_.faces[face].neighbours[next_corner(wedge.corner)];
        } while (face != face_of_vertex_[vertex]);
        return {};
    }

    /// An edge between two back faces does not count: it runs behind the ground.
    [[nodiscard]] std::optional<Quad> quad_of(Edge edge) const {
        const auto left_of = [](Wedge start) { return Wedge{start.face, previous_corner(start.corner)}; };
        const auto start = find_around(edge.from, [&](Wedge wedge) {
            return far_edge(wedge).from == edge.to && (is_front(wedge) || is_front(facing(left_of(wedge))));
        });
        if (!start) return {};
        const Wedge left = left_of(*start);
        return Quad{edge, left, facing(left), tip(left), tip(facing(left))};
    }

    /// Nothing, if a forced edge is in the way.
    [[nodiscard]] std::optional<Passage> trace(Edge segment) const {
        if (quad_of(segment)) return Passage{{}, segment.to};
        const auto side = [&](VertexId vertex) { return mesh_.side(segment.from, segment.to, vertex); };
        std::optional<Wedge> wedge = find_around(segment.from, [&](Wedge one) {
            return side(far_edge(one).from) <= 0 && side(far_edge(one).to) >= 0 && is_front(one);
        });
        if (!wedge) return {};
        for (const VertexId vertex : {far_edge(*wedge).from, far_edge(*wedge).to}) {
            if (side(vertex) == 0) return Passage{{}, vertex};
        }
        Passage passage;
        while (!forced_.contains(far_edge(*wedge).key()) && is_front(facing(*wedge))) {
            passage.crossed.push_back(far_edge(*wedge));
            const Wedge beyond = facing(*wedge);
            passage.end = tip(beyond);
            const int turn = passage.end == segment.to ? 0 : side(passage.end);
            if (turn == 0) return passage;
            wedge = {beyond.face, turn > 0 ? next_corner(beyond.corner) : previous_corner(beyond.corner)};
        }
        return {};
    }

    [[nodiscard]] bool is_convex(const Quad& quad) const {
        return mesh_.side(quad.right, quad.left, quad.diagonal.from) > 0 &&
               mesh_.side(quad.left, quad.right, quad.diagonal.to) > 0;
    }

    /// Beyond doubt, so that flips cannot go round in circles.
    [[nodiscard]] bool breaks_delaunay(const Quad& quad) const {
        const auto offset = [&](VertexId vertex) {
            return mesh_.vertices[vertex].direction - mesh_.vertices[quad.diagonal.from].direction;
        };
        const Vec3 along = offset(quad.diagonal.to);
        const Vec3 left = offset(quad.left);
        const Vec3 right = offset(quad.right);
        return dot(cross(along, left), right) >
               2 * side_error * (dot(along, along) + dot(left, left) + dot(right, right));
    }

    /// Adds the edges round the quad to `suspects`.
    void flip(const Quad& quad, std::vector<Edge>& suspects) {
        const auto [from, to] = quad.diagonal;
        const FaceId first = quad.left_face.face;
        const FaceId second = quad.right_face.face;
        const Wedge from_left = facing(wedge_at(first, to));
        const Wedge to_left = facing(wedge_at(first, from));
        const Wedge from_right = facing(wedge_at(second, to));
        const Wedge to_right = facing(wedge_at(second, from));
        mesh_.faces[first] = {{from, quad.right, quad.left}, {second, from_left.face, from_right.face}};
        mesh_.faces[second] = {{to, quad.left, quad.right}, {first, to_right.face, to_left.face}};
        mesh_.faces[from_right.face].neighbours[from_right.corner] = first;
        mesh_.faces[to_left.face].neighbours[to_left.corner] = second;
        face_of_vertex_[from] = first;
        face_of_vertex_[to] = second;
        suspects.insert(suspects.end(),
                        {{from, quad.left}, {from, quad.right}, {to, quad.left}, {to, quad.right}});
    }

    bool flip_away(std::deque<Edge> crossed, Edge edge, std::vector<Edge>& suspects) {
        const auto side = [&](VertexId vertex) {
            return vertex == edge.from || vertex == edge.to ? 0 : mesh_.side(edge.from, edge.to, vertex);
        };
        for (std::size_t tries = 0; !crossed.empty() && tries < crossed.size();) {
            const Quad quad = *quad_of(crossed.front());
            crossed.pop_front();
            if (!is_convex(quad)) {
                crossed.push_back(quad.diagonal);
                ++tries;
                continue;
            }
            flip(quad, suspects);
            tries = 0;
            suspects.push_back({quad.left, quad.right});
            if (side(quad.left) * side(quad.right) < 0) crossed.push_back({quad.left, quad.right});
        }
        return crossed.empty();
    }

    void restore_delaunay(std::vector<Edge> suspects) {
        while (!suspects.empty()) {
            const std::optional<Quad> quad = quad_of(suspects.back());
            suspects.pop_back();
            if (!quad || forced_.contains(quad->diagonal.key()) || !breaks_delaunay(*quad) ||
                !is_front(quad->left_face) || !is_front(quad->right_face) || !is_convex(*quad)) {
                continue;
            }
            flip(*quad, suspects);
        }
    }

    Triangulation& mesh_;
    std::vector<FaceId> face_of_vertex_;
    std::unordered_set<std::uint64_t> forced_;
};

}  // namespace

std::vector<std::size_t> constrain(Triangulation& mesh, std::span<const ContourLine> lines) {
    Constrainer constrainer(mesh);
    std::vector<std::size_t> left_out;
    for (const ContourLine& line : lines) {
        for (std::size_t point = line.first; point + 1 < line.first + line.count; ++point) {
            if (!constrainer.force({mesh.vertex_of_point[point], mesh.vertex_of_point[point + 1]})) {
                left_out.push_back(point);
            }
        }
    }
    return left_out;
}

}  // namespace terrella
