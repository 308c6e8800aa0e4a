#include "pack/pack_terrain.h"

#include <fmt/format.h>

#include <utility>

#include "base/error.h"
#include "pack/neighbourhood.h"

namespace terrella {
namespace {

/// Floats are stored unclamped, so only reading them all can tell how far they reach.
HeightRange shares_of_floats(const PackFile& pack) {
    const Layout& layout = pack.layout();
    HeightRange shares{0, 1};
    for (TileId tile{layout.coarsest, 0}; tile.level <= layout.finest; ++tile.level) {
        for (tile.index = 0; tile.index < healpix::cell_count(tile.nside()); ++tile.index) {
            const auto* samples = reinterpret_cast<const float*>(pack.tiles().find(tile));
            if (samples == nullptr) continue;
            pack.tiles().note_read();
            for (const float share : std::span(samples, layout.tile_samples())) {
                if (share >= 0 && share <= 1) continue;
                if (!(std::abs(share * pack.manifest().range.span_m()) < 2 * largest_height_m)) {
                    throw Error(fmt::format(
                        "{}: not a sound height pack: tile {} at nside {} holds {}; copy or pack it again",
                        pack.path().string(), tile.index, tile.nside(), share));
                }
                shares.add(share);
            }
        }
    }
    return shares;
}

class PackTerrain final : public Terrain {
public:
    PackTerrain(Planet planet, std::shared_ptr<const PackFile> pack)
        : Terrain(std::move(planet)), pack_(std::move(pack)) {}

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        const Pyramid& tiles = pack_->tiles();
        const HeightRange range = pack_->manifest().range;
        const double res = to_double(tiles.layout().tile_res);
        const int level = level_for(spacing_m);
        TileId last;
        Neighbourhood stored;
        healpix::FaceCell corner;
        for (std::size_t at = 0; at < directions.size(); ++at) {
            const healpix::FacePoint point = healpix::face_point_of(directions[at]);
            const TileId tile{level, healpix::index_holding(point, std::int64_t{1} << level)};
            if (std::exchange(last, tile) != tile) {
                if (const TileId found = tiles.nearest_stored(tile); found != stored.centre()) {
                    stored = Neighbourhood(tiles, found);
                    corner = found.cell();
                }
            }
            const auto within = [&](double along, std::int64_t start) {
                return std::clamp(along * to_double(stored.centre().nside()) - to_double(start), 0.0, 1.0) *
                           res -
                       0.5;
            };
            const double share = stored.between(within(point.x, corner.x), within(point.y, corner.y));
            heights_m[at] = to_float(share * range.span_m() + range.min_m);
        }
    }

private:
    [[nodiscard]] int level_for(double spacing_m) const {
        const Layout& layout = pack_->layout();
        int level = layout.coarsest;
        // A level's spacing, rounded for print, still picks that level.
        while (level < layout.finest && layout.spacing_m(level, planet().radius_m) > spacing_m * 1.01)
            ++level;
        return level;
    }

    std::shared_ptr<const PackFile> pack_;
};

}  // namespace

std::unique_ptr<Terrain> pack_terrain(Planet planet, std::shared_ptr<const PackFile> pack) {
    const HeightRange range = pack->manifest().range;
    const HeightRange shares =
        pack->layout().encoding == Encoding::u16 ? HeightRange{0, 1} : shares_of_floats(*pack);
    planet.lowest_m = to_float(shares.min_m * range.span_m() + range.min_m);
    planet.highest_m = to_float(shares.max_m * range.span_m() + range.min_m);
    return std::make_unique<PackTerrain>(std::move(planet), std::move(pack));
}

}  // namespace terrella
