#include "settlements/proposal.h"

#include "base/numbers.h"
#include "settlements/footholds.h"
#include "settlements/place_names.h"

namespace terrella {
namespace {

/// In the order of `Situation`.
constexpr std::array<const char*, situation_count> situation_kinds{
    "river mouth", "harbour", "confluence", "riverside", "lakeside", "lowland", "outpost"};

/// Hands out the best prospects. Great cities stand far apart, and lesser ones fill the gaps between them, as
/// in Christaller's central places.
class Chooser {
public:
    Chooser(const Prospects& prospects, double radius_m)
        : prospects_(prospects),
          least_gap_(to_float(1.5 * prospects.spacing_m / radius_m)),
          gaps_(prospects.all.size(), 2) {}

    void occupy(Vec3 direction, std::optional<Situation> situation) {
        ++occupied_;
        if (situation) ++count_of_situation_[to_size(*situation)];
        for (std::size_t i = 0; i < gaps_.size(); ++i)
            gaps_[i] = std::min(gaps_[i], to_float(length(prospects_.all[i].direction - direction)));
    }

    /// Null when there is no room left. None is given twice.
    const Prospect* next() {
        const float roomy =
            std::max(to_float(std::sqrt(prospects_.useful_area / (occupied_ + 6))), 2 * least_gap_);
        std::array<float, situation_count> novelty{};
        // Without this, all would be ports.
        for (std::size_t i = 0; i < situation_count; ++i)
            novelty[i] = prospects_.is_living ? 1 / (1 + 6 * count_of_situation_[i] / (occupied_ + 6)) : 1;
        std::size_t best = 0;
        float highest = 0;
        for (std::size_t i = 0; i < gaps_.size(); ++i) {
            const Prospect& prospect = prospects_.all[i];
            const float worth = prospect.appeal * novelty[to_size(prospect.situation)] *
                                smoothstep(least_gap_, roomy, gaps_[i]);
            if (worth <= highest) continue;
            highest = worth;
            best = i;
        }
        if (highest == 0) return nullptr;
        gaps_[best] = 0;
        return &prospects_.all[best];
    }

private:
    const Prospects& prospects_;
    /// Like all gaps, on the unit sphere.
    float least_gap_;
    /// From each prospect to the nearest settlement.
    std::vector<float> gaps_;
    float occupied_ = 0;
    std::array<float, situation_count> count_of_situation_{};
};

/// The rank-size rule: the nth place has about 1/n of the people of the first. Where nothing grows, everyone
/// lives in one; elsewhere the first has 12 P^⅔, which is 48 million of 8 billion.
void give_populations(std::span<Place> places, double people_left, const ProposalOptions& options,
                      bool is_living, Key key) {
    std::vector<double> sizes;
    double sum = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double rank = to_double(options.existing.size() + i + 1) + key[i].between(-0.25F, 0.25F);
        sum += sizes.emplace_back(12 * std::cbrt(square(options.population)) / rank);
    }
    // Each has one person to start with.
    const double to_share = people_left - to_double(places.size());
    const double scale = is_living ? std::min(0.8 * to_share / sum, 1.0) : to_share / sum;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double size = std::floor(1 + scale * sizes[i]);
        const double unit = std::pow(10, std::max(std::floor(std::log10(size)) - 2, 0.0));
        people_left -= *(places[i].population = unit * std::floor(size / unit));
    }
    if (!is_living && !places.empty()) *places[0].population += people_left;
}

}  // namespace

std::size_t usual_settlement_count(double population) {
    return to_size(std::clamp(std::round(3 * std::pow(population / 1000, 0.25)), 1.0, 300.0));
}

std::vector<Place> propose_settlements(const Terrain& terrain, const ProposalOptions& options, Key key,
                                       const Progress& progress) {
    const Prospects prospects = prospects_of(terrain, key["luck"]);
    Chooser chooser(prospects, terrain.planet().radius_m);
    PlaceNames names(key["names"]);
    double people_left = options.population;
    for (const Place& place : options.existing) {
        chooser.occupy(direction_of(place.at), {});
        names.reserve(place.name);
        people_left -= std::ceil(place.population.value_or(0));
    }
    const bool has_people = options.population > 0;
    const std::size_t count =
        has_people ? to_size(std::clamp(people_left, 0.0, to_double(options.count))) : options.count;

    std::vector<Place> places;
    while (places.size() < count) {
        const Prospect* prospect = chooser.next();
        if (prospect == nullptr) break;
        const std::optional<LatLon> foothold = foothold_of(terrain, *prospect, prospects.spacing_m);
        if (!foothold) continue;
        chooser.occupy(direction_of(*foothold), prospect->situation);
        places.push_back({{names.next(prospect->direction, prospect->situation),
                           situation_kinds[to_size(prospect->situation)]},
                          *foothold});
        if (progress) progress(places.size(), count);
    }
    if (has_people) give_populations(places, people_left, options, prospects.is_living, key["sizes"]);
    return places;
}

}  // namespace terrella
