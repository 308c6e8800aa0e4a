#include "body/headings.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cctype>
#include <vector>

#include "body/keys.h"
#include "body/quantity.h"

namespace terrella {
namespace {

using Sign = Field::Sign;

constexpr auto fields = std::to_array<Field>({
    {"id", "id,body id,planet id,designation,catalog id,catalogue id,identifier,code", Sign::name},
    {"name", "name,proper name,common name,body name,world name", Sign::name},
    {"moon", "moon,satellite,moon name", Sign::name},
    {"planet", "planet,body,world,object,celestial body,planet/moon", Sign::name},
    {"planet_class", "type,class,classification,category,kind,body type,world type,body class,world class"},
    {"parent", "parent,parent body,parent planet,orbits,orbiting,moon of,satellite of"},
    {"system", "system,star system,system name,star name,host name,hostname"},
    {"orbit.period_days",
     "period,orbital period,orbit period,year,year length,length of year,revolution period", Sign::planet,
     Measure::days},
    {"orbit.distance_au",
     "distance,semi major axis,semimajor axis,sma,orbital radius,orbit radius,orbital distance,orbit "
     "distance,"
     "distance from star,distance to star,distance from sun,distance from the sun,distance from the star,"
     "distance from primary",
     Sign::none, Measure::au},
    {"orbit.eccentricity", "eccentricity,ecc,e,orbital eccentricity", Sign::none, Measure::fraction},
    {"radius_km", "radius,radii", Sign::bulk, Measure::km},
    {"diameter", "diameter,diam,dia", Sign::bulk, Measure::diameter_km},
    {"mass_earths", "mass,minimum mass", Sign::bulk, Measure::earth_masses},
    {"density", "density", Sign::none, Measure::earth_densities},
    {"gravity_g", "gravity,grav", Sign::planet, Measure::gravity},
    {"temperature_k", "temperature,temp", Sign::none, Measure::kelvin},
    {"equilibrium", "equilibrium temperature,equilibrium temp,teq", Sign::none, Measure::kelvin},
    {"atmosphere", "atmosphere,atmo,atmos,air,atmosphere type", Sign::planet, Measure::atm},
    {"gases", "atmospheric composition,atmosphere composition,gases", Sign::none, Measure::atm},
    {"pressure_atm", "pressure,atmospheric pressure,air pressure,atmosphere pressure,atm pressure",
     Sign::planet, Measure::atm},
    {"hydrosphere", "hydrosphere,hydro,water,hydrographics,hydrography,hydrology", Sign::planet,
     Measure::fraction},
    {"ocean",
     "ocean,oceans,sea,seas,ocean coverage,ocean cover,ocean fraction,water coverage,water cover,"
     "water fraction,sea cover",
     Sign::planet, Measure::fraction},
    {"land_fraction", "land,land fraction,land coverage,land cover,land share", Sign::planet,
     Measure::fraction},
    {"day_hours", "day,day length,length of day,rotation,rotation period,rotational period,solar day",
     Sign::none, Measure::hours},
    {"axial_tilt", "tilt,axial tilt,axis tilt,obliquity", Sign::none, Measure::degrees},
    {"tidally_locked", "tidally locked,tidal lock,tidal locking,locked"},
    {"rings.enabled", "rings,ringed,has rings,ring system"},
    {"tectonics", "tectonics,tectonic activity,plate tectonics"},
    {"seed", "seed", Sign::none, Measure::count},
    {"population", "population,pop,inhabitants", Sign::none, Measure::count},
    {"notes", "character,notes,note,description,remarks,comments,comment"},
    {"star.type",
     "spectral type,spectral class,spectral classification,spectrum,star type,star class,stellar type,"
     "stellar class,stellar classification,star spectral type,star spectral class",
     Sign::star},
    // Its type, or its name.
    {"star", "star,sun,primary,host,host star,parent star,primary star", Sign::star},
    {"star.mass_suns", "star mass,stellar mass", Sign::star, Measure::solar_masses},
    {"star.radius_suns", "star radius,stellar radius", Sign::star, Measure::solar_radii},
    {"star.luminosity_suns", "luminosity,star luminosity,stellar luminosity", Sign::star,
     Measure::solar_luminosities},
    {"star.temperature_k",
     "star temperature,star temp,stellar temperature,stellar effective temperature,teff", Sign::star,
     Measure::kelvin},
    {"impression", "impression"},
});

/// These leave a heading's meaning as it is.
constexpr std::string_view modifiers =
    "mean,average,avg,avg.,approx,approx.,approximate,est,est.,estimated,planet,planetary,surface,equatorial,"
    "sidereal,"
    "global,total";
/// These make it another thing.
constexpr std::string_view other_meanings =
    "max,maximum,min,minimum,high,low,error,err,uncertainty,night,local,ly,pc,parsec,parsecs,light,"
    "lightyears";

/// "surfaceGravity" as two words. "kPa" stays one.
std::string with_humps_parted(std::string_view title) {
    std::string parted;
    const auto is = [&](std::size_t at, int (*test)(int)) {
        return test(static_cast<unsigned char>(title[at])) != 0;
    };
    for (std::size_t at = 0; at < title.size(); ++at) {
        if (at > 1 && is(at, std::isupper) && is(at - 1, std::islower) && is(at - 2, std::isalpha))
            parted += ' ';
        parted += title[at];
    }
    return parted;
}

const Field* field_spelt(const std::string& words) {
    const auto* found =
        std::ranges::find_if(fields, [&](const Field& field) { return is_listed(words, field.spellings); });
    return found == fields.end() ? nullptr : found;
}

/// Any key of a definition will do as a heading too.
const Field* field_keyed(std::string_view key) {
    static const std::vector<Field> others = [] {
        std::vector<Field> all;
        for (const BodyKey& known : body_keys()) all.push_back({known.name, {}, Sign::none, known.measure});
        return all;
    }();
    if (const auto* found = std::ranges::find(fields, key, &Field::key); found != fields.end()) return found;
    const auto found = std::ranges::find(others, key, &Field::key);
    return found == others.end() ? nullptr : &*found;
}

/// The unit may follow the name with no brackets.
Heading heading_spelt(const std::string& words) {
    if (const Field* field = field_spelt(words)) return {field, {}};
    for (std::size_t end = words.size(); end-- > 1;) {
        if (std::string_view(" ,/%").find(words[end]) == std::string::npos) continue;
        const Field* field = field_spelt(words.substr(0, end));
        const std::string unit = words.substr(words[end] == '%' ? end : end + 1);
        if (field != nullptr && field->measure != Measure::plain && parse_unit(unit, field->measure))
            return {field, unit};
    }
    const std::size_t gap = words.find(' ');
    if (gap == std::string::npos) return {};
    const std::string first = words.substr(0, gap);
    if (is_listed(first, "%,percent")) return {field_spelt(words.substr(gap + 1)), "%"};
    if (is_listed(first, modifiers)) return heading_spelt(words.substr(gap + 1));
    return {};
}

/// Astronomers' symbols, and "Orbit", mean nothing without a unit.
const Field* field_by_unit(const std::string& words, std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> symbols{
        {{"a,orbit", "orbit.distance_au"},
         {"p,orbit", "orbit.period_days"},
         {"r", "radius_km"},
         {"m", "mass_earths"},
         {"g", "gravity_g"}}};
    for (const auto& [spellings, key] : symbols) {
        if (is_listed(words, spellings) && parse_unit(unit, field_of(key).measure)) return &field_of(key);
    }
    return nullptr;
}

}  // namespace

Heading read_heading(std::string_view title) {
    constexpr std::size_t longest_title = 120;
    if (title.size() > longest_title) return {};
    if (title.find("（") != std::string::npos) return read_heading(as_typed(title));
    while (title.ends_with('*') || title.ends_with('?') || title.ends_with(':')) title.remove_suffix(1);
    const auto [name, remark] = split_remark(title);
    const bool is_footnote = !remark.empty() && remark.find_first_not_of("0123456789") == std::string::npos;
    if (is_footnote || is_listed(plain_words(remark), modifiers)) return read_heading(name);

    if (const Field* field = field_by_unit(plain_words(name), remark)) return {field, std::string(remark)};
    Heading heading = heading_spelt(plain_words(with_humps_parted(name)));
    if (heading.field == nullptr) heading.field = field_keyed(name);
    if (heading.field == nullptr || heading.field->measure == Measure::plain || remark.empty())
        return heading;
    if (!parse_unit(remark, heading.field->measure) && has_listed_word(remark, other_meanings)) return {};
    return {heading.field, std::string(remark)};
}

Heading read_star_heading(std::string_view title) {
    const std::string words = plain_words(split_remark(title).first);
    if (words == "effective temperature") return {&field_of("star.temperature_k"), {}};
    Heading heading = read_heading(title);
    if (heading.field == nullptr || heading.field->sign == Sign::star || heading.field->key == "system")
        return heading;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> twins{
        {{"planet_class", "star.type"},
         {"mass_earths", "star.mass_suns"},
         {"radius_km", "star.radius_suns"},
         {"temperature_k", "star.temperature_k"}}};
    for (const auto& [own, stars] : twins) {
        if (heading.field->key == own) return {&field_of(stars), heading.unit};
    }
    return {};
}

const Field& field_of(std::string_view key) {
    const Field* field = field_keyed(key);
    assert(field != nullptr);
    return *field;
}

}  // namespace terrella
