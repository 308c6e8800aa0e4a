#include "body/definition.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "body/derive.h"
#include "body/keys.h"
#include "body/star.h"
#include "body/star_color.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

Body resolved(const std::string& json) {
    return derive(
        parse_definition(json, "a.json", [](const std::string& warning) { ADD_FAILURE() << warning; }));
}

/// A body called "a" with these further members.
Body with(const std::string& members) {
    return resolved(R"({"id": "a", )" + members + "}");
}

Json written(const Body& body) {
    return Json::parse(definition_json(body));
}

testing::Matcher<double> within(Range range) {
    // Derived values are rounded to four figures.
    return testing::AllOf(testing::Ge(range.low * 0.9995), testing::Le(range.high * 1.0005));
}

TEST(Derive, TheSeedIsTheStartOfTheIdsMd5) {
    // Test vectors of RFC 1321.
    EXPECT_EQ(resolved(R"({"id": "abc"})").seed, 0x90015098);
    EXPECT_EQ(resolved(R"({"id": "a"})").seed, 0x0cc175b9);
}

TEST(Derive, OrbitsObeyKepler) {
    EXPECT_NEAR(with(R"("orbit": {"period_days": 686.98})").distance_au, 1.524, 0.001);
    EXPECT_NEAR(with(R"("orbit": {"distance_au": 5.204})").period_days, 4336, 5);
    EXPECT_EQ(with(R"("orbit.period_days": 365.25, "star.mass_suns": 8)").distance_au, 2);
    EXPECT_EQ(with(R"("orbit.period_days": 10, "tidally_locked": true)").day_hours, 240);
    EXPECT_TRUE(with(R"("star.type": "M4V")").tidally_locked);
    EXPECT_EQ(with(R"("orbit.period_days": 10)").day_hours, 240);
    EXPECT_TRUE(with(R"("orbit.period_days": 400, "day_hours": 9600)").tidally_locked);
    for (const char* spinning : {R"("orbit.period_days": 200)", R"("orbit.period_days": 10, "day_hours": 30)",
                                 R"("orbit.period_days": 10, "parent": "b")",
                                 R"("orbit.period_days": 10, "tidally_locked": false)"}) {
        EXPECT_FALSE(with(spinning).tidally_locked) << spinning;
    }
}

TEST(Derive, AnEarthIsAsWarmAsEarth) {
    EXPECT_NEAR(physical_temperature_k(with(R"("orbit.distance_au": 1, "pressure_atm": 1)")), 288, 1.5);
}

TEST(Derive, RandStaysWithinTheClassAndFillsItsRange) {
    for (const ClassKind& kind : kinds_of(PlanetClass{})) {
        SCOPED_TRACE(kind.name);
        std::set<double> radii_km;
        for (int seed = 0; seed < 60; ++seed) {
            const Body body = with(
                fmt::format(R"("planet_class": "{}", "seed": {}, "radius_km": "rand", "gravity_g": "rand")",
                            kind.name, seed));
            radii_km.insert(body.radius_km);
            EXPECT_THAT(body.radius_km, within(kind.radius_km));
            EXPECT_THAT(body.gravity_g * 6371 / body.radius_km, within(kind.density));
            const double year_hours = 24 * body.period_days;
            EXPECT_THAT(body.day_hours,
                        within(body.tidally_locked ? Range{year_hours, year_hours} : kind.day_hours));
            EXPECT_THAT(body.axial_tilt_deg, within(body.tidally_locked ? Range{0, 0} : kind.axial_tilt_deg));
            EXPECT_THAT(body.pressure_atm,
                        within(body.is_veiled() ? Range{20, 90} : kind_of(body.atmosphere).pressure_atm));
            EXPECT_THAT(physical_temperature_k(body), within(kind.temperature_k));
            EXPECT_TRUE(resolved(definition_json(body)) == body) << definition_json(body);
        }
        EXPECT_GT(*radii_km.rbegin() - *radii_km.begin(), 0.8 * (kind.radius_km.high - kind.radius_km.low));
    }
}

TEST(Derive, WetterHydrospheresLeaveLessLand) {
    double land = 1;
    EXPECT_EQ(with(R"("hydrosphere": "none")").land_fraction, land);
    for (const char* const hydrosphere : {"trace", "rivers", "lakes", "seas", "ocean", "global"}) {
        const double less = with(fmt::format(R"("hydrosphere": "{}")", hydrosphere)).land_fraction;
        EXPECT_LT(less, land) << hydrosphere;
        land = less;
    }
}

TEST(Derive, ClassAndGravityShapeTheGround) {
    const Body light = with(R"("gravity_g": 0.4, "radius_km": 6000)");
    const Body heavy = with(R"("gravity_g": 2, "radius_km": 6000)");
    EXPECT_GT(light.max_elevation_km, 2 * heavy.max_elevation_km);
    EXPECT_LT(light.tectonics, heavy.tectonics);
    EXPECT_GT(light.axial_tilt_deg, heavy.axial_tilt_deg);
    EXPECT_LT(light.polar_ice_lat_deg, heavy.polar_ice_lat_deg);
    EXPECT_EQ(light.max_rivers, 12);
    EXPECT_EQ(with(R"("planet_class": "arid")").max_rivers, 3);
    EXPECT_EQ(with(R"("planet_class": "frozen")").max_rivers, 2);
    EXPECT_LT(with(R"("planet_class": "frozen", "subtype": 0)").polar_ice_lat_deg, 45);
}

TEST(Star, TypesGiveTheValuesOfRealStars) {
    // The Sun, Epsilon Eridani, Vega and Barnard's Star.
    for (const Star& real : {Star{"G2V", 5772, 1, 1},
                             {"K2V", 5084, 0.82, 0.34},
                             {"A0V", 9600, 2.14, 40},
                             {"M4V", 3195, 0.16, 0.0035}}) {
        const Star found = find_star(real.type).value();
        const double scatter = real.type[0] == 'M' ? 1.2 : 0.1;
        EXPECT_NEAR(found.temperature_k / real.temperature_k, 1, 0.02) << real.type;
        EXPECT_NEAR(found.mass_suns / real.mass_suns, 1, scatter / 2) << real.type;
        EXPECT_NEAR(found.luminosity_suns / real.luminosity_suns, 1, scatter) << real.type;
    }
    EXPECT_GT(find_star("K0III").value().luminosity_suns, 30);
    EXPECT_LT(find_star("DA2").value().luminosity_suns, 0.1);
}

TEST(Star, TypesAreFoundInProseAndReadBackUnchanged) {
    for (const auto& [text, type] : {std::pair{"m3.5 v (flares)", "M3.5V"},
                                     {"G-type", "G"},
                                     {"K2-18, an M2.5V", "M2.5V"},
                                     {"M2Iab", "M2Iab"},
                                     {"M5.5Ve", "M5.5V"},
                                     {"DA", "DA"},
                                     {"a red dwarf", "M3V"}}) {
        EXPECT_EQ(find_star(text).value_or(Star{}).type, type);
        EXPECT_EQ(find_star(type).value_or(Star{}).type, type);
    }
    EXPECT_FALSE(find_star("A bright one"));
}

TEST(Star, ColourFollowsTemperatureUnlessGiven) {
    // Illuminant A, a black body at 2856 K, has x = 0.4476 and y = 0.4074, which is (255, 178, 100) in sRGB.
    const auto lamp = star_srgb(with(R"("star.temperature_k": 2856)"));
    EXPECT_EQ(lamp[0], 1);
    EXPECT_NEAR(255 * lamp[1], 178, 2);
    EXPECT_NEAR(255 * lamp[2], 100, 2);
    const auto hot = star_srgb(with(R"("star.type": "B0V")"));
    EXPECT_LT(hot[0], 0.7 * hot[2]);
    EXPECT_EQ(written(with(R"("star": {"color": "#00FF33"})"))["star"]["color"], "#00ff33");
    EXPECT_THAT(star_srgb(with(R"("star.color": "00ff33")")), ElementsAre(0, 1, 0.2F));
}

TEST(Definition, KeepsEveryValueThatItIsGiven) {
    const Json given =
        Json::parse(R"({"format": 1, "id": "GJ144d", "name": "Kallast", "system": "Ran", "seed": 1234,
        "planet_class": "temperate", "subtype": 0, "hydrosphere": "ocean", "atmosphere": "breathable",
        "radius_km": 6200.125, "gravity_g": 0.95, "pressure_atm": 1.0, "day_hours": -24, "axial_tilt": 23.4,
        "land_fraction": 0.3, "polar_ice_lat": 72, "tectonics": "active", "max_elevation_km": 9,
        "max_rivers": 12, "star": {"type": "K2V"},
        "orbit": {"period_days": 182, "distance_au": 0.588, "eccentricity": 1e-7, "perihelion_deg": 283},
        "tidally_locked": false, "clouds": {"enabled": true}, "rings": {"enabled": false}})");
    const Json output = written(resolved(given.dump()));
    const Json flat = given.flatten();
    for (const auto& [pointer, value] : flat.items()) {
        EXPECT_EQ(output.at(Json::json_pointer(pointer)), value) << pointer;
    }
    EXPECT_EQ(output["generator"], generator_version);
    EXPECT_FALSE(output["derived"].contains("radius_km"));
    EXPECT_EQ(output["derived"]["star.mass_suns"], 0.82);
}

TEST(Definition, ADrawnClassStaysDrawnAndAMissingOneStaysTemperate) {
    for (int seed = 0; seed < 12; ++seed) {
        const Body drawn = with(fmt::format(R"("planet_class": "rand", "seed": {})", seed));
        EXPECT_TRUE(resolved(definition_json(drawn)) == drawn);
        EXPECT_TRUE(written(drawn)["derived"].contains("planet_class"));
        const Body plain = with(fmt::format(R"("seed": {})", seed));
        EXPECT_EQ(resolved(definition_json(plain)).planet_class, PlanetClass::temperate);
    }
}

TEST(Definition, AnEditWinsAndRefreshesWhatWasDerivedFromIt) {
    const Body original = with(R"("hydrosphere": "ocean")");
    Json json = written(original);
    json["hydrosphere"] = "lakes";
    json["star"]["type"] = "M4V";
    const Body drained = resolved(json.dump());
    EXPECT_GT(drained.land_fraction, 0.75);
    EXPECT_NE(drained.star_color, original.star_color);
    EXPECT_EQ(drained.radius_km, original.radius_km);

    json["land_fraction"] = 0.123456;
    json = written(resolved(json.dump()));
    json["hydrosphere"] = "global";
    EXPECT_EQ(resolved(json.dump()).land_fraction, 0.123456);
}

TEST(Definition, ReadsWhatOtherToolsWrite) {
    const Body body =
        with(R"("format": 1.0, "generator": "1", "subtype": 3.0, "radius_km": "6,200", "gravity_g": null,
                              "planet_class": "Arid.", "name": "two\nlines\u001b")");
    EXPECT_EQ(body.subtype, 3);
    EXPECT_EQ(body.radius_km, 6200);
    EXPECT_FALSE(body.given.contains("gravity_g"));
    EXPECT_EQ(body.planet_class, PlanetClass::arid);
    EXPECT_EQ(body.name, "two lines");
}

TEST(Definition, SaysWhatIsWrong) {
    for (const auto& [json, complaint] : std::initializer_list<std::pair<std::string, std::string>>{
             {"{\"id\": \"a\",\n}", "line 2"},
             {"[]", "expected one definition"},
             {std::string(100, '['), "nested too deeply"},
             {R"({"name": "a"})", R"(has no "id")"},
             {R"({"id": "a", "format": 2})", "upgrade"},
             {R"({"id": "a", "format": 4294967297})", "whole number"},
             {R"({"id": "a", "orbit": {"period": 3}})", R"(did you mean "orbit.period_days")"},
             {R"({"id": "a", "subtype": 1.5})", "a whole number from 0 to 7"},
             {R"({"id": "a", "day_hours": 0})", "other than 0"},
             {R"({"id": "a", "radius_km": [1]})", "a single value"},
             {R"({"id": "a", "radius_km": {"value": 1}})", "radius_km"},
             {R"({"id": "a", "star": {"color": "#12345g"}})", "a colour such as"},
             {R"({"id": "a", "tidally_locked": "maybe"})", "true, false"}}) {
        EXPECT_THAT(error_of([text = json] { resolved(text); }),
                    testing::AllOf(testing::StartsWith("a.json: "), HasSubstr(complaint)));
    }
}

TEST(Definition, AnotherGeneratorGivesOneWarning) {
    std::vector<std::string> warnings;
    parse_definition(fmt::format(R"({{"id": "a", "generator": {}}})", generator_version + 1), "a.json",
                     [&](const std::string& warning) { warnings.push_back(warning); });
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the terrain may differ")));
}

TEST(Definition, TheManualListsEveryKey) {
    const std::string manual = read_text(source_dir() / "docs/definitions.md");
    for (const BodyKey& key : body_keys()) {
        EXPECT_NE(manual.find(fmt::format("| `{}` |", key.name)), std::string::npos) << key.name;
    }
}

}  // namespace
}  // namespace terrella::test
