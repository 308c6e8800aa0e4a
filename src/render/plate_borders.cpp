#include "render/plate_borders.h"

#include <set>

namespace terrella {
namespace {

using Mark = LegendEntry::Mark;

constexpr Color closing_color = Color::hex(0xb0261c);

LegendEntry entry_of(PlateEdge edge) {
    switch (edge) {
        case PlateEdge::parting:
            return {"Spreading ridge or rift", Color::hex(0x17569c), {}, Mark::line};
        case PlateEdge::sliding:
            return {"Transform fault", Color::hex(0x3c4046), {}, Mark::line};
        case PlateEdge::sinking:
        case PlateEdge::riding:
            return {"Trench or thrust", closing_color, {}, Mark::toothed_line};
        default:
            return {"Plate boundary", Color::hex(0x6a4a7c), {}, Mark::line};
    }
}

std::vector<PlateEdge> edges_at(const Terrain& terrain, const Directions& directions) {
    std::vector<PlateEdge> edges(directions.size());
    terrain.plate_edges(directions, edges);
    return edges;
}

/// A point of a survey that has another plate beside it.
struct Rim {
    std::size_t point;
    /// The way into its own plate. It is about 1 long where the boundary is straight, and shorter at a
    /// corner.
    Spot inward;
};

std::vector<Rim> rims_of(const PlaneSurvey& survey, std::span<const float> plates) {
    constexpr int reach = 4;
    // What the sum below comes to beside a straight boundary.
    constexpr double straight = (2 * reach + 1) * reach * (reach + 1) / 2.0;
    const int columns = to_int(survey.columns);
    std::vector<Rim> rims;
    for (int row = reach; row + reach < to_int(survey.rows); ++row) {
        for (int column = reach; column + reach < columns; ++column) {
            const auto plate_at = [&](int x, int y) {
                return plates[to_size((row + y) * columns + column + x)];
            };
            const float own = plate_at(0, 0);
            if (plate_at(-1, 0) == own && plate_at(1, 0) == own && plate_at(0, -1) == own &&
                plate_at(0, 1) == own)
                continue;
            Spot inward;
            bool is_on_map = true;
            for (int y = -reach; y <= reach && is_on_map; ++y) {
                for (int x = -reach; x <= reach; ++x) {
                    is_on_map = is_on_map && !std::isnan(plate_at(x, y));
                    if (plate_at(x, y) == own) inward = {inward.x + x / straight, inward.y + y / straight};
                }
            }
            if (is_on_map) rims.push_back({to_size(row * columns + column), inward});
        }
    }
    return rims;
}

/// A fan of strokes, from its base on the boundary to its tip.
void draw_tooth(Spot base, Spot inward, double height_px, Ink& ink) {
    const double scale = height_px / std::hypot(inward.x, inward.y);
    const Spot rise{inward.x * scale, inward.y * scale};
    const int ribs = to_int(std::ceil(height_px));
    for (int rib = -ribs; rib <= ribs; ++rib) {
        const double across = 0.6 * rib / ribs;
        ink.add({base.x + rise.x, base.y + rise.y}, {base.x - rise.y * across, base.y + rise.x * across}, 1);
    }
}

}  // namespace

std::vector<Color> boundary_colors(const Terrain& terrain, const Directions& directions) {
    static const auto palette = [] {
        std::array<Color, to_size(PlateEdge::riding) + 1> all;
        for (std::size_t edge = 0; edge < all.size(); ++edge)
            all[edge] = entry_of(static_cast<PlateEdge>(edge)).color;
        return all;
    }();
    std::vector<Color> colors(directions.size());
    std::ranges::transform(edges_at(terrain, directions), colors.begin(),
                           [](PlateEdge edge) { return palette[to_size(edge)]; });
    return colors;
}

void mark_boundaries(const TopicRequest& request, const PlaneSurvey& survey, std::span<const float> plates,
                     Topic& topic) {
    const std::vector<Rim> rims = rims_of(survey, plates);
    Directions directions(rims.size());
    for (std::size_t i = 0; i < rims.size(); ++i) directions.set(i, survey.direction_of(rims[i].point));
    const std::vector<PlateEdge> edges = edges_at(request.terrain, directions);

    const double tooth_px = 12.5 * std::sqrt(request.plane.pen_px());
    Ink teeth(request.plane.width(), request.plane.height());
    std::vector<Spot> bases;
    std::set<PlateEdge> kinds;
    for (std::size_t i = 0; i < rims.size(); ++i) {
        kinds.insert(edges[i] == PlateEdge::sinking ? PlateEdge::riding : edges[i]);
        const Spot base = survey.spot_of(rims[i].point);
        const auto is_near = [&](Spot other) {
            return square(other.x - base.x) + square(other.y - base.y) < square(2.6 * tooth_px);
        };
        if (edges[i] != PlateEdge::riding || std::hypot(rims[i].inward.x, rims[i].inward.y) < 0.8 ||
            std::ranges::any_of(bases, is_near))
            continue;
        bases.push_back(base);
        draw_tooth(base, rims[i].inward, tooth_px, teeth);
    }
    topic.lines.push_back({std::move(teeth), closing_color, 0.92F});
    for (const PlateEdge kind : kinds) topic.key.entries.push_back(entry_of(kind));
}

}  // namespace terrella
