#include "support/drawing.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using Exact = Vector3<long double>;

/// The surface by its definition, from every triple of points. Cocircular ones must agree among themselves.
class PlainSurface {
public:
    explicit PlainSurface(const Contours& contours) {
        for (const auto& [place, height_m] : contours.points) {
            points_.push_back(normalized(direction_of(place).as<long double>()));
            heights_m_.push_back(height_m);
        }
        for (std::size_t a = 0; a < points_.size(); ++a) {
            for (std::size_t b = a + 1; b < points_.size(); ++b) {
                for (std::size_t c = a + 1; c < points_.size(); ++c) add_if_delaunay(a, b, c);
            }
        }
    }

    [[nodiscard]] double height_m(Vec3 direction) const {
        const Exact d = direction.as<long double>();
        for (const auto& [a, b, c] : triangles_) {
            const long double wa = dot(d, cross(points_[b], points_[c]));
            const long double wb = dot(d, cross(points_[c], points_[a]));
            const long double wc = dot(d, cross(points_[a], points_[b]));
            const long double sum = wa + wb + wc;
            if (sum > 0 && std::min({wa, wb, wc}) >= -1e-9 * sum) {
                return to_double((wa * heights_m_[a] + wb * heights_m_[b] + wc * heights_m_[c]) / sum);
            }
        }
        const auto nearest =
            std::ranges::min_element(points_, {}, [&](Exact point) { return length(point - d); });
        return heights_m_[to_size(nearest - points_.begin())];
    }

private:
    void add_if_delaunay(std::size_t a, std::size_t b, std::size_t c) {
        const Exact normal = cross(points_[b] - points_[a], points_[c] - points_[a]);
        const auto is_above = [&](Exact point) {
            return dot(normal, point - points_[a]) > 1e-14 * length(normal);
        };
        if (dot(normal, points_[a]) > 1e-12 && std::ranges::none_of(points_, is_above))
            triangles_.push_back({a, b, c});
    }

    std::vector<Exact> points_;
    std::vector<double> heights_m_;
    std::vector<std::array<std::size_t, 3>> triangles_;
};

/// Runs of nearby directions, which the vector path follows, all over the planet and close to `focus`.
std::vector<Vec3> probes(LatLon focus, double reach_deg) {
    std::vector<Vec3> directions;
    for (std::uint64_t run = 0; run < 60; ++run) {
        const Key key = Key(run);
        const double scale = run % 3 == 0 ? 100 : radians(reach_deg);
        Vec3 at = normalized(direction_of(focus) + random_direction(key).as<double>() * scale);
        const Vec3 step = random_direction(key["way"]).as<double>() * (std::min(scale, 1.0) / 30);
        for (int count = 0; count < 37; ++count) directions.push_back(at = normalized(at + step));
    }
    return directions;
}

void expect_plain_surface(Drawing drawing, LatLon focus, double reach_deg) {
    const PlainSurface plain(drawing.contours);
    const auto terrain = drawing.terrain();
    const std::vector<Vec3> directions = probes(focus, reach_deg);
    const std::vector<float> heights_m = heights_at(*terrain, directions);
    for (std::size_t index = 0; index < directions.size(); ++index) {
        ASSERT_NEAR(heights_m[index], plain.height_m(directions[index]), 2e-4) << "probe " << index;
    }
    for (const auto& [place, height_m] : drawing.contours.points)
        ASSERT_NEAR(height_at(*terrain, place), height_m, 2e-4);
}

TEST(ContourSurface, WeighsTheCornersOfAnOctant) {
    Drawing drawing;
    drawing.line(300, {{0, 0}})
        .line(600, {{0, 90}})
        .line(1200, {{90, 0}})
        .line(0, {{0, 180}, {0, -90}, {-90, 0}});
    const std::vector<float> heights_m =
        heights_at(*drawing.terrain(),
                   {normalized(Vec3{1, 1, 1}), normalized(Vec3{1, 2, 3}), normalized(Vec3{1, 1, 0})});
    EXPECT_THAT(heights_m, testing::ElementsAre(700, 850, 450));
}

TEST(ContourSurface, MatchesItsDefinitionAtEveryScale) {
    for (const double reach_deg : {180.0, 80.0, 10.0, 0.05}) {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            SCOPED_TRACE(testing::Message() << reach_deg << "°, seed " << seed);
            const LatLon centre{reach_deg > 20 ? 0.0 : 31.0, 60.0 * to_double(seed)};
            expect_plain_surface(Drawing().scatter(Key(seed), 5 + 9 * seed, centre, reach_deg), centre,
                                 reach_deg);
        }
    }
}

TEST(ContourSurface, HoldsForCocircularRingsAnywhere) {
    for (const LatLon centre : {LatLon{90, 0}, {-90, 0}, {5, 180}, {0, 0}, {80, -179}}) {
        SCOPED_TRACE(testing::Message() << centre.lat_deg << ", " << centre.lon_deg);
        expect_plain_surface(
            Drawing().ring(900, centre, 4, 8).ring(500, centre, 12, 8).ring(100, centre, 25, 8), centre, 25);
    }
}

TEST(ContourSurface, HoldsForLongThinTriangles) {
    Drawing drawing;
    for (int step = 0; step < 20; ++step)
        drawing.line(100 + step, {{0.001 * step + 1e-5 * step * step, 0.002 * (step % 3)}});
    expect_plain_surface(drawing.line(900, {{0.3, 70}}).line(0, {{-0.2, -70}}), {0, 0}, 0.5);
}

TEST(ContourSurface, HoldsWhenThePointsFillExactlyOneHemisphere) {
    expect_plain_surface(Drawing().ring(100, {90, 0}, 90, 12).line(800, {{50, 20}}), {0, 0}, 40);
    expect_plain_surface(
        Drawing().line(100, {{90, 0}, {30, 30}, {-20, 30}, {-90, 0}, {0, -150}}).line(800, {{10, 100}}),
        {0, 30}, 40);
}

TEST(ContourSurface, HoldsForPointsThatSpanNoVolume) {
    expect_plain_surface(
        Drawing().line(1, {{0, 0}}).line(2, {{0, 50}}).line(3, {{0, 170}}).line(4, {{0, -100}}), {0, 0}, 90);
    expect_plain_surface(Drawing().line(1, {{5, 5}, {5, 5}}).line(9, {{6, 7}, {6, 7}}), {5, 5}, 3);
    expect_plain_surface(Drawing().line(7, {{5, 5}, {5, 5}, {5, 5}, {5, 5}}), {5, 5}, 3);
    expect_plain_surface(Drawing().line(0, {{0, 0}, {0, 0}}).line(300, {{0, 9}}).line(600, {{9, 3}}), {3, 4},
                         5);
}

TEST(ContourSurface, TakesEveryNameOfAPlaceAsOnePoint) {
    Drawing drawing;
    drawing.line(50, {{10, 180}, {10, -180}, {10, 540}})
        .line(700, {{90, 0}, {90, 120}})
        .line(200, {{20, 350}, {20, -10}});
    expect_plain_surface(drawing.scatter(Key(3), 12, {0, 0}, 180), {50, 180}, 60);
    EXPECT_THAT(drawing.warnings, testing::IsEmpty());
}

TEST(ContourSurface, FindsTheNearestPointPastNearTwins) {
    Drawing drawing;
    for (int step = 0; step < 12; ++step) {
        drawing.line(step,
                     {{0.3 * step * step, 3.0 * step}, {0.3 * step * step + 1e-14, 3.0 * step + 1e-14}});
    }
    expect_plain_surface(drawing, {20, 15}, 60);
}

TEST(ContourSurface, IgnoresTrianglesTooSmallToCount) {
    // The determinant is 3e-14.
    Drawing drawing;
    drawing.line(10, {{0, 0}}).line(20, {{0, 1e-5}}).line(30, {{1e-5, 0}}).ring(0, {0, 0}, 5, 6);
    EXPECT_EQ(height_at(*drawing.terrain(), {2e-6, 6e-6}), 20);
}

TEST(ContourSurface, CountsABillionthOutsideTheRimAsInside) {
    Drawing drawing;
    const auto terrain =
        drawing.line(0, {{0, -10}}).line(100, {{0, 10}}).line(500, {{20, 0}, {20, 0}}).terrain();
    EXPECT_NEAR(height_at(*terrain, {-1e-8, 1e-6}), 50, 1e-3);
    EXPECT_EQ(height_at(*terrain, {-1e-7, 1e-6}), 100);
}

TEST(ContourSurface, AnswersAlikeWhateverElseIsAskedAndHoweverItWasDrawn) {
    // A lattice is all cocircular, and these probes lie on its vertices, edges, rim and lines of equal
    // distance.
    Drawing drawing;
    Drawing backwards;
    for (int index = 0; index < 81; ++index) {
        const auto add = [](Drawing& to, int at) {
            const int row = at / 9;
            to.line(Key(to_size(at)).below(9000), {{2.0 * row - 8, 2.0 * (at % 9)}});
        };
        add(drawing, index);
        add(backwards, 80 - index);
    }
    std::vector<Vec3> directions;
    for (int row = -24; row <= 24; ++row) {
        for (int column = -8; column <= 40; ++column)
            directions.push_back(direction_of({row / 2.0, column / 2.0}));
    }
    const auto terrain = drawing.terrain();
    const std::vector<float> together = heights_at(*terrain, directions);
    for (std::size_t index = 0; index < directions.size(); ++index) {
        const Vec3 elsewhere = directions[Key(index).below(static_cast<std::uint32_t>(directions.size()))];
        ASSERT_EQ(heights_at(*terrain, {directions[index]})[0], together[index]) << index;
        ASSERT_EQ(heights_at(*terrain, {elsewhere, directions[index]})[1], together[index]) << index;
    }
    EXPECT_EQ(heights_at(*backwards.terrain(), directions), together);
    expect_repeatable([&] { return bytes_of(heights_at(*drawing.terrain(), directions)); });
}

TEST(ContourSurface, IsFlatWithFewerThanFourPoints) {
    Drawing drawing;
    EXPECT_EQ(height_at(*drawing.line(500, {{0, 0}, {5, 5}, {0, 9}}).terrain({.flat_m = -20}), {2, 5}), -20);
    EXPECT_THAT(drawing.warnings, testing::ElementsAre(testing::HasSubstr("has 3 points")));
}

TEST(StoredRange, StartsAtZeroOrBelow) {
    const auto ends = [](HeightRange drawn) {
        return std::pair(stored_range(drawn).min_m, stored_range(drawn).max_m);
    };
    EXPECT_EQ(ends({200, 900}), std::pair(0.0, 900.0));
    EXPECT_EQ(ends({-900, -200}), std::pair(-900.0, -200.0));
    EXPECT_EQ(ends({-50, -50}), std::pair(-50.0, -49.0));
    EXPECT_EQ(ends({}), std::pair(0.0, 1000.0));
}

}  // namespace
}  // namespace terrella::test
