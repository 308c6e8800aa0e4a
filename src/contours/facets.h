#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "contours/triangulation.h"

namespace terrella {

/// A triangle ABC, ready to be sampled. A direction d = wA·A + wB·B + wC·C has the mean of the corners'
/// heights, weighted by w.
struct alignas(64) Facet {
    /// As a neighbour: the edge is on the rim of the drawn area.
    static constexpr FaceId none = std::numeric_limits<FaceId>::max();

    /// Each is that of the edge opposite a corner, and its dot product with d is in proportion to w.
    std::array<Vec3, 3> normals;
    /// The height of A, and how far B and C lie above it.
    std::array<double, 3> heights_m;
    std::array<FaceId, 3> neighbours;
    /// A direction whose weights all reach this is inside beyond doubt. None does if there is no area.
    double sure_weight;

    /// If not, it is too small to count, and the ground in it is as high as the nearest point.
    [[nodiscard]] bool has_area() const { return sure_weight < HUGE_VAL; }

    [[nodiscard]] std::array<double, 3> weights(Vec3 direction) const {
        return {dot(normals[0], direction), dot(normals[1], direction), dot(normals[2], direction)};
    }

    [[nodiscard]] double height_m(const std::array<double, 3>& w) const {
        return heights_m[0] + (w[1] * heights_m[1] + w[2] * heights_m[2]) / (w[0] + w[1] + w[2]);
    }
};

/// The triangles of the drawn area, which is convex, and the search among them.
class Facets {
public:
    /// Where a walk ended.
    struct Arrival {
        enum class Kind : std::uint8_t { inside, on_edge, beyond_rim } kind;
        /// For `beyond_rim`: the corner opposite the edge that the direction lies beyond.
        std::size_t corner = 0;
    };

    explicit Facets(const Triangulation& mesh);

    [[nodiscard]] const Facet& operator[](FaceId face) const { return facets_[face]; }
    [[nodiscard]] VertexId corner_of(FaceId face) const { return first_corners_[face]; }

    /// Starts to load the facets that a walk may come to next.
    void prefetch_around(FaceId face) const {
        for (const FaceId other : facets_[face].neighbours) {
            const Facet& facet = facets_[other == Facet::none ? face : other];
            __builtin_prefetch(&facet.normals);
            __builtin_prefetch(&facet.neighbours);
        }
    }

    /// A facet to start from. There is none if no triangle has an area.
    [[nodiscard]] FaceId any() const { return any_; }

    /// Moves `face` towards `direction`, and gives up after `most_steps`.
    std::optional<Arrival> walk(Vec3 direction, FaceId& face, std::size_t most_steps) const;

    /// Of the facets that `direction` touches, `start` among them, the one that holds it best, if any does.
    [[nodiscard]] FaceId best_around(Vec3 direction, FaceId start) const;

    /// The same, of the facets along the rim.
    [[nodiscard]] FaceId best_on_rim(Vec3 direction) const;

private:
    [[nodiscard]] FaceId best_of(std::span<const FaceId> faces, Vec3 direction) const;

    std::vector<Facet> facets_;
    std::vector<VertexId> first_corners_;
    std::vector<FaceId> rim_;
    FaceId any_ = Facet::none;
};

}  // namespace terrella
