// The page round a projected map: its margins, outline, graticule, title and key.
#pragma once

#include "render/lettering.h"
#include "render/map_key.h"
#include "render/overprint.h"
#include "render/projected_plane.h"

namespace terrella {

/// What a page shows.
struct MapContent {
    /// Draws the plane's tiles of a band.
    std::function<void(Band&)> draw;
    MapKey key = {};
    std::vector<MapLabel> labels = {};
    bool is_true_color = false;
    /// If an equirectangular map has these, they stand in for its key.
    std::vector<Panel> panels = {};
};

/// Room for a title above and for labels all round. An equirectangular map has none, and fills its picture.
Margins page_margins(const Projection& projection, std::size_t width);

/// On paper, with the key below the map, where it hides nothing. The plane has `page_margins`.
Picture lettered_page(const std::shared_ptr<const ProjectedPlane>& plane, const MapContent& content,
                      const Overprint& overprint);

/// The map alone, and transparent outside its outline.
Picture bare_page(const std::shared_ptr<const ProjectedPlane>& plane, const MapContent& content,
                  const Overprint& overprint);

}  // namespace terrella
