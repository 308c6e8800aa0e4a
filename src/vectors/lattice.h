#pragma once

#include <span>

#include "base/progress.h"
#include "gis/features.h"
#include "sphere/frame.h"

namespace terrella {

/// Whole rows of a lattice's nodes. Neighbouring strips share one.
struct Strip {
    std::size_t top = 0;
    std::size_t rows = 0;
};

/// Gives a value for each of a batch of directions.
using Sampler = std::function<void(const Directions&, std::span<float>)>;

/// The corners of a frame's pixels, between which lines are traced. Its outermost nodes lie on the frame's
/// very edge: on ±180° and the poles, or where a neighbouring window has the same ones.
class SampleLattice {
public:
    explicit SampleLattice(Frame frame);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] std::size_t columns() const { return frame_.width() + 1; }
    [[nodiscard]] std::size_t rows() const { return frame_.height() + 1; }
    /// Whether the last column is the first again.
    [[nodiscard]] bool wraps() const { return !frame_.window(); }

    [[nodiscard]] Vec3 direction_at(Spot spot) const;
    /// The ground round a node, in proportion to that round the others.
    [[nodiscard]] double weight_of(Spot node) const;

    /// Calls `work(strip)` on all cores, and then the step that each call returns, in order from the top.
    void for_each_strip(const Progress& progress,
                        const std::function<std::function<void()>(Strip)>& work) const;

    /// Row by row.
    [[nodiscard]] std::vector<float> sample(Strip strip, const Sampler& sampler) const;
    /// Fastest when each spot lies near the one before.
    [[nodiscard]] std::vector<float> sample(std::span<const Spot> spots, const Sampler& sampler) const;

    /// How many parts of a degree are kept: so many that rounding cannot make traced lines touch.
    [[nodiscard]] double degree_parts() const { return degree_parts_; }
    /// As `lay_on_map` leaves it.
    [[nodiscard]] std::vector<Line> on_map(std::span<const Spot> line) const;

private:
    Frame frame_;
    double degree_parts_;
    /// Of a whole planet: each column's direction on the equator, and each row's on longitude 0.
    std::vector<Vec3> of_column_, of_row_;
};

}  // namespace terrella
