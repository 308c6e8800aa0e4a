#include "body/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/numbers.h"
#include "base/text.h"
#include "body/classify.h"
#include "body/keys.h"
#include "body/phrases.h"
#include "body/star.h"

namespace terrella {
namespace {

/// Pure iron at a super-Earth's pressures is about three times as dense as Earth.
constexpr double densest_rock = 4;

bool is_bare_number(const Cell& cell) {
    return cell.column->heading.unit.empty() &&
           !parse_quantity(cell.text, cell.column->heading.field->measure, {"none", cell.column->mark});
}

void copy_value(const Body& from, Body& to, const BodyKey& key) {
    std::visit([&](auto member) { to.*member = from.*member; }, key.member);
    to.given.emplace(key.name);
}

/// Figures that were rounded, or converted from other units, still agree.
bool agree(const Body& a, const Body& b, const BodyKey& key) {
    if (const auto* member = std::get_if<double Body::*>(&key.member)) {
        const double slack = key.name == "land_fraction" ? 0.1 : 0.05 * std::abs(a.**member);
        return std::abs(a.**member - b.**member) <= slack;
    }
    if (std::holds_alternative<std::string Body::*>(key.member)) return true;
    return std::visit([&](auto member) { return a.*member == b.*member; }, key.member);
}

class CellReader {
public:
    Reading read(const Record& record, bool is_moon) && {
        for (const Cell& cell : record.cells) {
            const bool is_named_unknown =
                cell.key() == "name" && !is_listed(plain_words(cell.text), ",?,n/a,tbd");
            if (is_blank(cell.text) && !is_named_unknown) continue;
            if (is_moon && cell.key() == "orbit.distance_au") continue;
            attempt(cell, [&] { take(cell, part_of(cell)); });
        }
        for (const Cell& cell : record.cells) {
            if (!is_blank(cell.text) && reading_.errors.empty())
                attempt(cell, [&] { read_beside_the_rest(cell, is_moon); });
        }
        return std::move(reading_);
    }

private:
    template <class Work>
    void attempt(const Cell& cell, const Work& work) {
        try {
            work();
        } catch (const Error& error) {
            if (cell.column->is_lenient) return warn(cell, fmt::format("left out: {}", error.what()));
            reading_.errors.push_back(fmt::format("{}: {}", cell.place(), error.what()));
            reading_.has_bad_orbit |= cell.key().starts_with("orbit.");
        }
    }

    void warn(const Cell& cell, const std::string& message) {
        reading_.warnings.push_back(cell.place() + ": " + message);
    }

    /// The keys that this cell gives by itself.
    Body part_of(const Cell& cell) {
        const std::string_view key = cell.key();
        const Notation notation{cell.column->heading.unit, cell.column->mark};
        const Warn warner = [&](const std::string& message) { warn(cell, message); };
        Body part;
        if (is_listed(key, "density,equilibrium")) return part;
        if (is_listed(lower(cell.text), "rand,random") && key != "planet_class" && key != "name") return part;
        if (key == "planet_class") {
            set_class_phrase(part, cell.text);
        } else if (key == "atmosphere" || key == "gases") {
            set_air_phrase(part, cell.text, notation, warner);
        } else if (key == "hydrosphere" || key == "ocean") {
            set_water_phrase(part, cell.text, notation, warner);
        } else if (key == "star") {
            set_value(part, find_star(cell.text) ? "star.type" : "system", cell.text);
        } else if (key == "diameter") {
            const double diameter_km = read_number(cell.text, Measure::diameter_km, {100, 1e6}, notation);
            set_number(part, "radius_km", diameter_km / 2, cell.text);
        } else if (key == "day_hours") {
            read_day(cell.text, notation, part);
        } else if (key == "temperature_k" && is_bare_number(cell) &&
                   parse_quantity(cell.text, Measure::kelvin)) {
            warn(cell, fmt::format("left out: \"{}\" could be K, °C or °F; give its unit", cell.text));
        } else if (key == "mass_earths" && is_bare_number(cell) &&
                   parse_quantity(cell.text, Measure::plain) > 1e15) {
            set_value(part, key, cell.text, {"kg", notation.mark});
        } else {
            std::string text(cell.text);
            if (key == "notes") std::ranges::replace(text, '\n', ' ');
            set_value(part, key, text, notation);
        }
        return part;
    }

    static void read_day(std::string_view text, Notation notation, Body& part) {
        const bool is_locked = has_listed_word(text, "locked,synchronous") && !has_listed_word(text, "not");
        if (is_locked) set_value(part, "tidally_locked", "true");
        if (is_locked && text.find_first_of("0123456789") == std::string_view::npos) return;
        const std::size_t backwards = lower(text).find("retrograde");
        const bool ends_so = backwards != std::string::npos && backwards + 10 == text.size();
        std::string_view figure = trim(text.substr(0, ends_so ? backwards : text.size()));
        if (figure.ends_with(',')) figure.remove_suffix(1);
        set_value(part, "day_hours", figure.empty() ? text : figure, notation);
        if (backwards != std::string::npos) part.day_hours = -std::abs(part.day_hours);
    }

    void take(const Cell& cell, const Body& part) {
        Body& body = reading_.body;
        body.draws_class |= part.draws_class;
        for (const std::string& name : part.given) {
            const BodyKey& key = find_key(name);
            const auto [source, is_first] = source_of_.emplace(key.name, &cell);
            if (is_first || yields(*source->second, key.name)) {
                copy_value(part, body, key);
                source->second = &cell;
            } else if (name == "notes") {
                if (body.notes != part.notes) body.notes += "; " + part.notes;
            } else if (!agree(body, part, key) && !yields(cell, key.name)) {
                throw Error(fmt::format(R"("{}" disagrees with "{}" at {})", cell.text, source->second->text,
                                        source->second->place()));
            }
        }
    }

    /// Whether the cell only suggests this key, so that another may overrule it.
    static bool yields(const Cell& cell, std::string_view key) {
        if (key == "planet_class") return has_listed_word(cell.text, "terrestrial,rocky,dwarf");
        if (key == "pressure_atm")
            return cell.key() != key && cell.text.find_first_of("0123456789") == std::string::npos;
        return cell.key() == "gases" || cell.key() == "star" ||
               (cell.key() == "ocean" && key == "hydrosphere");
    }

    [[nodiscard]] bool is_given(std::string_view key) const { return reading_.body.given.contains(key); }

    void read_beside_the_rest(const Cell& cell, bool is_moon) {
        Body& body = reading_.body;
        const Notation notation{cell.column->heading.unit, cell.column->mark};
        const double radii = body.radius_km / earth_radius_km;
        if (cell.key() == "gravity_g" && is_given("gravity_g") && is_bare_number(cell) &&
            !is_given("mass_earths") &&
            body.gravity_g > densest_rock * (is_given("radius_km") ? std::min(radii, 2.0) : 1.5)) {
            throw Error(fmt::format(R"(cannot tell whether "{}" is in g or m/s²; give its unit)", cell.text));
        }
        if (cell.key() == "density" && is_given("radius_km") && !is_given("gravity_g") &&
            !is_given("mass_earths")) {
            if (is_bare_number(cell))
                return warn(cell, fmt::format("left out: \"{}\" could be in g/cm³ or Earths; give its unit",
                                              cell.text));
            const double density = read_number(cell.text, Measure::earth_densities, {0.001, 100}, notation);
            set_number(body, "mass_earths", density * radii * square(radii), cell.text);
        }
        if (cell.key() == "equilibrium" && !is_given("temperature_k")) {
            // A giant's cloud tops are about that warm. A rocky world's ground is as warm as its air makes
            // it.
            const bool is_placed = is_given("orbit.period_days") || is_given("orbit.distance_au") || is_moon;
            if (is_giant_by_size(body) || !is_placed) set_value(body, "temperature_k", cell.text, notation);
        }
    }

    Reading reading_;
    std::map<std::string_view, const Cell*> source_of_;
};

}  // namespace

Reading read_cells(const Record& record, bool is_moon) {
    return CellReader().read(record, is_moon);
}

void take_missing(Body& body, const Body& other, std::string_view key_start) {
    for (const std::string& name : other.given) {
        if (name.starts_with(key_start) && !body.given.contains(name))
            copy_value(other, body, find_key(name));
    }
}

}  // namespace terrella
