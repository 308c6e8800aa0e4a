#include "body/definition.h"
#include "reading.h"

namespace terrella::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> definitions_in(const Catalogue& catalogue) {
    EXPECT_THAT(catalogue.errors, IsEmpty());
    EXPECT_THAT(catalogue.warnings, IsEmpty());
    std::vector<std::string> definitions;
    for (const Entry& entry : catalogue.entries) {
        EXPECT_THAT(entry.errors, IsEmpty());
        if (entry.body) definitions.push_back(definition_json(*entry.body));
    }
    return definitions;
}

const std::vector<std::string>& clean() {
    static const auto definitions = definitions_in(page(R"(Star: K2V

| Name | Type | Radius (km) | Gravity (g) | Period (d) |
|---|---|---|---|---|
| Dune | arid | 5300 | 0.78 | 131 |
| Hoar | frozen | 4800.5 | 0.6 | 1610 |
)"));
    return definitions;
}

TEST(Layout, EveryFormOfMarkdownGivesTheSameDefinitions) {
    for (const char* const text : {
             // A table under each heading, and a star's table with no header.
             "| Star | K2V |\n| Age | old |\n\n## Worlds\n### 1. Dune (sol b)\n| Property | Value "
             "|\n|-|-|\n| Type | arid |\n"
             "| Radius | 5,300 km |\n#### Orbit\n| Period | 131 days |\n|-|-|\n| Gravity | 0.78 g "
             "|\n\n**Hoar**\n\n"
             "| Property | Value | Unit |\n|-|-|-|\n| Class | Ice world | |\n| Diameter | 9601 | km |\n| "
             "Gravity | 0.6 | g |\n"
             "| Year | 1,610 | days |\n## History\nNone: yet.\n",
             // Lists under each heading, and nested front matter.
             "---\nstar:\n  type: \"K2V\"\n---\n## Dune\n- **Type:** arid\n- **Radius:** 5300 km\n- Gravity: "
             "0.78\n- Year: 131\n"
             "## Hoar\ntype:: frozen\nradius:: 4800.5\ngravity:: 0.6\nperiod:: 1610\n",
             // A body in each column.
             "Star: K2V\n\n| | Dune | Hoar |\n|-|-|-|\n| Type | arid | frozen |\n| Radius | 5300 | 4800.5 |\n"
             "| Gravity | 0.78 | 0.6 |\n| Period | 131 | 1610 |\n",
             // Two tables about the same bodies, with the star in a row.
             "| Object | Type | Radius |\n|-|-|-|\n| Sol | K2V | 0.7 R☉ |\n| [[dune|Dune]] | arid | ~~5000~~ "
             "5300[^1] |\n"
             "| ![](a.png) **Hoar** | frozen | 4.8005×10<sup>3</sup> |\n\n| Planet | Gravity | Period "
             "|\n|-|-|-|\n"
             "| Hoar | 0.6 | 1610 |\n| Dune | 0.78 | 131 |\n",
         }) {
        EXPECT_EQ(definitions_in(page(text)), clean()) << text;
    }
}

TEST(Layout, EveryFormOfDelimitedTextGivesTheSameDefinitions) {
    for (const char* const text : {
             "Name,Star,Type,Radius,Gravity,Period\r\nDune,K2V,arid,\"5,300\",0.78,131\r\nHoar,,frozen,4800."
             "5,0.6,1610",
             "sep=;\nWorlds, second draft;;\n\nStar;K2V\n;NAME;TYPE;RADIUS;GRAVITY;PERIOD\n;;;km;g;d\n;Inner "
             "planets\n"
             ";Dune;arid;5.300;0,78;131\n;;;;;\n;Hoar;frozen;4.800,5;0,6;1.610\n;Source: the second survey\n",
             "# A "
             "comment\n#\tName\tStar\tType\tRadius\tGravity\tPeriod\tOwner\r1\tDune\tK2V\tarid\t5300\t0,"
             "78\t131\t"
             "\"A \"\"B\"\"\nC\"\r2\tHoar\tK2V\tfrozen\t4800,5\t0,6\t1610\t6\" guns\r",
         }) {
        EXPECT_EQ(definitions_in(csv(text)), clean()) << text;
    }
}

TEST(Layout, MediaWikiGivesTheSameDefinitions) {
    for (const char* const text : {
             R"({| class="wikitable"
! rowspan=2 | Name !! rowspan="2" | Star !! Type !! Radius !! Gravity !! Period
|-
! !! km !! g !! days
|-
| style="color:red" | '''[[Dune (planet)|Dune]]'''<ref name=a>See
below.</ref>
| rowspan=2 | K2V
| [[Desert]]<!-- dry --> || {{convert|5300|km|mi}} || {{val|0.78|0.01}} || 131&nbsp;d
|-
| [[File:h.png|20px]] Hoar || frozen || {{nts|4800.5}}{{cn}} || 0.6 || 1,610<ref name=a/>
|})",
             "* '''Star:''' K2V\n== Dune ==\n{{Infobox planet\n| type = arid\n| radius = 5300 km\n| gravity "
             "= 0.78\n"
             "| period = 131\n}}\n== Hoar ==\n{|\n! Type\n| frozen\n|-\n! Radius\n| 4800.5\n|-\n! Gravity\n| "
             "0.6\n|-\n"
             "! Period\n| 1610\n|}\n",
         }) {
        EXPECT_EQ(definitions_in(catalogue_of(parse_mediawiki(text))), clean()) << text;
    }
}

TEST(Layout, EachSystemOfAPageHasItsOwnStar) {
    const std::string bodies = "\n| Name | Radius |\n|-|-|\n";
    const Catalogue two = page("# Sector\n## Ran\nStar: K2V\n" + bodies + "| a | 6000 |\n## Wolf\n" + bodies +
                               "| b | 6000 |\n### The star\n| Type | M6V |\n|-|-|\n| Mass | 0.11 M☉ |\n");
    const Body a = body_in(two, "a");
    const Body b = body_in(two, "b");
    EXPECT_EQ(std::tuple(a.system, a.star_type), std::tuple("Ran", "K2V"));
    EXPECT_EQ(std::tuple(b.system, b.star_type, b.star_mass_suns), std::tuple("Wolf", "M6V", 0.11));
}

TEST(Layout, MoonsLieUnderTheirPlanets) {
    const Catalogue jove = page(
        "# Sol\nStar: G2V\n## Jove\n| Type | gas giant |\n|-|-|\n| Distance | 5 AU |\n### Moons\n"
        "| Name | Radius | Period | Distance |\n|-|-|-|-|\n| Io | 1822 | 1.77 | 9,000 km |\n");
    ASSERT_EQ(jove.entries.size(), 2);
    const Body io = body_in(jove, "Io");
    EXPECT_EQ(std::tuple(io.parent, io.distance_au, io.day_hours), std::tuple("Jove", 5, 42.48));
}

TEST(Layout, AStrayDelimiterOrAnUnclearMarkIsNeverMisread) {
    const std::string rows = "Name,Radius,Period,Notes\na,6000,1,300,\nb,6000,200,\n";
    EXPECT_THAT(csv(rows).entries[0].errors, ElementsAre(HasSubstr("sol.md:2: this row has 5 cells")));
    EXPECT_THAT(page(table("Name | Period", "| a | 1 | 300 |")).entries[0].errors,
                ElementsAre(HasSubstr("3 cells")));
    const Catalogue unclear = csv("Name;Radius;Period\na;6.200;1.300\nb;6,200;88\n");
    EXPECT_THAT(unclear.entries[0].errors, ElementsAre(AllOf(HasSubstr("(Period)"), HasSubstr("1.300"))));
    EXPECT_EQ(body_in(unclear, "b").radius_km, 6200);
    EXPECT_THAT(error_of([] { parse_delimited("Name,Notes\na,\"open\nb,\"shut\"\n"); }),
                HasSubstr("line 2 is never"));
}

TEST(Layout, UnusedColumnsAreListedOnce) {
    const Catalogue catalogue = page(table("Name | Radius | Owner", "| a | 6000 | x |") + "\n" +
                                     table("Name | Radius | owner | Smell", "| b | 6000 | x | y |"));
    EXPECT_THAT(catalogue.notices, ElementsAre("sol.md:3: columns not used: Owner, Smell"));
}

TEST(Layout, LimitsAreRefusedClearly) {
    EXPECT_THAT(error_of([] { parse_delimited("a" + std::string(5000, ',')); }),
                HasSubstr("over 1024 columns"));
    EXPECT_THAT(error_of([] { parse_markdown(std::string(5000, '|')); }), HasSubstr("over 1024 columns"));
    std::string rows, nested;
    for (std::size_t row = 0; row <= Document::max_rows; ++row) rows += "a,1\n";
    for (int depth = 0; depth < 20; ++depth) nested += "{|\n";
    EXPECT_THAT(error_of([&] { parse_delimited(rows); }), HasSubstr("over 100000 rows"));
    EXPECT_THAT(error_of([&] { parse_mediawiki(nested); }), HasSubstr("nested over 16"));
}

}  // namespace
}  // namespace terrella::test
