// Maps of amounts: temperature, rain, moisture, clouds, snow, winds and currents.
#include <fmt/format.h>

#include <numeric>

#include "base/error.h"
#include "base/parallel.h"
#include "render/arrows.h"
#include "render/band_scale.h"
#include "render/map_labels.h"
#include "render/topic.h"

namespace terrella {
namespace {

constexpr std::array<ColorStop, 5> moisture_colors{{{0, Color::hex(0xb07a3a)},
                                                    {0.25F, Color::hex(0xe3c98c)},
                                                    {0.5F, Color::hex(0xf1f1e0)},
                                                    {0.75F, Color::hex(0x74bfb4)},
                                                    {1, Color::hex(0x1c6c68)}}};
constexpr std::array<ColorStop, 2> cloud_colors{{{0, Color::hex(0x4a78a6)}, {1, Color::hex(0xffffff)}}};
constexpr std::array<ColorStop, 3> snow_colors{
    {{0, Color::hex(0xb9b98e)}, {0.15F, Color::hex(0xc6c8b4)}, {1, Color::hex(0xffffff)}}};
constexpr std::array<ColorStop, 3> sea_ice_colors{
    {{0, Color::hex(0x6896c0)}, {0.15F, Color::hex(0x86aed0)}, {1, Color::hex(0xdaeff8)}}};
constexpr std::array<ColorStop, 5> wind_colors{{{0, Color::hex(0xfbf7e2)},
                                                {0.3F, Color::hex(0xd6ead0)},
                                                {0.55F, Color::hex(0x9ed0d0)},
                                                {0.8F, Color::hex(0x80a8d8)},
                                                {1, Color::hex(0x9484c8)}}};
constexpr std::array<ColorStop, 3> current_colors{
    {{0, Color::hex(0xe9f3f6)}, {0.45F, Color::hex(0xb4dae2)}, {1, Color::hex(0x6cb8c0)}}};

constexpr Color plain_land = Color::hex(0xe6dcc0);
constexpr Color warm_current = Color::hex(0xc8322a);
constexpr Color cold_current = Color::hex(0x1c4c9c);

/// Turns winds or currents into their speeds.
std::vector<float> amounts_of(std::vector<float> values, DataLayer layer) {
    if (channels_of(layer) == 1) return values;
    for (std::size_t i = 0; 2 * i < values.size(); ++i)
        values[i] = std::sqrt(square(values[2 * i]) + square(values[2 * i + 1]));
    values.resize(values.size() / 2);
    return values;
}

/// Winds and currents are smooth, so every other pixel each way is asked for, which takes a quarter of the
/// time.
std::vector<float> speeds_on(const TopicRequest& request, const TopicTile& tile) {
    const std::size_t columns = tile.row_length();
    const std::size_t rows = tile.directions.size() / columns;
    const std::size_t few_columns = columns / 2 + 1;
    Directions few(few_columns * (rows / 2 + 1));
    for (std::size_t i = 0; i < few.size(); ++i) {
        few.set(i, tile.directions[std::min(i / few_columns * 2, rows - 1) * columns +
                                   std::min(i % few_columns * 2, columns - 1)]);
    }
    std::vector<float> flow(2 * few.size());
    request.sample(few, tile.spacing_m, flow);
    const std::vector<float> known = amounts_of(std::move(flow), request.layer);

    std::vector<float> speeds(rows * columns);
    for (std::size_t row = 0; row < rows; ++row) {
        const float* above = &known[row / 2 * few_columns];
        const float* below = &known[(row + 1) / 2 * few_columns];
        for (std::size_t x = 0; x < columns; ++x)
            speeds[row * columns + x] =
                (above[x / 2] + above[(x + 1) / 2] + below[x / 2] + below[(x + 1) / 2]) / 4;
    }
    return speeds;
}

/// Over every month, so that all the maps of one world, or of one window, have one scale.
ValueRange range_of(const TopicRequest& request) {
    constexpr std::size_t side = 80;
    const Window* window = request.plane.window();
    Directions directions = even_directions(square(side));
    double spacing_m = request.terrain.planet().radius_m / side;
    if (window != nullptr) {
        const double pitch_px = to_double(window->width()) / side;
        spacing_m = window->width_m() / side;
        for (std::size_t row = 0; row < side; ++row) {
            for (std::size_t x = 0; x < side; ++x)
                directions.set(row * side + x, window->direction_at({(to_double(x) + 0.5) * pitch_px,
                                                                     (to_double(row) + 0.5) * pitch_px}));
        }
    }
    const std::size_t count = directions.size() * channels_of(request.layer);
    constexpr std::size_t times = 1 + months;
    std::vector<float> values(count * times);
    parallel_runs(times, 1, [&](std::size_t month, std::size_t) {
        sample_layer(request.terrain, request.layer, to_int(month), directions, spacing_m,
                     std::span(values).subspan(month * count, count));
    });
    return ValueRange::of(amounts_of(std::move(values), request.layer));
}

std::vector<float> positions_on(const BandScale& scale, std::vector<float> amounts) {
    for (float& amount : amounts) amount = scale.position_of(amount);
    return amounts;
}

/// Lines `line_px` wide part the bands.
Topic banded(const TopicRequest& request, std::string title, const BandScale& scale, float line_px) {
    const auto paint = [request, scale, line_px](const TopicTile& tile, std::span<Color> colors) {
        const std::vector<float> positions = positions_on(
            scale, channels_of(request.layer) == 2 ? speeds_on(request, tile) : request.sample(tile));
        tile.each_pixel([&](std::size_t pixel, std::size_t at) {
            colors[pixel] = scale.color_at(positions[at], tile.gradient_of(positions, at), line_px);
        });
    };
    return {paint, {{std::move(title), {}, {}}, {scale.key}, {}}};
}

Topic with_isolines(const TopicRequest& request, std::string title, const BandScale& scale) {
    Topic topic = banded(request, std::move(title), scale, std::sqrt(request.plane.pen_px()));
    const PlaneSurvey survey(request.plane, 512);
    topic.labels = isoline_labels(survey, positions_on(scale, request.sample(survey)), scale.key.figures,
                                  request.plane.pen_px());
    return topic;
}

/// Gives the land a colour made from the one that it had.
void repaint_land(Topic& topic, const std::function<Color(Color)>& change) {
    topic.paint = [paint = std::move(topic.paint), change](const TopicTile& tile, std::span<Color> colors) {
        paint(tile, colors);
        for (std::size_t pixel = 0; pixel < colors.size(); ++pixel)
            colors[pixel] = mix(change(colors[pixel]), colors[pixel], tile.sea[pixel] + tile.lake[pixel]);
    };
}

Topic snow_topic(const TopicRequest& request) {
    const std::string when = request.month == whole_year ? ", % of the year" : ", % cover";
    const BandScale snow = even_scale("Snow on land" + when, 1, snow_colors, 100);
    const BandScale ice = even_scale("Ice at sea" + when, 1, sea_ice_colors, 100);
    const auto paint = [request, snow, ice](const TopicTile& tile, std::span<Color> colors) {
        const std::vector<float> positions = positions_on(snow, request.sample(tile));
        tile.each_pixel([&](std::size_t pixel, std::size_t at) {
            const float gradient = tile.gradient_of(positions, at);
            const float water = tile.sea[pixel] + tile.lake[pixel];
            colors[pixel] = (water < 1 ? snow : ice).color_at(positions[at], gradient, 0);
            if (water > 0 && water < 1)
                colors[pixel] = mix(colors[pixel], ice.color_at(positions[at], gradient, 0), water);
        });
    };
    if (!request.terrain.planet().has_shores()) return {paint, {{"Snow", {}, {}}, {snow.key}, {}}};
    return {paint, {{"Snow and sea ice", {}, {}}, {snow.key, ice.key}, {}}};
}

Topic wind_topic(const TopicRequest& request) {
    const Planet& planet = request.terrain.planet();
    if (planet.body && planet.body->pressure_atm == 0 && !planet.body->is_giant())
        throw Error(fmt::format("{} has no air, and so no winds to draw", planet.name));
    const float highest_m_s = std::max(range_of(request).high, 0.5F);
    Topic topic =
        banded(request, "Winds", even_scale("Speed of the mean wind, m/s", highest_m_s, wind_colors), 0);
    repaint_land(topic, [](Color color) { return color * 0.93F; });
    Linework lines{Ink(request.plane.width(), request.plane.height()), Color::hex(0x1e2c48), 0.85F};
    const PlaneSurvey survey(request.plane, 512);
    for (const Arrow& arrow :
         arrows_along(request.plane, survey, request.sample(survey), 0.03F * highest_m_s, 36))
        draw_arrow(arrow, highest_m_s, request.plane.pen_px(), lines.ink);
    topic.lines.push_back(std::move(lines));
    return topic;
}

/// A current is warm if it runs from warmer water to colder. One that runs along the isotherms is as warm as
/// they are.
std::vector<bool> are_warm(const TopicRequest& request, std::span<const Arrow> arrows) {
    Directions ends(2 * arrows.size());
    for (std::size_t i = 0; i < arrows.size(); ++i) {
        // Its very ends may touch the land.
        const std::vector<Spot>& spots = arrows[i].spots;
        ends.set(2 * i, request.plane.direction_at(spots[spots.size() / 4]));
        ends.set(2 * i + 1, request.plane.direction_at(spots[spots.size() * 3 / 4]));
    }
    // The year's temperatures follow the water, where a month's would follow the sun.
    std::vector<float> kelvin(ends.size());
    if (!arrows.empty()) request.terrain.layer(Layer::temperature, ends, request.plane.spacing_m(), kelvin);
    const Directions everywhere = even_directions(1024);
    std::vector<float> usual_k(everywhere.size());
    request.terrain.layer(Layer::temperature, everywhere, request.terrain.planet().radius_m / 32, usual_k);
    const float mean_k = std::accumulate(usual_k.begin(), usual_k.end(), 0.0F) / to_float(usual_k.size());

    std::vector<bool> warm;
    for (std::size_t i = 0; i < arrows.size(); ++i) {
        const double cooling_k_per_rad =
            (kelvin[2 * i] - kelvin[2 * i + 1]) / (length(ends[2 * i] - ends[2 * i + 1]) + 1e-12);
        warm.push_back(cooling_k_per_rad + 0.9 * (kelvin[2 * i] - mean_k - 3) > 0);
    }
    return warm;
}

Topic current_topic(const TopicRequest& request) {
    const Planet& planet = request.terrain.planet();
    if (!planet.has_shores())
        throw Error(fmt::format("{} has no open sea, and so no currents to draw", planet.name));
    const float highest_m_s = std::max(range_of(request).high, 0.02F);
    Topic topic = banded(request, "Ocean currents",
                         even_scale("Speed at the surface, m/s", highest_m_s, current_colors), 0);
    repaint_land(topic, [](Color) { return plain_land; });

    const PlaneSurvey survey(request.plane, 512);
    const std::vector<Arrow> arrows =
        arrows_along(request.plane, survey, request.sample(survey), 0.04F * highest_m_s, 30);
    const std::vector<bool> warm = are_warm(request, arrows);
    for (const bool is_warm : {true, false}) {
        if (std::ranges::count(warm, is_warm) == 0) continue;
        Linework lines{Ink(request.plane.width(), request.plane.height()),
                       is_warm ? warm_current : cold_current, 0.92F};
        for (std::size_t i = 0; i < arrows.size(); ++i) {
            if (warm[i] == is_warm) draw_arrow(arrows[i], highest_m_s, request.plane.pen_px(), lines.ink);
        }
        topic.key.entries.push_back(
            {is_warm ? "Warm current" : "Cold current", lines.color, {}, LegendEntry::Mark::arrow});
        topic.lines.push_back(std::move(lines));
    }
    return topic;
}

}  // namespace

Topic field_topic(const TopicRequest& request) {
    const DataLayer layer = request.layer;
    if (layer == DataLayer(WeatherLayer::wind)) return wind_topic(request);
    if (layer == DataLayer(WeatherLayer::current)) return current_topic(request);
    if (layer == DataLayer(WeatherLayer::snow)) return snow_topic(request);
    if (layer == DataLayer(Layer::temperature))
        return with_isolines(request, "Temperature", temperature_scale(range_of(request)));
    if (layer == DataLayer(Layer::rain))
        return with_isolines(request, "Precipitation",
                             rain_scale(range_of(request).high, request.month != whole_year));
    if (layer == DataLayer(Layer::clouds))
        return banded(request, "Clouds", even_scale("Opacity, %", 1, cloud_colors, 100), 0);
    return banded(request, "Moisture",
                  even_scale("Rain over rain plus potential evaporation", 1, moisture_colors), 0);
}

}  // namespace terrella
