#include "export/sample.h"

#include <fmt/format.h>

#include <sstream>

#include "base/numbers.h"
#include "support/support.h"

namespace terrella {
namespace {

using testing::HasSubstr;

/// Its height spells out the place that was asked for.
class Signpost final : public Terrain {
public:
    Signpost() : Terrain({}) {}

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        for (std::size_t i = 0; i < directions.size(); ++i) {
            const LatLon place = place_of(directions[i]);
            heights_m[i] = to_float(1000 * place.lat_deg + place.lon_deg + spacing_m);
        }
    }
};

std::string sampled(const std::string& input, double spacing_m = 0) {
    std::istringstream in(input);
    std::ostringstream out;
    sample_heights(Signpost(), spacing_m, in, out);
    return out.str();
}

TEST(Sample, ReadsAPlaceAsPeopleWriteIt) {
    for (const char* line :
         {"12.5 -40\n", "12.5 -40", " 12.5\t -40 \r\n", "12.5 -40\r", "12.5,-40", "12.5, -40,\n", "12.5;-40",
          "12,5;-40,0", "+1.25e1 −40", "12.5° -40°", "12.5N 40W", "12.5°N, 40° w", "12.5 320",
          "\uFEFF12.5 -40", R"("12.5","-40")", "Lat,Lon\n\n# camp\n12.5 -40 # here\n\n"}) {
        EXPECT_EQ(sampled(line), "12460.000\n") << line;
    }
}

TEST(Sample, FindsItsColumnsByTheirHeadings) {
    EXPECT_EQ(sampled("lon lat\n2 1\n"), "1002.000\n");
    EXPECT_EQ(sampled("Name,Longitude,Latitude,Notes\n\"Camp, old\",2,1,\n"), "1002.000\n");
    EXPECT_EQ(sampled("id\tlat\tlon\tm\n\t1\t2\t3\n"), "1002.000\n");
    EXPECT_EQ(sampled("sep=;\nMy camps;;\nName;Lat (°);Lon (°)\n;deg;deg\nA;1,0;2\nTotal;1;2\n"),
              "1002.000\n");
    EXPECT_THAT(test::error_of([] { sampled("id,lat,lon\n1,2\n"); }), HasSubstr("expected 3 columns"));
}

TEST(Sample, PassesOnTheSpacing) {
    EXPECT_EQ(sampled("1 2", 30), "1032.000\n");
}

TEST(Sample, RefusesABadLineByNumberAfterAnsweringThoseBefore) {
    for (const std::string line : {"12.5", "1 2 3", "91 0", "0 361", "nan 0", "0 inf", "12,5 40,2", "Title,,",
                                   "12,5 40", "--1 2", "40W 12N", "-12S 4", "#N/A,40", "1,,2", "1e999 0"}) {
        std::istringstream in("1 2\r\n\r\n" + line + "\r\n3 4\r\n");
        std::ostringstream out;
        EXPECT_THAT(test::error_of([&] { sample_heights(Signpost(), 0, in, out); }), HasSubstr("line 3 "))
            << line;
        EXPECT_EQ(out.str(), "1002.000\n");
    }
    EXPECT_THAT(test::error_of([] { sampled(std::string(100000, '1')); }), HasSubstr("too long"));
}

TEST(Sample, KeepsTheOrderOfMoreLinesThanOneReadHolds) {
    std::string input;
    std::string expected;
    for (int i = 0; i < 100000; ++i) {
        input += fmt::format("{} {}\r\n", i % 89, 1 + i % 179);
        expected += fmt::format("{}.000\n", 1000 * (i % 89) + 1 + i % 179);
    }
    EXPECT_TRUE(sampled(input) == expected);
}

}  // namespace
}  // namespace terrella
