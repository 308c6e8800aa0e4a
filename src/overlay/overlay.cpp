#include "overlay/overlay.h"

#include <fmt/format.h>

#include "overlay/line_names.h"
#include "overlay/line_plates.h"
#include "overlay/place_setter.h"
#include "overlay/symbol_key.h"

namespace terrella {
namespace {

/// For regions with no colour of their own, in turn. None is like land or sea.
constexpr std::array region_tints{Color::hex(0x9b4fb0), Color::hex(0xe0702a), Color::hex(0xd2456f),
                                  Color::hex(0x4f55c4), Color::hex(0xd9a514), Color::hex(0xa8402c),
                                  Color::hex(0x168f8a)};

Color tint_of(const HumanLayer& layer, std::size_t region) {
    return layer.regions[region].color.value_or(region_tints[region % region_tints.size()]);
}

void warn_of_missing_fonts(const HumanLayer& layer, Reporter& reporter) {
    std::vector<std::string_view> names;
    const auto check = [&](const auto& entries) {
        for (const Named& entry : entries) {
            const bool is_ascii =
                std::ranges::all_of(entry.name, [](unsigned char byte) { return byte < 0x80; });
            if (!is_ascii && !Canvas::has_glyphs_for(entry.name)) names.push_back(entry.name);
        }
    };
    check(layer.settlements);
    check(layer.markers);
    check(layer.roads);
    check(layer.regions);
    if (names.empty()) return;
    reporter.warning(
        fmt::format("no font here has all the letters of \"{:.48}\"{}; install one that does, such as Noto",
                    names[0], names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : ""));
}

void tell_of_omissions(std::size_t left_out, std::size_t places, std::size_t unnamed, Reporter& reporter) {
    if (left_out + unnamed == 0) return;
    std::string what = left_out > 0 ? fmt::format("{} of the {} places", left_out, places) : "";
    if (unnamed > 0)
        what += fmt::format("{}the names of {} of the roads and regions", what.empty() ? "" : ", or for ",
                            unnamed);
    reporter.notice(
        fmt::format("the map has no room for {}; a larger --size or a smaller window shows more", what));
}

void print(const HumanLayer& layer, const std::shared_ptr<const MapPlane>& plane, Page& page,
           Reporter& reporter) {
    const auto plates = std::make_shared<LinePlates>(plane, page.inks, page.pen_px);
    KeyContents contents;
    const auto add_way = [&](Way way, std::span<const Polyline> lines, std::optional<Color> color) {
        plates->add_way(way, lines, color);
        page.note_lines(lines);
        if (!lines.empty()) contents.ways.set(to_size(way));
    };
    std::vector<std::vector<Polyline>> borders;
    for (std::size_t i = 0; i < layer.regions.size(); ++i) {
        std::vector<Polyline>& lines = borders.emplace_back();
        for (const Track& ring : layer.regions[i].rings)
            std::ranges::move(lines_on(*plane, ring), std::back_inserter(lines));
        plates->add_ribbon(lines, tint_of(layer, i));
        add_way(Way::border, lines, {});
    }
    std::vector<std::vector<Polyline>> ways;
    for (const Road& road : layer.roads)
        add_way(way_of(road), ways.emplace_back(lines_on(*plane, road.track)), road.color);
    page.lettering.lay_under([plates](Band& band) { plates->lay_over(band); });

    const SizeClasses classes(layer.settlements);
    PlaceSetter places(layer, classes, page);
    contents.symbols = places.symbols();
    print_key(contents, classes, places.waiting(), page);

    places.set_down_to(Symbol::metropolis);
    std::size_t unnamed = 0;
    for (std::size_t i = 0; i < borders.size(); ++i)
        unnamed +=
            name_region(layer.regions[i], borders[i], tint_of(layer, i), places.waiting(), page) ? 0 : 1;
    places.set_down_to(Symbol::marker);
    const std::size_t left_out = places.count() - places.print();
    for (std::size_t i = 0; i < ways.size(); ++i) unnamed += name_road(layer.roads[i], ways[i], page) ? 0 : 1;
    tell_of_omissions(left_out, places.count(), unnamed, reporter);
}

}  // namespace

Overprint overlay_of(const HumanLayer& layer, const Terrain& terrain, Reporter& reporter) {
    const std::optional<Body>& body = terrain.planet().body;
    if (body && !layer.body_id.empty() && layer.body_id != body->id)
        reporter.warning(
            fmt::format("--overlay: it was made for {}, and this map is of {}", layer.body_id, body->id));
    warn_of_missing_fonts(layer, reporter);
    return [&](const MapProof& proof) {
        Page page(proof, terrain);
        print(layer, proof.plane, page, reporter);
    };
}

}  // namespace terrella
