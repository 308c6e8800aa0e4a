#include "render/system_sheet.h"

#include <fmt/format.h>

#include <memory>

#include "base/numbers.h"
#include "base/text.h"
#include "body/units.h"
#include "image/canvas.h"
#include "render/globe.h"
#include "render/tints.h"

namespace terrella {
namespace {

// Lengths are pixels.
constexpr std::size_t margin = 50;
constexpr std::size_t heading_width = 900;
constexpr std::size_t heading_height = 150;
constexpr std::size_t label_width = 250;
constexpr std::size_t label_height = 92;
constexpr std::size_t widest_row = 3600;
constexpr Color ink = Color::hex(0xedf0f4);
constexpr Color faint_ink = Color::hex(0x9ca8b6);

std::size_t size_of(const Body& body) {
    return to_size(std::clamp(220 * std::pow(body.radius_km / earth_radius_km, 0.3), 80.0, 440.0) *
                   (body.has_rings ? 1.7 : 1));
}

/// Rings leave the top and bottom of their square empty.
std::size_t height_of(const Portrait& portrait) {
    const Band& globe = portrait.globe;
    if (!portrait.body.has_rings) return globe.rows;
    const auto shows = [](Pixel pixel) { return luma_of(color_of(pixel)) > 0.05F; };
    const auto above = std::ranges::find_if(globe.pixels, shows) - globe.pixels.begin();
    const auto below =
        std::find_if(globe.pixels.rbegin(), globe.pixels.rend(), shows) - globe.pixels.rbegin();
    const std::size_t empty_rows = std::min(to_size(std::min(above, below)) / globe.width, globe.rows / 3);
    return std::min(globe.rows - 2 * empty_rows + globe.rows / 25, globe.rows);
}

using Portraits = std::span<const Portrait* const>;

/// Room for any one of them, with its label.
std::size_t width_for(Portraits portraits) {
    std::size_t width = label_width;
    for (const Portrait* one : portraits) width = std::max(width, one->globe.width);
    return width;
}

std::size_t height_for(Portraits portraits) {
    std::size_t height = 0;
    for (const Portrait* one : portraits) height = std::max(height, height_of(*one));
    return height;
}

Canvas label_of(const Body& body) {
    Canvas canvas(label_width, label_height, 1);
    const auto centred = [&](const std::string& text, double baseline, const TextStyle& style) {
        canvas.text(text, std::max((label_width - Canvas::text_width(text, style)) / 2, 0.0), baseline, style,
                    label_width);
    };
    centred(body.name, 30, {26, ink, Typeface::bold});
    centred(std::string(body.subtype_row().name), 54, {16, ink});
    centred(fmt::format("{} · {}", as_label(kind_of(body.planet_class).name),
                        body.parent.empty() ? fmt::format("{:.3g} AU", body.distance_au) : "moon"),
            76, {15, faint_ink});
    return canvas;
}

struct Placed {
    const Portrait* portrait;
    Canvas label;
    /// Of the globe's middle, and of the label's top.
    std::size_t x, y, label_top;
};

/// Each planet, and then its moons from the inmost. A moon whose planet is missing stands alone.
std::vector<std::vector<const Portrait*>> families_of(std::vector<Portrait>& portraits) {
    std::ranges::stable_sort(portraits, {}, [](const Portrait& one) {
        return std::pair(one.body.distance_au, std::abs(one.body.day_hours));
    });
    const auto is_moon_of = [](const Body& moon, const Body& planet) {
        return planet.parent.empty() && !moon.parent.empty() &&
               (lower(moon.parent) == lower(planet.id) || lower(moon.parent) == lower(planet.name));
    };
    std::vector<std::vector<const Portrait*>> families;
    for (const Portrait& head : portraits) {
        if (std::ranges::any_of(portraits,
                                [&](const Portrait& other) { return is_moon_of(head.body, other.body); }))
            continue;
        families.push_back({&head});
        for (const Portrait& other : portraits) {
            if (is_moon_of(other.body, head.body)) families.back().push_back(&other);
        }
    }
    return families;
}

struct Sheet {
    Sheet(std::vector<Portrait> all, const std::string& title)
        : portraits(std::move(all)), heading(heading_width, heading_height, 1) {
        const Body& first = portraits.front().body;
        head(title, 90, {54, ink, Typeface::bold});
        head(first.star_type + (first.is_impression ? " star  ·  Impressions of real planets" : " star"), 126,
             {20, faint_ink});
        // Labels stand in two lines: one under the solid planets, and one under the giants.
        std::size_t row_height = 0, solid_height = 0;
        for (const Portrait& portrait : portraits) {
            row_height = std::max(row_height, height_of(portrait));
            if (!portrait.body.is_giant()) solid_height = std::max(solid_height, height_of(portrait));
        }
        std::size_t left = margin;
        std::size_t top = heading_height;
        for (const std::vector<const Portrait*>& family : families_of(portraits)) {
            const Portrait& planet = *family.front();
            const std::span moons = std::span(family).subspan(1);
            const std::size_t column_width = width_for(family);
            if (left + column_width > widest_row) {
                left = margin;
                top = height;
            }
            const std::size_t moons_top = place(planet, left + column_width / 2, top + row_height / 2,
                                                planet.body.is_giant() ? row_height : solid_height);
            const std::size_t bottom = place_moons(moons, left, column_width, moons_top);
            left += column_width;
            width = std::max(width, left + margin);
            height = std::max(height, bottom);
        }
    }

    /// Returns the top of what may go under it and its label.
    std::size_t place(const Portrait& portrait, std::size_t x, std::size_t y, std::size_t room) {
        placed.push_back({&portrait, label_of(portrait.body), x, y, y + room / 2});
        return placed.back().label_top + label_height + margin;
    }

    /// Side by side, as many as there is room for. Returns the top of what may go under them.
    std::size_t place_moons(Portraits moons, std::size_t left, std::size_t room, std::size_t top) {
        const std::size_t each = width_for(moons), abreast = room / each, tallest = height_for(moons);
        for (std::size_t first = 0; first < moons.size(); first += abreast) {
            const std::size_t count = std::min(abreast, moons.size() - first), y = top + tallest / 2;
            std::size_t x = left + (room - count * each + each) / 2;
            for (const Portrait* moon : moons.subspan(first, count)) {
                top = std::max(top, place(*moon, x, y, tallest));
                x += each;
            }
        }
        return top;
    }

    void head(const std::string& text, double baseline, const TextStyle& style) {
        heading.text(text, 0, baseline, style, heading_width);
        width =
            std::max(width, 2 * margin + std::min(to_size(Canvas::text_width(text, style)), heading_width));
    }

    void draw(Band& band) const {
        std::ranges::fill(band.pixels, pixel_of({}));
        for (const Placed& one : placed) {
            const Band& globe = one.portrait->globe;
            // The empty top of a ringed planet's square may lie above the sheet.
            const std::size_t half = globe.rows / 2;
            for (std::size_t y = std::max(one.y - std::min(one.y, half), band.top);
                 y < std::min(one.y + globe.rows - half, band.top + band.rows); ++y) {
                const std::span row = band.row(y).subspan(one.x - globe.width / 2, globe.width);
                for (std::size_t x = 0; x < row.size(); ++x)
                    row[x] = pixel_of(color_of(row[x]) +
                                      color_of(globe.pixels[(y + half - one.y) * globe.width + x]));
            }
        }
        for (const Placed& one : placed) one.label.lay_over(band, one.x - label_width / 2, one.label_top);
        heading.lay_over(band, margin, 0);
    }

    std::vector<Portrait> portraits;
    Canvas heading;
    std::vector<Placed> placed;
    std::size_t width = 0;
    std::size_t height = 0;
};

}  // namespace

Portrait::Portrait(Body subject) : body(std::move(subject)), globe(size_of(body), 0, size_of(body)) {}

std::size_t Portrait::bytes_for(const Body& subject) {
    return square(size_of(subject)) * sizeof(Pixel);
}

void Portrait::paint(const Terrain& terrain) {
    GlobeOptions options;
    options.size = globe.width;
    options.is_opaque = true;
    options.has_stars = false;
    const Picture picture = globe_picture(terrain, options);
    for (std::size_t top = 0; top < globe.rows; top += Picture::band_rows) {
        Band band(globe.width, top, std::min(Picture::band_rows, globe.rows - top));
        picture.draw(band);
        std::ranges::copy(band.pixels, globe.row(top).begin());
    }
}

Picture system_sheet(std::vector<Portrait> portraits, const std::string& title) {
    const auto sheet = std::make_shared<const Sheet>(std::move(portraits), title);
    return {sheet->width, sheet->height, false, [sheet](Band& band) { sheet->draw(band); }};
}

}  // namespace terrella
