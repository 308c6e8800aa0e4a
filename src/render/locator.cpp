#include "render/locator.h"

#include "base/numbers.h"
#include "render/panels.h"
#include "render/window_shading.h"

namespace terrella {
namespace {

// Lengths are pixels of a map 2048 wide.
constexpr double globe_radius = 118;
constexpr double rim = 5;
constexpr double middle = globe_radius + rim + 1;

/// An orthographic view, with north up unless it looks down on a pole.
struct Facing {
    explicit Facing(const Window& window) : up(window.middle()) {
        const double lon_rad =
            radians(std::abs(up.z) > 1 - 1e-12 ? window.origin().lon_deg : place_of(up).lon_deg);
        east = {-std::sin(lon_rad), std::cos(lon_rad), 0};
        north = cross(up, east);
    }

    /// Whatever is round the back lies on the limb.
    [[nodiscard]] Canvas::Point point_of(Vec3 direction) const {
        if (dot(direction, up) < 0) direction = normalized(direction - up * dot(direction, up));
        return {middle + globe_radius * dot(direction, east), middle - globe_radius * dot(direction, north)};
    }

    Vec3 up, east, north;
};

Band globe_pixels(const Terrain& terrain, const Facing& facing, bool is_true_color, std::size_t size) {
    const double radius_px = to_double(size) / 2;
    const auto toward = [&](double x, double y) {
        const double right = x / radius_px - 1;
        const double top = 1 - y / radius_px;
        return normalized(Vec3{right, top, std::sqrt(std::max(1 - right * right - top * top, 0.0))});
    };
    Directions directions(square(size + 2));
    for (std::size_t row = 0; row < size + 2; ++row) {
        for (std::size_t column = 0; column < size + 2; ++column) {
            const Vec3 seen = toward(to_double(column) - 0.5, to_double(row) - 0.5);
            directions.set(row * (size + 2) + column,
                           facing.east * seen.x + facing.north * seen.y + facing.up * seen.z);
        }
    }
    const double spacing_m = terrain.planet().radius_m / radius_px;
    WindowLook look(terrain, is_true_color ? MapStyle::photographic : MapStyle::cartographic, spacing_m);
    look.exaggeration *= 0.6F;
    look.hairline_px = 0.5F;
    WindowTile tile;
    tile.tile = {0, 0, size, size};
    sample_surface(terrain, directions, spacing_m, tile.surface);
    Band band(size, 0, size);
    shade_window_tile(look, tile, band);

    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            const double lit =
                dot(toward(to_double(column) + 0.5, to_double(row) + 0.5), Vec3{-0.36, 0.36, 0.86});
            Pixel& pixel = band.row(row)[column];
            pixel = pixel_of(color_of(pixel) * to_float((is_true_color ? 1.35 : 1) * (0.76 + 0.27 * lit)));
        }
    }
    return band;
}

void draw_graticule(Canvas& canvas, const Facing& facing, Color color) {
    const auto trace = [&](LatLon from, LatLon to) {
        constexpr int steps = 90;
        std::vector<Canvas::Point> points;
        for (int step = 0; step <= steps; ++step) {
            const double share = to_double(step) / steps;
            const Vec3 direction =
                direction_of({mix(from.lat_deg, to.lat_deg, share), mix(from.lon_deg, to.lon_deg, share)});
            const bool shows = dot(direction, facing.up) > 0;
            if (shows) points.push_back(facing.point_of(direction));
            if (shows && step < steps) continue;
            canvas.line(points, 0.8, color, 0.25);
            points.clear();
        }
    };
    for (int lat_deg = -60; lat_deg <= 60; lat_deg += 30)
        trace({to_double(lat_deg), -180}, {to_double(lat_deg), 180});
    for (int lon_deg = -180; lon_deg < 180; lon_deg += 30)
        trace({-90, to_double(lon_deg)}, {90, to_double(lon_deg)});
}

/// The window's own outline, unless that would be too small to see.
std::vector<Canvas::Point> outline_of(const Window& window, const Facing& facing) {
    constexpr std::array<Spot, 5> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    constexpr int steps = 12;
    const double half_px = to_double(window.width()) / 2;
    const double reach_px = std::max(half_px, 4.5 / globe_radius * window.radius_m() / window.spacing_m());
    std::vector<Canvas::Point> points;
    for (std::size_t side = 0; side < 4; ++side) {
        for (int step = 0; step <= steps; ++step) {
            const double share = to_double(step) / steps;
            points.push_back(facing.point_of(window.direction_at(
                {half_px + reach_px * mix(corners[side].x, corners[side + 1].x, share),
                 half_px + reach_px * mix(corners[side].y, corners[side + 1].y, share)})));
        }
    }
    return points;
}

}  // namespace

Canvas locator_globe(const Terrain& terrain, const Window& window, bool is_true_color, double pen_px) {
    const Theme& theme = theme_of(is_true_color);
    const Facing facing(window);
    const auto disc = [](double radius) {
        return Box{middle - radius, middle - radius, 2 * radius, 2 * radius};
    };
    Canvas canvas(2 * middle, 2 * middle, pen_px);
    canvas.fill(disc(globe_radius + rim), globe_radius + rim, theme.paper, 0.92);
    canvas.outline(disc(globe_radius + rim), globe_radius + rim, 1.2, theme.faint_ink, 0.6);
    canvas.picture(
        globe_pixels(terrain, facing, is_true_color, to_size(std::ceil(2 * globe_radius * pen_px))),
        disc(globe_radius), globe_radius);
    draw_graticule(canvas, facing, theme.ink);
    const std::vector<Canvas::Point> outline = outline_of(window, facing);
    canvas.line(outline, 4.5, Color::hex(0xffffff), 0.85);
    canvas.line(outline, 2.2, Color::hex(0xcf2a1e));
    return canvas;
}

}  // namespace terrella
