#include <map>
#include <numeric>

#include "base/numbers.h"
#include "painters/scatter.h"
#include "support/made.h"
#include "support/support.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella::test {
namespace {

struct Kind {
    const char* planet_class;
    int subtype;

    friend std::ostream& operator<<(std::ostream& out, Kind kind) {
        return out << kind.planet_class << kind.subtype;
    }
};

const Terrain& terrain_of(Kind kind) {
    static std::map<std::pair<std::string, int>, std::unique_ptr<Terrain>> made;
    std::unique_ptr<Terrain>& terrain = made[{kind.planet_class, kind.subtype}];
    if (terrain) return *terrain;
    const Body body =
        body_with({{"planet_class", kind.planet_class}, {"subtype", std::to_string(kind.subtype)}});
    terrain = world_terrain(simulate(body, 16, [](const std::string&) {}));
    return *terrain;
}

/// A pole, an edge and a corner of the cube that holds the nodes, and nowhere special.
constexpr std::array<LatLon, 4> places{{{90, 0}, {0, 45}, {35.264389682754654, -135}, {-21.3, 171.8}}};

Directions window(const Terrain& terrain, LatLon place, double spacing_m, std::size_t side) {
    const Vec3 up = direction_of(place);
    const Compass compass(up);
    const auto aside = [&](std::size_t index) {
        return (to_double(index) + 0.5 - to_double(side) / 2) * spacing_m / terrain.planet().radius_m;
    };
    Directions directions(side * side);
    for (std::size_t i = 0; i < directions.size(); ++i)
        directions.set(i, normalized(up + compass.east * aside(i % side) + compass.north * aside(i / side)));
    return directions;
}

std::vector<float> heights_of(const Terrain& terrain, const Directions& directions, double spacing_m) {
    std::vector<float> heights_m(directions.size());
    terrain.heights(directions, spacing_m, heights_m);
    return heights_m;
}

/// The sizes of the second differences along a window's rows, from the least.
std::vector<double> bends_of(const std::vector<float>& values, std::size_t side) {
    std::vector<double> bends;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i % side >= 2) bends.push_back(std::abs(values[i] - 2.0 * values[i - 1] + values[i - 2]));
    }
    std::ranges::sort(bends);
    return bends;
}

double upper_quartile(const std::vector<double>& sorted) {
    return sorted[sorted.size() * 3 / 4];
}

class CloseUps : public testing::TestWithParam<Kind> {
protected:
    /// Each spacing at one of the places. The next subtype pairs them otherwise, so every class tries every
    /// pair.
    static std::vector<std::pair<LatLon, double>> spots_at(std::initializer_list<double> spacings_m) {
        std::vector<std::pair<LatLon, double>> spots;
        for (const double spacing_m : spacings_m)
            spots.emplace_back(places[(spots.size() + to_size(GetParam().subtype)) % places.size()],
                               spacing_m);
        return spots;
    }

    const Terrain* terrain_ = &terrain_of(GetParam());
};

TEST_P(CloseUps, AnswerAlikeInAnyBatch) {
    for (const auto& [place, spacing_m] : spots_at({1.0, 30.0, 400.0, 6000.0})) {
        const Directions directions = window(*terrain_, place, spacing_m, 75);
        Surface all, few;
        terrain_->surface(directions, spacing_m, all);
        // One point alone, and then points in another order among others that are far away.
        for (const std::size_t count : {1U, 90U}) {
            const auto source = [&](std::size_t i) { return (i + 1) * 2311 % directions.size(); };
            Directions some(count);
            for (std::size_t i = 0; i < count; ++i)
                some.set(i, directions[source(i)] * (i % 9 == 8 ? -1 : 1));
            terrain_->surface(some, spacing_m, few);
            for (std::size_t i = 0; i < count; ++i) {
                if (i % 9 == 8) continue;
                const std::size_t j = source(i);
                ASSERT_EQ(std::tie(few.height_m[i], few.tone[i], few.stain[i], few.glow_k[i]),
                          std::tie(all.height_m[j], all.tone[j], all.stain[j], all.glow_k[j]))
                    << place.lat_deg << " at " << spacing_m << " m";
            }
        }
    }
}

TEST_P(CloseUps, AreTheSameAtAnyVectorWidth) {
    expect_repeatable([&] {
        std::string bytes;
        for (const double spacing_m : {1.0, 300.0}) {
            Surface surface;
            terrain_->surface(window(*terrain_, places[2], spacing_m, 37), spacing_m, surface);
            bytes += bytes_of(surface.height_m) + bytes_of(surface.tone) + bytes_of(surface.glow_k);
        }
        return bytes;
    });
}

TEST_P(CloseUps, AverageDownToCoarserOnes) {
    constexpr std::size_t side = 64;
    for (const auto& [place, spacing_m] : spots_at({1.0, 8.0, 60.0, 500.0, 4000.0})) {
        const auto fine_m = heights_of(*terrain_, window(*terrain_, place, spacing_m, 4 * side), spacing_m);
        const auto coarse_m =
            heights_of(*terrain_, window(*terrain_, place, 4 * spacing_m, side), 4 * spacing_m);
        std::vector<double> errors_m(coarse_m.begin(), coarse_m.end());
        for (std::size_t i = 0; i < fine_m.size(); ++i)
            errors_m[i / (16 * side) * side + i % (4 * side) / 4] -= fine_m[i] / 16.0;
        const double error_m =
            std::sqrt(std::inner_product(errors_m.begin(), errors_m.end(), errors_m.begin(), 0.0)) / side;
        EXPECT_LT(error_m / (std::ranges::max(fine_m) - std::ranges::min(fine_m)), 0.05)
            << place.lat_deg << " at " << spacing_m << " m";
    }
}

TEST_P(CloseUps, HaveReliefAndToneAtAMetre) {
    for (const LatLon place : places) {
        Surface surface;
        terrain_->surface(window(*terrain_, place, 1, 192), 1, surface);

        EXPECT_GT(upper_quartile(bends_of(surface.height_m, 192)), 0.005) << place.lat_deg;
        EXPECT_GT(upper_quartile(bends_of(surface.tone, 192)), 0.001) << place.lat_deg;
    }
}

TEST_P(CloseUps, ShowNoRoundingAndNoSeam) {
    // Samples 10 cm apart, of ground with nothing in it under 20 m, lie on a smooth curve.
    for (const LatLon place : places) {
        const auto bends_m = bends_of(heights_of(*terrain_, window(*terrain_, place, 0.1, 128), 10), 128);
        EXPECT_LT(upper_quartile(bends_m), 0.005) << place.lat_deg;
        EXPECT_LT(bends_m.back(), 0.15) << place.lat_deg;
    }
}

TEST_P(CloseUps, HaveNoWalls) {
    // A step stays as high however closely it is sampled, so halve the steepest pairs of samples down to 2 m.
    const double radius_m = terrain_->planet().radius_m;
    constexpr std::size_t count = 40000;
    Directions line(count);
    for (std::size_t i = 0; i < count; ++i)
        line.set(i, direction_of({20 * std::sin(to_double(i) * 4e-4), to_double(i) * 360 / count}));
    const auto heights_m = heights_of(*terrain_, line, 300);
    std::vector<std::size_t> order(count - 1);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return -std::abs(heights_m[i + 1] - heights_m[i]); });
    for (const std::size_t start : std::span(order).first(30)) {
        Directions three(3);
        three.set(0, line[start]);
        three.set(2, line[start + 1]);
        float rise_m = 0;
        while (length(three[2] - three[0]) * radius_m > 2) {
            three.set(1, normalized(three[0] + three[2]));
            const auto at_m = heights_of(*terrain_, three, 300);
            const float first_m = std::abs(at_m[1] - at_m[0]), second_m = std::abs(at_m[2] - at_m[1]);
            three.set(first_m > second_m ? 2 : 0, three[1]);
            rise_m = std::max(first_m, second_m);
        }
        EXPECT_LT(rise_m, 6) << place_of(three[0]).lat_deg << ", " << place_of(three[0]).lon_deg;
    }
}

std::vector<Kind> solid_kinds() {
    std::vector<Kind> kinds;
    for (const char* name : {"barren", "frozen", "volcanic", "molten"}) {
        for (int subtype = name == std::string_view("frozen") ? 2 : 0; subtype < 8; ++subtype)
            kinds.push_back({name, subtype});
    }
    return kinds;
}

INSTANTIATE_TEST_SUITE_P(Painted, CloseUps, testing::ValuesIn(solid_kinds()));

TEST(Sites, AreAsDenseAtACubesCornerAsOnItsFace) {
    for (const LatLon place : places) {
        const double expected = 1e9 * pi * square(0.003);
        EXPECT_NEAR(to_double(sites_in({direction_of(place), 0.003}, 1e9, Key(1)).size()) / expected, 1,
                    0.02);
    }
}

TEST(Sites, AreTheSameInAnyCap) {
    const Cap small{normalized(Vec3{1, 1.01, 0.99}), 0.05};
    std::vector<Site> expected = sites_in({{1, 0, 0}, 3}, 2e4, Key(1));
    std::erase_if(expected, [&](const Site& site) { return !small.holds(site.centre); });
    EXPECT_GT(expected.size(), 100);
    EXPECT_TRUE(std::ranges::equal(sites_in(small, 2e4, Key(1)), expected, {}, &Site::centre, &Site::centre));
}

}  // namespace
}  // namespace terrella::test
