// The JSON that tells the atlas's pages what there is. docs/atlas-api.md describes it.
#pragma once

#include "atlas/listing.h"
#include "atlas/open_body.h"
#include "tiles/tile_cover.h"

namespace terrella {

enum class AtlasMode : std::uint8_t { editable, read_only, static_copy };

struct OfferedLayer {
    AtlasLayer layer;
    int max_zoom;
    bool has_months;
    /// Whether its tiles go deeper in close-ups.
    bool is_in_close_ups = false;

    [[nodiscard]] bool has_legend() const;
};

struct CloseUpBox {
    GeoBox box;
    int max_zoom;
};

/// The tiles that there are of a body.
struct Offer {
    /// All that a server can make.
    static Offer whole(const OpenBody& body);

    std::vector<OfferedLayer> layers;
    int heights_max_zoom = 0;
    std::vector<CloseUpBox> close_ups = {};
};

/// Without one system to name it, its title is `source`'s name.
std::string catalogue_json(const Listing& listing, const Path& source, AtlasMode mode);

std::string body_json(const ListedBody& listed, const Listing& listing, const OpenBody& body,
                      const Offer& offer, AtlasMode mode);

std::string legend_text(const OpenBody& body, const TileLayer& layer);

}  // namespace terrella
