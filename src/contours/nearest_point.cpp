#include "contours/nearest_point.h"

#include <numeric>
#include <queue>
#include <unordered_set>

#include "contours/arcs.h"

namespace terrella {

NearestPoint::NearestPoint(const Triangulation& mesh)
    : first_neighbour_(mesh.vertices.size() + 1), neighbours_(3 * mesh.faces.size()) {
    vertices_.reserve(mesh.vertices.size());
    for (const Triangulation::Vertex& vertex : mesh.vertices)
        vertices_.push_back({vertex.direction, vertex.height_m});
    for (const Triangulation::Face& face : mesh.faces) {
        for (const VertexId vertex : face.corners) ++first_neighbour_[vertex];
    }
    std::partial_sum(first_neighbour_.begin(), first_neighbour_.end(), first_neighbour_.begin());
    for (const Triangulation::Face& face : mesh.faces) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            neighbours_[--first_neighbour_[face.corners[corner]]] = face.corners[next_corner(corner)];
        }
    }
}

VertexId NearestPoint::find(Vec3 direction, VertexId start) const {
    for (VertexId vertex = start;;) {
        const double own = squared_distance(direction, direction_of(vertex));
        std::pair<double, VertexId> best{HUGE_VAL, 0};
        for (const VertexId other : neighbours_of(vertex)) {
            best = std::min(best, {squared_distance(direction, direction_of(other)), other});
        }
        if (best.first > own + tie) return vertex;
        if (best.first >= own) return break_tie(direction, vertex);
        vertex = best.second;
    }
}

/// The way to the nearest may lead through vertices that rounding makes seem no nearer.
VertexId NearestPoint::break_tie(Vec3 direction, VertexId start) const {
    using Candidate = std::pair<double, VertexId>;
    Candidate best{squared_distance(direction, direction_of(start)), start};
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> waiting;
    std::unordered_set<VertexId> seen{start};
    for (waiting.push(best); !waiting.empty() && waiting.top().first <= best.first + tie;) {
        const Candidate candidate = waiting.top();
        waiting.pop();
        best = std::min(best, candidate);
        for (const VertexId other : neighbours_of(candidate.second)) {
            if (seen.insert(other).second)
                waiting.emplace(squared_distance(direction, direction_of(other)), other);
        }
    }
    return best.second;
}

}  // namespace terrella
