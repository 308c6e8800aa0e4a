#include "body/definition.h"
#include "body/derive.h"
#include "reading.h"

namespace terrella::test {
namespace {

TEST(Physics, TheSolarSystemIsClassedFromItsNumbers) {
    const Catalogue sol =
        csv("Name,Star,Mass (10^24 kg),Diameter (km),Distance (10^6 km),Pressure (bar)\n"
            "Mercury,G2V,0.330,4879,57.9,0\nVenus,,4.87,12104,108.2,92\nEarth,,5.97,12756,149.6,1\n"
            "Jupiter,,1898,142984,778.5,\nSaturn,,568,120536,1432,\nUranus,,86.8,51118,2867,\n"
            "Neptune,,102,49528,4515,\nPluto,,0.0130,2376,5906.4,0.00001\n");
    using enum PlanetClass;
    std::vector<PlanetClass> classes;
    classes.reserve(sol.entries.size());
    for (const Entry& entry : sol.entries) classes.push_back(entry.body.value().planet_class);
    EXPECT_THAT(classes, testing::ElementsAre(barren, arid, temperate, gas_giant, gas_giant, ice_giant,
                                              ice_giant, frozen));
    EXPECT_NEAR(body_in(sol, "Mercury").gravity_g * 9.80665, 3.70, 0.01);
    EXPECT_NEAR(body_in(sol, "Jupiter").gravity_g * 9.80665, 24.79, 0.03);
    EXPECT_NEAR(body_in(sol, "Neptune").period_days, 60190, 600);
    EXPECT_THAT(sol.warnings, testing::IsEmpty());
}

TEST(Physics, AnyTwoOfMassRadiusAndGravityGiveTheThird) {
    EXPECT_NEAR(body_with("Mass | Gravity", "4 M⊕ | 1 g").radius_km, 12742, 15);
    EXPECT_NEAR(body_with("Radius | Gravity", "2 R⊕ | 1.5 g").mass_earths, 6, 0.01);
    EXPECT_NEAR(body_with("Radius | Density", "2 R⊕ | 2.757 g/cm³").gravity_g, 1, 0.01);
    EXPECT_EQ(body_with("Mass", "1.9e27").planet_class, PlanetClass::gas_giant);
}

TEST(Physics, AGivenTemperatureIsKeptAndPlacesTheOrbit) {
    Body body = body_with("Temperature", "-65°C");
    EXPECT_EQ(body.planet_class, PlanetClass::frozen);
    EXPECT_DOUBLE_EQ(held_temperature_k(body), 208.15);
    const std::string json = definition_json(body);
    EXPECT_EQ(definition_json(Overrides().resolve(parse_definition(json, "a.json", {}))), json);
    body.given.erase("temperature_k");
    EXPECT_NEAR(physical_temperature_k(body), 208.15, 0.5);
}

TEST(Physics, AStarIsTypedFromItsTemperatureAndRadius) {
    const std::string header = "Star temperature | Stellar radius";
    const auto star = [&](const std::string& cells) {
        return body_in(csv("Name|Year|" + header + "\na|9|" + cells), "a");
    };
    EXPECT_EQ(star("5772|1").star_type, "G2V");
    EXPECT_EQ(star("2566|0.119").star_type, "M8V");
    EXPECT_NEAR(star("2566|0.119").star_luminosity_suns, 0.000553, 0.000003);
    EXPECT_EQ(star("4286|25.4").star_type, "K6III");
    EXPECT_EQ(star("25000|0.0084").star_type, "DA2");
}

}  // namespace
}  // namespace terrella::test
