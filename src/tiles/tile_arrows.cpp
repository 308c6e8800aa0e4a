#include "tiles/tile_arrows.h"

#include "render/arrows.h"
#include "render/band_scale.h"

namespace terrella {
namespace {

constexpr std::size_t square_px = 32;
constexpr float pen_px = 0.5F;

float top_speed_m_s(const Terrain& terrain, DataLayer layer) {
    const Directions everywhere = even_directions(2048);
    std::vector<float> flow(2 * everywhere.size());
    sample_layer(terrain, layer, whole_year, everywhere, terrain.planet().radius_m / 12, flow);
    std::vector<float> speeds(everywhere.size());
    for (std::size_t i = 0; i < speeds.size(); ++i) speeds[i] = std::hypot(flow[2 * i], flow[2 * i + 1]);
    return std::max(ValueRange::of(std::move(speeds)).high, 1e-3F);
}

Arrow straight_arrow(Spot middle, Spot heading, double length_px, float speed) {
    constexpr int steps = 8;
    const double step = length_px / steps / std::hypot(heading.x, heading.y);
    Arrow arrow{{}, speed};
    for (int at = -steps / 2; at <= steps / 2; ++at)
        arrow.spots.push_back({middle.x + heading.x * step * at, middle.y + heading.y * step * at});
    return arrow;
}

}  // namespace

TileArrows::TileArrows(const Terrain& terrain, DataLayer layer, int month)
    : terrain_(terrain), layer_(layer), month_(month), top_speed_m_s_(top_speed_m_s(terrain, layer)) {}

void TileArrows::draw(const TilePlace& place, Band& band) const {
    const Ink ink = ink_of(place);
    std::vector<float> coverage(square(Ink::tile_px));
    for (const Tile part : place.parts()) {
        ink.draw(part, coverage);
        for (std::size_t at = 0; at < coverage.size(); ++at) {
            if (coverage[at] == 0) continue;
            Pixel& pixel =
                band.row(to_size(part.top) + at / part.width)[to_size(part.left) + at % part.width];
            pixel = pixel_of(mix(color_of(pixel), Color::hex(0x1e2c48), 0.75F * coverage[at]));
        }
    }
}

Ink TileArrows::ink_of(const TilePlace& place) const {
    const std::size_t across = place.side_px() / square_px;
    Directions middles(square(across)), pixel;
    for (std::size_t i = 0; i < middles.size(); ++i) {
        place.directions({to_int(i % across * square_px + square_px / 2),
                          to_int(i / across * square_px + square_px / 2), 1, 1},
                         pixel);
        middles.set(i, pixel[0]);
    }
    std::vector<float> flow(2 * middles.size());
    sample_layer(terrain_, layer_, month_, middles, place.equator_spacing_m(), flow);

    Ink ink(place.side_px(), place.side_px());
    for (std::size_t i = 0; i < middles.size(); ++i) {
        const float speed = std::hypot(flow[2 * i], flow[2 * i + 1]);
        if (speed < 0.04F * top_speed_m_s_) continue;
        const Compass<double> compass(middles[i]);
        const double step_rad = 0.01 * place.equator_spacing_m() / terrain_.planet().radius_m;
        const Vec3 step = (compass.east * flow[2 * i] + compass.north * flow[2 * i + 1]) * (step_rad / speed);
        const Spot middle = place.spot_of(middles[i]), ahead = place.spot_of(normalized(middles[i] + step));
        const double length_px = square_px * mix(0.4F, 0.85F, saturate(speed / top_speed_m_s_));
        draw_arrow(straight_arrow(middle, {ahead.x - middle.x, ahead.y - middle.y}, length_px, speed),
                   top_speed_m_s_, pen_px, ink);
    }
    return ink;
}

}  // namespace terrella
