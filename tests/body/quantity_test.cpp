#include "body/quantity.h"

#include <fmt/format.h>

#include "base/random.h"
#include "support/support.h"

namespace terrella::test {
namespace {

TEST(Quantity, ReadsNumbersAsPeopleWriteThem) {
    for (const char* const text : {"6200",
                                   "6,200",
                                   "6 200 km",
                                   "6\u202F200",
                                   "6'200",
                                   "~6.2e3",
                                   "6,200,000 m",
                                   "6.200.000 m",
                                   "6200 (rough)",
                                   "6200,0",
                                   "6.200,0",
                                   "≈ 6200 KM",
                                   "ca. 6200",
                                   "≥6200",
                                   "6.2×10³ km",
                                   "6.2 x 10^3",
                                   "6.2 thousand km",
                                   "6.2 thousand",
                                   "6200 ± 50 km",
                                   "6200 km +/- 2%",
                                   "6200 +80 −40 km",
                                   "6,100–6,300 km",
                                   "6100 km to 6300 km",
                                   "6200[3]",
                                   "6200*",
                                   "６２００ｋｍ",
                                   "6200 km, at the equator",
                                   "6200\nkm",
                                   "6200 km / 0.97 R⊕",
                                   "6200000 (m)"}) {
        EXPECT_DOUBLE_EQ(parse_quantity(text, Measure::km).value_or(0), 6200) << text;
    }
    EXPECT_EQ(parse_quantity("2.5 billion", Measure::count), 2.5e9);
    EXPECT_EQ(parse_quantity("25%", Measure::fraction), 0.25);
    EXPECT_EQ(parse_quantity("−2", Measure::hours, {"days"}), -48);
    EXPECT_EQ(parse_quantity("2 h", Measure::hours, {"days"}), 2);
    EXPECT_EQ(parse_quantity("0,950", Measure::gravity), 0.95);
}

TEST(Quantity, ConvertsUnits) {
    struct Case {
        const char* text;
        Measure measure;
        double value;
    };
    for (const auto& [text, measure, value] : std::initializer_list<Case>{
             {"1.2 R⊕", Measure::km, 7645.2},
             {"0.5 × Earth", Measure::km, 3185.5},
             {"2 R_Jup", Measure::km, 142984},
             {"9.80665 m/s²", Measure::gravity, 1},
             {"9.80665 m s⁻²", Measure::gravity, 1},
             {"14.696 psi", Measure::atm, 1},
             {"149.6 million km", Measure::au, 1},
             {"≥0.032±0.002 MJ", Measure::earth_masses, 10.1706},
             {"5.9722×10²⁴ kg", Measure::earth_masses, 1},
             {"-65°C", Measure::kelvin, 208.15},
             {"−40 °F", Measure::kelvin, 233.15},
             {"-10 to -40 °C", Measure::kelvin, 248.15},
             {"24h 37m 30s", Measure::hours, 24.625},
             {"24:37:30", Measure::hours, 24.625},
             {"PT24H37M30S", Measure::hours, 24.625},
             {"1 year, 20 days", Measure::days, 385.25},
         }) {
        EXPECT_NEAR(parse_quantity(text, measure).value_or(0), value, 1e-4 * value) << text;
    }
    EXPECT_NEAR(parse_quantity("5.9722", Measure::earth_masses, {"10^24 kg"}).value_or(0), 1, 1e-9);
    EXPECT_EQ(parse_quantity("3", Measure::count, {"millions"}), 3e6);
}

TEST(Quantity, RefusesWhatHasNoOneValue) {
    for (const char* const text : {"5 kg",
                                   "5 (kg)",
                                   "1 or 2",
                                   "1 km (or 2)",
                                   "1, 2",
                                   "1/2",
                                   "5-4",
                                   "2024-03-05",
                                   "1,23,456",
                                   "1.2.3",
                                   "12 34",
                                   "6200 km / 2 R⊕",
                                   "6200 (diameter)",
                                   "6200^2",
                                   "nan",
                                   "inf",
                                   "1e999",
                                   "0x10",
                                   "km",
                                   "-",
                                   ""}) {
        EXPECT_EQ(parse_quantity(text, Measure::km), std::nullopt) << text;
    }
    EXPECT_EQ(parse_quantity("100-200", Measure::plain), std::nullopt);
    EXPECT_EQ(parse_quantity("2 h 90 min", Measure::hours), std::nullopt);
}

TEST(Quantity, AnyNumberReadsBackInEveryCountrysNotation) {
    for (std::uint32_t trial = 0; trial < 2000; ++trial) {
        const Key key = Key(7)[trial];
        const std::uint32_t whole = key[0].bits32() >> key[1].below(32);
        const std::string fraction = std::to_string(key[2].below(100000)).substr(key[3].below(2));
        const double value = std::stod(fmt::format("{}.{}", whole, fraction));
        for (const auto& [group, mark] :
             {std::pair{",", '.'}, {".", ','}, {"\u202F", ','}, {"'", '.'}, {"", ','}}) {
            std::string text;
            for (const char letter : fmt::format("{}", fmt::group_digits(whole)))
                text += letter == ',' ? group : std::string(1, letter);
            if (!fraction.empty()) text += mark + fraction;
            const Notation notation{{}, mark == ',' ? DecimalMark::comma : DecimalMark::point};
            ASSERT_EQ(parse_quantity(text, Measure::km, notation), value) << text;
        }
    }
}

}  // namespace
}  // namespace terrella::test
