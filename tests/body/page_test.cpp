#include "body/page.h"

#include <fmt/format.h>

#include "base/atomic_file.h"
#include "body/definition.h"
#include "reading.h"

namespace terrella::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void expect_ran(const Catalogue& ran) {
    EXPECT_THAT(ran.errors, IsEmpty());
    EXPECT_THAT(ran.notices, IsEmpty());
    ASSERT_EQ(ran.entries.size(), 11);
    for (const Entry& entry : ran.entries) {
        EXPECT_THAT(entry.errors, IsEmpty());
        EXPECT_EQ(entry.body.has_value(), entry.id != "GJ144-belt");
    }
    const Body kallast = body_in(ran, "GJ144d");
    EXPECT_EQ(kallast.name, "Kallast");
    EXPECT_EQ(kallast.system, "Ran");
    EXPECT_EQ(kallast.star_type, "K2V");
    EXPECT_EQ(kallast.planet_class, PlanetClass::temperate);
    EXPECT_EQ(kallast.period_days, 182);
    EXPECT_EQ(kallast.radius_km, 6200);
    EXPECT_EQ(kallast.gravity_g, 0.95);
    EXPECT_EQ(kallast.atmosphere, Atmosphere::breathable);
    EXPECT_EQ(kallast.hydrosphere, Hydrosphere::ocean);
    EXPECT_EQ(kallast.population, 2'000'000'000);
    EXPECT_NEAR(kallast.distance_au, 0.588, 0.001);
    EXPECT_EQ(body_in(ran, "Aegir").planet_class, PlanetClass::gas_giant);
    EXPECT_FALSE(body_in(ran, "skarn").given.contains("gravity_g"));
}

TEST(Page, ReadsTheExample) {
    expect_ran(files(source_dir() / "examples/ran.md"));
}

TEST(Page, ReadsTheSharedPages) {
    SKIP_WITHOUT_SHARED("data/systems");
    expect_ran(files(shared_path("data/systems/ran.md")));

    const Body orrowen = body_in(files(shared_path("data/systems/forms/front-matter.md")), "VS-c");
    EXPECT_EQ(orrowen.name, "Orrowen");
    EXPECT_EQ(orrowen.system, "Veshtimar");
    EXPECT_EQ(orrowen.star_type, "G8V");
    EXPECT_EQ(orrowen.radius_km, 6050);
    EXPECT_EQ(orrowen.period_days, 288);
    EXPECT_THAT(files(shared_path("data/systems/forms/refused-wrong-unit.md")).entries.at(0).errors,
                ElementsAre(HasSubstr("5,430 kg")));
}

TEST(Page, EveryBodyOfTheExampleSurvivesItsDefinition) {
    for (const Entry& entry : files(source_dir() / "examples/ran.md").entries) {
        if (!entry.body) continue;
        const std::string json = definition_json(*entry.body);
        EXPECT_EQ(definition_json(Overrides().resolve(parse_definition(json, "a.json", {}))), json);
    }
}

TEST(Page, ColumnsComeInAnyOrderAndSpelling) {
    const Body usual =
        body_in(page(table("ID | Name | Type | Period (d) | Radius (km) | Gravity | Atmo | Hydro",
                           "| b | Dune | arid | 730.5 | 6,371 | 1g | thin | lakes |")),
                "b");
    const Catalogue other = page(table(
        "water | **AIR** | Colour | Surface gravity | radius [R⊕] | Year | Class | Planet | id",
        "| Lake | sparse | red | 9.80665 m/s² | 1 | 2 years | Desert world | [[dune.md\\|Dune]] | `b` |"));
    EXPECT_EQ(definition_json(body_in(other, "b")), definition_json(usual));
    EXPECT_THAT(other.notices, ElementsAre("sol.md:3: columns not used: Colour"));
}

TEST(Page, TheStarMayBeGivenInSeveralWays) {
    const std::string bodies = "\n| Name | Radius |\n|---|---|\n| a | 6000 |\n";
    for (const std::string profile :
         {"| Property | Value |\n|---|---|\n| **Star:** | K5V |\n",
          "| Star | Age |\n|---|---|\n| K5V | old |\n",
          "- **Star:** Bob, a red dwarf\n- **Spectral type:** K5 V (orange)\n", "---\nstar: k5v\n---\n"}) {
        const Catalogue catalogue = page(profile + bodies);
        EXPECT_EQ(body_in(catalogue, "a").star_type, "K5V") << profile;
        EXPECT_THAT(catalogue.errors, IsEmpty());
    }
    EXPECT_THAT(page(bodies).warnings, ElementsAre(HasSubstr("no star is given")));
    EXPECT_THAT(page("Hello\nStar: Q9\n" + bodies).errors,
                ElementsAre(AllOf(HasSubstr("sol.md:2:"), HasSubstr("such as G2V"))));
}

TEST(Page, AMoonSharesItsPlanetsOrbitAndItsPeriodIsItsDay) {
    const Catalogue catalogue =
        page(table("ID | Name | Parent | Period",
                   "| m | | Jove | 2.1 |\n| mm | | m | 1 |\n| j | Jove | Sun | 2922 |\n"
                   "| p | | — | |\n| q | | p | |"));
    for (const std::string id : {"j", "m", "mm"}) {
        EXPECT_EQ(body_in(catalogue, id).distance_au, 4) << id;  // 8² = 4³
        EXPECT_EQ(body_in(catalogue, id).period_days, 2922) << id;
    }
    EXPECT_EQ(body_in(catalogue, "m").parent, "j");
    EXPECT_EQ(body_in(catalogue, "m").day_hours, 50.4);
    EXPECT_EQ(body_in(catalogue, "j").parent, "");
    EXPECT_EQ(body_in(catalogue, "q").distance_au, body_in(catalogue, "p").distance_au);
}

TEST(Page, BadParentsAreReported) {
    const Catalogue catalogue =
        page(table("ID | Parent | Period",
                   "| a | nobody | 1 |\n| b | c | 1 |\n| c | b | 1 |\n| d | | soon |\n| e | d | 1 |"));
    EXPECT_THAT(catalogue.entries[0].errors,
                ElementsAre(HasSubstr("sol.md:5: column 2 (Parent): cannot use \"nobody\"")));
    EXPECT_THAT(catalogue.entries[1].errors, ElementsAre(HasSubstr("circle")));
    EXPECT_THAT(catalogue.entries[4].errors, ElementsAre(HasSubstr("orbit of d on line 8")));
}

TEST(Page, BeltsAndStationsAreSkippedWhateverTheirCellsHold) {
    const Catalogue catalogue =
        page(table("Name | Type | Radius",
                   "| a | Asteroid belt | wide |\n| b | space station | 2 km |\n| | | |\n| c | ice | 900 |"));
    ASSERT_EQ(catalogue.entries.size(), 3);
    for (const Entry& entry : std::span(catalogue.entries).first(2)) {
        EXPECT_THAT(entry.why_skipped, HasSubstr("not a planet"));
        EXPECT_THAT(entry.errors, IsEmpty());
        EXPECT_FALSE(entry.body);
    }
    EXPECT_EQ(body_in(catalogue, "c").planet_class, PlanetClass::frozen);
}

TEST(Page, ABadCellIsPlacedAndExplainedAndSparesTheOtherRows) {
    const Catalogue catalogue = page(
        table("Name | Type | Radius (km)", "| a | arid | 5000 |\n| b | soggy | -3 |\n| | arid | 5000 |"));
    EXPECT_EQ(body_in(catalogue, "a").radius_km, 5000);
    EXPECT_FALSE(catalogue.entries[1].body);
    EXPECT_THAT(
        catalogue.entries[1].errors,
        ElementsAre(
            HasSubstr(R"(sol.md:6: column 2 (Type): cannot use "soggy"; expected one of temperate, oceanic)"),
            HasSubstr(
                R"(sol.md:6: column 3 (Radius (km)): cannot use "-3"; expected a number from 50 to 500000 km)")));
    EXPECT_THAT(catalogue.entries[2].errors, ElementsAre("sol.md:7: this row needs an ID or a name"));
    EXPECT_THAT(page(table("Name | Radius (cubits)", "| a | 5000 |")).entries[0].errors,
                ElementsAre(HasSubstr("\"cubits\" is not a unit")));
}

TEST(Page, LinesAreRightAfterAParagraphAndWithAnyLineEnd) {
    for (const std::string_view end : {"\n", "\r\n", "\r"}) {
        const Catalogue catalogue = page(
            fmt::format("# Sol{0}{0}Some words.{0}Star: Q9{0}| Name | Radius | Smell |{0}|---|---|---|{0}"
                        "| a | 6000 | |{0}| b | big | |{0}",
                        end));
        EXPECT_THAT(catalogue.errors, ElementsAre(HasSubstr("sol.md:4:")));
        EXPECT_THAT(catalogue.notices, ElementsAre("sol.md:5: columns not used: Smell"));
        EXPECT_THAT(catalogue.entries.at(1).errors, ElementsAre(HasSubstr("sol.md:8: column 2")));
    }
}

TEST(Page, RowsCutOffByABlankLineAreReadOrReported) {
    const std::string rows = "\n| b | 6001 |\n| c | 6002 |";
    EXPECT_EQ(body_in(page(table("Name | Radius", "| a | 6000 |\n" + rows)), "c").radius_km, 6002);
    EXPECT_THAT(page(table("Name | Radius", "| a | 6000 |\n## Later\n" + rows)).notices,
                ElementsAre(HasSubstr("sol.md:8: these rows are under no header")));
}

TEST(Page, RandIsAClassDrawnFromTheSeed) {
    std::string rows;
    for (int i = 0; i < 40; ++i) rows += fmt::format("| p{} | rand |\n", i);
    std::set<PlanetClass> drawn;
    for (const Entry& entry : page(table("Name | Type", rows)).entries) {
        drawn.insert(entry.body.value().planet_class);
    }
    EXPECT_THAT(drawn, testing::SizeIs(kinds_of(PlanetClass{}).size()));
}

TEST(Catalogue, SearchesFoldersInDepthAndCarriesOnPastBadFiles) {
    const TemporaryFolder folder;
    write_text(folder / "b/deep/two.MD", table("Name | Radius", "| two | 6000 |"));
    write_text(folder / "a.md", table("Name | Radius", "| one | 6000 |"));
    write_text(folder / ".trash/old.md", table("Name | Radius", "| old | 6000 |"));
    write_text(folder / "b/bad.md", "\x81");
    write_text(folder / "crew.md", table("Name | Type", "| Ann | pilot |"));
    const Catalogue catalogue = files(folder.path());
    ASSERT_EQ(catalogue.entries.size(), 2);
    EXPECT_EQ(catalogue.entries[0].id, "one");
    EXPECT_EQ(catalogue.entries[1].id, "two");
    EXPECT_THAT(catalogue.notices, ElementsAre(HasSubstr("crew.md: skipped")));
    EXPECT_THAT(catalogue.errors, ElementsAre(HasSubstr("bad.md:1:")));

    EXPECT_THAT(files(folder / "crew.md").errors, ElementsAre(HasSubstr("has no table of bodies")));
    EXPECT_THAT(files(folder / "none.md").errors, ElementsAre(HasSubstr("cannot read")));
    EXPECT_THAT(files(folder.write("a.doc", "")).errors, ElementsAre(HasSubstr("expected a page")));
    EXPECT_THAT(error_of([&] { body_in(catalogue, "three"); }), HasSubstr("expected one or two"));
}

TEST(Catalogue, NoInputIsOneTemperateWorld) {
    EXPECT_EQ(body_in(read_catalogue({}, {}), "world").planet_class, PlanetClass::temperate);
}

TEST(Overrides, SetBeatsThePageAndSeedRerollsEachBodyDifferently) {
    const std::string markdown = table("Name | Radius", "| a | 6000 |\n| b | 6000 |");
    Overrides overrides;
    overrides.add("radius_km=2 R⊕");
    overrides.add("star.type=M0V");
    overrides.reroll = 1;
    const Body a = body_in(page(markdown, overrides), "a");
    EXPECT_EQ(a.radius_km, 12742);
    EXPECT_EQ(a.star_mass_suns, 0.57);
    std::set seeds{a.seed, body_in(page(markdown, overrides), "b").seed, body_in(page(markdown), "a").seed};
    overrides.reroll = 2;
    seeds.insert(body_in(page(markdown, overrides), "a").seed);
    EXPECT_EQ(seeds.size(), 4);

    EXPECT_THROW(overrides.add("radius_km"), UsageError);
    EXPECT_THROW(overrides.add("land_fraction=2"), UsageError);
    EXPECT_THAT(error_of([&] { overrides.add("raduis_km=5"); }), HasSubstr("did you mean \"radius_km\""));
}

}  // namespace
}  // namespace terrella::test
