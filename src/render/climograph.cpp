#include "render/climograph.h"

#include <fmt/format.h>

#include "base/text.h"
#include "climate/koppen.h"
#include "render/band_scale.h"
#include "render/graticule.h"
#include "render/map_key.h"
#include "render/window_look.h"

namespace terrella {
namespace {

// Lengths are pixels of a picture of the default width.
constexpr double page_width = default_climograph_width;
constexpr double page_height = 1100;
constexpr double margin = 64;
constexpr Box plot{176, 270, 1296, 522};
constexpr double column_width = plot.width / months;
constexpr double floor_y = plot.top + plot.height;
constexpr int axis_steps = 6;

constexpr Color heat_color = Color::hex(0xc53d2e);
constexpr Color rain_color = Color::hex(0x8dbbdc);
constexpr Color rain_ink = Color::hex(0x2a6496);

/// Round steps up the plot.
struct Axis {
    /// Holds `low` to `high`, in steps no smaller than `least_step`.
    Axis(double low, double high, double least_step) {
        step = round_step(std::max((high - low) / axis_steps, least_step));
        while (std::ceil(high / step) - std::floor(low / step) > axis_steps) step = round_step(1.1 * step);
        first = std::floor(low / step) * step;
    }

    [[nodiscard]] double y_of(double value) const {
        return floor_y - plot.height * (value - first) / (step * axis_steps);
    }

    double first = 0;
    double step = 0;
};

/// With a true minus sign, and never "−0".
std::string fixed(double value, int decimals) {
    const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
    return value < 0 && digits.find_first_of("123456789") != std::string::npos ? "−" + digits : digits;
}

double middle_of(std::size_t month) {
    return plot.left + column_width * (to_double(month) + 0.5);
}

class Chart {
public:
    Chart(const PlaceClimate& climate, double scale)
        : climate_(climate),
          canvas_(page_width, page_height, scale),
          coldest_k_(std::ranges::min(climate.by_month, {}, &Spell::temperature_k).temperature_k),
          warmest_k_(std::ranges::max(climate.by_month, {}, &Spell::temperature_k).temperature_k),
          unit_({coldest_k_, warmest_k_}),
          heat_(heat_axis()),
          rain_(0, 1.03 * std::ranges::max(climate.by_month, {}, &Spell::rain_mm).rain_mm, 10) {}

    Canvas draw() {
        draw_heading();
        draw_axes();
        draw_rain();
        draw_heat();
        for (std::size_t month = 0; month < months; ++month) draw_foot(month);
        return canvas_;
    }

private:
    /// The line keeps to the upper part of the plot where it can, clear of the shorter bars.
    [[nodiscard]] Axis heat_axis() const {
        const double room_k = 0.08 * (warmest_k_ - coldest_k_) + 1;
        const double high = warmest_k_ - unit_.zero_k + room_k;
        Axis axis(coldest_k_ - unit_.zero_k - room_k, high, 5);
        axis.first = (std::ceil(high / axis.step) - axis_steps) * axis.step;
        return axis;
    }

    void right_text(const std::string& text, double right, double baseline, const TextStyle& style) {
        canvas_.text(text, right - Canvas::text_width(text, style), baseline, style);
    }

    void draw_heading() {
        const PlaceClimate& climate = climate_;
        canvas_.text(coordinates_text(climate.place), margin, 100, {54, theme_.ink, Typeface::bold});
        const std::string height = climate.is_sea ? "At sea, " + figure(-climate.height_m) + " m deep"
                                                  : figure(climate.height_m) + " m";
        canvas_.text(height + "  ·  " + climate.planet.name, margin, 142, {25, theme_.ink}, 620);

        const std::array<Caption::Fact, 3> facts{
            {{"Rain in 365 days", figure(std::round(climate.year.rain_mm)) + " mm"},
             {"Range", fmt::format("{} {}", fixed(warmest_k_ - coldest_k_, 1), unit_.name)},
             {"Mean",
              fmt::format("{} {}", fixed(climate.year.temperature_k - unit_.zero_k, 1), unit_.name)}}};
        double right = page_width - margin;
        for (const Caption::Fact& fact : facts) {
            const TextStyle label{20, theme_.faint_ink};
            const TextStyle value{36, &fact == facts.data() ? rain_ink : heat_color};
            right_text(fact.label, right, 76, label);
            right_text(fact.value, right, 118, value);
            right -=
                std::max(Canvas::text_width(fact.label, label), Canvas::text_width(fact.value, value)) + 56;
        }

        MapKey key;
        const KoppenKind& koppen = koppen_kinds.at(climate.koppen);
        if (climate.koppen != 0)
            key.entries.push_back({std::string(koppen.name), koppen.color, std::string(koppen.code)});
        key.entries.push_back(
            {"Biome: " + lower(biome_kinds.at(climate.biome).name), biome_kinds.at(climate.biome).map_color});
        KeyLayout(key, page_width).draw(canvas_, margin, 166, theme_);

        const double year_days = climate.planet.body->period_days;
        canvas_.text(
            fmt::format(
                "A month is a twelfth of a year of {} days, and month 3 holds the northern spring equinox. "
                "Rain is what would fall in a twelfth of 365 days.",
                figure(year_days)),
            margin, page_height - 44, {19, theme_.faint_ink}, page_width - 2 * margin);
    }

    void draw_axes() {
        for (int step = 0; step <= axis_steps; ++step) {
            const double degrees = heat_.first + step * heat_.step;
            const double y = heat_.y_of(degrees);
            const bool is_freezing = unit_.zero_k > 0 && degrees == 0;
            canvas_.fill({plot.left, y - 0.6, plot.width, 1.2}, 0,
                         is_freezing ? heat_color : theme_.faint_ink, is_freezing ? 0.55 : 0.22);
            right_text(figure(degrees), plot.left - 16, y + 8, {22, heat_color});
            canvas_.text(figure(step * rain_.step), plot.left + plot.width + 16, y + 8, {22, rain_ink});
        }
        right_text(std::string(unit_.name), plot.left - 16, plot.top - 26, {22, heat_color});
        canvas_.text("mm", plot.left + plot.width + 16, plot.top - 26, {22, rain_ink});
        const TextStyle name{20, theme_.faint_ink};
        right_text("Month", plot.left - 16, floor_y + 38, name);
        right_text("Mean, " + std::string(unit_.name), plot.left - 16, floor_y + 76, name);
        right_text("Rain, mm", plot.left - 16, floor_y + 114, name);
        right_text("Wind, m/s", plot.left - 16, floor_y + 162, name);
        right_text(climate_.is_sea ? "Sea ice" : "Snow", plot.left - 16, floor_y + 210, name);
    }

    void draw_rain() {
        for (std::size_t month = 0; month < months; ++month) {
            const double top = rain_.y_of(climate_.by_month[month].rain_mm);
            canvas_.fill({middle_of(month) - 0.39 * column_width, top, 0.78 * column_width, floor_y - top}, 0,
                         mix(theme_.paper, rain_color, 0.85F));
        }
        canvas_.fill({plot.left, floor_y - 1, plot.width, 2}, 0, theme_.ink);
    }

    /// A Catmull-Rom curve, which runs on round the year's end.
    void draw_heat() {
        const auto y_of = [&](int month) {
            return heat_.y_of(climate_.by_month[to_size((month + months) % months)].temperature_k -
                              unit_.zero_k);
        };
        constexpr int steps = 16;
        std::vector<Canvas::Point> curve;
        for (int step = -steps / 2; step <= months * steps - steps / 2; ++step) {
            const double at = to_double(step) / steps;
            const int month = to_int(std::floor(at));
            const double t = at - month;
            const double s = 1 - t;
            curve.push_back({middle_of(0) + column_width * at,
                             -0.5 * t * s * (s * y_of(month - 1) + t * y_of(month + 2)) +
                                 (1 + t * t * (1.5 * t - 2.5)) * y_of(month) +
                                 (1 + s * s * (1.5 * s - 2.5)) * y_of(month + 1)});
        }
        canvas_.line(curve, 9, theme_.paper, 0.7);
        canvas_.line(curve, 4.5, heat_color);
        for (std::size_t month = 0; month < months; ++month) {
            const Canvas::Point point{middle_of(month), y_of(to_int(month))};
            canvas_.fill({point.x - 8, point.y - 8, 16, 16}, 8, heat_color);
            canvas_.fill({point.x - 4, point.y - 4, 8, 8}, 4, theme_.paper);
        }
    }

    void draw_foot(std::size_t month) {
        const Spell& spell = climate_.by_month[month];
        const double x = middle_of(month);
        centred_text(canvas_, std::to_string(month + 1), x, floor_y + 38, {24, theme_.ink, Typeface::bold});
        centred_text(canvas_, fixed(spell.temperature_k - unit_.zero_k, 1), x, floor_y + 76,
                     {20, heat_color});
        centred_text(canvas_, fixed(spell.rain_mm, 0), x, floor_y + 114, {20, rain_ink});

        const double heading_rad = radians(spell.wind.heading_deg());
        const auto on_arrow = [&](double along, double across) {
            return Canvas::Point{
                x - 22 + along * std::sin(heading_rad) + across * std::cos(heading_rad),
                floor_y + 155 - along * std::cos(heading_rad) + across * std::sin(heading_rad)};
        };
        if (spell.wind.speed_m_s() >= 0.05F) {
            canvas_.line(std::array{on_arrow(-13, 0), on_arrow(13, 0)}, 2.2, theme_.ink);
            canvas_.line(std::array{on_arrow(5, -5), on_arrow(13, 0), on_arrow(5, 5)}, 2.2, theme_.ink);
        }
        canvas_.text(fixed(spell.wind.speed_m_s(), 1), x + 2, floor_y + 162, {20, theme_.ink});

        const Box cell{x - 0.39 * column_width, floor_y + 188, 0.78 * column_width, 30};
        const bool has_snow = spell.snow >= 0.005F;
        if (has_snow) canvas_.fill(cell, 4, Color::hex(0xb9c6e4), 0.15 + 0.85 * spell.snow);
        centred_text(canvas_, has_snow ? fixed(100 * spell.snow, 0) + "%" : "–", x, floor_y + 210,
                     {20, has_snow ? theme_.ink : theme_.faint_ink});
    }

    const PlaceClimate& climate_;
    const Theme& theme_ = theme_of(false);
    Canvas canvas_;
    float coldest_k_;
    float warmest_k_;
    TemperatureUnit unit_;
    Axis heat_;
    Axis rain_;
};

}  // namespace

Picture climograph(const PlaceClimate& climate, std::size_t width) {
    const double scale = to_double(width) / page_width;
    return {width, to_size(page_height * scale), false, [canvas = Chart(climate, scale).draw()](Band& band) {
                std::ranges::fill(band.pixels, pixel_of(theme_of(false).paper));
                canvas.lay_over(band, 0, 0);
            }};
}

}  // namespace terrella
