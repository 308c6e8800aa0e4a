#include "body/star.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>

#include "base/numbers.h"
#include "base/text.h"

namespace terrella {
namespace {

constexpr std::string_view spectral_letters = "OBAFGKML";

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> everyday_names{
    {{"red dwarf", "M3V"},
     {"orange dwarf", "K3V"},
     {"yellow dwarf", "G2V"},
     {"white dwarf", "DA"},
     {"red giant", "K5III"}}};

struct Dwarf {
    /// Ten steps a letter from O0, so that G2 is 42.
    double step;
    double temperature_k;
    double mass_suns;
    double log_luminosity;
};

// The main sequence, rounded from Pecaut and Mamajek (2013), with G2 set to the Sun.
// clang-format off
constexpr std::array<Dwarf, 24> main_sequence{{
    {3, 44900, 59, 5.82},    {5, 41400, 43, 5.54},     {10, 31400, 17.7, 4.65},  {12, 20600, 7.3, 3.43},
    {15, 15700, 4.7, 2.77},  {20, 9700, 2.18, 1.58},   {25, 8100, 1.88, 1.09},   {30, 7220, 1.61, 0.86},
    {35, 6550, 1.33, 0.56},  {40, 5930, 1.06, 0.13},   {42, 5772, 1, 0},         {45, 5660, 0.98, -0.05},
    {48, 5480, 0.94, -0.17}, {50, 5270, 0.88, -0.34},  {52, 5100, 0.82, -0.43},  {55, 4440, 0.70, -0.76},
    {57, 4100, 0.64, -1},    {60, 3850, 0.57, -1.16},  {62, 3560, 0.44, -1.54},  {64, 3210, 0.23, -2.14},
    {65, 3060, 0.162, -2.52}, {66, 2810, 0.102, -2.98}, {69, 2380, 0.079, -3.52}, {79, 1370, 0.06, -4.6},
}};
// clang-format on

Star dwarf_at(double step) {
    std::size_t upper = 1;
    while (upper + 1 < main_sequence.size() && main_sequence[upper].step < step) ++upper;
    const Dwarf& hot = main_sequence[upper - 1];
    const Dwarf& cool = main_sequence[upper];
    const double share = std::clamp((step - hot.step) / (cool.step - hot.step), 0.0, 1.0);
    return {.type = {},
            .temperature_k = mix(hot.temperature_k, cool.temperature_k, share),
            .mass_suns = mix(hot.mass_suns, cool.mass_suns, share),
            .luminosity_suns = std::pow(10, mix(hot.log_luminosity, cool.log_luminosity, share))};
}

/// Stars off the main sequence vary widely, so these are only typical values.
void evolve(Star& star, std::string_view luminosity_class) {
    const auto at_least = [&](double mass_suns, double luminosity_suns, double brightening) {
        star.mass_suns = std::max(star.mass_suns, mass_suns);
        star.luminosity_suns = std::max(star.luminosity_suns * brightening, luminosity_suns);
    };
    const double redness = std::pow(std::max(4800 / star.temperature_k, 1.0), 8);
    if (luminosity_class == "VI") star.luminosity_suns *= 0.4;
    if (luminosity_class == "IV") at_least(1.2, 3.5, 2);
    if (luminosity_class == "III") at_least(1.5, 50 * redness, 3);
    if (luminosity_class == "II") at_least(5, 1000 * redness, 4);
    if (luminosity_class.find_first_not_of("ab", 1) == std::string_view::npos &&
        luminosity_class.starts_with('I')) {
        at_least(12, 30000, 5);
    }
}

Star white_dwarf(std::string type, double temperature_index) {
    constexpr double radius_suns = 0.0125;
    const double temperature_k = 50400 / std::max(temperature_index, 0.5);
    return {std::move(type), temperature_k, 0.6,
            square(radius_suns) * std::pow(temperature_k / sun_temperature_k, 4)};
}

}  // namespace

std::optional<Star> find_star(std::string_view text) {
    // A bare letter counts only on its own or as "G-type", since "A" is also a word. "K2-18" is a name.
    static const std::regex numbered(
        R"(\b([OBAFGKML]|D[ABOQZC]{1,2})(\d(?:\.\d+)?)(?!-\d) ?(VI|V|IV|III|II|I(?:ab|a|b)?)?[a-z]{0,3}\b)",
        std::regex::icase);
    static const std::regex bare(
        R"(^([OBAFGKML]|D[ABOQZC]{0,2})() ?(VI|V|IV|III|II|I)?(?:$|[- ](?:type|class|dwarf)))");
    const std::string searched(text.substr(0, 200));
    std::smatch match;
    if (!std::regex_search(searched, match, numbered) && !std::regex_search(searched, match, bare)) {
        const std::string words = lower(searched);
        for (const auto& [name, type] : everyday_names) {
            if (words.find(name) != std::string::npos) return find_star(type);
        }
        return std::nullopt;
    }
    const auto capitals = [](std::string part, std::string_view kept) {
        for (char& letter : part) {
            if (kept.find(letter) == std::string_view::npos) letter = static_cast<char>(std::toupper(letter));
        }
        return part;
    };
    const std::string letters = capitals(match[1], "");
    const std::string luminosity_class = capitals(match[3], "ab");
    const std::string type = letters + match[2].str() + luminosity_class;
    const double number = match[2].length() > 0 ? std::stod(match[2]) : 5;
    if (letters[0] == 'D') return white_dwarf(type, number);

    Star star = dwarf_at(10 * to_double(spectral_letters.find(letters[0])) + number);
    star.type = type;
    evolve(star, luminosity_class);
    return star;
}

std::string spectral_type_of(const Star& measured, double radius_suns) {
    if (radius_suns > 0 && radius_suns < 0.03 && measured.temperature_k > 3500)
        return fmt::format("DA{}", std::clamp(std::lround(50400 / measured.temperature_k), 1L, 9L));
    const auto best_known = measured.temperature_k > 0 ? &Star::temperature_k
                            : measured.mass_suns > 0   ? &Star::mass_suns
                                                       : &Star::luminosity_suns;
    if (measured.*best_known == 0) return std::string(sun_type);
    const auto misfit = [&](int step) {
        return std::abs(std::log(dwarf_at(step).*best_known / measured.*best_known));
    };
    int step = to_int(main_sequence.front().step);
    while (step < main_sequence.back().step && misfit(step + 1) <= misfit(step)) ++step;

    const Star dwarf = dwarf_at(step);
    const double swelling =
        radius_suns * square(dwarf.temperature_k / sun_temperature_k) / std::sqrt(dwarf.luminosity_suns);
    const bool is_evolved = radius_suns > 1.6 && swelling > 1.7;
    return fmt::format("{}{}{}", spectral_letters[to_size(step / 10)], step % 10,
                       !is_evolved    ? "V"
                       : swelling > 5 ? "III"
                                      : "IV");
}

}  // namespace terrella
