#include "valleys/reach_index.h"

#include <numeric>

#include "base/numbers.h"

namespace terrella {
namespace {

Piece piece_of(const Reach& reach, const Scale& scale, Vec3 origin, ReachIndex::Influence influence) {
    const Node& from = reach.from;
    const Node& to = reach.to;
    const Vec3f up = from.place.as<float>();
    const Vec3f step = (to.place - from.place).as<float>();
    const float length_rad = length(step);
    const float per_cell = 1 / scale.cell_rad;
    const float per_cell_m = 1 / scale.cell_m;
    const Vec3f along = length_rad > 0 ? step * (per_cell / length_rad) : Compass(up).east * per_cell;
    const float cells = length_rad * per_cell;
    const Vec3f start = (from.place - origin).as<float>();
    const float fall_m = std::max(from.bed_m - to.bed_m, 0.0F) / (cells + 1e-6F);
    const float hillside_m =
        std::max(scale.slope_for((from.relief_m + to.relief_m) / 2) * scale.cell_m, 0.6F * fall_m);
    const float rounding_m = hillside_m * mix(0.5F, 0.05F, smoothstep(70, 330, from.relief_m)) + 1e-4F;
    const float width = reach.width_m() * per_cell_m;
    return {.from = start,
            .along = along,
            .left = cross(up, along),
            .length = cells,
            .per_length = 1 / (cells + 1e-6F),
            .bow = cells * reach.leaving,
            .bow_change = -cells * (reach.leaving + reach.arriving),
            .bed_m = from.bed_m,
            .bed_change_m = to.bed_m - from.bed_m,
            .relief_m = from.relief_m,
            .relief_change_m = to.relief_m - from.relief_m,
            .floor = from.floor_m * per_cell_m,
            .floor_change = (std::min(to.floor_m, 1.5F * from.floor_m) - from.floor_m) * per_cell_m,
            .fall_m = fall_m,
            .side_m = std::sqrt(std::max(square(hillside_m) - square(fall_m), square(0.55F * hillside_m))),
            .rounding_m = rounding_m,
            .per_rounding = 0.25F / rounding_m,
            .lake_m = reach.lake_m,
            .half_width = width / 2,
            .centre = start + step * 0.5F,
            .heading = along * scale.cell_rad,
            .half_length_rad = length_rad / 2,
            .influence_rad = 1.01F * scale.cell_rad *
                             (cells * 0.15F * (std::abs(reach.leaving) + std::abs(reach.arriving)) +
                              influence.cells + influence.widths * width)};
}

}  // namespace

ReachIndex::ReachIndex(std::span<const Reach> reaches, const Scale& scale, cube::Square tract,
                       Influence influence, Plots plots)
    : origin_(scale.snapped(tract.centre())),
      corner_{tract.across * plots.across, tract.face, tract.y * plots.across - plots.border,
              tract.x * plots.across - plots.border},
      side_(plots.across + 2 * plots.border),
      starts_(to_size(side_ * side_ + 1)) {
    std::vector<Extent> extents;
    extents.reserve(reaches.size());
    pieces_.reserve(reaches.size());
    const auto for_each_plot = [&](Extent extent, const auto& visit) {
        for (int y = extent.low; y <= extent.high; ++y) {
            for (int x = extent.left; x <= extent.right; ++x) visit(to_size(y * side_ + x));
        }
    };
    for (const Reach& reach : reaches) {
        extents.push_back(extent_of(pieces_.emplace_back(piece_of(reach, scale, origin_, influence))));
        for_each_plot(extents.back(), [&](std::size_t plot) { ++starts_[plot + 1]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(starts_.back());
    std::vector<std::uint32_t> next = starts_;
    for (std::uint32_t number = 0; number < extents.size(); ++number) {
        for_each_plot(extents[number], [&](std::size_t plot) { listed_[next[plot]++] = number; });
    }
}

inline int ReachIndex::step_of(double tangent, int first) const {
    return to_int(
               std::min(std::max(cube::share_of(tangent) * corner_.across - (first - 1), 0.0), side_ + 1.0)) -
           1;
}

std::size_t ReachIndex::plot_at(Vec3 direction) const {
    const Vec3 own = cube::to_face(corner_.face, direction);
    const double scale = 1 / own.z;
    const auto step = [&](double sideways, int first) {
        return std::clamp(step_of(sideways * scale, first), 0, side_ - 1);
    };
    return to_size(step(own.y, corner_.y) * side_ + step(own.x, corner_.x));
}

ReachIndex::Extent ReachIndex::extent_of(const Piece& piece) const {
    const Vec3 own = cube::to_face(corner_.face, origin_ + piece.centre.as<double>());
    const double scale = 1 / own.z;
    const double radius = piece.influence_rad + piece.half_length_rad;
    const double spread = radius / std::max(own.z - radius, 1e-3);
    const double x = own.x * scale, y = own.y * scale;
    const double half_x = spread * (1 + 0.5 * x * x), half_y = spread * (1 + 0.5 * y * y);
    return {std::max(step_of(x - half_x, corner_.x), 0), std::min(step_of(x + half_x, corner_.x), side_ - 1),
            std::max(step_of(y - half_y, corner_.y), 0), std::min(step_of(y + half_y, corner_.y), side_ - 1)};
}

std::size_t ReachIndex::bytes() const {
    return pieces_.capacity() * sizeof(Piece) + (starts_.size() + listed_.size()) * sizeof(std::uint32_t);
}

}  // namespace terrella
