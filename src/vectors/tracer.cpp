#include "vectors/tracer.h"

#include "base/numbers.h"

namespace terrella {
namespace {

constexpr std::array<std::size_t, 4> corner_column{0, 0, 1, 1};
constexpr std::array<std::size_t, 4> corner_row{0, 1, 1, 0};

constexpr std::size_t after(std::size_t side, std::size_t steps = 1) {
    return (side + steps) % 4;
}

/// Keeps lines off the nodes, where they would touch, and in their order.
double off_the_nodes(double share) {
    constexpr double margin = 0.008;
    return std::clamp(share, (margin + share) / 2, (1 - margin + share) / 2);
}

/// A cell whose sides are all crossed is a saddle if two opposite corners have one label. This is the corner,
/// 0 or 1, whose label runs across to the opposite one: as between bilinear values (Nielson and Hamann 1991),
/// if both might.
std::optional<std::size_t> saddle_of(const LatticeCell& cell) {
    const bool first_may = cell.labels[0] == cell.labels[2];
    const bool second_may = cell.labels[1] == cell.labels[3];
    if (first_may && second_may) return cell.shares[0] > cell.shares[2] ? 0 : 1;
    if (first_may || second_may) return first_may ? 0 : 1;
    return {};
}

}  // namespace

Tracer::Tracer(const SampleLattice& lattice, bool closes_regions, std::function<void(Border)> take)
    : lattice_(lattice), closes_regions_(closes_regions), take_(std::move(take)) {}

bool Tracer::is_on_rim(const LatticeCell& cell, std::size_t side) const {
    return std::array{cell.column == 0, cell.row + 2 == lattice_.rows(),
                      cell.column + 2 == lattice_.columns(), cell.row == 0}[side];
}

// A key holds a sheet, a node, and 1 for the node itself, 2 for the step down from it or 3 for that
// rightwards.
Tracer::End Tracer::corner_of(const LatticeCell& cell, std::size_t corner) const {
    const std::size_t column = cell.column + corner_column[corner];
    const std::size_t row = cell.row + corner_row[corner];
    return {{to_double(column), to_double(row)}, (row * lattice_.columns() + column) << 2 | 1};
}

Tracer::End Tracer::crossing_of(const LatticeCell& cell, std::size_t side, std::uint32_t sheet) const {
    End end = corner_of(cell, LatticeCell::ends[side].first);
    (side % 2 == 0 ? end.spot.y : end.spot.x) += off_the_nodes(cell.shares[side]);
    end.key = is_on_rim(cell, side) ? 0 : std::uint64_t{sheet} << 32 | (end.key + 1 + side % 2);
    return end;
}

void Tracer::add(const LatticeCell& cell, std::uint32_t sheet) {
    std::array<std::size_t, 4> crossed{};
    std::size_t count = 0;
    for (std::size_t side = 0; side < 4; ++side) {
        if (closes_regions_ && is_on_rim(cell, side)) follow_rim(cell, side);
        if (cell.labels[side] != cell.labels[after(side)]) crossed[count++] = side;
    }
    if (count == 0) return;
    const auto crossing = [&](std::size_t side) { return crossing_of(cell, side, sheet); };
    const auto draw_from = [&](std::size_t side, End to) {
        draw(crossing(side), to, {cell.labels[side], cell.labels[after(side)], sheet, {}});
    };
    if (count == 2) return draw_from(crossed[0], crossing(crossed[1]));
    if (const auto corner = saddle_of(cell); count == 4 && corner) {
        draw_from(*corner, crossing(after(*corner)));
        return draw_from(after(*corner, 2), crossing(after(*corner, 3)));
    }
    // Regions meet amid their crossings, or on the shore if there is one, so as not to bend it.
    const bool has_shore = std::ranges::count(cell.labels, no_label) > 0;
    const double ends = has_shore ? 2 : to_double(count);
    End junction;
    for (const std::size_t side : std::span(crossed).first(count)) {
        if (has_shore && cell.labels[side] != no_label && cell.labels[after(side)] != no_label) continue;
        junction.spot.x += crossing(side).spot.x / ends;
        junction.spot.y += crossing(side).spot.y / ends;
    }
    for (const std::size_t side : std::span(crossed).first(count)) draw_from(side, junction);
}

void Tracer::follow_rim(const LatticeCell& cell, std::size_t side) {
    const auto follow = [&](End from, End to, Label label) {
        if (label != no_label) draw(from, to, {label, no_label, 0, {}});
    };
    const End first = corner_of(cell, side);
    const End last = corner_of(cell, after(side));
    if (cell.labels[side] == cell.labels[after(side)]) return follow(first, last, cell.labels[side]);
    follow(first, crossing_of(cell, side, 0), cell.labels[side]);
    follow(crossing_of(cell, side, 0), last, cell.labels[after(side)]);
}

Tracer::Chains::iterator Tracer::take_from(Index& index, std::uint64_t key) {
    const auto found = index.extract(key);
    return found ? found.mapped() : chains_.end();
}

/// The shorter is copied, so that no point moves often.
Tracer::Chains::iterator Tracer::join(Chains::iterator before, Chains::iterator after) {
    const bool keeps_before = before->spots.size() >= after->spots.size();
    if (keeps_before) {
        before->spots.insert(before->spots.end(), after->spots.begin(), after->spots.end());
        before->last_key = after->last_key;
        if (before->last_key != 0) by_last_key_[before->last_key] = before;
    } else {
        after->spots.insert(after->spots.begin(), before->spots.begin(), before->spots.end());
        after->first_key = before->first_key;
        if (after->first_key != 0) by_first_key_[after->first_key] = after;
    }
    chains_.erase(keeps_before ? after : before);
    return keeps_before ? before : after;
}

void Tracer::draw(End from, End to, Border border) {
    if (border.left < border.right) {
        std::swap(border.left, border.right);
        std::swap(from, to);
    }
    const auto none = chains_.end();
    const auto before = take_from(by_last_key_, from.key);
    const auto after = take_from(by_first_key_, to.key);
    auto chain = before != none ? before : after;
    if (chain == none) chain = chains_.insert(none, {std::move(border), {}});

    if (before == none) {
        chain->spots.push_front(from.spot);
        chain->first_key = from.key;
        if (from.key != 0) by_first_key_[from.key] = chain;
    }
    const bool closes = after != none && after == before;
    if (after == none || closes) {
        chain->spots.push_back(to.spot);
        chain->last_key = to.key;
        if (to.key != 0 && !closes) by_last_key_[to.key] = chain;
    } else if (before != none) {
        chain = join(before, after);
    }
    if (!closes && (chain->first_key != 0 || chain->last_key != 0)) return;
    Border whole = std::move(chain->border);
    whole.spots.assign(chain->spots.begin(), chain->spots.end());
    chains_.erase(chain);
    take_(std::move(whole));
}

}  // namespace terrella
