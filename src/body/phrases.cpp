#include "body/phrases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "body/keys.h"
#include "body/star.h"

namespace terrella {
namespace {

constexpr std::string_view class_modifiers =
    "small,large,tiny,huge,massive,major,minor,young,old,ancient,inner,outer,hot,cold,warm,cool,super,mini,"
    "sub,ringed,"
    "tidally,locked,inhabited,uninhabited,colonised,colonized,terraformed,natural";
constexpr std::string_view classless_types =
    "planet,moon,satellite,world,exoplanet,super earth,superearth,sub earth,giant";
constexpr std::string_view gases =
    "n2,o2,co2,co,ch4,h2,he,ar,ne,nh3,so2,h2o,h2s,h2so4,cl2,n,o,h,nitrogen,oxygen,carbon,dioxide,monoxide,"
    "methane,"
    "hydrogen,helium,argon,neon,ammonia,sulphur,sulfur,sulphuric,sulfuric,acid,chlorine,water,vapour,vapor,"
    "sodium";
constexpr std::string_view fillers =
    "atmosphere,air,hydrosphere,and,&,+,with,of,at,the,mostly,mainly,rich,based,mix,surface,pressure,level,"
    "cover,"
    "coverage,covered,very,some,extensive,large,small,liquid,polar,salty,fresh,deep";
/// With one of these, the words round it cannot be taken as they stand.
constexpr std::string_view doubts = "or,not,non,un,formerly,once,was";

/// Under this, a number is read only if it has a unit of its own.
Notation own_unit(Notation notation) {
    return {"none", notation.mark};
}

/// The words of a cell, from which each reader takes those that it knows.
class Phrase {
public:
    explicit Phrase(std::string_view text) : text_(text) {
        constexpr std::size_t longest_phrase = 400;
        const std::string typed = lower(as_typed(text.substr(0, longest_phrase)));
        const auto is_at = [&](std::size_t at, std::string_view set) {
            return at < typed.size() && set.find(typed[at]) != std::string_view::npos;
        };
        std::string spaced;
        for (std::size_t at = 0; at < typed.size(); ++at) {
            const bool is_in_number =
                is_at(at + 1, "0123456789-") && (typed[at] != '/' || is_at(at - 1, "+"));
            const bool is_gap = is_at(at, ";:()[]") || (is_at(at, ",/-.") && !is_in_number);
            spaced += is_gap ? ' ' : typed[at];
            if (typed[at] == '%' && !is_at(at + 1, "-")) spaced += ' ';
        }
        words_ = words_in(spaced);
    }

    /// The longest run of words that is a quantity with its unit. A second one stays among the words.
    std::optional<double> take_quantity(Measure measure, Notation notation) {
        return take_run(6, [&](const std::string& run) -> std::optional<double> {
            const bool is_whole = words_in(run).size() == words_.size();
            const bool has_own_unit = parse_quantity(run, measure, own_unit(notation)).has_value();
            return is_whole || has_own_unit ? parse_quantity(run, measure, notation) : std::nullopt;
        });
    }

    /// The first of the longest runs that name a row of the enumeration.
    template <class Enum>
    std::optional<Enum> take_kind() {
        return take_run(2, [](const std::string& run) { return find_kind<Enum>(run); });
    }

    /// Returns them in their order.
    std::vector<std::string> take_listed(std::string_view list) {
        std::vector<std::string> taken;
        std::erase_if(words_, [&](const std::string& word) {
            return is_listed(word, list) && (taken.push_back(word), true);
        });
        return taken;
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        throw Error(fmt::format("cannot use \"{:.200}\"; expected {}, or rand", text_, expected));
    }

    /// What is in brackets is a remark, and goes unmentioned.
    void tell_of_rest(const Warn& warn) {
        take_listed(fillers);
        const std::string remark = lower(split_remark(text_).second);
        std::erase_if(words_,
                      [&](const std::string& word) { return remark.find(word) != std::string::npos; });
        if (!words_.empty())
            warn(fmt::format(R"(in "{:.200}", "{}" is not used)", text_, fmt::join(words_, " ")));
    }

private:
    template <class Read>
    auto take_run(std::size_t longest, const Read& read) -> decltype(read({})) {
        for (auto length = static_cast<std::ptrdiff_t>(std::min(longest, words_.size())); length > 0;
             --length) {
            for (auto first = words_.begin(); length <= words_.end() - first; ++first) {
                const auto value = read(fmt::format("{}", fmt::join(first, first + length, " ")));
                if (!value) continue;
                words_.erase(first, first + length);
                return value;
            }
        }
        return {};
    }

    std::string_view text_;
    std::vector<std::string> words_;
};

template <class Enum>
std::string names_of() {
    std::vector<std::string_view> names;
    for (const auto& kind : kinds_of(Enum{})) names.push_back(kind.name);
    return fmt::format("one of {}", fmt::join(names, ", "));
}

/// Air that is mostly nitrogen or oxygen, and has some oxygen, can be breathed.
Atmosphere atmosphere_of(const std::vector<std::string>& named_gases) {
    const auto is_oxygen = [](const std::string& gas) { return is_listed(gas, "o2,o,oxygen"); };
    if (is_listed(named_gases[0], "h2,h,he,hydrogen,helium")) return Atmosphere::dense;
    const bool is_mild = is_oxygen(named_gases[0]) || is_listed(named_gases[0], "n2,n,nitrogen,ar,argon");
    return is_mild && std::ranges::any_of(named_gases, is_oxygen) ? Atmosphere::breathable
                                                                  : Atmosphere::toxic;
}

/// Takes the end off "gas giant with faint rings" or "gas giant, no rings", and gives what that said.
std::optional<bool> cut_rings_from(std::string& words) {
    const std::size_t cut = std::min(words.find(" with "), words.rfind(", "));
    if (cut == std::string::npos || !has_listed_word(words.substr(cut), "ring,rings")) return {};
    const bool has_rings = !has_listed_word(words.substr(cut), "no,without");
    words.erase(cut);
    return has_rings;
}

}  // namespace

void set_class_phrase(Body& body, std::string_view text) {
    std::string words = plain_words(split_remark(text).first);
    const std::optional<bool> has_rings = cut_rings_from(words);
    std::erase(words, ',');
    while (!find_kind<PlanetClass>(words) && !is_listed(words, classless_types)) {
        const std::size_t gap = words.find(' ');
        // Of "rocky desert" and "airless ice world", the last word says most.
        const bool is_vague = is_listed(words.substr(0, gap), "terrestrial,rocky,airless,dwarf");
        if (gap == std::string::npos || (!is_vague && !is_listed(words.substr(0, gap), class_modifiers)))
            return set_value(body, "planet_class", text);
        words.erase(0, gap + 1);
    }
    if (find_kind<PlanetClass>(words)) set_value(body, "planet_class", words);
    if (has_rings || has_listed_word(text, "ringed"))
        set_value(body, "rings.enabled", has_rings.value_or(true) ? "true" : "false");
    if (plain_words(text).find("tidally locked") != std::string::npos)
        set_value(body, "tidally_locked", "true");
}

void set_air_phrase(Body& body, std::string_view text, Notation notation, const Warn& warn) {
    const std::string expected = names_of<Atmosphere>() + ", a pressure such as 0.8 atm, gases such as N2/O2";
    Phrase phrase(text);
    const std::optional<double> pressure_atm = phrase.take_quantity(Measure::atm, notation);
    // The gases' shares say nothing that is modelled.
    while (phrase.take_quantity(Measure::fraction, own_unit(notation))) {
    }
    const std::vector<std::string> named_gases = phrase.take_listed(gases);
    std::set<Atmosphere> kinds;
    while (const auto kind = phrase.take_kind<Atmosphere>()) kinds.insert(*kind);
    // "N2/O2, trace argon" is not a trace of air.
    if (named_gases.size() > 1 && !plain_words(text).starts_with("trace")) kinds.erase(Atmosphere::trace);

    const bool is_toxic = kinds.erase(Atmosphere::toxic) > 0;
    const bool is_breathable = kinds.erase(Atmosphere::breathable) > 0;
    if (kinds.size() > 1 || (is_toxic && is_breathable) || !phrase.take_listed(doubts).empty() ||
        phrase.take_quantity(Measure::atm, own_unit(notation)))
        phrase.refuse(expected);
    std::optional<Atmosphere> kind = kinds.empty() ? std::nullopt : std::optional(*kinds.begin());
    if (pressure_atm) set_number(body, "pressure_atm", *pressure_atm, text);
    if (kind && !pressure_atm && (is_toxic || is_breathable)) {
        const Range range = kind_of(*kind).pressure_atm;
        set_number(body, "pressure_atm",
                   is_toxic ? (range.low + range.high) / 2 : std::clamp(1.0, range.low, range.high), text);
    }
    if (is_toxic || is_breathable) kind = is_toxic ? Atmosphere::toxic : Atmosphere::breathable;
    // Thin air is called thin whatever it is made of, and the pressure says as much of breathable air.
    if (!kind && !named_gases.empty() && pressure_atm.value_or(1) >= 0.6) kind = atmosphere_of(named_gases);
    if (kind == Atmosphere::breathable && !is_breathable && pressure_atm) kind.reset();
    if (!kind && !pressure_atm) phrase.refuse(expected);
    if (kind) set_value(body, "atmosphere", kind_of(*kind).name);
    phrase.tell_of_rest(warn);
}

void set_water_phrase(Body& body, std::string_view text, Notation notation, const Warn& warn) {
    const std::string expected = names_of<Hydrosphere>() + ", a share such as 65% ocean";
    Phrase phrase(text);
    const std::optional<double> share = phrase.take_quantity(Measure::fraction, notation);
    const std::optional<double> second = phrase.take_quantity(Measure::fraction, own_unit(notation));
    const bool names_land = !phrase.take_listed("land").empty();
    std::set<Hydrosphere> kinds;
    while (const auto kind = phrase.take_kind<Hydrosphere>()) kinds.insert(*kind);
    if (kinds.size() > 1 && has_listed_word(text, "water")) kinds.erase(Hydrosphere::ocean);
    if (kinds.size() > 1 && kinds.contains(Hydrosphere::none)) phrase.refuse(expected);
    // The wettest counts, as in "oceans and ice caps", unless a drier word describes it.
    if (kinds.size() > 1 && has_listed_word(text, "frozen,subsurface,underground")) kinds = {*kinds.begin()};
    const bool adds_up = share && second && names_land && std::abs(*share + *second - 1) < 0.02;
    if ((!share && kinds.empty()) || (second && !adds_up) || !phrase.take_listed(doubts).empty() ||
        (share && (*share < 0 || *share > 1)))
        phrase.refuse(expected);

    if (share) {
        const std::string words = plain_words(text);
        const std::size_t water_at = std::min({words.find("ocean"), words.find("water"), words.find("sea")});
        const bool is_of_land = names_land && words.find("land") < water_at;
        // Rounded, so that 65 % leaves 0.35.
        set_number(body, "land_fraction", std::round(1e9 * (is_of_land ? *share : 1 - *share)) / 1e9, text);
        if (body.land_fraction == 1) kinds = {Hydrosphere::none};
        // "8% ocean" only says how much water there is.
        kinds.erase(Hydrosphere::ocean);
    }
    if (!kinds.empty()) set_value(body, "hydrosphere", kind_of(*kinds.rbegin()).name);
    phrase.tell_of_rest(warn);
}

bool is_type_of_star(std::string_view text) {
    const std::string words = plain_words(split_remark(text).first);
    if (is_listed(words.substr(words.rfind(' ') + 1), "star,sun,primary")) return true;
    // "Class M" and "M-class" are also what some call a planet.
    return find_star(split_remark(text).first) && words.size() > 1 &&
           !has_listed_word(words, "class,planet,world,moon");
}

bool has_solar_unit(std::string_view text) {
    const std::string words = plain_words(text);
    return words.find("☉") != std::string::npos || has_listed_word(words, "solar,suns,msun,rsun,lsun");
}

}  // namespace terrella
