#include "vectors/provinces.h"

#include <map>
#include <mutex>

#include "base/numbers.h"
#include "vectors/contour_lines.h"
#include "vectors/regions.h"
#include "vectors/smooth_plates.h"

namespace terrella {
namespace {

struct Tally {
    HeightRange range;
    double weight = 0;
    double weighted_m = 0;
    double land_weight = 0;

    void add(const Tally& other) {
        range.add(other.range);
        weight += other.weight;
        weighted_m += other.weighted_m;
        land_weight += other.land_weight;
    }
};

using Tallies = std::map<Label, Tally>;

Sampler basins_of(const Terrain& terrain, const SampleLattice& lattice) {
    return [&](const Directions& directions, std::span<float> numbers) {
        terrain.layer(Layer::basin, directions, lattice.frame().spacing_m(), numbers);
    };
}

class Surveyor {
public:
    Surveyor(const Terrain& terrain, Layer layer, const SampleLattice& lattice)
        : terrain_(terrain),
          layer_(layer),
          lattice_(lattice),
          numbers_(layer == Layer::plate ? smooth_plates(terrain) : basins_of(terrain, lattice)) {}

    /// Plates count from 0, which for basins is the sea.
    [[nodiscard]] Label first_label() const { return layer_ == Layer::plate ? 1 : 0; }

    std::vector<Label> labels(Strip strip) {
        const std::vector<float> numbers = lattice_.sample(strip, numbers_);
        const std::vector<float> heights_m = lattice_.sample(strip, heights_of(terrain_, lattice_));
        std::vector<Label> labels(numbers.size());
        std::ranges::transform(numbers, labels.begin(), [&](float number) { return label_of(number); });

        Tallies tallies;
        auto tally = tallies.end();
        // The strip above has counted the row that they share.
        for (std::size_t row = strip.top == 0 ? 0 : 1; row < strip.rows; ++row) {
            for (std::size_t column = 0; column < lattice_.columns(); ++column) {
                const std::size_t at = row * lattice_.columns() + column;
                if (tally == tallies.end() || tally->first != labels[at])
                    tally = tallies.try_emplace(labels[at]).first;
                // A region may have no node but a pole.
                const double weight =
                    lattice_.weight_of({to_double(column), to_double(strip.top + row)}) + 1e-12;
                const double height_m = heights_m[at];
                tally->second.add(
                    {{height_m, height_m}, weight, weight * height_m, is_sea(height_m) ? 0 : weight});
            }
        }
        const std::scoped_lock lock(mutex_);
        tallies_of_strip_[strip.top] = std::move(tallies);
        return labels;
    }

    /// A border is sought between the nodes, so it has no steps at any spacing.  A
    /// shore is put where the coast is.
    [[nodiscard]] std::vector<double> shares(std::span<const Step> steps) const {
        constexpr int halvings = 7;
        std::vector<double> shares(steps.size(), 0.5);
        const std::vector<float> ends_m = sample_ends(lattice_, steps, heights_of(terrain_, lattice_));
        std::vector<std::size_t> inland;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (layer_ == Layer::basin && is_sea(ends_m[2 * i]) != is_sea(ends_m[2 * i + 1])) {
                shares[i] = zero_between(ends_m[2 * i], ends_m[2 * i + 1]);
            } else {
                inland.push_back(i);
            }
        }
        std::vector<Spot> tries(inland.size());
        for (int halving = 0; halving < halvings; ++halving) {
            std::ranges::transform(inland, tries.begin(),
                                   [&](std::size_t i) { return steps[i].at(shares[i]); });
            const std::vector<float> numbers = lattice_.sample(tries, numbers_);
            for (std::size_t at = 0; const std::size_t i : inland)
                shares[i] +=
                    std::ldexp(label_of(numbers[at++]) == steps[i].from_label ? 0.25 : -0.25, -halving);
        }
        return shares;
    }

    /// Summed in one order, whichever thread came first.
    [[nodiscard]] Tallies tallies() const {
        Tallies all;
        for (const auto& [top, tallies] : tallies_of_strip_) {
            for (const auto& [label, tally] : tallies) all[label].add(tally);
        }
        return all;
    }

private:
    [[nodiscard]] Label label_of(float number) const { return static_cast<Label>(number) + first_label(); }
    [[nodiscard]] bool is_sea(double height_m) const { return terrain_.planet().has_sea && height_m <= 0; }

    const Terrain& terrain_;
    Layer layer_;
    const SampleLattice& lattice_;
    Sampler numbers_;
    std::mutex mutex_;
    std::map<std::size_t, Tallies> tallies_of_strip_;
};

/// The one that its neighbours use least, starting from its own so that all are used.
int color_of(const Region& region, const std::map<Label, int>& color_of_label) {
    std::array<int, Province::colors> uses{};
    for (const Label other : region.earlier_neighbours) {
        if (const auto found = color_of_label.find(other); found != color_of_label.end())
            ++uses[to_size(found->second)];
    }
    const int first = to_int(region.label % uses.size());
    std::ranges::rotate(uses, uses.begin() + first);
    return (first + to_int(std::ranges::min_element(uses) - uses.begin())) % Province::colors;
}

}  // namespace

std::vector<Province> trace_provinces(const Terrain& terrain, Layer layer, const SampleLattice& lattice,
                                      const Progress& progress) {
    Surveyor surveyor(terrain, layer, lattice);
    std::vector<Region> regions = trace_regions(
        lattice,
        {std::bind_front(&Surveyor::labels, &surveyor), std::bind_front(&Surveyor::shares, &surveyor)},
        progress);
    const Tallies tallies = surveyor.tallies();
    std::map<Label, int> color_of_label;
    std::vector<Province> provinces;
    for (Region& region : regions) {
        const Tally& tally = tallies.at(region.label);
        const int color = color_of(region, color_of_label);
        color_of_label[region.label] = color;
        provinces.push_back({to_int(region.label - surveyor.first_label()), std::move(region.polygons),
                             tally.range, tally.weighted_m / tally.weight, tally.land_weight / tally.weight,
                             color});
    }
    return provinces;
}

}  // namespace terrella
