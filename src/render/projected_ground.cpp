#include "render/projected_ground.h"

#include "render/map_shading.h"
#include "render/normals.h"
#include "render/plane_survey.h"

namespace terrella {
namespace {

struct ProjectedGround {
    void draw(Band& band) const {
        Directions directions;
        Surface surface;
        SlopeScales scales;
        std::vector<float> river_ink(square(Ink::tile_px));
        for (const Tile tile : plane.tiles_of(band)) {
            plane.directions(tile.with_margin(), directions);
            sample_surface(terrain, directions, plane.spacing_m(), surface);
            scales.measure(directions, tile, 1, to_float(look.exaggeration / look.radius_m));
            if (rivers) rivers->draw(tile, river_ink);
            shade_map_tile(look, scales, tile, surface, river_ink, band);
        }
    }

    const Terrain& terrain;
    const ProjectedPlane& plane;
    MapLook look;
    std::optional<Ink> rivers;
};

std::bitset<biome_count> biomes_on(const Terrain& terrain, const MapPlane& plane) {
    const auto classify = [&](const Directions& directions, std::span<float> biomes) {
        terrain.layer(Layer::biome, directions, plane.spacing_m(), biomes);
    };
    std::bitset<biome_count> seen;
    for (const float biome : PlaneSurvey(plane, 640).sample(classify)) {
        if (!std::isnan(biome)) seen[to_size(biome)] = true;
    }
    return seen;
}

}  // namespace

MapContent projected_ground(const Terrain& terrain, const ProjectedPlane& plane, MapStyle style) {
    if (style == MapStyle::normal || style == MapStyle::object_normal) {
        return {[&terrain, &plane, style](Band& band) {
            draw_normals(terrain, plane, style == MapStyle::object_normal, band);
        }};
    }
    const auto ground = std::make_shared<ProjectedGround>(
        ProjectedGround{terrain, plane, MapLook(terrain, style, plane.spacing_m(), plane.pen_px()), {}});
    MapContent content{[ground](Band& band) { ground->draw(band); }};
    content.is_true_color = ground->look.palette.is_true_color && style != MapStyle::hillshade;
    if (!is_annotated(style)) return content;

    const Palette& palette = ground->look.palette;
    ground->rivers = plane.rivers(terrain);

    if (plane.projection().kind == ProjectionKind::equirectangular) {
        content.panels = map_panels(terrain, palette, plane.width(), plane.height(), plane.pen_px(),
                                    plane.projection().centre.lon_deg);
    } else {
        content.key = {caption_of(terrain.planet()),
                       {},
                       legend_of(terrain.planet(), palette,
                                 palette.has_climate && !palette.paints ? biomes_on(terrain, plane) : 0)};
    }
    return content;
}

}  // namespace terrella
