#include "render/window_map.h"

#include <memory>

#include "base/numbers.h"
#include "base/parallel.h"
#include "render/map_plane.h"
#include "render/normals.h"
#include "render/window_overlay.h"
#include "render/window_rivers.h"
#include "render/window_shading.h"

namespace terrella {
namespace {

class WindowMap {
public:
    WindowMap(const Terrain& terrain, const Window& window, MapStyle style,
              std::optional<ContourLines> contours)
        : terrain_(terrain), window_(window), look_(terrain, style, window.spacing_m()) {
        const bool is_map = is_annotated(style);
        const float pen_px = window_pen_px(window.width());
        look_.hairline_px = std::sqrt(pen_px);
        if (!is_map && !contours) return;
        WindowSurvey survey(terrain, window);
        if (contours)
            look_.contour_interval_m = contours->interval_m.value_or(contour_interval_for(survey, window));
        if (!is_map) return;
        look_.fit_to(survey);
        survey_ = std::move(survey);
        run_together([&] { rivers_ = window_rivers(terrain, window, pen_px); },
                     [&] { overlay_ = window_overlay(terrain, window, &look_); });
    }

    void add(const Overprint& overprint) {
        const bool is_true_color = look_.palette.is_true_color && look_.style != MapStyle::hillshade;
        if (!overlay_)
            overlay_.emplace(window_.width(), window_.height(), window_pen_px(window_.width()),
                             is_true_color);
        overprint({plane_of(window_), *overlay_});
    }

    void draw(Band& band) const {
        Directions directions;
        WindowTile tile;
        for (const Tile part : Ink::tiles_of(band)) {
            tile.tile = part;
            window_.directions(tile.tile.with_margin(), directions);
            sample(directions, tile);
            shade_window_tile(look_, tile, band);
        }
        if (overlay_) overlay_->lay_over(band);
    }

private:
    void sample(const Directions& directions, WindowTile& tile) const {
        tile.sample(terrain_, look_, directions, window_.spacing_m());
        if (!survey_) return;
        survey_->landforms(tile.tile, tile.landforms);
        tile.river_ink.resize(square(Ink::tile_px));
        rivers_->draw(tile.tile, tile.river_ink);
    }

    const Terrain& terrain_;
    Window window_;
    WindowLook look_;
    /// A map has all three, and a texture none unless it is overprinted.
    std::optional<WindowSurvey> survey_;
    std::optional<Ink> rivers_;
    std::optional<Lettering> overlay_;
};

}  // namespace

Picture window_picture(const Terrain& terrain, const Window& window, MapStyle style,
                       std::optional<ContourLines> contours, const Overprint& overprint) {
    if (style == MapStyle::normal || style == MapStyle::object_normal)
        return normal_picture(terrain, window, style == MapStyle::object_normal);
    const auto map = std::make_shared<WindowMap>(terrain, window, style, contours);
    if (overprint) map->add(overprint);
    return {window.width(), window.height(), false, [map](Band& band) { map->draw(band); }};
}

}  // namespace terrella
