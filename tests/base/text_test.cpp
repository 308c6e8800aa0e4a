#include "base/text.h"

#include <array>

#include "support/support.h"

namespace terrella::test {
namespace {

constexpr std::array<std::string_view, 3> keys{"radius_km", "gravity_g", "seed"};

TEST(Text, TrimsAndChangesCaseInAsciiOnly) {
    EXPECT_EQ(trim(" \t a b\r\n"), "a b");
    EXPECT_EQ(trim("  "), "");
    EXPECT_EQ(lower("AZ É[@"), "az É[@");
    EXPECT_EQ(as_label("gas_giant"), "Gas giant");
    EXPECT_EQ(as_label(""), "");
}

TEST(Text, ListsChoices) {
    EXPECT_EQ(one_of(keys), "radius_km, gravity_g or seed");
    EXPECT_EQ(one_of(std::span(keys).first(1)), "radius_km");
}

TEST(Text, SuggestsOnlyNearMisses) {
    EXPECT_EQ(likely_meant("raduis_km", keys), "radius_km");
    EXPECT_EQ(likely_meant("gravity", keys), "gravity_g");
    EXPECT_EQ(likely_meant("SEED", keys), "seed");
    EXPECT_EQ(likely_meant("colour", keys), std::nullopt);
}

TEST(Text, FindsTheFirstByteThatIsNotUtf8) {
    EXPECT_EQ(first_bad_utf8("aé砂🌍"), std::nullopt);
    // A stray tail, a cut, a bad tail, two overlong forms, a surrogate, past U+10FFFF, and five bytes.
    for (const std::string bad : {"\x80", "\xE7\xA0", "\xC3(", "\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80",
                                  "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80"}) {
        EXPECT_EQ(first_bad_utf8("é" + bad), 2);
    }
    EXPECT_EQ(first_bad_utf8({"a\0b", 3}), 1);
}

}  // namespace
}  // namespace terrella::test
