#include "vectors/regions.h"

#include <map>
#include <utility>

#include "base/numbers.h"
#include "base/parallel.h"
#include "gis/polygons.h"

namespace terrella {
namespace {

/// A strip's labels, and where they change.
class LabelledStrip {
public:
    LabelledStrip(const SampleLattice& lattice, const Partition& partition, Strip strip)
        : strip_(strip), columns_(lattice.columns()), labels_(partition.labels(strip)) {
        std::vector<Step> steps;
        for (std::size_t row = 0; row < strip.rows; ++row) {
            for (std::size_t column = 0; column < columns_; ++column) {
                const std::size_t at = row * columns_ + column;
                const Spot node{to_double(column), to_double(strip.top + row)};
                if (row + 1 < strip.rows && labels_[at] != labels_[at + columns_])
                    steps.push_back({node, {node.x, node.y + 1}, labels_[at]});
                if (column + 1 < columns_ && labels_[at] != labels_[at + 1])
                    steps.push_back({node, {node.x + 1, node.y}, labels_[at]});
            }
        }
        // Terrain is fastest with places that lie close together.
        std::ranges::stable_sort(steps, {}, [](const Step& step) { return step.from.x; });
        const std::vector<double> shares = partition.shares(steps);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const Spot node = steps[i].from;
            const std::size_t at = (to_size(node.y) - strip.top) * columns_ + to_size(node.x);
            share_of_step_[2 * at + (steps[i].to.x > node.x ? 1 : 0)] = shares[i];
        }
    }

    void trace(Tracer& tracer) const {
        for (std::size_t row = 0; row + 1 < strip_.rows; ++row) {
            const bool may_be_rim = row == 0 || row + 2 == strip_.rows;
            for (std::size_t column = 0; column + 1 < columns_; ++column) {
                const std::array<Label, 4> labels = corners_of(labels_, row * columns_ + column, columns_);
                if (!are_alike(labels) || may_be_rim || column == 0 || column + 2 == columns_)
                    tracer.add(cell_at(column, row, labels));
            }
        }
    }

private:
    [[nodiscard]] LatticeCell cell_at(std::size_t column, std::size_t row,
                                      std::array<Label, 4> labels) const {
        LatticeCell cell{column, strip_.top + row, labels};
        const std::size_t at = row * columns_ + column;
        const std::array<std::size_t, 4> steps{2 * at, 2 * (at + columns_) + 1, 2 * (at + 1), 2 * at + 1};
        for (std::size_t side = 0; side < 4; ++side) {
            if (labels[side] != labels[(side + 1) % 4]) cell.shares[side] = share_of_step_.at(steps[side]);
        }
        return cell;
    }

    Strip strip_;
    std::size_t columns_;
    std::vector<Label> labels_;
    /// By twice the index of its first node, plus 1 if it goes rightwards.
    std::unordered_map<std::size_t, double> share_of_step_;
};

}  // namespace

std::vector<float> sample_ends(const SampleLattice& lattice, std::span<const Step> steps,
                               const Sampler& sampler) {
    std::vector<Spot> ends;
    for (const Step& step : steps) ends.insert(ends.end(), {step.from, step.to});
    return lattice.sample(ends, sampler);
}

std::vector<Region> trace_regions(const SampleLattice& lattice, const Partition& partition,
                                  const Progress& progress) {
    struct Outline {
        std::vector<Line> borders;
        std::vector<Label> earlier_neighbours;
    };
    std::map<Label, Outline> outline_of_label;
    Tracer tracer(lattice, true, [&](const Border& border) {
        Outline& left = outline_of_label[border.left];
        if (border.right != no_label) left.earlier_neighbours.push_back(border.right);
        for (Line& line : lattice.on_map(border.spots)) {
            if (border.right != no_label)
                outline_of_label[border.right].borders.emplace_back(line.rbegin(), line.rend());
            left.borders.push_back(std::move(line));
        }
    });
    lattice.for_each_strip(progress, [&](Strip strip) {
        return [&, labelled = LabelledStrip(lattice, partition, strip)] { labelled.trace(tracer); };
    });

    std::vector<Region> regions;
    regions.reserve(outline_of_label.size());
    for (auto& [label, outline] : outline_of_label)
        regions.push_back({label, {}, std::move(outline.earlier_neighbours)});
    parallel_runs(regions.size(), 1, [&](std::size_t index, std::size_t) {
        Region& region = regions[index];
        region.polygons = polygons_within(std::exchange(outline_of_label.at(region.label).borders, {}),
                                          lattice.degree_parts());
    });
    std::erase_if(regions, [](const Region& region) { return region.polygons.empty(); });
    return regions;
}

}  // namespace terrella
