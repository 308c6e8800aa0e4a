#include <map>
#include <numeric>
#include <ranges>

#include "body/steering.h"
#include "geology/craters.h"
#include "geology/ice_cracks.h"
#include "geology/margins.h"
#include "geology/relief.h"
#include "support/bodies.h"
#include "support/support.h"

namespace terrella::test {
namespace {

TEST(Mosaic, ClaimsAgreeWithTryingEveryPieceAndBlendWithoutSteps) {
    const Mosaic mosaic(Key(1), 60, 0.1F);
    Points circle(20000);
    for (std::size_t i = 0; i < circle.size(); ++i) {
        circle.set(i, direction_of({25, 0.018 * to_double(i)}).as<float>());
    }

    float previous = NAN;
    for (std::size_t first = 0; first < circle.size(); first += 100) {
        Points patch;
        patch.assign(circle, first, 100);
        const auto claims = mosaic.claims(patch);
        for (std::size_t i = 0; i < patch.size(); ++i) {
            ASSERT_EQ(claims[i].list[0].piece, mosaic.piece_at(patch[i]));
            const float blend = claims[i].blend(0.1F, [](std::size_t piece) { return Key(2)[piece].unit(); });
            ASSERT_FALSE(std::abs(blend - previous) > 0.01F);
            previous = blend;
        }
    }
}

/// The extremes across the border of two plates that close, or part, head on.
CellLandforms extremes_across(int first_continent, int second_continent, float closing) {
    Plates world{Mosaic(Key(1), 20, Plates::reach_rad), std::vector<Plate>(20)};
    const Vec3f axis = normalized(cross(world.mosaic.site(0), world.mosaic.site(1)));
    world.plates[0] = {first_continent, axis * (closing / 2)};
    world.plates[1] = {second_continent, axis * (-closing / 2)};
    const PlateMargin margin(world, 0, 1, Key(2));

    CellLandforms most;
    for (int step = -150; step <= 150; ++step) {
        CellLandforms land;
        margin.shape(normalized(world.mosaic.site(0) + world.mosaic.site(1)), 0.002F * to_float(step), 1, {},
                     land);
        most.range_m = std::max(most.range_m, land.range_m);
        most.sea_floor_m = std::min(most.sea_floor_m, land.sea_floor_m);
        most.ridge_m = std::max(most.ridge_m, land.ridge_m);
        most.island_arc = std::max(most.island_arc, land.island_arc);
        most.rift = std::max(most.rift, land.rift);
    }
    return most;
}

TEST(Margins, CrustAndClosingSpeedChooseTheLandform) {
    const auto forms = [](const CellLandforms& land) {
        return std::string(land.range_m > 2400 ? "range " : "") +
               (land.sea_floor_m < -2000 ? "trench " : "") + (land.island_arc > 0.5F ? "arc " : "") +
               (land.ridge_m > 1500 ? "ridge " : "") + (land.rift > 0.3F ? "rift " : "");
    };
    EXPECT_EQ(forms(extremes_across(0, 0, 1)), "range ");
    EXPECT_EQ(forms(extremes_across(0, Plate::oceanic, 1)), "range trench ");
    EXPECT_EQ(forms(extremes_across(Plate::oceanic, Plate::oceanic, 1)), "trench arc ");
    EXPECT_EQ(forms(extremes_across(Plate::oceanic, Plate::oceanic, -1)), "ridge ");
    EXPECT_EQ(forms(extremes_across(0, 0, -1)), "rift ");
}

TEST(Relief, HasTwoLevelsWithLittleBetween) {
    const Grid& grid = Grid::of(64);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Relief relief = raise_relief(grid, earthlike({"land_fraction=0.29"}), Key(seed));
        const auto share = [&](float low_m, float high_m) {
            const auto within = [&](float height_m) { return height_m > low_m && height_m < high_m; };
            return to_double(std::count_if(relief.height_m.begin(), relief.height_m.end(), within)) /
                   to_double(grid.size());
        };
        EXPECT_GT(share(-200, 800), 3 * share(-2000, -1000));
        EXPECT_GT(share(-4800, -3800), 3 * share(-2000, -1000));
        EXPECT_NEAR(share(0, 1e5F), 0.29, 0.04);
    }
}

TEST(Relief, HasGreatPlatesAndSmallOnesWhoseEdgesMatchTheSeaFloor) {
    const Grid& grid = Grid::of(64);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Relief relief = raise_relief(grid, earthlike({"land_fraction=0.29"}), Key(seed));
        std::map<std::uint32_t, double> shares;
        std::map<PlateEdge, std::vector<float>> depths_m;
        std::map<std::pair<PlateEdge, PlateEdge>, int> meetings;
        for (Cell cell = 0; cell < grid.size(); ++cell) {
            shares[relief.plate[cell]] += 1 / to_double(grid.size());
            const Cell other = grid.neighbours[cell].front();
            if (relief.plate[other] == relief.plate[cell]) continue;
            ++meetings[std::minmax(relief.plate_edge[cell], relief.plate_edge[other])];
            if (relief.height_m[cell] < -1000)
                depths_m[relief.plate_edge[cell]].push_back(-relief.height_m[cell]);
        }
        EXPECT_EQ(shares.size(), drawn_plate_count(Key(seed)["structure"]["plates"]));
        const auto [least, greatest] = std::ranges::minmax(shares | std::views::values);
        EXPECT_NEAR(greatest, 0.2, 0.06);
        EXPECT_GT(greatest, 6 * least);

        const auto mean_depth_m = [&](PlateEdge edge) {
            return std::reduce(depths_m[edge].begin(), depths_m[edge].end()) /
                   to_float(depths_m[edge].size());
        };
        EXPECT_GT(mean_depth_m(PlateEdge::sinking), mean_depth_m(PlateEdge::parting) + 1500);
        EXPECT_GT((meetings[{PlateEdge::sinking, PlateEdge::riding}]),
                  (10 * (meetings[{PlateEdge::riding, PlateEdge::riding}] +
                         meetings[{PlateEdge::sinking, PlateEdge::sinking}])));
        EXPECT_FALSE(depths_m.contains(PlateEdge::unknown));
    }
}

TEST(Craters, SurviveOnlyWithoutWeatherAndTectonics) {
    const Grid& grid = Grid::of(64);
    const auto deepest_m = [&](const Body& body) {
        Field height_m(grid.size());
        add_craters(grid, body, Key(1), height_m);
        return -*std::min_element(height_m.begin(), height_m.end());
    };
    EXPECT_EQ(deepest_m(earthlike()), 0);
    EXPECT_GT(deepest_m(earthlike({"pressure_atm=0", "tectonics=none"})), 500);
}

TEST(IceCracks, MarkTheSamePlacesHoweverTheyAreAskedFor) {
    // A tight batch is tried against few cracks, and one that spans the planet against all.
    const IceCracks cracks(Key(1), true);
    Points line(4000);
    for (std::size_t i = 0; i < line.size(); ++i) {
        line.set(i, direction_of({10, 0.01 * to_double(i)}).as<float>());
    }
    Points scattered(2 * line.size());
    for (std::size_t i = 0; i < scattered.size(); ++i) {
        scattered.set(i, line[i / 2] * (i % 2 == 0 ? 1.0F : -1.0F));
    }

    const IceCracks::Marks tight = cracks.at(line, 2e-4F);
    const IceCracks::Marks wide = cracks.at(scattered, 2e-4F);
    for (std::size_t i = 0; i < line.size(); ++i) {
        ASSERT_EQ(tight.stain[i], wide.stain[2 * i]);
        ASSERT_EQ(tight.ridge[i], wide.ridge[2 * i]);
    }
    EXPECT_THAT(std::count(tight.stain.begin(), tight.stain.end(), 0.0F),
                testing::AllOf(testing::Gt(2000), testing::Lt(3950)));
}

}  // namespace
}  // namespace terrella::test
