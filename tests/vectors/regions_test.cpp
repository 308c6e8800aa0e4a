#include "vectors/regions.h"

#include "base/random.h"
#include "gis/map_lines.h"
#include "gis/ogr_shapes.h"
#include "gis/polygons.h"
#include "support/support.h"

namespace terrella::test {
namespace {

constexpr double radius_m = 1e6;

/// Any label at any node, and borders that pass as near the nodes as they may.
Partition confetti(const SampleLattice& lattice, Key key, Label labels) {
    const auto key_at = [&lattice, key](Spot spot) {
        const Vec3 place = lattice.direction_at(spot) * 1e12;
        const auto whole = [](double value) { return static_cast<std::uint64_t>(std::llround(value)); };
        return key[whole(place.x)][whole(place.y)][whole(place.z)];
    };
    const auto labels_of = [=, &lattice](Strip strip) {
        std::vector<Label> all;
        for (std::size_t row = strip.top; row < strip.top + strip.rows; ++row) {
            for (std::size_t column = 0; column < lattice.columns(); ++column)
                all.push_back(1 + key_at({to_double(column), to_double(row)}).below(labels));
        }
        return all;
    };
    const auto shares_of = [=](std::span<const Step> steps) {
        std::vector<double> all;
        for (const Step& step : steps) all.push_back(to_double(key_at(step.at(0.5)).below(3)) / 2);
        return all;
    };
    return {labels_of, shares_of};
}

double square_degrees_in(const OGRGeometry& geometry) {
    return wkbFlatten(geometry.getGeometryType()) == wkbPolygon ? geometry.toPolygon()->get_Area()
                                                                : geometry.toMultiPolygon()->get_Area();
}

/// By GEOS: each is valid, and together they cover just what a single region would, and that once.
void expect_a_tiling(const Frame& frame, Key key, Label labels) {
    const SampleLattice lattice(frame);
    const std::vector<Polygon> whole = trace_regions(lattice, confetti(lattice, key, 1), {}).at(0).polygons;
    std::vector<Polygon> all;
    for (const Region& region : trace_regions(lattice, confetti(lattice, key, labels), {})) {
        ASSERT_TRUE(ogr_geometry_of(region.polygons)->IsValid());
        all.insert(all.end(), region.polygons.begin(), region.polygons.end());
    }
    const auto parts = ogr_geometry_of(all);
    const std::unique_ptr<OGRGeometry> covered(parts->UnionCascaded());
    EXPECT_NEAR(square_degrees_in(*parts) / square_degrees_in(*covered), 1, 1e-9);
    EXPECT_NEAR(area_of(all) / area_of(whole), 1, 1e-3);
    const auto ring_count = [](const OGRGeometry& geometry) {
        const std::unique_ptr<OGRGeometry> rings(
            OGRGeometryFactory::forceToMultiLineString(geometry.clone()));
        return rings->toMultiLineString()->getNumGeometries();
    };
    EXPECT_EQ(ring_count(*covered), ring_count(*ogr_geometry_of(whole)));
}

TEST(Regions, TileAWholePlanet) {
    for (const Label labels : {2U, 5U}) expect_a_tiling(Frame(12, radius_m), Key(labels), labels);
    const SampleLattice lattice(Frame(4, radius_m));
    EXPECT_NEAR(area_of(trace_regions(lattice, confetti(lattice, Key(1), 1), {}).at(0).polygons), 4 * pi,
                1e-9);
}

TEST(Regions, TileAWindowThatTouchesOrHoldsAPoleOrTheSeam) {
    const std::vector<WindowPlace> places{
        {{0, 180}, 1e4},    {{10, 180}, 1e4, 5e3}, {{10, -180}, 1e4, -5e3},  {{90, 0}, 1e4},
        {{-90, 33}, 1},     {{90, 0}, 1e4, 5e3},   {{90, 0}, 1e4, 5e3, 5e3}, {{-90, 0}, 1e4, 1234, -5e3},
        {{89.9, 170}, 1e4}, {{0, 0}, 4e6},         {{0, 180}, 4e6}};
    for (Label index = 0; const WindowPlace& place : places) {
        for (const std::size_t size : {6U, 7U}) {
            SCOPED_TRACE(testing::Message() << "place " << index / 2 << ", size " << size);
            ++index;
            expect_a_tiling(Frame(Window(place, size, radius_m)), Key(index), 2 + index % 3);
        }
    }
}

TEST(Polygons, MayTouchTheSeamAtAPoint) {
    Line diamond{{180, 0}, {179, 1}, {178, 0}, {179, -1}, {180, 0}};
    EXPECT_EQ(square_degrees_in(*ogr_geometry_of(polygons_within({diamond}, 1e6))), 2);
    std::ranges::reverse(diamond);
    const std::vector<Polygon> rest = polygons_within({diamond}, 1e6);
    EXPECT_EQ(square_degrees_in(*ogr_geometry_of(rest)), 360 * 180 - 2);
    EXPECT_TRUE(ogr_geometry_of(rest)->IsValid());
}

TEST(MapLines, AreCutEachTimeTheyCrossTheSeam) {
    const Line line{{179.9, 10, 400}, {-179.7, 10.4, 200}, {179.9, 10.8, 100}};
    const std::vector<Line> parts = lay_on_map([&](double stop) { return line.at(to_size(stop)); }, 3, 1e6);
    ASSERT_EQ(parts.size(), 3U);
    EXPECT_TRUE(parts[0].back().is_at({180, 10.1}));
    EXPECT_TRUE(parts[1].front().is_at({-180, 10.1}));
    EXPECT_NEAR(parts[1].front().height_m, 350, 1e-6);
    EXPECT_TRUE(parts[1].back().is_at({-180, 10.7}));
    EXPECT_TRUE(parts[2].front().is_at({180, 10.7}));
}

TEST(MapLines, GoUpOneMeridianToAPoleAndDownAnother) {
    const auto over_the_pole = [](double stop) {
        const LatLon place = place_of({0, (0.3 - stop) / 1000, 1});
        return Position{place.lon_deg, place.lat_deg};
    };
    const std::vector<Line> parts = lay_on_map(over_the_pole, 2, 1e8);
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_TRUE(parts[0].back().is_at({90, 90}));
    EXPECT_TRUE(parts[1].front().is_at({-90, 90}));
    EXPECT_NEAR(length_of(parts), 1e-3, 1e-9);
}

}  // namespace
}  // namespace terrella::test
