#pragma once

#include <list>
#include <mutex>

#include "atlas/layers.h"
#include "atlas/listed_body.h"
#include "sources/sites.h"
#include "tiles/tile_painter.h"
#include "valleys/cache.h"

namespace terrella {

inline constexpr TileGrid atlas_grid{TileScheme::merged, 256};
/// Along each side of a tile of heights.
inline constexpr std::size_t height_samples = 65;

/// A body's terrain, and all that the atlas makes of it. It is safe to call from many threads.
class OpenBody {
public:
    /// Takes as long as a command would to open it.
    explicit OpenBody(const ListedBody& listed);

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Terrain& terrain() const { return *source_.terrain; }
    [[nodiscard]] const Planet& planet() const { return terrain().planet(); }
    [[nodiscard]] bool has_ground() const { return !planet().body || !planet().body->is_giant(); }
    [[nodiscard]] bool has_climate() const { return has_climate_; }
    [[nodiscard]] const std::vector<LaidSite>& sites() const { return sites_; }
    [[nodiscard]] const std::vector<AtlasLayer>& layers() const { return layers_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    /// The first zoom of imagery whose pixels are no larger than this.
    [[nodiscard]] int zoom_for(double pixel_m) const;
    /// Of imagery, and of heights, which have a quarter as many samples across.
    [[nodiscard]] int deepest_zoom() const;
    [[nodiscard]] int deepest_heights_zoom() const {
        return std::min(deepest_zoom() + 2, TileLevel::deepest_zoom);
    }

    [[nodiscard]] MapKey legend(const TileLayer& layer) const;
    /// These give the bytes of files.
    [[nodiscard]] std::string imagery(const TileLayer& layer, XyzTile tile) const;
    [[nodiscard]] std::string heights(XyzTile tile) const;

private:
    struct Painter {
        [[nodiscard]] static std::size_t bytes() { return 1 << 20; }

        std::unique_ptr<const TilePainter> of_tiles;
    };

    [[nodiscard]] std::shared_ptr<const Painter> painter(const TileLayer& layer) const;

    Source source_;
    std::vector<LaidSite> sites_;
    std::vector<std::string> warnings_;
    bool has_climate_ = false;
    std::vector<AtlasLayer> layers_;
    mutable Cache<std::pair<std::string_view, int>, Painter> painters_{40 * Painter::bytes()};
};

/// Keeps the bodies last used open, as far as about a gigabyte allows. It is safe to call from many threads.
class OpenBodies {
public:
    /// Null unless it is open. This never waits.
    std::shared_ptr<const OpenBody> find(const ListedBody& listed);
    std::shared_ptr<const OpenBody> open(const ListedBody& listed);

private:
    struct Kept {
        std::string version;
        /// In planets of the usual size.
        double weight;
        std::shared_ptr<const OpenBody> body;
    };

    /// One at a time, since opening takes more memory than staying open.
    std::mutex opening_;
    std::mutex mutex_;
    std::list<Kept> newest_first_;
};

}  // namespace terrella
