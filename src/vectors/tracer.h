// Marching squares, a cell at a time. Only unfinished lines are held. GDAL's tracer will not do: its lines
// have no direction, and it knows nothing of borders that three regions share.
#pragma once

#include <array>
#include <deque>
#include <list>
#include <unordered_map>

#include "vectors/lattice.h"

namespace terrella {

/// A region's number.
using Label = std::uint32_t;
/// Ground that is in no region, and all that is outside the frame.
inline constexpr Label no_label = 0;

/// A line between two regions. It is closed, or ends where it meets a third or the frame's edge.
struct Border {
    /// As it is seen on a map. The greater is on the left.
    Label left = no_label;
    Label right = no_label;
    /// Borders of different sheets have nothing to do with each other.
    std::uint32_t sheet = 0;
    std::vector<Spot> spots;
};

/// The square between four nodes.
struct LatticeCell {
    /// Of its top left corner.
    std::size_t column = 0;
    std::size_t row = 0;
    /// Anticlockwise from there. Side i runs from corner i to the next.
    std::array<Label, 4> labels{};
    /// Where the labels change on each side: downwards along the left, rightwards along the bottom, downwards
    /// along the right and rightwards along the top.
    std::array<double, 4> shares{};

    /// The corners that each share runs from and to.
    static constexpr std::array<std::pair<std::size_t, std::size_t>, 4> ends{
        {{0, 1}, {1, 2}, {3, 2}, {0, 3}}};
};

/// Of the cell whose top left corner has the index `at` among rows of `columns` values.
template <class Value>
std::array<Value, 4> corners_of(const std::vector<Value>& values, std::size_t at, std::size_t columns) {
    return {values[at], values[at + columns], values[at + columns + 1], values[at + 1]};
}

template <class Value>
bool are_alike(const std::array<Value, 4>& corners) {
    return corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3];
}

/// The share of the way at which a straight line between two values is 0.
inline double zero_between(double from, double to) {
    return from == to ? 0.5 : from / (from - to);
}

/// Joins the pieces of border in each cell, and hands on each line as soon as it is whole. Lines neither
/// cross nor touch, except at their ends.
class Tracer {
public:
    /// With `closes_regions`, borders also run along the frame's edge.
    Tracer(const SampleLattice& lattice, bool closes_regions, std::function<void(Border)> take);

    /// Each cell once for each sheet, though one with a single label need only come if it is on the rim.
    void add(const LatticeCell& cell, std::uint32_t sheet = 0);

private:
    struct End {
        Spot spot;
        /// Shared by the two pieces that meet here, or 0 if the line ends.
        std::uint64_t key = 0;
    };

    struct Chain {
        Border border;
        std::deque<Spot> spots;
        std::uint64_t first_key = 0;
        std::uint64_t last_key = 0;
    };

    using Chains = std::list<Chain>;
    using Index = std::unordered_map<std::uint64_t, Chains::iterator>;

    [[nodiscard]] bool is_on_rim(const LatticeCell& cell, std::size_t side) const;
    [[nodiscard]] End corner_of(const LatticeCell& cell, std::size_t corner) const;
    [[nodiscard]] End crossing_of(const LatticeCell& cell, std::size_t side, std::uint32_t sheet) const;

    void follow_rim(const LatticeCell& cell, std::size_t side);
    void draw(End from, End to, Border border);
    Chains::iterator take_from(Index& index, std::uint64_t key);
    Chains::iterator join(Chains::iterator before, Chains::iterator after);

    const SampleLattice& lattice_;
    bool closes_regions_;
    std::function<void(Border)> take_;
    Chains chains_;
    Index by_first_key_, by_last_key_;
};

}  // namespace terrella
