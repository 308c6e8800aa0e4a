#include "overlay/symbols.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "base/text.h"
#include "body/words.h"
#include "render/captions.h"

namespace terrella {
namespace {

constexpr Inks on_map{Color::hex(0x16181d), Color::hex(0xfdfbf4), Color::hex(0xd6362b),
                      Color::hex(0xb5321f), Color::hex(0x1f4f86), Color::hex(0x5b2a72)};
constexpr Inks on_photograph{Color::hex(0xffffff), Color::hex(0x0a0f16), Color::hex(0xffc93c),
                             Color::hex(0xffb870), Color::hex(0x9fd0ff), Color::hex(0xe9ccff)};

struct Look {
    double radius;
    double type_size;
    Typeface face;
};

/// In the order of `Symbol`.
constexpr std::array<Look, symbol_count> looks{{{12, 30, Typeface::bold},
                                                {10, 28, Typeface::bold},
                                                {7.5, 23, Typeface::bold},
                                                {5.6, 20.5, Typeface::serif},
                                                {4.2, 18, Typeface::serif},
                                                {6, 20.5, Typeface::serif},
                                                {8, 20.5, Typeface::italic}}};

std::vector<Canvas::Point> corners_round(Canvas::Point middle, int count, double radius,
                                         double inner_share = 1) {
    std::vector<Canvas::Point> corners;
    for (int corner = 0; corner < count; ++corner) {
        const double reach = radius * (corner % 2 == 1 ? inner_share : 1);
        const double angle_rad = 2 * pi * corner / count;
        corners.push_back({middle.x + reach * std::sin(angle_rad), middle.y - reach * std::cos(angle_rad)});
    }
    return corners;
}

std::string people(double count) {
    if (count >= 1e9) return figure(count / 1e9) + " billion";
    return count >= 1e6 ? figure(count / 1e6) + " million" : figure(count);
}

}  // namespace

const Inks& inks_of(bool is_true_color) {
    return is_true_color ? on_photograph : on_map;
}

SizeClasses::SizeClasses(std::span<const Place> settlements) {
    double largest = 0;
    for (const Place& place : settlements) largest = std::max(largest, place.population.value_or(0));
    if (largest > 0) top_ = std::pow(10, std::clamp(std::floor(std::log10(largest)), 3.0, 12.0));
}

Symbol SizeClasses::size_of(const Place& settlement) const {
    if (top_ == 0) return Symbol::city;
    if (!settlement.population) return Symbol::town;
    const double share = *settlement.population / top_;
    return share >= 1      ? Symbol::metropolis
           : share >= 0.1  ? Symbol::city
           : share >= 0.01 ? Symbol::town
                           : Symbol::village;
}

Symbol SizeClasses::symbol_of(const Place& settlement) const {
    const std::string kind = plain_words(settlement.kind);
    return kind == "capital" ? Symbol::capital : kind == "outpost" ? Symbol::outpost : size_of(settlement);
}

std::string SizeClasses::meaning_of(Symbol symbol) const {
    if (symbol == Symbol::capital) return "Capital";
    if (symbol == Symbol::outpost) return "Outpost";
    if (symbol == Symbol::marker) return "Place of note";
    if (top_ == 0) return "Settlement";
    if (symbol == Symbol::metropolis) return people(top_) + " or more";
    if (symbol == Symbol::village) return "Under " + people(top_ / 100);
    const double least = top_ / (symbol == Symbol::city ? 10 : 100);
    return fmt::format("{} to {}", people(least), people(10 * least));
}

double radius_of(Symbol symbol) {
    return looks[to_size(symbol)].radius;
}

void draw_symbol(Canvas& canvas, Symbol symbol, Canvas::Point middle, const Inks& inks,
                 std::optional<Color> color) {
    // Symbols keep their dark rims on a photograph too.
    const Color rim = on_map.type;
    const Color paper = on_map.halo;
    const double radius = radius_of(symbol);
    const auto disc = [&](double reach, Color fill, double opacity = 1) {
        canvas.fill({middle.x - reach, middle.y - reach, 2 * reach, 2 * reach},
                    symbol == Symbol::outpost ? 0.6 : reach, fill, opacity);
    };
    if (symbol == Symbol::marker) {
        canvas.polygon(corners_round(middle, 4, radius + 1.2, 0.82), inks.halo, 0.85);
        canvas.polygon(corners_round(middle, 4, radius - 0.6, 0.78), color.value_or(inks.marker));
        return;
    }
    disc(radius + 1.2, paper, 0.7);
    disc(radius, rim);
    const bool is_hollow = symbol == Symbol::capital || symbol == Symbol::town || symbol == Symbol::village;
    disc(radius - 1.7,
         is_hollow && (!color || symbol == Symbol::capital) ? paper : color.value_or(inks.town));
    if (symbol == Symbol::metropolis) disc(3, rim);
    if (symbol == Symbol::capital)
        canvas.polygon(corners_round(middle, 10, radius - 1.8, 0.42), color.value_or(on_map.town));
}

TextStyle name_style(Symbol size, const Inks& inks) {
    const Look& look = looks[to_size(size)];
    return {
        .size = look.type_size, .color = size == Symbol::marker ? inks.marker : inks.type, .face = look.face};
}

Way way_of(const Road& road) {
    const std::string kind = plain_words(road.kind);
    if (is_listed(kind, "track,trail,path")) return Way::track;
    if (is_listed(kind, "rail,railway,railroad")) return Way::rail;
    return is_listed(kind, "sea,sea route,ferry") ? Way::sea : Way::road;
}

std::vector<Stroke> strokes_of(Way way, const Inks& inks, std::optional<Color> color) {
    switch (way) {
        case Way::road:
            return {{inks.halo, 0.55F, 5.2}, {color.value_or(inks.road), 1, 2.8}};
        case Way::track:
            return {{inks.halo, 0.4F, 4.4}, {color.value_or(inks.road), 1, 2.1, 8, 6.5}};
        case Way::rail:
            return {{color.value_or(on_map.type), 0.9F, 4.4}, {on_map.halo, 1, 2, 10, 14}};
        case Way::sea:
            return {{color.value_or(inks.lane), 0.9F, 2.2, 11, 9}};
        case Way::border:
            break;
    }
    // Solid, since two regions' dashes would fill each other's gaps along the border that they share.
    return {{mix(inks.type, inks.marker, 0.5F), 0.75F, 1.5}};
}

}  // namespace terrella
