#include "tiles/tile_ground.h"

#include "base/parallel.h"
#include "render/window_shading.h"
#include "tiles/tile_rivers.h"

namespace terrella {
namespace {

/// Those that cover a tile's margin too.
auto fields_of(WindowTile& tile) {
    Surface& surface = tile.surface;
    return std::array{&surface.height_m,      &surface.lake_depth_m,  &surface.temperature_k,
                      &surface.moisture,      &surface.ice,           &surface.substrate,
                      &surface.volcanism,     &surface.mottle,        &surface.tone,
                      &surface.stain,         &surface.glow_k,        &surface.coat,
                      &surface.coat_color[0], &surface.coat_color[1], &surface.coat_color[2],
                      &tile.grain.patches,    &tile.grain.speckle,    &tile.broad_height_m};
}

/// The ground is mixed rather than its colours, which would draw every shore twice.
void mix_over(const TileDetail& detail, WindowTile& finer, WindowTile& tile) {
    const auto from = fields_of(finer);
    const auto to = fields_of(tile);
    for (std::size_t field = 0; field < from.size(); ++field)
        mix_rows(detail.shares_in(tile.tile.with_margin()), *from[field], *to[field]);
    mix_rows(detail.shares_in(tile.tile), finer.river_ink, tile.river_ink);
}

}  // namespace

Band tile_ground(const Terrain& terrain, const WindowLook& look, const TilePlace& place) {
    const std::size_t side = place.side_px();
    const std::vector<TileDetail>& details = place.details();
    std::vector<Ink> rivers;
    if (is_annotated(look.style)) {
        for (const TileDetail& detail : details) rivers.push_back(tile_rivers(terrain, place, detail));
    }
    std::vector<double> spacing_m_of_row(side);
    for (std::size_t row = 0; row < side; ++row)
        spacing_m_of_row[row] = place.spacing_m_at(to_double(row) + 0.5);

    Band band(side, 0, side);
    const std::vector<Tile> parts = place.parts();
    parallel_runs(parts.size(), 1, [&](std::size_t index, std::size_t) {
        const Tile part = parts[index];
        Directions directions;
        place.directions(part.with_margin(), directions);
        WindowTile blank;
        blank.tile = part;
        blank.shapes.measure(terrain.planet(), directions, part,
                             std::span(spacing_m_of_row).subspan(to_size(part.top), part.height));
        std::optional<WindowTile> ground;
        for (std::size_t i = 0; i < details.size(); ++i) {
            if (!details[i].shows_in(part.with_margin())) continue;
            WindowTile sampled = blank;
            sampled.sample(terrain, look, directions, details[i].spacing_m);
            if (!rivers.empty()) {
                sampled.river_ink.resize(part.size());
                rivers[i].draw(part, sampled.river_ink);
            }
            if (ground) {
                mix_over(details[i], sampled, *ground);
            } else {
                ground = std::move(sampled);
            }
        }
        shade_window_tile(look, *ground, band);
    });
    return band;
}

}  // namespace terrella
