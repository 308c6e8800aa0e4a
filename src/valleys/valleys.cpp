#include "valleys/valleys.h"

#include "base/numbers.h"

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

std::uint64_t address_of(Vec3 direction, int tracts) {
    constexpr std::uint64_t plots = ReachIndex::tract_plots;
    const cube::Square plot = cube::Square::holding(direction, tracts * to_int(plots));
    const std::uint64_t x = to_size(plot.x), y = to_size(plot.y);
    return to_size(plot.face) << 56 | y / plots << 32 | x / plots << 8 | (y % plots * plots + x % plots);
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

            const bool is_close = valleys.rise_to_come == 0 && spacing_m < valleys.cell_m / 2;
            hang_hillsides(tract->valleys, valleys, Scale::support, plotted_, is_close, hillsides_);
            const bool has_rivers = !tract->channels.is_empty();
            if (has_rivers) find_banks(tract->channels, tract->rules, plotted_, banks_);
            const Finish finish{valleys,
                                tract->valleys.origin(),
                                valleys.radius_m,
                                to_float(spacing_m),
                                network.sea_level_m(),
                                network.seed(),
                                is_close};
            finish_ground(finish, plotted_.offsets, sand_, hillsides_, has_rivers ? &banks_ : nullptr,
                          finished_);
            scatter(ground);
            first = last;
        }
    }

private:
    void sort_into_plots(const Directions& directions, std::span<const float> wanted, int tracts) {
        stretches_.clear();
        for (std::uint32_t i = 0; i < directions.size(); ++i) {
            if (wanted[i] <= 0) continue;
            const std::uint64_t address = address_of(directions[i], tracts);
            if (stretches_.empty() || stretches_.back().address != address || stretches_.back().end != i) {
                stretches_.push_back({address, i, i});
            }
            ++stretches_.back().end;
        }
        std::ranges::stable_sort(stretches_, {}, &Stretch::address);
    }

    void gather(std::span<const Stretch> stretches, const Directions& directions, std::span<const float> sand,
                Vec3 origin) {
        sources_.clear();
        plotted_.runs.clear();
        for (const Stretch& stretch : stretches) {
            if (plotted_.runs.empty() || plotted_.runs.back().plot != stretch.plot()) {
                plotted_.runs.push_back({stretch.plot(), sources_.size(), 0});
            }
            for (std::uint32_t i = stretch.begin; i < stretch.end; ++i) sources_.push_back(i);
            plotted_.runs.back().end = sources_.size();
        }
        plotted_.offsets.resize(sources_.size());
        sand_.resize(sources_.size());
        for (std::size_t at = 0; at < sources_.size(); ++at) {
            plotted_.offsets.set(at, (directions[sources_[at]] - origin).as<float>());
            sand_[at] = sand[sources_[at]];
        }
    }

    void scatter(FineGround& ground) const {
        for (const auto field : {&FineGround::height_m, &FineGround::water_depth_m, &FineGround::shape,
                                 &FineGround::grain, &FineGround::rock}) {
            const float* from = (finished_.*field).data();
            float* to = (ground.*field).data();
            for (std::size_t at = 0; at < sources_.size(); ++at) to[sources_[at]] = from[at];
        }
    }

    std::vector<Stretch> stretches_;
    /// Where in the batch each of the gathered places came from.
    std::vector<std::uint32_t> sources_;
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
