#include "valleys/valleys.h"

#include <numeric>

#include "base/numbers.h"
#include "valleys/squares.h"

namespace terrella {
namespace {

/// Directions that follow one another in a batch, and lie in one plot.
struct Stretch {
    /// Face, tract row, tract column and plot, from the highest bits down.
    std::uint64_t address;
    std::uint32_t begin, end;

    [[nodiscard]] std::uint64_t tract() const { return address >> 8; }
    [[nodiscard]] std::size_t plot() const { return address & 0xFF; }
    [[nodiscard]] cube::Square square(int tracts) const {
        return {tracts, to_int(address >> 56), to_int(address >> 32 & 0xFFFFFF),
                to_int(address >> 8 & 0xFFFFFF)};
    }
};

std::uint64_t address_of(std::uint32_t row, std::uint32_t column) {
    constexpr std::uint64_t plots = ReachIndex::tract_plots;
    const std::uint64_t face = row >> Squares::face_shift;
    const std::uint64_t y = row & ((1U << Squares::face_shift) - 1);
    return face << 56 | y / plots << 32 | column / plots << 8 | (y % plots * plots + column % plots);
}

/// Each thread reuses one.
class Sampler {
public:
    void sample(const Network& network, const Directions& directions, std::span<const float> wanted,
                std::span<const float> sand, double spacing_m, FineGround& ground) {
        const Scale& scale = network.scale_for(spacing_m);
        const Scale& valleys = network.valley_scale(scale);
        sort_into_plots(directions, wanted, valleys.tracts());
        for (auto first = stretches_.begin(); first != stretches_.end();) {
            const auto last = std::find_if(first, stretches_.end(), [&](const Stretch& other) {
                return other.tract() != first->tract();
            });
            const auto tract = network.tract(first->square(valleys.tracts()), scale);
            gather({first, last}, directions, sand, tract->valleys.origin());

            const bool is_close = valleys.rise_to_come == 0 && spacing_m < valleys.cell_m / 3;
            const GroundFinish finish{valleys,
                                      tract->valleys.origin(),
                                      valleys.radius_m,
                                      to_float(spacing_m),
                                      network.sea_level_m(),
                                      network.seed(),
                                      is_close};
            sway_crests(finish, plotted_);
            hang_hillsides(tract->valleys, valleys, plotted_, is_close, hillsides_);
            const bool has_rivers = !tract->channels.is_empty();
            if (has_rivers) find_banks(tract->channels, tract->rules, plotted_, banks_);
            finish_ground(finish, plotted_.offsets, sand_, hillsides_, has_rivers ? &banks_ : nullptr,
                          finished_);
            scatter({first, last}, ground);
            first = last;
        }
    }

private:
    void sort_into_plots(const Directions& directions, std::span<const float> wanted, int tracts) {
        stretches_.clear();
        rough_.assign(directions, 0, directions.size());
        plots_.find(rough_, tracts * ReachIndex::tract_plots);
        for (std::uint32_t begin = 0, end = 1; begin < directions.size(); begin = end++) {
            if (wanted[begin] <= 0) continue;
            const std::uint32_t row = plots_.row[begin], column = plots_.column[begin];
            while (end < directions.size() && plots_.row[end] == row && plots_.column[end] == column &&
                   wanted[end] > 0)
                ++end;
            stretches_.push_back({address_of(row, column), begin, end});
        }
        std::ranges::stable_sort(stretches_, {}, &Stretch::address);
    }

    void gather(std::span<const Stretch> stretches, const Directions& directions, std::span<const float> sand,
                Vec3 origin) {
        const auto add_length = [](std::size_t sum, const Stretch& stretch) {
            return sum + stretch.end - stretch.begin;
        };
        const std::size_t count =
            std::accumulate(stretches.begin(), stretches.end(), std::size_t{0}, add_length);
        plotted_.offsets.resize(count);
        sand_.resize(count);
        plotted_.runs.clear();
        std::size_t at = 0;
        for (const Stretch& stretch : stretches) {
            if (plotted_.runs.empty() || plotted_.runs.back().plot != stretch.plot())
                plotted_.runs.push_back({stretch.plot(), at, 0});
            for (std::uint32_t i = stretch.begin; i < stretch.end; ++i, ++at) {
                plotted_.offsets.set(at, (directions[i] - origin).as<float>());
                sand_[at] = sand[i];
            }
            plotted_.runs.back().end = at;
        }
    }

    void scatter(std::span<const Stretch> stretches, FineGround& ground) const {
        std::size_t at = 0;
        for (const Stretch& stretch : stretches) {
            for (std::uint32_t i = stretch.begin; i < stretch.end; ++i, ++at) {
                ground.height_m[i] = finished_.height_m[at];
                ground.water_depth_m[i] = finished_.water_depth_m[at];
                ground.shape[i] = finished_.shape[at];
                ground.grain[i] = finished_.grain[at];
                ground.rock[i] = finished_.rock[at];
            }
        }
    }

    Points rough_;
    Squares plots_;
    std::vector<Stretch> stretches_;

    Plotted plotted_;
    std::vector<float> sand_;
    Hillsides hillsides_;
    Banks banks_;
    FineGround finished_;
};

}  // namespace

void sample_valleys(const Network& network, const Directions& directions, std::span<const float> wanted,
                    std::span<const float> sand, double spacing_m, FineGround& ground) {
    thread_local Sampler sampler;
    sampler.sample(network, directions, wanted, sand, spacing_m, ground);
}

}  // namespace terrella
