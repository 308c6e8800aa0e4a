#include "lava/obstacles.h"

#include "base/random.h"
#include "support/support.h"

namespace terrella {
namespace {

TEST(Obstacles, AreFoundAsByLookingAtEveryCellEvenOffTheMap) {
    Raster obstacle(PlaneGrid{150, 97, 2, {-10, 40}});
    for (const auto& [column, row] : {std::pair{0, 0}, {31, 32}, {64, 63}, {149, 96}, {100, 0}})
        obstacle(column, row) = 1;
    const Obstacles obstacles(obstacle);
    int found = 0;
    for (std::uint64_t trial = 0; trial < 5000; ++trial) {
        const Key key = Key(1)[trial];
        const EastNorth place{key["east"].between(-40, 320), key["north"].between(-180, 70)};
        const double reach_m = key["reach"].between(0, 40);
        ASSERT_EQ(obstacles.is_near(place, reach_m), has_obstacle_near(obstacle, place, reach_m)) << trial;
        found += obstacles.is_near(place, reach_m) ? 1 : 0;
    }
    EXPECT_GT(found, 100);
}

}  // namespace
}  // namespace terrella
