#include "overlay/line_names.h"

#include "base/text.h"
#include "overlay/name.h"
#include "settlements/tracks.h"

namespace terrella {
namespace {

constexpr double least_region_size = 17;

struct Berth {
    Spot middle;
    double angle_rad = 0;
    double cost = 0;
};

/// On both sides of the line, wherever it runs nearly straight for as long as the name.
void add_berths(const Polyline& line, Box name, double pen_px, std::vector<Berth>& berths) {
    const std::vector<double> distances = distances_along(line);
    const double spare_px = distances.back() - name.width;
    constexpr int stops = 40;
    for (int stop = 0; stop <= stops && spare_px > 0; ++stop) {
        const auto spot = [&](double share) {
            return spot_at(line, distances, spare_px * stop / stops + share * name.width);
        };
        const Spot from = spot(0);
        const Spot to = spot(1);
        if (distance_px(from, to) < 0.8 * name.width) continue;
        const double angle_rad = std::remainder(std::atan2(to.y - from.y, to.x - from.x), pi);
        const Spot up{std::sin(angle_rad), -std::cos(angle_rad)};
        double highest = 0;
        double lowest = 0;
        for (int eighth = 1; eighth < 8; ++eighth) {
            const Spot on_line = spot(eighth / 8.0);
            const double rise = (on_line.x - from.x) * up.x + (on_line.y - from.y) * up.y;
            highest = std::max(highest, rise);
            lowest = std::min(lowest, rise);
        }
        const double cost = 3 * (highest - lowest) / name.height + 0.6 * std::abs(angle_rad) +
                            std::abs(to_double(stop) / stops - 0.5);
        const double clear_px = name.height / 2 + 1.5 * pen_px;
        for (const double rise : {highest + clear_px, lowest - clear_px})
            berths.push_back({{(from.x + to.x) / 2 + rise * up.x, (from.y + to.y) / 2 + rise * up.y},
                              angle_rad,
                              cost + (rise < 0 ? 0.3 : 0)});
    }
}

struct Depth {
    Spot spot;
    double inside_px;
};

/// Spots in the region, deepest first, from lattices over the whole map and over each piece of its border.
std::vector<Depth> depths_in(const Territory& region, std::span<const Polyline> borders, const Page& page) {
    const MapPlane& plane = page.plane;
    std::vector<Box> spans{{0, 0, to_double(plane.width()), to_double(plane.height())}};
    Polyline posts;
    for (const Polyline& line : borders) {
        const auto [left, right] = std::ranges::minmax(line, {}, &Spot::x);
        const auto [top, bottom] = std::ranges::minmax(line, {}, &Spot::y);
        spans.push_back({left.x, top.y, right.x - left.x, bottom.y - top.y});
        for (const Spot spot : line) {
            if (posts.empty() || distance_px(spot, posts.back()) > 6 * page.pen_px) posts.push_back(spot);
        }
    }
    std::ranges::stable_sort(spans, {}, [](Box box) { return -box.width * box.height; });
    spans.resize(std::min<std::size_t>(spans.size(), 3));

    constexpr int stops = 25;
    std::vector<Depth> depths;
    for (const Box span : spans) {
        for (int stop = 0; stop < stops * stops; ++stop) {
            const int row = stop / stops;
            const Spot spot{span.left + span.width * (stop % stops + 0.5) / stops,
                            span.top + span.height * (row + 0.5) / stops};
            double inside_px = plane.inset_px(spot);
            if (inside_px <= 0 || !encloses(region.rings, plane.direction_at(spot))) continue;
            for (const Spot post : posts) inside_px = std::min(inside_px, distance_px(spot, post));
            depths.push_back({spot, inside_px});
        }
    }
    std::ranges::stable_sort(depths, {}, [](const Depth& depth) { return -depth.inside_px; });
    return depths;
}

/// It may hide a lesser symbol, at a cost that is high unless there is one nearly everywhere.
Berth best_berth(const Name& name, const Territory& region, std::span<const Depth> depths,
                 const BoxIndex& waiting, const Page& page) {
    const auto room_at = [&](Spot spot) { return grown(name.box_at(spot), 6 * page.pen_px); };
    double usual_count = 0;
    for (const Depth& depth : depths)
        usual_count += to_double(waiting.within(room_at(depth.spot)).size()) / to_double(depths.size());
    Berth best{.middle = {}, .cost = HUGE_VAL};
    for (const Depth& depth : depths) {
        const Box room = room_at(depth.spot);
        double cost = 1 - depth.inside_px / depths[0].inside_px;
        if (cost >= best.cost) break;
        if (!is_on_map(page.plane, room) || !page.taken.within(room).empty()) continue;
        cost += 0.025 * to_double(page.lines.within(room).size()) + 0.6 * (1 - page.land_share(room)) +
                0.2 * to_double(waiting.within(grown(room, 25 * page.pen_px)).size()) / (1 + usual_count) +
                2 * to_double(waiting.within(room).size()) / (0.3 + square(usual_count));
        for (const double share : {0.0, 0.2, 0.8, 1.0}) {
            const Spot spot{room.left + share * room.width, depth.spot.y};
            if (cost < best.cost && !encloses(region.rings, page.plane.direction_at(spot))) cost += 0.7;
        }
        if (cost < best.cost) best = {depth.spot, 0, cost};
    }
    return best;
}

void print(const Name& name, const Berth& berth, Page& page) {
    name.print(page, berth.middle, berth.angle_rad);
    for (const Box box : name.boxes_at(berth.middle, berth.angle_rad)) page.taken.add(box);
}

}  // namespace

bool name_road(const Road& road, std::span<const Polyline> lines, Page& page) {
    const Color color = way_of(road) == Way::sea    ? page.inks.lane
                        : way_of(road) == Way::rail ? page.inks.type
                                                    : page.inks.road;
    const Name name(road.name,
                    {.size = 18,
                     .color = mix(road.color.value_or(color), page.inks.type, 0.3F),
                     .face = Typeface::italic},
                    page);
    if (name.line_count() == 0 || lines.empty()) return true;
    std::vector<Berth> berths;
    for (const Polyline& line : lines) add_berths(line, name.box_at({}), page.pen_px, berths);
    for (Berth& berth : berths) {
        for (const Box box : name.boxes_at(berth.middle, berth.angle_rad))
            berth.cost += 0.1 * to_double(page.lines.within(grown(box, -6 * page.pen_px)).size());
    }
    std::ranges::stable_sort(berths, {}, &Berth::cost);
    const auto best = std::ranges::find_if(berths, [&](const Berth& berth) {
        return is_on_map(page.plane, name.box_at(berth.middle, berth.angle_rad)) &&
               std::ranges::all_of(name.boxes_at(berth.middle, berth.angle_rad), [&](Box box) {
                   return page.taken.within(grown(box, 4 * page.pen_px)).empty();
               });
    });
    if (best != berths.end()) print(name, *best, page);
    return best != berths.end();
}

bool name_region(const Territory& region, std::span<const Polyline> borders, Color color,
                 const BoxIndex& waiting, Page& page) {
    if (trim(region.name).empty()) return true;
    const std::vector<Depth> depths = depths_in(region, borders, page);
    if (depths.empty()) return borders.empty();
    std::optional<Name> best;
    Berth berth{.middle = {}, .cost = HUGE_VAL};
    // A name suits a region that is about five times as deep as its letters are high.
    const double fitting_size = std::clamp(depths[0].inside_px / page.pen_px / 5, least_region_size, 38.0);
    for (double size = fitting_size; size >= least_region_size; size *= 0.85) {
        for (const bool is_broken : {false, true}) {
            const TextStyle style{size, mix(color, page.inks.type, 0.5F), Typeface::spaced_capitals};
            const Name name(region.name, style, page, is_broken);
            if (name.line_count() != (is_broken ? 2 : 1)) continue;
            Berth found = best_berth(name, region, depths, waiting, page);
            found.cost += 1.5 * std::log(fitting_size / size) + (is_broken ? 0.15 : 0);
            if (found.cost >= berth.cost) continue;
            berth = found;
            best = name;
        }
    }
    if (best) print(*best, berth, page);
    return best.has_value();
}

}  // namespace terrella
