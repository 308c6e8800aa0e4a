#include <set>

#include "body/color_words.h"
#include "body/star_color.h"
#include "support/made.h"
#include "support/support.h"

namespace terrella::test {
namespace {

std::set<std::string_view> drawn_names(const char* planet_class, const char* distance_au,
                                       const char* air = "rand") {
    std::set<std::string_view> names;
    for (int seed = 0; seed < 80; ++seed) {
        const Body body = body_with({{"planet_class", planet_class},
                                     {"seed", std::to_string(seed)},
                                     {"orbit.distance_au", distance_au},
                                     {"atmosphere", air}});
        names.insert(body.subtype_row().name);
    }
    return names;
}

TEST(Subtypes, CoverTheirClassesBandAndEachSuitsItsOwnOrbit) {
    for (const ClassKind& kind : kinds_of(PlanetClass{})) {
        const auto& rows = subtypes_of(body_with({{"planet_class", std::string(kind.name)}}).planet_class);
        for (int kelvin = static_cast<int>(kind.temperature_k.low); kelvin <= kind.temperature_k.high;
             ++kelvin) {
            ASSERT_TRUE(std::ranges::any_of(rows,
                                            [&](const Subtype& row) {
                                                return kelvin >= row.temperature_k.low &&
                                                       kelvin <= row.temperature_k.high;
                                            }))
                << kind.name << kelvin;
        }
        for (std::size_t subtype = 0; subtype < subtype_count; ++subtype) {
            const Body body = body_with({{"planet_class", std::string(kind.name)},
                                         {"subtype", std::to_string(subtype)},
                                         {"tectonics", "none"}});
            EXPECT_EQ(held_temperature_k(body), physical_temperature_k(body)) << body.subtype_row().name;
        }
    }
}

TEST(Subtypes, AreLimitedByTemperatureAndAir) {
    using testing::ElementsAre;
    EXPECT_EQ(drawn_names("gas_giant", "rand").size(), 8);
    EXPECT_THAT(drawn_names("gas_giant", "0.07"), ElementsAre("Dark alkali"));
    EXPECT_THAT(drawn_names("frozen", "1.2", "none"), ElementsAre("Grooved water ice", "Ridged water ice"));
    EXPECT_THAT(drawn_names("frozen", "40", "none"), testing::Contains("Nitrogen plains"));
    EXPECT_THAT(drawn_names("oceanic", "8", "breathable"), ElementsAre("Methane seas"));
    EXPECT_THAT(drawn_names("oceanic", "rand"), testing::Not(testing::Contains("Methane seas")));
    EXPECT_THAT(drawn_names("arid", "0.7", "toxic"), ElementsAre("Veiled furnace"));
}

TEST(ColorWords, GoToThePartThatTheyDescribe) {
    const Body body = body_with(
        {{"notes", "Amber continental shelves, rust deserts under a pink sky; the seas are green"}});
    EXPECT_EQ(body.shelf_color, "#966d28");
    EXPECT_EQ(body.ground_color, "#a86842");
    EXPECT_EQ(body.sky_color, "#dc9c98");
    EXPECT_EQ(body.sea_color, "#253b1d");
    EXPECT_EQ(body_with({{"notes", "Red tape and gold mines"}}).ground_color, "");
    EXPECT_EQ(body_with({{"notes", "rust deserts"}, {"palette.ground", "#102030"}}).ground_color, "#102030");
    EXPECT_THAT(error_of([] {
                    body_with({{"palette.sea", "wet"}});
                }),
                testing::HasSubstr("a colour such as"));
}

TEST(ColorWords, RingsAreReadUnlessDeniedOrOnTheGround) {
    EXPECT_TRUE(body_with({{"notes", "Ringed"}}).has_rings);
    EXPECT_TRUE(notes_give_rings("No moons, but silver rings"));
    for (const char* notes : {"no rings", "Plume rings", "a sea ringed by mountains", "hot springs"})
        EXPECT_FALSE(notes_give_rings(notes)) << notes;
}

TEST(BlackBody, HasTheChromaticityOfThePlanckianLocus) {
    // CIE illuminant A, and the locus at 6500 K and 10 000 K.
    for (const auto& [kelvin, x, y] :
         {std::tuple(2856.0, 0.4476, 0.4074), {6500.0, 0.3135, 0.3237}, {10000.0, 0.2807, 0.2884}}) {
        const std::uint32_t code = *parse_color(black_body_color(kelvin));
        const auto linear = [&](int shift) {
            return std::pow(((code >> shift & 0xFF) / 255.0 + 0.055) / 1.055, 2.4);
        };
        const double sum = 0.6443 * linear(16) + 1.192 * linear(8) + 1.2032 * linear(0);
        EXPECT_NEAR((0.4124 * linear(16) + 0.3576 * linear(8) + 0.1805 * linear(0)) / sum, x, 0.003);
        EXPECT_NEAR((0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)) / sum, y, 0.003);
    }
}

TEST(Flattening, IsNearThatOfEarthAndSaturn) {
    EXPECT_NEAR(flattening(body_with({{"radius_km", "6378"}, {"gravity_g", "1"}, {"day_hours", "23.93"}})),
                1 / 298.0, 1e-4);
    EXPECT_NEAR(flattening(body_with({{"planet_class", "gas_giant"},
                                      {"radius_km", "60268"},
                                      {"gravity_g", "1.065"},
                                      {"day_hours", "10.6"}})),
                0.098, 0.01);
}

}  // namespace
}  // namespace terrella::test
