#include "reading.h"

namespace terrella::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void expect_refused(const std::string& header, const std::string& cell) {
    EXPECT_THAT(entry_with(header, cell).errors,
                ElementsAre(AllOf(HasSubstr("sol.md:5: column"), HasSubstr(cell))));
}

TEST(Headings, HaveTheirUnitsAnywhere) {
    for (const char* const header :
         {"Radius (miles)", "RADIUS [mi]", "Mean radius in miles", "radius_mi", "Radius（mi）", "Radius, mi",
          "Radius/mi", "meanRadiusMiles", "Radius<br>(mi, approx.)", "Radius (mi)[1]"}) {
        EXPECT_DOUBLE_EQ(body_with(header, "1000").radius_km, 1609.344) << header;
    }
    EXPECT_EQ(body_with("Diameter (km)", "12,000").radius_km, 6000);
    EXPECT_EQ(body_with("Diameter (Earth = 1)", "2").radius_km, 12742);
    for (const auto& [header, cell] : {std::pair("Diameter", "2 (Earths)"),
                                       {"Diameter", "2 × Earth"},
                                       {"Diameter (⊕)", "2"},
                                       {"Diameter", "4 R⊕"},
                                       {"Diameter (Earth radii)", "4"},
                                       {"Diameter", "25,484 km; twice Earth's"}}) {
        EXPECT_EQ(body_with(header, cell).radius_km, 12742) << header << ": " << cell;
    }
    EXPECT_EQ(body_with("a (AU)", "2").distance_au, 2);
    EXPECT_EQ(body_with("Temp", "68 °F").temperature_k, 293.15);
    EXPECT_EQ(body_with("% land", "30").land_fraction, 0.3);
    EXPECT_EQ(body_with("Land", "30").land_fraction, 0.3);
    EXPECT_EQ(body_with("sea_rise_m", "30").sea_rise_m, 30);
    EXPECT_FALSE(body_with("Distance (ly)", "31").given.contains("orbit.distance_au"));
    EXPECT_FALSE(body_with("Temperature (max)", "400 K").given.contains("temperature_k"));
}

TEST(Phrases, AirMayBeAPressureGasesOrWords) {
    struct Case {
        const char* text;
        Atmosphere kind;
        double pressure_atm = -1;
    };
    using enum Atmosphere;
    for (const auto& [text, kind, pressure_atm] : std::initializer_list<Case>{
             {"~0.85 atm, N2/O2", breathable, 0.85},
             {"N₂ 78%, O₂ 21%, trace argon", breathable},
             {"breathable (1.1 atm)", breathable, 1.1},
             {"Thin CO2", thin},
             {"CO2 at 92 atm", toxic, 92},
             {"0,3 atm", thin, 0.3},
             {"thin, breathable", breathable, 0.5},
             {"Dense, toxic", toxic, 2.5},
             {"very thin", trace},
             {"No atmosphere", none},
             {"H2/He", dense},
         }) {
        const Entry entry = entry_with("Atmosphere", text);
        ASSERT_TRUE(entry.body) << text;
        EXPECT_THAT(entry.warnings, IsEmpty());
        EXPECT_EQ(entry.body->atmosphere, kind) << text;
        EXPECT_EQ(entry.body->given.contains("pressure_atm") ? entry.body->pressure_atm : -1, pressure_atm)
            << text;
    }
    for (const char* const text : {"soupy", "not breathable", "non-toxic", "thin or dense", "1 atm, 2 atm"})
        expect_refused("Atmosphere", text);
    EXPECT_THAT(entry_with("Air", "thin, dusty").warnings, ElementsAre(HasSubstr(R"("dusty" is not used)")));
}

TEST(Phrases, WaterMayBeAShare) {
    for (const char* const text : {"~65 percent ocean", "65%", "35% land", "Oceans (65 %)", "60–70% water",
                                   "65% ocean, 35% land", "35% land, 65% ocean", "0.65"}) {
        const Body body = body_with("Hydrosphere", text);
        EXPECT_EQ(body.land_fraction, 0.35) << text;
        EXPECT_EQ(body.hydrosphere, Hydrosphere::ocean) << text;
    }
    EXPECT_EQ(body_with("Water", "0%").hydrosphere, Hydrosphere::none);
    EXPECT_EQ(body_with("Water", "oceans and ice caps").hydrosphere, Hydrosphere::ocean);
    EXPECT_EQ(body_with("Water", "frozen seas").hydrosphere, Hydrosphere::ice);
    EXPECT_EQ(body_with("Water", "water ice").hydrosphere, Hydrosphere::ice);
    for (const char* const text : {"7", "130%", "40% ocean, 30% ice", "no lakes"})
        expect_refused("Hydrosphere", text);
}

TEST(Phrases, TypesAndDays) {
    for (const char* type :
         {"Ringed gas giant", "gas giant with rings", "gas giant, rings", "ocean world with a ring"})
        EXPECT_TRUE(body_with("Type", type).has_rings) << type;
    EXPECT_EQ(body_with("Type", "Cold desert world").planet_class, PlanetClass::arid);
    EXPECT_EQ(body_with("Type | Class", "Rocky planet | Desert").planet_class, PlanetClass::arid);
    EXPECT_EQ(body_with("Type | Radius", "Moon | 900").planet_class, PlanetClass::barren);
    expect_refused("Type", "Class M");
    EXPECT_TRUE(body_with("Day", "tidally locked").tidally_locked);
    EXPECT_EQ(body_with("Day", "243 days (retrograde)").day_hours, -5832);
}

TEST(Cells, WhatIsAmbiguousOrContradictedIsNamed) {
    expect_refused("Gravity", "9.8");
    EXPECT_THAT(entry_with("Radius | Diameter", "6000 | 6000").errors,
                ElementsAre(AllOf(HasSubstr("column 4 (Diameter)"), HasSubstr("column 3 (Radius)"))));
    EXPECT_EQ(body_with("Radius (km) | Radius (R⊕)", "6000 | 0.94").radius_km, 6000);
    EXPECT_THAT(entry_with("Temperature", "94").warnings, ElementsAre(HasSubstr("could be K, °C or °F")));
    EXPECT_THAT(page(table("Name | Year | Distance", "| a | 1.9 | 1.5 |")).entries[0].warnings,
                Contains(HasSubstr("a year would last 671")));
}

}  // namespace
}  // namespace terrella::test
