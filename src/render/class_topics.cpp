// Maps of classes: Köppen climates, biomes, plates and drainage basins.
#include <fmt/format.h>

#include <map>

#include "base/error.h"
#include "base/text.h"
#include "climate/biomes.h"
#include "climate/koppen.h"
#include "render/map_labels.h"
#include "render/plate_borders.h"
#include "render/region_colors.h"
#include "render/topic.h"

namespace terrella {
namespace {

constexpr Color plain_sea = Color::hex(0xdfe9f0);
constexpr Color lesser_basins = Color::hex(0xe9e5d8);
constexpr Color watershed = Color::hex(0x5a4636);

/// The two classes that weigh most round a pixel.
struct Border {
    float nearest;
    float next;
    /// From the pixel to the line between them.
    float away_px;
};

/// Finds borders between classes to a fraction of a pixel, by a vote among the pixels within a radius.
class BorderFinder {
public:
    /// The class `absent` has no say, unless there is no other.
    BorderFinder(float radius_px, float absent, std::size_t row_length)
        : radius_px_(radius_px), absent_(absent) {
        constexpr int reach = TopicTile::margin;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const float weight = bump(std::hypot(to_float(x), to_float(y)) / radius_px);
                if (weight > 0) voters_.push_back({y * to_int(row_length) + x, weight});
            }
        }
    }

    [[nodiscard]] Border at(const float* pixel) const {
        if (std::ranges::all_of(voters_, [&](const Voter& voter) { return pixel[voter.offset] == *pixel; }))
            return {*pixel, *pixel, HUGE_VALF};
        Tally first{absent_, 0};
        Tally second = first;
        for (const Voter& voter : voters_) {
            Tally tally{pixel[voter.offset], 0};
            if (tally.id == absent_ || tally.id == first.id || tally.id == second.id) continue;
            for (const Voter& other : voters_)
                tally.weight += pixel[other.offset] == tally.id ? other.weight : 0;
            if (tally.weight > second.weight) second = tally;
            if (second.weight > first.weight) std::swap(first, second);
        }
        if (second.weight == 0) return {first.id, first.id, HUGE_VALF};
        // A fit to how the lead grows with the distance from a straight border.
        const float lead = (first.weight - second.weight) / (first.weight + second.weight);
        return {first.id, second.id, radius_px_ * (0.49F * lead + 0.35F * square(square(lead)))};
    }

private:
    struct Voter {
        int offset;
        float weight;
    };

    struct Tally {
        float id;
        float weight;
    };

    float radius_px_;
    float absent_;
    std::vector<Voter> voters_;
};

struct ClassLook {
    std::function<Color(std::size_t)> color_of;
    /// If so, class 0 is the sea, and the others are drawn only on land.
    bool is_of_land;
    /// 0 for no line.
    float border_px = 0;
    Color border_color = {};
    /// Classes above this are drawn as one.
    float last = HUGE_VALF;
    /// How far the sea's colours are washed out.
    float sea_wash = 0;
    /// In place of `border_color`.
    bool shows_plate_edges = false;
};

auto painter_of(const TopicRequest& request, const ClassLook& look) {
    return [request, look](const TopicTile& tile, std::span<Color> colors) {
        std::vector<float> classes = request.sample(tile);
        for (float& id : classes) id = std::min(id, look.last);
        const BorderFinder finder(look.border_px > 0 ? 2.9F : 1.7F, look.is_of_land ? 0 : -1,
                                  tile.row_length());
        const std::vector<Color> inks =
            look.shows_plate_edges ? boundary_colors(request.terrain, tile.directions) : std::vector<Color>();
        tile.each_pixel([&](std::size_t pixel, std::size_t at) {
            const Border border = finder.at(&classes[at]);
            Color color = look.color_of(to_size(border.nearest));
            if (border.away_px < 0.5F)
                color = mix(color, look.color_of(to_size(border.next)), 0.5F - border.away_px);
            const float water = tile.sea[pixel] + tile.lake[pixel];
            color = mix(color, Color{1, 1, 1}, look.sea_wash * water);
            color = mix(color, inks.empty() ? look.border_color : inks[at],
                        0.9F * stroke_coverage(border.away_px, look.border_px));
            colors[pixel] = look.is_of_land ? mix(color, plain_sea, water) : color;
        });
    };
}

/// How many of `classes` there are of each.
std::map<std::size_t, std::size_t> census_of(std::span<const float> classes) {
    std::map<std::size_t, std::size_t> census;
    for (const float id : classes) {
        if (!std::isnan(id)) ++census[to_size(id)];
    }
    return census;
}

/// The share of the whole planet that each class has.
std::map<std::size_t, double> shares_of(const TopicRequest& request) {
    const Directions directions = even_directions(100'000);
    std::vector<float> classes(directions.size());
    sample_layer(request.terrain, request.layer, whole_year, directions,
                 request.terrain.planet().radius_m / 100, classes);
    std::map<std::size_t, double> shares;
    for (const auto& [id, count] : census_of(classes))
        shares[id] = to_double(count) / to_double(classes.size());
    return shares;
}

/// A map's classes, as a survey finds them.
struct Found {
    explicit Found(const TopicRequest& request)
        : survey(request.plane, 1024), classes(request.sample(survey)), pen_px(request.plane.pen_px()) {}

    /// From the lowest.
    [[nodiscard]] std::vector<std::size_t> ids() const {
        std::vector<std::size_t> all;
        for (const auto& [id, count] : census_of(classes)) all.push_back(id);
        return all;
    }

    /// `apart` is in pens.
    [[nodiscard]] std::vector<MapLabel> labels(const std::map<std::size_t, std::string>& code_of, double size,
                                               double apart) const {
        return region_labels(survey, classes, code_of, size, pen_px, apart * pen_px);
    }

    PlaneSurvey survey;
    std::vector<float> classes;
    float pen_px;
};

Topic koppen_topic(const TopicRequest& request, const Found& found) {
    // Softened, as ink is by paper, so that relief and lettering show.
    const auto color_of = [](std::size_t id) {
        return mix(koppen_kinds.at(id).color, theme_of(false).paper, 0.16F);
    };
    Topic topic{painter_of(request, {color_of, true}), {{"Köppen climates", {}, {}}, {}, {}}};
    std::map<std::size_t, std::string> codes;
    for (const std::size_t id : found.ids()) {
        if (id == 0) continue;
        const KoppenKind& kind = koppen_kinds.at(id);
        codes[id] = kind.code;
        topic.key.entries.push_back({std::string(kind.name), color_of(id), codes[id]});
    }
    topic.labels = found.labels(codes, 17, 420);
    return topic;
}

Topic biome_topic(const TopicRequest& request, const Found& found) {
    Topic topic{painter_of(request, {[](std::size_t id) { return biome_kinds.at(id).map_color; }, false}),
                {{"Biomes", {}, {}}, {}, {}}};
    for (const std::size_t id : found.ids())
        topic.key.entries.push_back({as_label(biome_kinds.at(id).name), biome_kinds.at(id).map_color});
    return topic;
}

Topic plate_topic(const TopicRequest& request, const Found& found) {
    const RegionColors colors(found.survey, found.classes, HUGE_VALF);
    const float border_px = std::min(3 * std::sqrt(found.pen_px), 3.4F);
    Topic topic{painter_of(request, {.color_of = colors,
                                     .is_of_land = false,
                                     .border_px = border_px,
                                     .sea_wash = 0.45F,
                                     .shows_plate_edges = true}),
                {{"Tectonic plates", "Shares of the planet", {}}, {}, {}}};
    topic.sea_relief = 0.6F;
    std::map<std::size_t, double> shares = shares_of(request);
    std::map<std::size_t, std::string> codes;
    std::vector<std::size_t> ids = found.ids();
    std::ranges::stable_sort(ids, std::greater(), [&](std::size_t id) { return shares[id]; });
    for (const std::size_t id : ids) {
        codes[id] = std::to_string(id);
        topic.key.entries.push_back({fmt::format("{:.1f}%", 100 * shares[id]), colors(id), codes[id]});
    }
    mark_boundaries(request, found.survey, found.classes, topic);
    topic.labels = found.labels(codes, 30, 1800);
    return topic;
}

std::string area_text(double area_km2) {
    if (area_km2 >= 1e6) return fmt::format("{:.1f} million km²", area_km2 / 1e6);
    const double unit_km2 = std::pow(10, std::floor(std::log10(area_km2)) - 1);
    return figure(std::round(area_km2 / unit_km2) * unit_km2) + " km²";
}

/// Basins are numbered from the largest, so the first of those on the map are coloured, and the very first
/// named.
Topic basin_topic(const TopicRequest& request, const Found& found) {
    const std::size_t most_named = request.plane.window() != nullptr ? 8 : 18;
    const std::size_t most_colored = 8 * most_named;
    std::vector<std::size_t> ids = found.ids();
    std::erase(ids, 0);
    const std::size_t first_lesser = ids.size() > most_colored ? ids[most_colored] : std::size_t{1} << 24;
    const auto color_of = [first_lesser, colors = RegionColors(found.survey, found.classes,
                                                               to_float(first_lesser))](std::size_t id) {
        return id == 0 || id >= first_lesser ? lesser_basins : colors(id);
    };
    Topic topic{painter_of(request, {color_of, true, 1.1F * std::sqrt(found.pen_px), watershed,
                                     to_float(first_lesser)}),
                {{"Drainage basins", "Numbered by area", {}}, {}, {}}};
    topic.has_rivers = true;

    std::map<std::size_t, double> shares = shares_of(request);
    const double planet_km2 = 4 * pi * square(request.terrain.planet().radius_m / 1000);
    std::map<std::size_t, std::string> codes;
    for (const std::size_t id : std::span(ids).first(std::min(ids.size(), most_named))) {
        codes[id] = std::to_string(id);
        topic.key.entries.push_back(
            {shares[id] > 2e-4 ? area_text(shares[id] * planet_km2) : "Under " + area_text(2e-4 * planet_km2),
             color_of(id), codes[id]});
    }
    if (ids.size() > most_colored) topic.key.entries.push_back({"Small basins", lesser_basins});
    if (ids.size() > 1) topic.key.entries.push_back({"Watershed", watershed, {}, LegendEntry::Mark::line});
    if (!ids.empty()) topic.key.entries.push_back({"River", Topic::river_color, {}, LegendEntry::Mark::line});
    topic.labels = found.labels(codes, 24, 1800);
    return topic;
}

}  // namespace

Topic class_topic(const TopicRequest& request) {
    const Layer layer = std::get<Layer>(request.layer);
    const Planet& planet = request.terrain.planet();
    if (layer != Layer::biome && layer != Layer::koppen && planet.body && !planet.body->is_weathered()) {
        throw Error(
            fmt::format("{} has no {}s to draw: its kind of world is shaped by neither plates nor rivers",
                        planet.name, kind_of(request.layer).name));
    }
    const Found found(request);
    if (layer == Layer::koppen) return koppen_topic(request, found);
    if (layer == Layer::plate) return plate_topic(request, found);
    return layer == Layer::basin ? basin_topic(request, found) : biome_topic(request, found);
}

}  // namespace terrella
