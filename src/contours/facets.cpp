#include "contours/facets.h"

#include <unordered_set>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "contours/arcs.h"

namespace terrella {
namespace {

// The game's exporter sets these two.
constexpr double least_determinant = 1e-12;
constexpr double least_weight = -1e-9;

Facet facet_of(const Triangulation& mesh, const Triangulation::Face& face) {
    const auto& a = mesh.vertices[face.corners[0]];
    const auto& b = mesh.vertices[face.corners[1]];
    const auto& c = mesh.vertices[face.corners[2]];
    const Vec3 opposite_a = arc_normal(b.direction, c.direction);
    return {{opposite_a, arc_normal(c.direction, a.direction), arc_normal(a.direction, b.direction)},
            {a.height_m, b.height_m - a.height_m, c.height_m - a.height_m},
            face.neighbours,
            dot(opposite_a, a.direction) > least_determinant ? 2 * side_error : HUGE_VAL};
}

bool is_outside(const Triangulation& mesh, const Triangulation::Face& face, const Facet& facet) {
    if (facet.has_area()) return false;
    // Three corners on a great circle may span the whole empty hemisphere, and face either way by chance.
    const Vec3 normal = facet.normals[0] + facet.normals[1] + facet.normals[2];
    const double from_centre = dot(normalized(normal), mesh.vertices[face.corners[0]].direction);
    return (length(normal) > 1e-6 && from_centre < 1e-9) || !mesh.is_front(face);
}

}  // namespace

Facets::Facets(const Triangulation& mesh) : first_corners_(mesh.faces.size()) {
    facets_.reserve(mesh.faces.size());
    fault_in(facets_.data(), mesh.faces.size() * sizeof(Facet));
    facets_.resize(mesh.faces.size());
    enum Kind : std::uint8_t { with_area, without_area, outside };
    std::vector<Kind> kinds(mesh.faces.size());
    parallel_each(kinds.size(), [&](std::size_t face) {
        const Facet& facet = facets_[face] = facet_of(mesh, mesh.faces[face]);
        first_corners_[face] = mesh.faces[face].corners[0];
        kinds[face] = facet.has_area()                            ? with_area
                      : is_outside(mesh, mesh.faces[face], facet) ? outside
                                                                  : without_area;
    });
    for (FaceId face = 0; face < kinds.size(); ++face) {
        if (kinds[face] == with_area && any_ == Facet::none) any_ = face;
        if (kinds[face] != outside) continue;
        for (const FaceId other : mesh.faces[face].neighbours) {
            std::ranges::replace(facets_[other].neighbours, face, Facet::none);
            if (kinds[other] == with_area) rim_.push_back(other);
        }
    }
}

std::optional<Facets::Arrival> Facets::walk(Vec3 direction, FaceId& face, std::size_t most_steps) const {
    for (std::size_t step = 0; step < most_steps; ++step) {
        const std::array<double, 3> w = facets_[face].weights(direction);
        std::size_t corner = w[1] < w[0] ? 1 : 0;
        if (w[2] < w[corner]) corner = 2;
        if (w[corner] > side_error) return Arrival{Arrival::Kind::inside};
        if (w[corner] >= -side_error) return Arrival{Arrival::Kind::on_edge};
        // Among constrained triangles a fixed rule can go round in circles (Devillers et al. 2002).
        if (step >= 64) {
            const std::size_t other = Key(step).below(3);
            if (w[other] < -side_error) corner = other;
        }
        const FaceId next = facets_[face].neighbours[corner];
        if (next == Facet::none) return Arrival{Arrival::Kind::beyond_rim, corner};
        face = next;
    }
    return {};
}

FaceId Facets::best_around(Vec3 direction, FaceId start) const {
    std::vector<FaceId> touched{start};
    std::unordered_set<FaceId> seen{start, Facet::none};
    for (std::size_t index = 0; index < touched.size(); ++index) {
        const Facet& facet = facets_[touched[index]];
        const std::array<double, 3> w = facet.weights(direction);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const FaceId other = facet.neighbours[corner];
            if (w[corner] <= side_error && seen.insert(other).second) touched.push_back(other);
        }
    }
    return best_of(touched, direction);
}

FaceId Facets::best_on_rim(Vec3 direction) const {
    return best_of(rim_, direction);
}

FaceId Facets::best_of(std::span<const FaceId> faces, Vec3 direction) const {
    std::pair<double, FaceId> best{-least_weight, Facet::none};
    for (const FaceId face : faces) {
        const std::array<double, 3> w = facets_[face].weights(direction);
        const double sum = w[0] + w[1] + w[2];
        if (facets_[face].has_area() && sum > 0) best = std::min(best, {-std::ranges::min(w) / sum, face});
    }
    return best.second;
}

}  // namespace terrella
