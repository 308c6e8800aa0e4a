#include "body/keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "body/color_words.h"
#include "body/definition.h"
#include "body/own_ground.h"
#include "body/star.h"
#include "body/star_color.h"

namespace terrella {
namespace {

const auto keys = std::to_array<BodyKey>({
    {"id", &Body::id},
    {"name", &Body::name},
    {"system", &Body::system},
    {"parent", &Body::parent},
    {"seed", &Body::seed, Measure::count, {0, 9e15}},
    {"planet_class", &Body::planet_class},
    {"subtype", &Body::subtype, Measure::count, {0, 7}},
    {"hydrosphere", &Body::hydrosphere},
    {"atmosphere", &Body::atmosphere},
    {"radius_km", &Body::radius_km, Measure::km, {50, 500000}},
    {"mass_earths", &Body::mass_earths, Measure::earth_masses, {1e-8, 1e5}},
    {"gravity_g", &Body::gravity_g, Measure::gravity, {0.001, 300}},
    {"pressure_atm", &Body::pressure_atm, Measure::atm, {0, 10000}},
    {"temperature_k", &Body::temperature_k, Measure::kelvin, {3, 5000}},
    {"day_hours", &Body::day_hours, Measure::hours, {-1e9, 1e9}},
    {"axial_tilt", &Body::axial_tilt_deg, Measure::degrees, {0, 180}},
    {"land_fraction", &Body::land_fraction, Measure::fraction, {0, 1}},
    {"polar_ice_lat", &Body::polar_ice_lat_deg, Measure::degrees, {0, 90}},
    {"tectonics", &Body::tectonics},
    {"max_elevation_km", &Body::max_elevation_km, Measure::km, {0, 40}},
    {"max_rivers", &Body::max_rivers, Measure::count, {0, 1000}},
    {"plates", &Body::plates, Measure::count, {0, 60}},
    {"continents", &Body::continents, Measure::count, {0, 12}},
    {"mountain_scale", &Body::mountain_scale, Measure::fraction, {0, 4}},
    {"erosion_scale", &Body::erosion_scale, Measure::fraction, {0, 4}},
    {"sea_rise_m", &Body::sea_rise_m, Measure::metres, {-4000, 4000}},
    {"warmth_k", &Body::warmth_k, Measure::plain, {-60, 60}},
    {"crust.pole_lat_deg", &Body::crust_pole_lat_deg, Measure::degrees, {-90, 90}},
    {"crust.pole_lon_deg", &Body::crust_pole_lon_deg, Measure::degrees, {-360, 360}},
    {"crust.turn_deg", &Body::crust_turn_deg, Measure::degrees, {-360, 360}},
    {"population", &Body::population, Measure::count, {0, 9e15}},
    {"notes", &Body::notes},
    {"impression", &Body::is_impression},
    {"star.type", &Body::star_type},
    {"star.mass_suns", &Body::star_mass_suns, Measure::solar_masses, {0.01, 300}},
    {"star.radius_suns", &Body::star_radius_suns, Measure::solar_radii, {0.001, 3000}},
    {"star.luminosity_suns", &Body::star_luminosity_suns, Measure::solar_luminosities, {1e-7, 1e7}},
    {"star.temperature_k", &Body::star_temperature_k, Measure::kelvin, {500, 200000}},
    {"star.color", &Body::star_color},
    {"orbit.period_days", &Body::period_days, Measure::days, {0.01, 1e10}},
    {"orbit.distance_au", &Body::distance_au, Measure::au, {0.0001, 1e6}},
    {"orbit.eccentricity", &Body::eccentricity, Measure::fraction, {0, 0.99}},
    {"orbit.perihelion_deg", &Body::perihelion_deg, Measure::degrees, {-360, 360}},
    {"tidally_locked", &Body::tidally_locked},
    {"clouds.enabled", &Body::has_clouds},
    {"rings.enabled", &Body::has_rings},
    {"palette.ground", &Body::ground_color},
    {"palette.plants", &Body::plant_color},
    {"palette.sea", &Body::sea_color},
    {"palette.shelf", &Body::shelf_color},
    {"palette.ice", &Body::ice_color},
    {"palette.sky", &Body::sky_color},
    {"palette.clouds", &Body::cloud_color},
    {"palette.rings", &Body::ring_color},
    {"palette.ramp", &Body::color_ramp},
});

[[noreturn]] void refuse_text(std::string_view text, std::string_view expected) {
    std::string shown = fmt::format("{:.200}", text);
    std::ranges::replace(shown, '\n', ' ');
    throw Error(fmt::format("cannot use \"{}\"; expected {}, or rand", shown, expected));
}

[[noreturn]] void refuse_number(std::string_view text, Measure measure, Range bounds) {
    const std::string units = units_of(measure);
    const std::string own_unit = units.substr(0, units.find_first_of(", "));
    refuse_text(
        text,
        fmt::format("a {}number from {:g} to {:g}{}", measure == Measure::count ? "whole " : "", bounds.low,
                    bounds.high,
                    measure > Measure::fraction ? fmt::format(" {} (units: {})", own_unit, units) : ""));
}

/// Reads one piece of text as whichever type its key has.
struct ValueReader {
    const BodyKey& key;
    std::string_view text;
    Notation notation;

    [[noreturn]] void refuse(std::string_view expected) const { refuse_text(text, expected); }

    void read(std::string& value) const {
        if (key.name == "star.type") {
            const auto star = find_star(text);
            if (!star) refuse("a spectral type such as G2V, K5, M3.5V, K0III or DA");
            value = star->type;
        } else if (key.name == "star.color") {
            const auto code = parse_color(text);
            if (!code) refuse("a colour such as #ffd2a1");
            value = fmt::format("#{:06x}", *code);
        } else if (key.name == "palette.ramp") {
            const std::vector<std::uint32_t> codes = parse_colors(text);
            if (codes.empty()) refuse("two or more colours, such as #402010 #f0e0c0");
            value = fmt::format("#{:06x}", fmt::join(codes, " #"));
        } else if (key.name.starts_with("palette.")) {
            const auto color =
                color_for(*std::ranges::find(palette_parts(), key.name, &PalettePart::key), text);
            if (!color) refuse("a colour such as #c08040 or amber");
            value = *color;
        } else {
            // Names are printed and drawn, where a control code would do more than show.
            value = text;
            const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == 0x7F; };
            if (key.name != "notes") std::replace_if(value.begin(), value.end(), is_control, ' ');
            value = std::string(trim(value));
        }
    }

    void read(double& value) const {
        const bool is_nothing =
            key.name == "pressure_atm" && is_listed(plain_words(text), "none,vacuum,airless");
        const double number = is_nothing ? 0 : read_number(text, key.measure, key.bounds, notation);
        if (key.name == "day_hours" && number == 0) refuse("a length of day other than 0");
        value = number;
    }

    void read(std::int64_t& value) const {
        const bool is_nobody =
            is_listed(plain_words(text), "none,uninhabited,unpopulated") && key.name == "population";
        const double number = is_nobody ? 0 : read_number(text, key.measure, key.bounds, notation);
        if (std::abs(number - std::round(number)) > 1e-3) refuse_number(text, key.measure, key.bounds);
        if (key.name == "plates" && std::llround(number) == 1)
            refuse("at least 2 plates (tectonics=none stills them)");
        value = std::llround(number);
    }

    void read(bool& value) const {
        value = is_listed(lower(text), "true,yes,y,on,1,✓,✔");
        if (!value && !is_listed(lower(text), "false,no,n,none,off,0,✗")) refuse("true, false");
    }

    template <class Enum>
    void read(Enum& value) const {
        std::vector<std::string_view> names;
        for (const auto& kind : kinds_of(value)) names.push_back(kind.name);
        const std::optional<Enum> kind = find_kind<Enum>(text);
        if (!kind) refuse(fmt::format("one of {}", fmt::join(names, ", ")));
        value = *kind;
    }
};

}  // namespace

std::span<const BodyKey> body_keys() {
    return keys;
}

const BodyKey& find_key(std::string_view name) {
    if (const auto* key = std::ranges::find(keys, name, &BodyKey::name); key != keys.end()) return *key;
    std::vector<std::string_view> names;
    names.reserve(keys.size());
    for (const BodyKey& key : keys) names.push_back(key.name);
    if (const auto meant = likely_meant(name, names)) {
        throw Error(fmt::format(R"(unknown key "{}"; did you mean "{}"?)", name, *meant));
    }
    throw Error(fmt::format(R"(unknown key "{}"; expected {})", name, one_of(names)));
}

void set_value(Body& body, std::string_view key_name, std::string_view text, Notation notation) {
    if (is_ground_key(key_name)) return set_ground_value(body.own_ground, key_name, text);
    if (key_name == "sites") {
        body.sites = parse_sites(text);
        return;
    }
    const BodyKey& key = find_key(key_name);
    if (first_bad_utf8(text)) throw Error("the value is not UTF-8 text, or holds a NUL");
    text = trim(text);
    // A planet may be called "Rand" or "Unknown".
    const bool is_free_text = std::holds_alternative<std::string Body::*>(key.member) &&
                              key.name.find('.') == std::string_view::npos;
    const bool is_random = is_free_text ? text == "rand" : is_listed(lower(text), "rand,random");
    if (key.name == "planet_class") body.draws_class = is_random;
    if (is_random || (is_free_text ? text.empty() : is_blank(text))) {
        body.given.erase(std::string(key.name));
        return;
    }
    std::visit([&](auto member) { ValueReader{key, text, notation}.read(body.*member); }, key.member);
    body.given.emplace(key.name);
}

void set_number(Body& body, std::string_view key_name, double number, std::string_view text) {
    const BodyKey& key = find_key(key_name);
    if (number < key.bounds.low || number > key.bounds.high) refuse_number(text, key.measure, key.bounds);
    body.*std::get<double Body::*>(key.member) = number;
    body.given.emplace(key.name);
}

double read_number(std::string_view text, Measure measure, Range bounds, Notation notation) {
    const auto reading = [&](DecimalMark mark) {
        const std::optional<double> number = parse_quantity(text, measure, {notation.unit, mark});
        return number && *number >= bounds.low && *number <= bounds.high ? number : std::nullopt;
    };
    const std::optional<double> number = reading(notation.mark);
    const std::optional<double> other =
        notation.mark == DecimalMark::unknown ? reading(DecimalMark::comma) : number;
    if (number && other && number != other) {
        // A count is whole.
        if (measure == Measure::count) return std::max(*number, *other);
        throw Error(
            fmt::format(R"(cannot tell whether "{}" has a decimal mark or a mark of thousands; leave )"
                        "out the latter, or add a decimal place",
                        text));
    }
    if (number || other) return number ? *number : *other;
    if (!notation.unit.empty() && !parse_unit(notation.unit, measure) && parse_quantity(text, measure) &&
        !parse_quantity(text, measure, notation)) {
        throw Error(fmt::format(R"(cannot use "{}": the heading's "{}" is not a unit; expected {})", text,
                                notation.unit, units_of(measure)));
    }
    refuse_number(text, measure, bounds);
}

bool is_blank(std::string_view text) {
    if (text.size() > 20) return trim(text).empty();
    const std::string words = plain_words(text);
    return words.empty() ||
           is_listed(words, "?,??,???,..,…,n/a,na,n.a,#n/a,null,unknown,unk,tbd,tba,no data,not applicable");
}

}  // namespace terrella
