#include "tiles/tile_place.h"

#include <fmt/format.h>

#include <map>

#include "base/error.h"
#include "render/ink.h"

namespace terrella {
namespace {

constexpr double fade_px = 48;

TileLevel level_of(const TileGrid& grid, XyzTile tile) {
    if (!grid.has(tile)) throw Error(fmt::format("there is no tile {}/{}/{}", tile.zoom, tile.x, tile.y));
    return grid.level(tile.zoom, tile.y);
}

}  // namespace

bool TileDetail::shows_in(Tile part) const {
    return std::ranges::any_of(shares_in(part), [](float share) { return share > 0; });
}

void mix_rows(std::span<const float> share_of_row, const std::vector<float>& values,
              std::vector<float>& mixed) {
    if (mixed.empty()) {
        mixed = values;
        return;
    }
    const std::size_t width = values.size() / share_of_row.size();
    for (std::size_t row = 0; row < share_of_row.size(); ++row) {
        const float share = share_of_row[row];
        for (std::size_t at = row * width; share > 0 && at < (row + 1) * width; ++at)
            mixed[at] = share == 1 ? values[at] : mix(mixed[at], values[at], share);
    }
}

TilePlace::TilePlace(const TileGrid& grid, XyzTile tile, double radius_m)
    : level_(level_of(grid, tile)), pixels_(grid.pixels_of(tile)), radius_m_(radius_m) {
    const auto steps_at = [&](double y_px) {
        return 2 * std::log2(equator_spacing_m() / spacing_m_at(y_px));
    };
    std::map<int, std::vector<float>> shares_of_step;
    const std::size_t rows = side_px() + 2;
    for (std::size_t row = 0; row < rows; ++row) {
        const auto give = [&](int step, float share) {
            shares_of_step.try_emplace(step, rows).first->second[row] = share;
        };
        const double y_px = to_double(row) - 0.5;
        const double steps = steps_at(y_px);
        const double fade =
            std::clamp(fade_px * std::abs(steps_at(y_px + 0.5) - steps_at(y_px - 0.5)), 1e-12, 1.0);
        const float finer = smoothstep(-0.5F, 0.5F, to_float((steps - std::floor(steps) - 0.5) / fade));
        if (finer < 1) give(to_int(steps), 1);
        if (finer > 0) give(to_int(steps) + 1, finer);
    }
    for (auto& [step, shares] : shares_of_step)
        details_.push_back({equator_spacing_m() * std::exp2(-0.5 * step), std::move(shares)});
}

std::vector<Tile> TilePlace::parts() const {
    std::vector<Tile> squares;
    for (std::size_t top = 0; top < side_px(); top += Ink::tile_px) {
        for (std::size_t left = 0; left < side_px(); left += Ink::tile_px)
            squares.push_back({to_int(left), to_int(top), Ink::tile_px, Ink::tile_px});
    }
    return squares;
}

void TilePlace::directions(Tile part, Directions& out) const {
    level_.directions({pixels_.left + part.left, pixels_.top + part.top, part.width, part.height}, out);
}

SampleGrid TilePlace::samples(double spacing_m) const {
    return {side_px(), spacing_m, [this](Tile part, Directions& out) { directions(part, out); }};
}

Spot TilePlace::spot_of(Vec3 direction) const {
    const Spot spot = level_.spot_of(place_of(direction));
    const double half_px = to_double(side_px()) / 2;
    return {std::remainder(spot.x - to_double(pixels_.left) - half_px, level_.width_px()) + half_px,
            spot.y - to_double(pixels_.top)};
}

Cap TilePlace::cap_of(const TileDetail& detail) const {
    constexpr double margin_px = 12;
    constexpr int parts = 8;
    const auto is_shown = [](float share) { return share > 0; };
    const std::vector<float>& shares = detail.share_of_row;
    const double top_px = to_double(std::ranges::find_if(shares, is_shown) - shares.begin()) - 1 - margin_px;
    const double bottom_px =
        to_double(shares.rend() - std::find_if(shares.rbegin(), shares.rend(), is_shown)) + margin_px;
    std::vector<Vec3> points;
    Vec3 sum;
    for (int row = 0; row <= parts; ++row) {
        for (int column = 0; column <= parts; ++column) {
            const double x_px = mix(-margin_px, to_double(side_px()) + margin_px, to_double(column) / parts);
            const double y_px = mix(top_px, bottom_px, to_double(row) / parts);
            points.push_back(direction_of({degrees(level_.latitude_rad(to_double(pixels_.top) + y_px)),
                                           degrees(level_.longitude_rad(to_double(pixels_.left) + x_px))}));
            sum = sum + points.back();
        }
    }
    Cap cap{normalized(sum), 0};
    for (const Vec3 point : points) cap.radius = std::max(cap.radius, 1.05 * length(point - cap.centre));
    return cap.radius < 1.7 && length(sum) > 1 ? cap : Cap{{0, 0, 1}, 2};
}

double TilePlace::spacing_m_at(double y_px) const {
    return radius_m_ * level_.spacing_rad(level_.latitude_rad(to_double(pixels_.top) + y_px));
}

}  // namespace terrella
