#include "sources/source.h"

#include "support/support.h"

namespace terrella {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Source : public testing::Test {
protected:
    Source() { options.nside = 16; }

    [[nodiscard]] Planet open(const Path& path) {
        return open_source(path, options, [&](const std::string& warning) { warnings += warning; })->planet();
    }

    std::string error_opening(const Path& path) {
        return test::error_of([&] { (void)open(path); });
    }

    const Path ran = test::source_dir() / "examples/ran.md";
    test::TemporaryFolder folder;
    SourceOptions options;
    std::string warnings;
};

TEST_F(Source, PicksARowAndAppliesOverrides) {
    options.body_id = "GJ144d";
    options.overrides.add("radius_km=5000");
    const Planet planet = open(ran);
    EXPECT_EQ(planet.name, "Kallast");
    EXPECT_EQ(planet.radius_m, 5e6);
}

TEST_F(Source, NeedsABodyOnlyWhereThereAreSeveral) {
    EXPECT_THAT([&] { (void)open(ran); },
                ThrowsMessage<UsageError>(AllOf(HasSubstr("--body"), HasSubstr("GJ144d"))));
    EXPECT_EQ(open(folder.write("one.md", "| Name | Radius |\n|--|--|\n| Solo | 6000 |\n")).name, "Solo");
}

TEST_F(Source, SaysWhyARowCannotBeMade) {
    options.body_id = "GJ144g";
    EXPECT_THAT(error_opening(ran), AllOf(HasSubstr("gas_giant"), HasSubstr("temperate")));
    options.body_id = "GJ144-belt";
    EXPECT_THAT(error_opening(ran), HasSubstr("not a planet"));
    options.body_id = "Bad";
    EXPECT_THAT(error_opening(folder.write("bad.md", "| Name | Radius |\n|--|--|\n| Bad | huge |\n")),
                HasSubstr("bad.md:3: column 2"));
}

TEST_F(Source, PassesOnTheSimulationsWarnings) {
    (void)open(folder.write("far.json",
                            R"({"id": "Far", "planet_class": "temperate", "orbit": {"distance_au": 30}})"));
    EXPECT_THAT(warnings, HasSubstr("Far: "));
}

TEST_F(Source, RefusesFlagsThatDoNotApply) {
    const Path world = folder.write("a.npz", "");
    EXPECT_THAT([&] { (void)open(world); }, ThrowsMessage<UsageError>(HasSubstr("--nside is for tables")));
    options.radius_m = 1e6;
    EXPECT_THAT([&] { (void)open(ran); }, ThrowsMessage<UsageError>(HasSubstr("--radius-m is for rasters")));
}

TEST_F(Source, SaysWhatItAcceptsInPlaceOfAnUnknownFile) {
    EXPECT_THAT(error_opening(folder.write("notes.txt", "hello")), HasSubstr("expected a page (.md)"));
    EXPECT_THAT(error_opening(folder / "absent.tif"), HasSubstr("absent.tif: cannot read"));
}

}  // namespace
}  // namespace terrella
