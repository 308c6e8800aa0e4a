#include "body/derive.h"

#include <fmt/format.h>
#include <md5.h>

#include <cmath>
#include <vector>

#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "body/classify.h"
#include "body/color_words.h"
#include "body/keys.h"
#include "body/star.h"
#include "body/star_color.h"
#include "body/steering.h"

namespace terrella {
namespace {

constexpr double days_a_year = 365.25;
constexpr double solar_constant_w_m2 = 1361;
constexpr double stefan_boltzmann = 5.670374e-8;

double absorbed_at_earth_w_m2(const Body& body) {
    // Under a star that never moves, a great storm shades the ground.
    const bool has_storm = faces_star(body) && body.has_clouds && body.is_weathered();
    return solar_constant_w_m2 / 4 * (1 - kind_of(body.planet_class).bond_albedo - (has_storm ? 0.09 : 0));
}

class Deriver {
public:
    explicit Deriver(Body& body) : body_(body) {}

    void identity() {
        fill("seed", seed_of(body_.id));
        fill("name", body_.id);
        for (const std::string_view key : {"system", "parent", "notes"}) fill(key, std::string());
        fill("population", std::int64_t{0});
        fill("impression", false);
        for (const PalettePart& part : palette_parts()) fill(part.key, color_in_notes(part, body_.notes));
        fill("palette.ramp", std::string());
    }

    void star() {
        const auto known = [&](std::string_view key, double value) { return is_given(key) ? value : 0; };
        const Star measured{{},
                            known("star.temperature_k", body_.star_temperature_k),
                            known("star.mass_suns", body_.star_mass_suns),
                            known("star.luminosity_suns", body_.star_luminosity_suns)};
        fill("star.type", spectral_type_of(measured, known("star.radius_suns", body_.star_radius_suns)));
        const Star typical = find_star(body_.star_type).value_or(Star{});
        fill("star.mass_suns", typical.mass_suns);
        fill("star.temperature_k", typical.temperature_k);
        // The Stefan-Boltzmann law.
        const double glow = std::pow(body_.star_temperature_k / sun_temperature_k, 4);
        fill("star.luminosity_suns",
             is_given("star.radius_suns") ? glow * square(body_.star_radius_suns) : typical.luminosity_suns);
        fill("star.radius_suns", std::sqrt(body_.star_luminosity_suns / glow));
        fill("star.color", black_body_color(body_.star_temperature_k));
    }

    void planet_class() {
        fill("planet_class", body_.draws_class ? drawn_class() : class_by_physics(body_));
        // It then counts as given, so a definition that calls its class derived means "rand".
        if (!body_.draws_class) body_.given.emplace("planet_class");
    }

    /// Draws among the subtypes that suit the body best, since each would give it a different air and orbit.
    void subtype() {
        if (is_given("subtype")) return;
        std::vector<std::int64_t> best;
        int most = 0;
        for (std::int64_t candidate = 0; candidate < to_int(subtype_count); ++candidate) {
            Body trial = body_;
            trial.subtype = candidate;
            Deriver deriver(trial);
            deriver.all_that_follows_from_subtype();
            const int fitness = deriver.fitness();
            if (fitness > most) best.clear();
            if (fitness >= most) best.push_back(candidate);
            most = std::max(most, fitness);
        }
        body_.subtype = best[key("subtype").below(static_cast<std::uint32_t>(best.size()))];
    }

    void all_that_follows_from_subtype() {
        bulk();
        air_and_water();
        orbit();
        const Range band = body_.subtype_row().temperature_k;
        fill("temperature_k", std::clamp(physical_temperature_k(body_), band.low, band.high));
    }

    void steering() {
        const bool has_plates = body_.is_weathered() && body_.own_ground.terrain.empty();
        const Key plates_key = body_.world_key()["relief"]["structure"]["plates"];
        fill("plates", static_cast<std::int64_t>(has_plates ? drawn_plate_count(plates_key) : 0));
        fill("continents", std::int64_t{0});
        for (const std::string_view key : {"mountain_scale", "erosion_scale"}) fill(key, 1.0);
        for (const std::string_view key : {"sea_rise_m", "warmth_k", "crust.pole_lon_deg", "crust.turn_deg"})
            fill(key, 0.0);
        fill("crust.pole_lat_deg", 90.0);
    }

private:
    [[nodiscard]] int fitness() const {
        const double kelvin = physical_temperature_k(body_);
        const double in_class_k = std::clamp(kelvin, kind().temperature_k.low, kind().temperature_k.high);
        const auto allows = [band = body_.subtype_row().temperature_k](double value) {
            return value >= band.low && value <= band.high;
        };
        const bool is_placed =
            is_given("orbit.distance_au") || is_given("orbit.period_days") || is_given("temperature_k");
        bool suits_air = body_.weathered().has_toxic_air == body_.is_veiled();
        if (body_.planet_class == PlanetClass::frozen) {
            suits_air = body_.is_ice_shell() ? body_.pressure_atm < 0.05 && !is_given("polar_ice_lat")
                                             : body_.pressure_atm >= 0.001;
        }
        if (!(body_.own_ground.terrain + body_.own_ground.sketch).empty() && body_.is_ice_shell()) return 0;
        if (!allows(in_class_k) && !(is_placed && allows(kelvin))) return 0;
        const bool is_named = lower(body_.notes).find(lower(body_.subtype_row().name)) != std::string::npos;
        return is_named ? 4 : !suits_air ? 1 : allows(kelvin) ? 3 : 2;
    }

    [[nodiscard]] double likely_radius_km(double density) const {
        if (is_given("mass_earths") && is_given("gravity_g"))
            return earth_radius_km * std::sqrt(earth_gravity_g * body_.mass_earths / body_.gravity_g);
        if (is_given("mass_earths")) return earth_radius_km * usual_radius_earths(body_.mass_earths);
        return is_given("gravity_g") ? body_.gravity_g / density * earth_radius_km
                                     : draw("radius_km", kind().radius_km);
    }

    void bulk() {
        const double density = draw("density", kind().density);
        fill("radius_km", likely_radius_km(density));
        const double area_earths = square(body_.radius_km / earth_radius_km);
        fill("gravity_g", is_given("mass_earths") ? earth_gravity_g * body_.mass_earths / area_earths
                                                  : density * body_.radius_km / earth_radius_km);
        fill("mass_earths", body_.gravity_g * area_earths / earth_gravity_g);

        // Heavier worlds keep their heat longer, and cannot hold up such tall mountains.
        const double heat = kind().inner_heat * std::sqrt(body_.gravity_g);
        fill("tectonics", heat < 0.28   ? Tectonics::none
                          : heat < 0.68 ? Tectonics::low
                          : heat < 1.3  ? Tectonics::active
                                        : Tectonics::extreme);
        const double peak_km = kind().peak_km * body_.weathered().mountains / std::sqrt(body_.gravity_g) *
                               draw("max_elevation_km", {0.92, 1.08});
        fill("max_elevation_km", std::min({peak_km, 24.0, body_.radius_km / 100}));
    }

    void air_and_water() {
        fill("atmosphere",
             is_given("pressure_atm") ? atmosphere_for(body_.pressure_atm) : usual_atmosphere());
        fill("pressure_atm",
             draw("pressure_atm", body_.weathered().has_toxic_air && body_.atmosphere == Atmosphere::toxic
                                      ? Range{20, 90}
                                      : kind_of(body_.atmosphere).pressure_atm));
        fill("hydrosphere", hydrosphere());
        const Range land = kind_of(body_.hydrosphere).land_fraction;
        const bool is_dry = body_.hydrosphere == Hydrosphere::none;
        const double flooding = body_.hydrosphere == Hydrosphere::global ? 1 : kind().land_share;
        // A subtype scales the odds of land, which keeps the share between 0 and 1.
        const double usual = draw("land_fraction", land) * flooding;
        const double scaled = usual * body_.weathered().land;
        fill("land_fraction", is_dry ? 1 : scaled / (scaled + 1 - usual));

        const bool has_weather = (body_.pressure_atm > 0.05 && !is_dry) || body_.is_veiled();
        fill("max_rivers", std::int64_t{kind().max_rivers});
        fill("clouds.enabled", has_weather);
        fill("rings.enabled", notes_give_rings(body_.notes));

        // Under weak gravity the air is deep and thin at the ground, and ice reaches a little further.
        const double ice_lat_deg = draw("polar_ice_lat", kind().polar_ice_lat_deg) +
                                   body_.weathered().ice_deg + 4 * std::min(body_.gravity_g - 1, 0.0);
        fill("polar_ice_lat", is_dry ? 90 : body_.is_ice_shell() ? 0 : ice_lat_deg);
    }

    void orbit() {
        // Kepler's third law, in years, astronomical units and solar masses.
        const double kepler_au = std::cbrt(body_.star_mass_suns * square(body_.period_days / days_a_year));
        // Until the distance is known, so that a second deriving gives the same.
        fill("tidally_locked", false);
        fill("orbit.distance_au", is_given("orbit.period_days") ? kepler_au : comfortable_distance_au());
        fill("orbit.period_days",
             days_a_year * std::sqrt(std::pow(body_.distance_au, 3) / body_.star_mass_suns));
        fill("orbit.eccentricity", draw("orbit.eccentricity", {0.002, 0.04}));
        fill("orbit.perihelion_deg", draw("orbit.perihelion_deg", {0, 360}));
        fill("tidally_locked", is_locked_by_tides());
        fill("day_hours", faces_star(body_) ? 24 * body_.period_days : draw("day_hours", kind().day_hours));
        // Heavy worlds are harder to knock over.
        const Range tilt = kind().axial_tilt_deg;
        const double lean = std::pow(to_double(key("axial_tilt").unit()), std::sqrt(body_.gravity_g));
        fill("axial_tilt", faces_star(body_) ? 0 : mix(tilt.low, tilt.high, lean));
    }

    /// The time that tides take to stop a spin goes as distance⁶ over the star's mass², so the distance
    /// within which they have done so goes as its cube root. A giant's tides are far weaker than rock's.
    [[nodiscard]] bool is_locked_by_tides() const {
        if (!body_.parent.empty()) return false;
        if (is_given("day_hours")) return std::abs(body_.day_hours / (24 * body_.period_days) - 1) < 0.002;
        return body_.distance_au < (body_.is_giant() ? 0.1 : 0.35) * std::cbrt(body_.star_mass_suns);
    }

    [[nodiscard]] const ClassKind& kind() const { return kind_of(body_.planet_class); }
    [[nodiscard]] bool is_given(std::string_view name) const { return body_.given.contains(name); }
    [[nodiscard]] Key key(std::string_view name) const { return body_.key()[name]; }

    [[nodiscard]] double draw(std::string_view name, Range range) const {
        return mix(range.low, range.high, to_double(key(name).unit()));
    }

    template <class Value>
    void fill(std::string_view name, Value value) {
        if (is_given(name)) return;
        const BodyKey& key = find_key(name);
        if constexpr (std::is_same_v<Value, double>) {
            value = std::stod(fmt::format("{:.3e}", std::clamp(value, key.bounds.low, key.bounds.high)));
        }
        body_.*std::get<Value Body::*>(key.member) = std::move(value);
    }

    [[nodiscard]] PlanetClass drawn_class() const {
        return static_cast<PlanetClass>(
            key("planet_class").below(static_cast<std::uint32_t>(kinds_of(PlanetClass{}).size())));
    }

    [[nodiscard]] Atmosphere usual_atmosphere() const {
        if (body_.weathered().has_toxic_air) return Atmosphere::toxic;
        // A haze needs some air to hang in.
        if (body_.subtype_row().haze_depth > 0 && !body_.is_weathered()) return Atmosphere::trace;
        return body_.is_ice_shell() ? Atmosphere::none : kind().atmospheres[key("atmosphere").below(4)];
    }

    static Atmosphere atmosphere_for(double pressure_atm) {
        if (pressure_atm < 1e-6) return Atmosphere::none;
        if (pressure_atm < 0.05) return Atmosphere::trace;
        if (pressure_atm < 0.6) return Atmosphere::thin;
        return pressure_atm < 1.6 ? Atmosphere::breathable : Atmosphere::dense;
    }

    [[nodiscard]] Hydrosphere hydrosphere() const {
        const Hydrosphere usual = body_.weathered().has_toxic_air && !is_given("land_fraction")
                                      ? Hydrosphere::none
                                      : kind().hydrospheres[key("hydrosphere").below(4)];
        if (!is_given("land_fraction") || usual == Hydrosphere::ice || usual == Hydrosphere::none) {
            return usual;
        }
        if (body_.land_fraction > 0.97) return Hydrosphere::trace;
        if (body_.land_fraction > 0.9) return Hydrosphere::rivers;
        if (body_.land_fraction > 0.7) return Hydrosphere::lakes;
        if (body_.land_fraction > 0.45) return Hydrosphere::seas;
        return body_.land_fraction > 0.06 ? Hydrosphere::ocean : Hydrosphere::global;
    }

    /// Where the body would lie well inside its subtype's band of temperatures, and if it can its class's.
    [[nodiscard]] double comfortable_distance_au() const {
        Range band = body_.subtype_row().temperature_k;
        if (band.high > kind().temperature_k.high) band.high = kind().temperature_k.high;
        const double share = !body_.is_weathered()                       ? draw("warmth", {0.15, 0.45})
                             : body_.planet_class == PlanetClass::frozen ? draw("warmth", {0.7, 0.97})
                                                                         : draw("warmth", {0.4, 0.65});
        const double wanted_k =
            is_given("temperature_k") ? body_.temperature_k : mix(band.low, band.high, share);
        const double needed_w_m2 = stefan_boltzmann * std::pow(wanted_k, 4) / greenhouse_gain(body_);
        return std::sqrt(body_.star_luminosity_suns * absorbed_at_earth_w_m2(body_) / needed_w_m2);
    }

    Body& body_;
};

}  // namespace

Body derive(Body body) {
    Deriver deriver(body);
    deriver.identity();
    deriver.star();
    deriver.planet_class();
    deriver.subtype();
    deriver.all_that_follows_from_subtype();
    deriver.steering();
    return body;
}

std::int64_t seed_of(std::string_view id) {
    std::array<char, MD5_DIGEST_STRING_LENGTH> hex{};
    MD5Data(reinterpret_cast<const std::uint8_t*>(id.data()), id.size(), hex.data());
    return std::stoll(std::string(hex.data(), 8), nullptr, 16);
}

double greenhouse_gain(const Body& body) {
    // A grey atmosphere, whose optical depth grows a little more slowly than pressure, as bands saturate.
    return 1 + 0.75 * kind_of(body.atmosphere).greenhouse_depth * std::pow(body.pressure_atm, 0.7);
}

bool faces_star(const Body& body) {
    return body.tidally_locked && body.parent.empty();
}

double physical_temperature_k(const Body& body) {
    if (body.given.contains("temperature_k")) return body.temperature_k;
    const double heating_w_m2 =
        absorbed_at_earth_w_m2(body) * body.insolation() + kind_of(body.tectonics).geothermal_w_m2;
    return std::pow(heating_w_m2 * greenhouse_gain(body) / stefan_boltzmann, 0.25);
}

double held_temperature_k(const Body& body) {
    const Range band = body.subtype_row().temperature_k;
    return std::max(std::clamp(physical_temperature_k(body), band.low, band.high) + body.warmth_k,
                    band.low / 2);
}

double hottest_k(const Body& body) {
    // The more of it is sea, the nearer the sea must be to the mean.
    const Molten* molten = std::get_if<Molten>(&body.subtype_row().form);
    return std::max((1.45 - (molten != nullptr ? 0.24 * molten->sea : 0)) * held_temperature_k(body), 1500.0);
}

double flattening(const Body& body) {
    // In proportion to the spin's share of gravity at the equator, and less where the mass is in a core.
    const double spin =
        square(2 * pi / (3600 * body.day_hours)) * body.radius_m() / (9.80665 * body.gravity_g);
    return std::min((body.is_giant() ? 0.68 : 0.97) * spin, 0.25);
}

}  // namespace terrella
