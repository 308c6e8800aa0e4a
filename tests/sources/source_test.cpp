#include "sources/source.h"

#include "support/support.h"

namespace terrella {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Warnings final : Reporter {
    void result(std::string_view) override {}
    void notice(const std::string&) override {}
    void warning(const std::string& message) override { text += message; }
    void error(const std::string&) override {}
    void will_write(std::uintmax_t) override {}
    Progress stage(const std::string&) override { return {}; }

    std::string text;
};

class OpenSource : public testing::Test {
protected:
    OpenSource() { options.nside = 16; }

    [[nodiscard]] Planet open(const Path& path) {
        return open_source(path, options, warnings).terrain->planet();
    }

    std::string error_opening(const Path& path) {
        return test::error_of([&] { (void)open(path); });
    }

    const Path ran = test::source_dir() / "examples/ran.md";
    test::TemporaryFolder folder;
    SourceOptions options;
    Warnings warnings;
};

TEST_F(OpenSource, PicksARowAndAppliesOverrides) {
    options.body_id = "GJ144d";
    options.overrides.add("radius_km=5000");
    const Planet planet = open(ran);
    EXPECT_EQ(planet.name, "Kallast");
    EXPECT_EQ(planet.radius_m, 5e6);
}

TEST_F(OpenSource, NeedsABodyOnlyWhereThereAreSeveral) {
    EXPECT_THAT([&] { (void)open(ran); },
                ThrowsMessage<UsageError>(AllOf(HasSubstr("--body"), HasSubstr("GJ144d"))));
    EXPECT_EQ(open(folder.write("one.md", "| Name | Radius |\n|--|--|\n| Solo | 6000 |\n")).name, "Solo");
}

TEST_F(OpenSource, SaysWhyARowCannotBeMade) {
    options.body_id = "GJ144-belt";
    EXPECT_THAT(error_opening(ran), HasSubstr("not a planet"));
    options.body_id = "Bad";
    EXPECT_THAT(error_opening(folder.write("bad.md", "| Name | Radius |\n|--|--|\n| Bad | huge |\n")),
                HasSubstr("bad.md:3: column 2"));
}

TEST_F(OpenSource, PassesOnTheSimulationsWarnings) {
    (void)open(folder.write("far.json",
                            R"({"id": "Far", "planet_class": "temperate", "orbit": {"distance_au": 30}})"));
    EXPECT_THAT(warnings.text, HasSubstr("Far: "));
}

TEST_F(OpenSource, RefusesFlagsThatDoNotApply) {
    const Path world = folder.write("a.npz", "");
    EXPECT_THAT([&] { (void)open(world); }, ThrowsMessage<UsageError>(HasSubstr("--nside is for tables")));
    options.settings.radius_m = 1e6;
    EXPECT_THAT([&] { (void)open(ran); }, ThrowsMessage<UsageError>(HasSubstr("--radius-m is for rasters")));
}

TEST_F(OpenSource, SaysWhatItAcceptsInPlaceOfAnUnknownFile) {
    EXPECT_THAT(error_opening(folder.write("notes.doc", "hello")),
                HasSubstr("expected a table, a definition"));
    EXPECT_THAT(error_opening(folder / "absent.tif"), HasSubstr("absent.tif: cannot read"));
}

}  // namespace
}  // namespace terrella
