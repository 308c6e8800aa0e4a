// The layers of imagery that the atlas offers.
#pragma once

#include "tiles/tile_layer.h"

namespace terrella {

struct AtlasLayer {
    [[nodiscard]] std::string_view id() const { return name_of(picture); }

    std::string_view name;
    MapLayer picture;
};

std::span<const AtlasLayer> all_atlas_layers();

/// Those that show something of a body, or without one of bare heights. The first is always there.
std::vector<AtlasLayer> layers_of(const std::optional<Body>& body, bool has_climate, bool has_sites);

/// In a URL: "temperature", or for one month "temperature-7".
std::string layer_id(const TileLayer& layer);

std::optional<TileLayer> find_layer(std::span<const AtlasLayer> layers, std::string_view id);

}  // namespace terrella
