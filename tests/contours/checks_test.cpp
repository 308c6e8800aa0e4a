#include "contours/checks.h"

#include "support/drawing.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(ContourChecks, FindNothingWrongWithNestedRings) {
    Drawing drawing;
    for (const LatLon centre : {LatLon{90, 0}, {0, 180}, {0, 0}}) {
        for (int step = 1; step < 20; ++step) drawing.ring(step, centre, step, 300);
    }
    EXPECT_THAT(check_contours(drawing.contours), IsEmpty());
}

TEST(ContourChecks, NameCrossingFeaturesAndThePlace) {
    Drawing drawing;
    drawing.ring(1, {50, 50}, 3, 9).line(100, {{0, 170}, {0, -170}}).line(200, {{-5, -175}, {5, -175}});
    EXPECT_THAT(
        check_contours(drawing.contours),
        ElementsAre(HasSubstr("features 2 and 3, at lat 0, lon -175: contours cross (100 m and 200 m)")));
}

TEST(ContourChecks, FindALineThatCrossesItself) {
    EXPECT_THAT(check_contours(Drawing().line(5, {{-1, -1}, {1, 1}, {-1, 1}, {1, -1}}).contours),
                ElementsAre(HasSubstr("feature 1, at lat 0, lon 0: contours cross")));
}

TEST(ContourChecks, CountATouchOnlyBetweenDifferentHeights) {
    const auto touching = [](double height_m) {
        return check_contours(
            Drawing().line(5, {{-9, 30}, {9, 30}}).line(height_m, {{2, 30}, {2, 40}}).contours);
    };
    EXPECT_THAT(touching(5), IsEmpty());
    EXPECT_THAT(touching(6), ElementsAre(HasSubstr("lat 2, lon 30")));
}

TEST(ContourChecks, DoNotMistakeTheFarSideOfThePlanetForACrossing) {
    EXPECT_THAT(
        check_contours(Drawing().line(1, {{0, -80}, {0, 80}}).line(2, {{-80, 180}, {80, 180}}).contours),
        IsEmpty());
}

TEST(ContourChecks, FindOnePointWithTwoHeightsUnderAnyName) {
    Drawing drawing;
    drawing.line(100, {{10, 170}, {10, 180}})
        .line(100, {{10, 170}, {20, 160}})
        .line(250, {{10, -180}, {0, -170}});
    EXPECT_THAT(check_contours(drawing.contours),
                ElementsAre(HasSubstr(
                    "features 1 and 3, at lat 10, lon 180: one point has two heights, 100 m and 250 m")));
}

TEST(ContourChecks, FindStreamDigitisedLines) {
    EXPECT_THAT(check_contours(Drawing().ring(1, {0, 0}, 0.01, 30).ring(2, {0, 0}, 1, 4000).contours),
                ElementsAre(testing::AllOf(HasSubstr("feature 2, at lat 0, lon 1: 4001 vertices"),
                                           HasSubstr("stream-digitised"))));
}

TEST(ContourChecks, NameTheFirstFewAndGiveUpOnATangle) {
    Drawing drawing;
    for (int step = 0; step < 120; ++step) {
        drawing.line(step, {{-20, 0.1 * step}, {20, 0.1 * step}})
            .line(step, {{0.1 * step, -20}, {0.1 * step, 20}});
    }
    const std::vector<std::string> warnings = check_contours(drawing.contours);
    ASSERT_EQ(warnings.size(), 12);
    EXPECT_THAT(warnings[10], HasSubstr("more pairs of contours that cross"));
    EXPECT_THAT(warnings[11], HasSubstr("too tangled"));
}

}  // namespace
}  // namespace terrella::test
