#include "lava/sheet.h"

#include <utility>

#include "noise/noise.h"

namespace terrella {
namespace {

/// Strips are woken this many nodes ahead of the lava.
constexpr int nodes_ahead = 2;
/// Lava cools half as fast as at rest when this much passes for each metre of width.
constexpr double stirring_m2_s = 0.036;

int strip_start(int along) {
    return along - (along % strip_nodes + strip_nodes) % strip_nodes;
}

/// Makes a run of nodes reach well past `wanted`.
void widen(int& first, int& count, int wanted) {
    const int room = 2 * strip_nodes + strip_start(count / 2);
    const int end = wanted + strip_nodes + 1 < first + count ? first + count : strip_start(wanted) + room;
    if (wanted <= first) first = strip_start(wanted) - room;
    count = end - first;
}

/// With a standard deviation of 1. It turns with the lattice, so that a turned map gives a turned flow.
std::vector<float> strip_noise(LatticeNode first, const Noise& noise) {
    std::array<float, strip_nodes> x{}, y{}, z{};
    for (std::size_t i = 0; i < x.size(); ++i) {
        const EastNorth step = Lattice{}.step(first + LatticeNode{to_int(i), 0});
        x[i] = to_float(step.east_m);
        y[i] = to_float(step.north_m);
    }
    std::vector<float> values = noise.at(x, y, z);
    for (float& value : values) value /= 0.39F;
    return values;
}

}  // namespace

Sheet::Sheet(const LavaBed& bed, const Lattice& lattice, const Rheology& rheology,
             const Unevenness& unevenness, double drain_m)
    : bed_(bed),
      lattice_(lattice),
      rheology_(rheology),
      unevenness_(unevenness),
      drain_m_(drain_m),
      datum_m_(bed.height_m(lattice.origin)) {}

bool Sheet::is_blocked(LatticeNode node) const {
    // Nodes this far from a fence of single cells leave no gap in it, even where it runs from corner to
    // corner.
    const double reach_m = std::hypot(0.6 * lattice_.spacing_m, 0.71 * bed_.grid().cell_m);
    return bed_.obstacles.is_near(lattice_.place_of(node), reach_m);
}

void Sheet::grow_round(LatticeNode node) {
    LatticeWindow window = window_;
    widen(window.corner.along, window.columns, node.along);
    widen(window.corner.across, window.rows, node.across);
    SheetFields fields(to_size(window.columns), to_size(window.rows));
    const auto from = fields_.all(), to = fields.all();
    states_.assign(window.size() / strip_nodes, State::asleep);
    surrounded_.assign(states_.size(), {});
    for (std::size_t& start : strips_) {
        const std::size_t moved = window.index_of(window_.node_at(start));
        for (std::size_t field = 0; field < from.size(); ++field)
            std::copy_n(&(*from[field])[start], strip_nodes, &(*to[field])[moved]);
        states_[moved / strip_nodes] = State::awake;
        start = moved;
    }
    window_ = window;
    fields_ = std::move(fields);
}

void Sheet::wake_strip(LatticeNode first) {
    if (!window_.holds(first, 1) || !window_.holds(first + LatticeNode{strip_nodes, 0}, 1)) grow_round(first);
    const std::size_t start = window_.index_of(first);
    if (states_[start / strip_nodes] != State::asleep) return;
    states_[start / strip_nodes] = State::awake;
    strips_.insert(std::ranges::lower_bound(strips_, start), start);

    const float frequency = to_float(lattice_.spacing_m / unevenness_.width_m);
    const std::vector<float> bumps = strip_noise(first, {unevenness_.key["bumps"], frequency, 3, 0.55F});
    const std::vector<float> strengths =
        strip_noise(first, {unevenness_.key["strength"], frequency, 2, 0.7F});
    for (std::size_t i = 0; i < strip_nodes; ++i)
        wake_node(first + LatticeNode{to_int(i), 0}, unevenness_.height_m * bumps[i],
                  std::exp(unevenness_.strength * strengths[i]));
}

void Sheet::wake_node(LatticeNode node, double bump_m, double strength) {
    const std::size_t index = window_.index_of(node);
    const EastNorth place = lattice_.place_of(node);
    double ground_m = 0;
    EastNorth gradient;
    for (const LatticeNode step : lattice_steps) {
        const EastNorth offset = lattice_.step(step) * 0.35;
        const double height_m = bed_.height_m(place + offset) - datum_m_;
        ground_m += height_m / 6;
        gradient = gradient + offset * (height_m / (3 * dot(offset, offset)));
    }
    fields_.true_ground_m[index] = to_float(ground_m);
    const double give_m = bed_.give_m ? bed_.give_m(place, bed_.thickness_m(place)) : 0;
    if (!is_blocked(node)) fields_.ground_m[index] = to_float(ground_m + bump_m - give_m);
    // The weight along a slope goes with its sine, and the fall between nodes with its tangent.
    const double secant = std::sqrt(1 + std::min(dot(gradient, gradient), 3.0));
    fields_.fresh_hold_m2[index] = fields_.hold_m2[index] =
        to_float(lattice_.spacing_m * rheology_.strength_m * secant * strength);
    if (bed_.grid().inset_m(place) < -drain_m_) drains_.push_back(node);
}

void Sheet::wake_round(LatticeNode first, LatticeNode last, int reach) {
    for (int across = first.across - reach; across <= last.across + reach; ++across) {
        for (int along = strip_start(first.along - reach); along <= last.along + reach; along += strip_nodes)
            wake_strip({along, across});
    }
}

void Sheet::wake_ahead(Strips strips, int reach) {
    std::vector<std::array<LatticeNode, 2>> runs;
    for (const std::size_t start : strips) {
        const float* thickness_m = &fields_.thickness_m[start];
        int first = 0, last = strip_nodes - 1;
        while (first <= last && thickness_m[first] == 0) ++first;
        while (first <= last && thickness_m[last] == 0) --last;
        const Surrounded run{first, last, reach};
        if (first > last || std::exchange(surrounded_[start / strip_nodes], run) == run) continue;
        const LatticeNode node = window_.node_at(start);
        runs.push_back({node + LatticeNode{first, 0}, node + LatticeNode{last, 0}});
    }
    for (const auto& [first, last] : runs) wake_round(first, last, reach);
}

void Sheet::add_source(EastNorth place, double radius_m) {
    const LatticeNode centre = lattice_.node_near(place);
    std::vector<WeightedNode> open;
    float total = 0;
    // Beside an obstacle, the nearest open node may be further off.
    for (; open.empty(); radius_m *= 1.5) {
        const int reach = to_int(radius_m / lattice_.spacing_m / Lattice::sin_60) + 2;
        for (int across = -reach; across <= reach; ++across) {
            for (int along = -reach; along <= reach; ++along) {
                const LatticeNode node = centre + LatticeNode{along, across};
                const float weight = bump(to_float(length(lattice_.place_of(node) - place) / radius_m));
                if (weight == 0 || is_blocked(node)) continue;
                open.push_back({node, weight});
                total += weight;
            }
        }
    }
    for (const auto& [node, weight] : open) {
        wake_round(node, node, nodes_ahead);
        auto source = std::ranges::find(sources_, node, &WeightedNode::node);
        if (source == sources_.end()) source = sources_.insert(source, {node, 0});
        source->weight += weight / total;
    }
    ++source_count_;
}

void Sheet::pour(double volume_m3) {
    const float each_m = to_float(volume_m3 / source_count_ / lattice_.node_area_m2());
    for (const auto& [node, share] : sources_) {
        const std::size_t index = window_.index_of(node);
        const float before_m = fields_.thickness_m[index], after_m = before_m + each_m * share;
        if (after_m == 0) continue;
        fields_.chill[index] *= before_m / after_m;
        fields_.thickness_m[index] = after_m;
    }
}

void Sheet::find_moving() {
    stop_still_lava(fields_, strips_, moving_);
    reached_.clear();
    for (const std::size_t start : moving_) {
        for (const std::size_t to :
             {start, start + strip_nodes, start + fields_.pitch - strip_nodes, start + fields_.pitch}) {
            State& state = states_[to / strip_nodes];
            if (state == State::awake) state = State::reached;
        }
    }
    for (const std::size_t start : strips_) {
        if (std::exchange(states_[start / strip_nodes], State::awake) == State::reached)
            reached_.push_back(start);
    }
}

double Sheet::mean_chill() const {
    double chill_m = 0, total_m = 1e-9;
    for (const std::size_t start : strips_) {
        for (std::size_t node = start; node < start + strip_nodes; ++node) {
            chill_m += fields_.chill[node] * fields_.thickness_m[node];
            total_m += fields_.thickness_m[node];
        }
    }
    return chill_m / total_m;
}

// Most of a flow is still at any time, so only a round's first step tries every face.
void Sheet::advance(double seconds, double fresh_m3) {
    const double step_s = seconds / steps_a_round, spacing_m = lattice_.spacing_m;
    const float drag_m3 = to_float(4.5 * rheology_.viscosity_m_s * square(spacing_m) / step_s);
    wake_ahead(reached_, nodes_ahead);
    for (int step = 0; step < steps_a_round; ++step) {
        if (fresh_m3 > 0) pour(fresh_m3 / steps_a_round);
        move_lava(fields_, step == 0 ? strips_ : moving_, step == 0 ? strips_ : reached_, drag_m3);
        if (step == 0) find_moving();
        for (const LatticeNode node : drains_)
            drained_m_ += std::exchange(fields_.thickness_m[window_.index_of(node)], 0.0F);
    }
    record_passage(fields_, moving_, steps_a_round);
    if (rheology_.cooling_m2_s == 0) return;
    const double parting = unevenness_.parting;
    cool_lava(fields_, strips_,
              {.rate_m2 = to_float(rheology_.cooling_m2_s * seconds),
               .stirring_m = to_float(stirring_m2_s * step_s / (1.5 * spacing_m)),
               .strengthening = to_float(std::log(rheology_.strengthening)),
               .thickening = to_float(std::log(rheology_.thickening)),
               .shared_chill = parting < 1 ? to_float((1 - parting) * mean_chill()) : 0,
               .own_share = to_float(parting)});
}

SpreadLava Sheet::finish() {
    wake_ahead(strips_, SpreadLava::margin_nodes);
    SpreadLava spread{lattice_, window_, std::vector<SpreadNode>(window_.size()), {}, drained_m3()};
    const std::array steps{to_size(1), fields_.pitch, fields_.pitch - 1};
    for (const std::size_t start : strips_) {
        for (std::size_t index = start; index < start + strip_nodes; ++index) {
            EastNorth passed_m2;
            for (std::size_t face = 0; face < 3; ++face) {
                const double both_m =
                    fields_.passed_m[face][index] + fields_.passed_m[face][index - steps[face]];
                passed_m2 = passed_m2 + lattice_.step(lattice_steps[face]) * (both_m / 2);
            }
            spread.nodes[index] = {to_float(fields_.true_ground_m[index] + datum_m_),
                                   fields_.thickness_m[index], to_float(passed_m2.east_m),
                                   to_float(passed_m2.north_m)};
            if (fields_.thickness_m[index] > 0) spread.covered.push_back(window_.node_at(index));
        }
    }
    return spread;
}

}  // namespace terrella
