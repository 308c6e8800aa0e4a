#include "vectors/lakes.h"

#include "base/numbers.h"
#include "vectors/regions.h"

namespace terrella {
namespace {

using Node = std::uint32_t;

/// A value for each node that is under inland water, and NaN for the others. At first it is the water's
/// height.
class Waters {
public:
    Waters(const Terrain& terrain, const SampleLattice& lattice, const Progress& progress)
        : values(lattice.columns() * lattice.rows()), lattice_(lattice) {
        const auto level_of = [&](const Directions& directions, std::span<float> levels_m) {
            thread_local Surface surface;
            terrain.surface(directions, lattice.frame().spacing_m(), surface);
            for (std::size_t i = 0; i < levels_m.size(); ++i) {
                const bool is_sea = terrain.planet().has_sea && surface.height_m[i] <= 0;
                levels_m[i] = surface.lake_depth_m[i] > 0 && !is_sea ? surface.height_m[i] : NAN;
            }
        };
        lattice.for_each_strip(progress, [&](Strip strip) {
            return [&, strip, levels_m = lattice.sample(strip, level_of)] {
                std::ranges::copy(levels_m, &values[strip.top * lattice.columns()]);
            };
        });
    }

    [[nodiscard]] bool is_wet(std::size_t node) const { return !std::isnan(values[node]); }

    /// Calls `visit(node)` for the eight round one, and for its twin across a planet's seam.
    void around(std::size_t node, const auto& visit) const {
        const std::size_t columns = lattice_.columns();
        const std::size_t column = node % columns;
        const std::size_t row = node / columns;
        for (std::size_t y = row - (row > 0 ? 1 : 0); y < std::min(row + 2, lattice_.rows()); ++y) {
            for (std::size_t x = column - (column > 0 ? 1 : 0); x < std::min(column + 2, columns); ++x) {
                if (x != column || y != row) visit(y * columns + x);
            }
        }
        if (lattice_.wraps() && column == 0) visit(node + columns - 1);
        if (lattice_.wraps() && column + 1 == columns) visit(node + 1 - columns);
    }

    /// Calls `visit(members)` for each connected body of wet nodes; neighbours belong together if they
    /// `join`.
    void for_each_body(const auto& join, const auto& visit) const {
        std::vector<bool> is_seen(values.size());
        std::vector<Node> members;
        for (std::size_t first = 0; first < values.size(); ++first) {
            if (!is_wet(first) || is_seen[first]) continue;
            is_seen[first] = true;
            members = {static_cast<Node>(first)};
            for (std::size_t next = 0; next < members.size(); ++next) {
                around(members[next], [&](std::size_t other) {
                    if (is_seen[other] || !is_wet(other) || !join(first, other)) return;
                    is_seen[other] = true;
                    members.push_back(static_cast<Node>(other));
                });
            }
            visit(members);
        }
    }

    std::vector<float> values;

private:
    const SampleLattice& lattice_;
};

/// A gentle river has level bands too, where it falls by less than a float can tell. But they are short, with
/// other water all along their edges, while a lake meets other water only at its inlets and outlet.
void drain_rivers(Waters& waters, double spacing_m) {
    constexpr std::size_t least_nodes = 3;
    const double longest_band = std::max(2.0, 20 / spacing_m);
    std::vector<bool> flows(waters.values.size());
    const auto is_level = [&](std::size_t a, std::size_t b) { return waters.values[a] == waters.values[b]; };
    waters.for_each_body(is_level, [&](const std::vector<Node>& members) {
        std::size_t open_edge = 0;
        for (const Node node : members) {
            bool is_open = false;
            waters.around(node, [&](std::size_t other) {
                is_open = is_open || (waters.is_wet(other) && !is_level(node, other));
            });
            open_edge += is_open ? 1 : 0;
        }
        if (members.size() >= least_nodes && to_double(members.size()) > longest_band * to_double(open_edge))
            return;
        for (const Node node : members) flows[node] = true;
    });
    for (std::size_t node = 0; node < flows.size(); ++node) {
        if (flows[node]) waters.values[node] = NAN;
    }
}

/// Leaves each wet node with its lake's number, from 1, and returns the lakes' levels.
std::vector<float> number_lakes(Waters& waters) {
    std::vector<float> levels_m;
    waters.for_each_body([](std::size_t, std::size_t) { return true; },
                         [&](std::vector<Node>& members) {
                             // From afar, a lake's height is blurred with that of its shores.
                             const auto median = members.begin() + std::ssize(members) / 2;
                             std::ranges::nth_element(members, median, {},
                                                      [&](Node node) { return waters.values[node]; });
                             levels_m.push_back(waters.values[*median]);
                             for (const Node node : members) waters.values[node] = to_float(levels_m.size());
                         });
    return levels_m;
}

}  // namespace

std::vector<Lake> trace_lakes(const Terrain& terrain, const SampleLattice& lattice, Reporter& reporter) {
    const double spacing_m = lattice.frame().spacing_m();
    Waters waters(terrain, lattice, reporter.stage("Finding lakes"));
    if (spacing_m < river_width_m(HUGE_VALF)) drain_rivers(waters, spacing_m);
    const std::vector<float> levels_m = number_lakes(waters);

    const auto labels_of = [&](Strip strip) {
        std::vector<Label> labels(strip.rows * lattice.columns());
        for (std::size_t node = strip.top * lattice.columns(); Label & label : labels) {
            label = waters.is_wet(node) ? static_cast<Label>(waters.values[node]) : no_label;
            ++node;
        }
        return labels;
    };
    const auto depth_of = [&](const Directions& directions, std::span<float> depths_m) {
        thread_local Surface surface;
        terrain.surface(directions, spacing_m, surface);
        std::ranges::copy(surface.lake_depth_m, depths_m.begin());
    };
    const auto shares_of = [&](std::span<const Step> steps) {
        const std::vector<float> depths_m = sample_ends(lattice, steps, depth_of);
        std::vector<double> shares(steps.size());
        // Where a lake ends at a river or the sea, both ends have a depth.
        for (std::size_t i = 0; i < steps.size(); ++i)
            shares[i] = zero_between(std::abs(depths_m[2 * i]), -std::abs(depths_m[2 * i + 1]));
        return shares;
    };
    std::vector<Lake> lakes;
    for (Region& region : trace_regions(lattice, {labels_of, shares_of}, reporter.stage("Tracing lakes")))
        lakes.push_back({std::move(region.polygons), levels_m[region.label - 1]});
    return lakes;
}

}  // namespace terrella
