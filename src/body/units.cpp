#include "body/units.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"
#include "body/words.h"

namespace terrella {
namespace {

struct NamedUnit {
    Measure measure;
    std::string_view shown;
    /// As `squeezed` leaves them.
    std::string_view spellings;
    Unit unit;
};

constexpr std::string_view kilometre_words = "km,kms,kilometre,kilometres,kilometer,kilometers,км";
constexpr std::string_view metre_words = "m,metre,metres,meter,meters";
constexpr std::string_view mile_words = "mi,mile,miles";
constexpr std::string_view kilogram_words = "kg,kilograms";
constexpr std::string_view hour_words = "h,hr,hrs,hour,hours,earthhours,standardhours";
constexpr std::string_view day_words = "d,day,days,earthday,earthdays,standarddays,stddays";
constexpr std::string_view year_words =
    "y,a,yr,yrs,year,years,earthyear,earthyears,standardyears,stdyears,julianyears";
constexpr std::string_view minute_words = "min,mins,minute,minutes";
constexpr std::string_view second_words = "s,sec,seconds";
constexpr std::string_view sun_words = "sun,suns,sol,solar,☉,solarunits";
constexpr std::string_view earth_words = "earth,earths,⊕,earthunits";
constexpr double au_km = 149597870.7;
constexpr double mile_km = 1.609344;
constexpr double jupiter_radius_km = 71492;
constexpr double sun_radius_km = 695700;

using enum Measure;

// A row with nothing to show adds spellings to an earlier one.
constexpr auto units = std::to_array<NamedUnit>({
    {plain, "K", "k", {}},
    {count, "", "people,inhabitants,residents,colonists", {}},
    {fraction, "%", "%,percent,pct", {0.01}},
    {km, "km", kilometre_words, {}},
    {km, "m", metre_words, {0.001}},
    {km, "mi", mile_words, {mile_km}},
    {km, "R⊕", "r⊕,re,rearth,earthradius,earthradii", {earth_radius_km}},
    {km, "RJ", "rj,rjup,rjupiter,r♃,jupiter,jupiters,jupiterradius,jupiterradii", {jupiter_radius_km}},
    {km, "", earth_words, {earth_radius_km}},
    {km, "", "ft,feet", {0.0003048}},
    {diameter_km, "", earth_words, {2 * earth_radius_km}},
    {diameter_km, "", "d⊕,earthdiameter,earthdiameters,earthsdiameter", {2 * earth_radius_km}},
    {diameter_km, "", "jupiter,jupiters,jupiterdiameter,jupiterdiameters", {2 * jupiter_radius_km}},
    {au, "AU", "au,astronomicalunit,astronomicalunits", {}},
    {au, "km", kilometre_words, {1 / au_km}},
    {au, "million km", "mkm,gm", {1e6 / au_km}},
    {au, "mi", mile_words, {mile_km / au_km}},
    {au, "", earth_words, {}},
    {au, "", "lightminutes,lightmin", {60 * 299792.458 / au_km}},
    {au, "", "lightseconds", {299792.458 / au_km}},
    {gravity, "g", "g,gs,gee,gees,g⊕,g0,gearth,earthg,earthgravity,earthgravities", {}},
    {gravity, "m/s²", "m/s2,ms2,m/sec2,m/s/s,n/kg", {1 / 9.80665}},
    {gravity, "ft/s²", "ft/s2", {0.3048 / 9.80665}},
    {gravity, "", "cm/s2", {0.01 / 9.80665}},
    {gravity, "", earth_words, {}},
    {atm, "atm", "atm,atms,atmosphere,atmospheres,earthatmospheres", {}},
    {atm, "bar", "bar,bars", {1 / 1.01325}},
    {atm, "kPa", "kpa", {1 / 101.325}},
    {atm, "mbar", "mbar,mb,millibar,millibars,hpa", {1 / 1013.25}},
    {atm, "Pa", "pa,pascal,pascals", {1 / 101325.0}},
    {atm, "psi", "psi", {1 / 14.69595}},
    {atm, "", "mmhg,torr", {1 / 760.0}},
    {atm, "", earth_words, {}},
    {days, "d", day_words, {}},
    {days, "h", hour_words, {1 / 24.0}},
    {days, "y", year_words, {365.25}},
    {days, "", earth_words, {365.25}},
    {days, "", "month,months,earthmonths", {365.25 / 12}},
    {days, "", "week,weeks", {7}},
    {days, "", minute_words, {1 / 1440.0}},
    {days, "", second_words, {1 / 86400.0}},
    {hours, "h", hour_words, {}},
    {hours, "d", day_words, {24}},
    {hours, "min", minute_words, {1 / 60.0}},
    {hours, "", earth_words, {24}},
    {hours, "", year_words, {24 * 365.25}},
    {hours, "", second_words, {1 / 3600.0}},
    {degrees, "°", "°,deg,degree,degrees", {}},
    {degrees, "rad", "rad,radians", {57.29577951308232}},
    {metres, "m", metre_words, {}},
    {metres, "km", kilometre_words, {1000}},
    {metres, "ft", "ft,feet", {0.3048}},
    {earth_masses, "M⊕", "m⊕,me,mearth,earthmass,earthmasses", {}},
    {earth_masses, "MJ", "mj,mjup,mjupiter,m♃,jupiter,jupiters,jupitermass,jupitermasses", {317.83}},
    {earth_masses, "kg", kilogram_words, {1 / 5.9722e24}},
    {earth_masses, "", earth_words, {}},
    {earth_masses, "", "moons,lunarmass,lunarmasses", {0.0123}},
    {earth_densities, "Earths", earth_words, {}},
    {earth_densities, "g/cm³", "g/cm3,gcm3,g/cc", {1 / 5.514}},
    {earth_densities, "kg/m³", "kg/m3,kgm3", {1 / 5514.0}},
    {kelvin, "K", "k,°k,kelvin,kelvins", {}},
    {kelvin, "°C", "°c,c,℃,degc,degreesc,celsius,°celsius,degreescelsius", {1, 273.15}},
    {kelvin, "°F", "°f,f,℉,degf,degreesf,fahrenheit,degreesfahrenheit", {1 / 1.8, 459.67 / 1.8}},
    {solar_masses, "M☉", "m☉,msun,msol,solarmass,solarmasses", {}},
    {solar_masses, "kg", kilogram_words, {1 / 1.9885e30}},
    {solar_masses, "", sun_words, {}},
    {solar_radii, "R☉", "r☉,rsun,rsol,solarradius,solarradii", {}},
    {solar_radii, "km", kilometre_words, {1 / sun_radius_km}},
    {solar_radii, "", mile_words, {mile_km / sun_radius_km}},
    {solar_radii, "", sun_words, {}},
    {solar_luminosities, "L☉", "l☉,lsun,lsol,solarluminosity,solarluminosities", {}},
    {solar_luminosities, "W", "w,watts", {1 / 3.828e26}},
    {solar_luminosities, "", sun_words, {}},
});

struct Multiplier {
    std::string_view spellings;
    /// These only count people.
    std::string_view short_spellings;
    double size;
};

constexpr std::array<Multiplier, 4> multipliers{{{"thousand,thousands", "k", 1e3},
                                                 {"million,millions", "m,mn,mil,mio", 1e6},
                                                 {"billion,billions", "b,bn,bil", 1e9},
                                                 {"trillion,trillions", "t,tn", 1e12}}};

/// "× Earth's", "Earth = 1" and "relative to Earth" all become "earth".
std::string squeezed(std::string_view words) {
    std::string letters(words);
    std::erase_if(
        letters, [](char letter) { return std::string_view(" .'^{}$\\").find(letter) != std::string::npos; });
    for (const std::string_view prefix : {"x", "times", "relativeto", "of", "1="}) {
        if (letters.starts_with(prefix)) letters.erase(0, prefix.size());
    }
    if (letters.ends_with("=1")) letters.resize(letters.size() - 2);
    return letters;
}

std::optional<Unit> find_plain_unit(std::string_view words, Measure measure) {
    const std::string letters = squeezed(words);
    for (const NamedUnit& named : units) {
        if (named.measure == measure && is_listed(letters, named.spellings)) return named.unit;
    }
    return measure == diameter_km ? find_plain_unit(words, km) : std::nullopt;
}

}  // namespace

std::optional<Unit> find_unit(std::string_view text, Measure measure) {
    const std::string words = plain_words(text);
    if (const auto unit = find_plain_unit(words, measure)) return unit;
    const std::string first = words.substr(0, words.find(' '));
    const std::string_view rest = std::string_view(words).substr(first.size());
    for (const Multiplier& multiplier : multipliers) {
        const bool is_short = measure == count && is_listed(first, multiplier.short_spellings);
        if (!is_short && !is_listed(first, multiplier.spellings)) continue;
        const auto unit = rest.empty() && measure == count ? Unit() : find_plain_unit(rest, measure);
        if (unit) return Unit{multiplier.size * unit->size, unit->zero};
    }
    return {};
}

bool is_some_unit(std::string_view text) {
    const std::string letters = squeezed(plain_words(text));
    return std::ranges::any_of(units,
                               [&](const NamedUnit& named) { return is_listed(letters, named.spellings); });
}

std::string units_of(Measure measure) {
    if (measure == diameter_km) return units_of(km);
    std::vector<std::string_view> names;
    for (const NamedUnit& named : units) {
        if (named.measure == measure && !named.shown.empty()) names.push_back(named.shown);
    }
    return measure == count ? "thousand, million or billion" : one_of(names);
}

}  // namespace terrella
