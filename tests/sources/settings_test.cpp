#include "sources/settings.h"

#include "support/support.h"

namespace terrella::test {
namespace {

using testing::HasSubstr;

TEST(Settings, PutAPlanetsOwnOverThoseAtTheTop) {
    const TemporaryFolder folder;
    const Path path = folder.write("terrella.toml", R"(format = 1
nside = 64
tile_res = 32
[planets.a]
radius_m = 6_356_000
nside = 1024
elev_range = [-1700, 9000.5]
thin = false
[planets."b c"]
radius_m = 1.5e6
)");
    const PlanetSettings a = read_settings(path, "a").settings;
    EXPECT_EQ(a.radius_m, 6356000);
    EXPECT_EQ(a.nside, 1024);
    EXPECT_EQ(a.tile_res, 32);
    EXPECT_EQ(a.range->max_m, 9000.5);
    EXPECT_EQ(a.thins, false);
    EXPECT_EQ(read_settings(path, "b c").settings.nside, 64);
    EXPECT_EQ(read_settings(path, "other").settings.radius_m, std::nullopt);
}

TEST(Settings, PointAtWhatWillNotDo) {
    const TemporaryFolder folder;
    const auto error_in = [&](const std::string& text) {
        return error_of([&] { read_settings(folder.write("t.toml", text), "a"); });
    };
    EXPECT_THAT(error_in("[planets.b]\nraduis_m = 5"),
                HasSubstr(R"(t.toml:2: unknown key "raduis_m"; did you mean "radius_m"?)"));
    EXPECT_THAT(error_in("[a]\nradius_m = 5"), HasSubstr("[planets.NAME]"));
    EXPECT_THAT(error_in("nside = 100"), HasSubstr("power of two"));
    EXPECT_THAT(error_in("tile_res = 2.5"), HasSubstr("whole number"));
    EXPECT_THAT(error_in("radius_m = nan"), HasSubstr("radius_m must be"));
    EXPECT_THAT(error_in("float32 = 1"), HasSubstr("true or false"));
    EXPECT_THAT(error_in("elev_range = [5, 1]"), HasSubstr("[lowest, highest]"));
    EXPECT_THAT(error_in("format = 2"), HasSubstr("upgrade"));
    EXPECT_THAT(error_in("\nradius_m 5"), HasSubstr("t.toml:2: "));
}

}  // namespace
}  // namespace terrella::test
