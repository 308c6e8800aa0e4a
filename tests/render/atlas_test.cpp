#include "base/numbers.h"
#include "render/arrows.h"
#include "render/band_scale.h"
#include "render/layer_picture.h"
#include "render/topic.h"
#include "support/bodies.h"
#include "support/image.h"
#include "support/sketch.h"
#include "support/support.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella::test {
namespace {

constexpr Projection north_polar{ProjectionKind::stereographic, {90, 0}};

const Terrain& small_world() {
    static const auto terrain = world_terrain(simulate(earthlike(), 32, ignore_warning));
    return *terrain;
}

Spot spot_of(const ProjectedPlane& plane, Vec3 direction) {
    return plane.trace(std::array{direction, normalized(direction + Vec3{1e-9, 0, 0})}).at(0).at(0).spot;
}

TEST(ProjectedPlane, InterpolatesToATenthOfAPixel) {
    for (int kind = 0; kind <= to_int(ProjectionKind::stereographic); ++kind) {
        const ProjectedPlane plane({static_cast<ProjectionKind>(kind), {0, -50}}, 1400, {3, 21, 0}, 1);
        const Tile tile{-2, 0, plane.width(), plane.height() / 2};
        Directions directions;
        plane.directions(tile, directions);
        double worst_px = 0;
        for (std::size_t i = 0; i < tile.size(); i += 37) {
            const std::size_t row = i / tile.width;
            const Spot spot{to_double(i % tile.width) - 1.5, to_double(row) + 0.5};
            if (plane.inset_px(spot) < 0.5) continue;
            const Spot found = spot_of(plane, directions[i]);
            worst_px = std::max(worst_px, std::hypot(found.x - spot.x, found.y - spot.y));
        }
        EXPECT_LT(worst_px, 0.1) << plane.projection().title();
    }
}

TEST(ProjectedMap, IsLitFromThePicturesTopLeftWhereverNorthIs) {
    for (const double lon_deg : {0, 90, 180}) {
        const Sketch hill({45, lon_deg}, [](double east_m, double north_m) {
            return std::max(4000 - std::hypot(east_m, north_m) / 75, 0.0);
        });
        const Image image(layer_picture(hill, MapStyle::hillshade, whole_year, north_polar, 300));
        const Spot top = spot_of(ProjectedPlane(north_polar, 300, {}, 1), direction_of({45, lon_deg}));
        const auto light = [&](double right, double down) {
            return image.light(to_size(top.x + right), to_size(top.y + down));
        };
        EXPECT_GT(light(-9, -9), 0.8);
        EXPECT_LT(light(9, 9), 0.6);
        EXPECT_NEAR(light(9, -9), light(-9, 9), 0.04);
    }
}

TEST(ProjectedMap, HasASmoothOutlineOfTheRightArea) {
    const Image image(
        layer_picture(small_world(), MapStyle::color, whole_year, {ProjectionKind::mollweide, {}}, 200));
    double area_px = 0;
    std::size_t partial = 0;
    for (const Pixel pixel : image.pixels) {
        area_px += (pixel >> 24) / 255.0;
        partial += pixel >> 24 > 0 && pixel >> 24 < 255 ? 1 : 0;
    }
    EXPECT_NEAR(area_px, pi * 100 * 50, 3);
    EXPECT_GT(partial, 400U);
}

TEST(Arrows, FollowTheFlowAndKeepApart) {
    const ProjectedPlane plane(north_polar, 512, {}, 1);
    const PlaneSurvey survey(plane, 256);
    const std::vector<float> eastward = survey.sample(
        [](const Directions&, std::span<float> flow) {
            for (std::size_t i = 0; i < flow.size(); i += 2) flow[i] = 5;
        },
        2);
    const std::vector<Arrow> arrows = arrows_along(plane, survey, eastward, 1, 60);
    ASSERT_GT(arrows.size(), 40U);
    const auto from_pole = [](Spot spot) { return Vec3{spot.x - 256, 256 - spot.y, 0}; };
    for (const Arrow& arrow : arrows) {
        EXPECT_NEAR(length(from_pole(arrow.spots.front())), length(from_pole(arrow.spots.back())), 0.5);
        EXPECT_GT(cross(from_pole(arrow.spots[0]), from_pole(arrow.spots[1])).z, 0)
            << "east is anticlockwise";
        for (const Arrow& other : std::span(arrows.data(), &arrow)) {
            for (const Spot spot : other.spots)
                ASSERT_GT(length(from_pole(spot) - from_pole(arrow.spots.back())), 30 * plane.pen_px());
        }
    }
}

TEST(TemperatureScale, SuitsAnyWorld) {
    for (const ValueRange kelvin : {ValueRange{88, 95}, {210, 315}, {690, 740}, {90, 700}}) {
        const BandScale scale = temperature_scale(kelvin);
        EXPECT_GT(scale.position_of(kelvin.high) - scale.position_of(kelvin.low), 15);
        EXPECT_LE(scale.edges.size(), 43U);
        for (std::size_t edge = 0; edge < scale.edges.size(); ++edge) {
            const Color below = scale.key.colors[edge];
            EXPECT_EQ(below.b > below.r, scale.edges[edge] < 273.2F) << scale.edges[edge];
        }
    }
    EXPECT_THAT(temperature_scale({88, 95}).key.caption, testing::EndsWith("K"));
    EXPECT_THAT(temperature_scale({210, 315}).key.figures, testing::IsSupersetOf({"−40", "0", "40"}));
}

TEST(TopicMap, KeepsOneScaleThroughTheMonthsAndProjections) {
    const ProjectedPlane polar(north_polar, 64, {}, 6.371e6);
    const ProjectedPlane whole({ProjectionKind::robinson, {}}, 100, {}, 6.371e6);
    EXPECT_EQ(topic_map({small_world(), polar, Layer::temperature, 1}).key.scales.at(0).figures,
              topic_map({small_world(), whole, Layer::temperature, 7}).key.scales.at(0).figures);
}

TEST(TopicMap, ListsOnlyTheClassesOnTheMap) {
    const auto groups_on = [](const MapPlane& plane) {
        std::string letters;
        for (const LegendEntry& entry :
             topic_map({small_world(), plane, Layer::koppen, whole_year}).key.entries)
            letters += entry.code[0];
        return letters;
    };
    EXPECT_THAT(groups_on(ProjectedPlane({}, 256, {}, 6.371e6)), testing::MatchesRegex("A+B+C+D*E+"));
    EXPECT_THAT(groups_on(*plane_of(Window({{90, 0}, 7e6}, 64, 6.371e6))),
                testing::Not(testing::HasSubstr("A")));
}

/// The northern plate rides over the southern in the east, and parts from it in the west.
class TwoPlates final : public Terrain {
public:
    TwoPlates() : Terrain({"Two", 6e6, false, 0, 1, {}}) {}

    void heights(const Directions&, double, std::span<float> heights_m) const override {
        std::ranges::fill(heights_m, 1.0F);
    }
    [[nodiscard]] bool has_surface() const override { return true; }
    void surface(const Directions& directions, double, Surface& surface) const override {
        surface.resize(directions.size());
    }
    void layer(Layer, const Directions& directions, double, std::span<float> plates) const override {
        for (std::size_t i = 0; i < plates.size(); ++i) plates[i] = directions.z[i] > 0 ? 1 : 0;
    }
    void plate_edges(const Directions& directions, std::span<PlateEdge> edges) const override {
        for (std::size_t i = 0; i < edges.size(); ++i) {
            edges[i] = directions.y[i] < 0   ? PlateEdge::parting
                       : directions.z[i] > 0 ? PlateEdge::riding
                                             : PlateEdge::sinking;
        }
    }
};

TEST(TopicMap, PutsTeethOnlyOnAPlateThatRides) {
    const TwoPlates terrain;
    const ProjectedPlane plane({}, 600, {}, 6e6);
    const MapContent content = topic_map({terrain, plane, Layer::plate, whole_year});
    Band band(600, 128, 64);
    content.draw(band);
    const auto red_in = [&](std::size_t row, std::size_t left) {
        return std::ranges::count_if(band.row(row).subspan(left, 260),
                                     [](Pixel pixel) { return color_of(pixel).r > 2 * color_of(pixel).g; });
    };
    EXPECT_GT(red_in(146, 320), 30);
    EXPECT_EQ(red_in(153, 320), 0);
    EXPECT_EQ(red_in(146, 20) + red_in(149, 20), 0);
    EXPECT_EQ(content.key.entries.size(), 4);
}

TEST(TopicMap, IsTheSameOnAnyMachine) {
    const Terrain& world = small_world();
    expect_repeatable([&] {
        std::string bytes;
        for (const char* layer : {"cartographic", "currents", "basins"})
            bytes += bytes_of(Image(layer_picture(world, find_map_layer(layer), whole_year,
                                                  {ProjectionKind::winkel_tripel, {0, 33}}, 72))
                                  .pixels);
        return bytes;
    });
}

}  // namespace
}  // namespace terrella::test
