#include "atlas/descriptions.h"

#include <map>
#include <nlohmann/json.hpp>

#include "atlas/downloads.h"
#include "atlas/orbit_picture.h"
#include "atlas/replies.h"
#include "base/secrets.h"
#include "base/text.h"
#include "body/derive.h"
#include "engines/engine.h"
#include "image/color_code.h"
#include "render/air.h"
#include "render/band_scale.h"
#include "render/rings.h"
#include "tiles/tilejson.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

constexpr int atlas_format = 1;

Json abilities_of(AtlasMode mode) {
    const bool is_live = mode != AtlasMode::static_copy, can_write = mode == AtlasMode::editable;
    return {{"edit", can_write}, {"place", is_live}, {"profile", is_live},
            {"export", is_live}, {"trial", is_live}, {"save", can_write}};
}

std::string description_of(const ListedBody& listed) {
    if (!listed.body) {
        static const std::map<std::string_view, std::string> of_kind{{"site", "Volcanic site"},
                                                                     {"pack", "Height pack"},
                                                                     {"raster", "Elevation raster"},
                                                                     {"contours", "Contours"}};
        return of_kind.contains(listed.kind) ? of_kind.at(listed.kind) : "World";
    }
    const Body& body = *listed.body;
    return as_label(kind_of(body.planet_class).name) + (body.is_giant()       ? ""
                                                        : body.parent.empty() ? " world"
                                                                              : " moon");
}

Json facts_of(const ListedBody& listed) {
    Json facts = Json::array();
    const auto add = [&](std::string_view label, const std::string& text) {
        facts.push_back({{"label", label}, {"text", text}});
    };
    if (listed.radius_m) add("Radius", figure(*listed.radius_m / 1000) + " km");
    if (!listed.body) return facts;
    const Body& body = *listed.body;
    add("Gravity", figure(body.gravity_g) + " g");
    add("Temperature",
        figure(std::round(held_temperature_k(body) - TemperatureUnit::freezing_point_k) + 0.0) + " °C");
    if (!body.is_giant()) {
        add("Atmosphere",
            as_label(kind_of(body.atmosphere).name) +
                (body.pressure_atm > 0 ? fmt::format(", {} atm", figure(body.pressure_atm)) : ""));
        const bool knows_land = body.is_weathered() && body.has_sea() && body.sea_rise_m == 0 &&
                                (listed.kind == "world" || body.own_ground == OwnGround());
        add("Water", as_label(kind_of(body.hydrosphere).name) +
                         (knows_land ? fmt::format(", {:.0f}% land", 100 * body.land_fraction) : ""));
    }
    add("Day", figure(std::abs(body.day_hours)) + " hours");
    add("Year", figure(body.period_days) + " days");
    add("Orbit", figure(body.distance_au) + " AU");
    add("Tilt", figure(body.axial_tilt_deg) + "°");
    add("Kind", std::string(body.subtype_row().name));
    if (body.is_impression) add("Looks", "An impression");
    if (body.population > 0) add("Population", figure(to_double(body.population)));
    return facts;
}

const std::string& system_of(const ListedBody& listed) {
    return listed.body ? listed.body->system : listed.system;
}

/// Null for a planet, and for a moon whose planet is not listed.
const ListedBody* parent_of(const ListedBody& moon, const Listing& listing) {
    if (!moon.body || moon.body->parent.empty()) return nullptr;
    const std::string wanted = lower(moon.body->parent);
    const auto found = std::ranges::find_if(listing.bodies, [&](const SharedBody& other) {
        return other->body && other->body->parent.empty() && system_of(*other) == system_of(moon) &&
               (lower(other->id) == wanted || lower(other->name()) == wanted);
    });
    return found == listing.bodies.end() ? nullptr : found->get();
}

Json entry_of(const ListedBody& listed, const Listing& listing) {
    const std::optional<Body>& body = listed.body;
    const ListedBody* parent = parent_of(listed, listing);
    return {{"key", listed.key},
            {"id", listed.id},
            {"name", listed.name()},
            {"system", system_of(listed)},
            {"parent", parent != nullptr ? Json(parent->key) : Json()},
            {"version", listed.version},
            {"kind", listed.kind},
            {"planet_class", body ? Json(kind_of(body->planet_class).name) : Json()},
            {"description", description_of(listed)},
            {"radius_m", listed.radius_m ? Json(*listed.radius_m) : Json()},
            {"population", body ? body->population : 0},
            {"notes", body ? body->notes : ""},
            {"error", listed.error.empty() ? Json() : Json(listed.error)},
            {"facts", facts_of(listed)}};
}

Json system_json(const std::string& name, std::vector<const ListedBody*> members, const Listing& listing) {
    std::ranges::stable_sort(members, {}, [&](const ListedBody* listed) {
        const ListedBody* parent = parent_of(*listed, listing);
        const ListedBody& planet = parent != nullptr ? *parent : *listed;
        // Bodies of no system have no star in common.
        return std::tuple(!planet.body, planet.body && !name.empty() ? planet.body->distance_au : 0,
                          lower(planet.name()), planet.key,
                          parent != nullptr ? std::abs(listed->body->day_hours) : 0);
    });
    const std::optional<Body>& first = members.front()->body;
    Json system{
        {"name", name},
        {"star",
         first && !name.empty() ? Json{{"type", first->star_type}, {"color", first->star_color}} : Json()},
        {"bodies", Json::array()}};
    for (const ListedBody* listed : members) system["bodies"].push_back(entry_of(*listed, listing));
    return system;
}

std::string title_of(const Path& source) {
    if (names_database(source.string())) return "Atlas";
    std::error_code ignored;
    const std::string name =
        std::filesystem::weakly_canonical(std::filesystem::absolute(source), ignored).stem().string();
    return name.empty() || name == "out" ? "Atlas" : as_label(name);
}

Json sky_of(const Planet& planet) {
    const Air air(planet);
    if (air.is_vacuum()) return {};
    const Color light =
        air.scattering * (0.8F / std::max({air.scattering.r, air.scattering.g, air.scattering.b}));
    return color_code(pixel_of({std::sqrt(light.r), std::sqrt(light.g), std::sqrt(light.b)}));
}

Json rings_of(const Planet& planet) {
    if (!planet.body || !planet.body->has_rings) return {};
    constexpr std::size_t merged_steps = 4;
    const Rings rings(*planet.body, Tints(planet));
    Json colors = Json::array();
    for (std::size_t step = 0; step < Rings::steps; step += merged_steps) {
        const float depth = (rings.depth_sums[step + merged_steps] - rings.depth_sums[step]) / merged_steps;
        const Color color = mix(rings.dusty, rings.icy, smoothstep(0.1F, 2.4F, depth));
        // As it is seen from 30° above its plane.
        colors.push_back(fmt::format("{}{:02x}", color_code(pixel_of(color)),
                                     std::lround(255 * (1 - std::exp(-2 * depth)))));
    }
    return {{"inner_m", std::round(rings.inner * planet.radius_m)},
            {"outer_m", std::round(rings.outer * planet.radius_m)},
            {"colors", colors}};
}

void add_offer(const Offer& offer, bool has_ground, Json& json) {
    json["heights"] =
        has_ground ? Json{{"samples", height_samples}, {"max_zoom", offer.heights_max_zoom}} : Json();
    Json close_layers = Json::array();
    for (const OfferedLayer& offered : offer.layers) {
        json["layers"].push_back({{"id", offered.layer.id()},
                                  {"name", offered.layer.name},
                                  {"max_zoom", offered.max_zoom},
                                  {"has_months", offered.has_months},
                                  {"has_legend", offered.has_legend()}});
        if (offered.is_in_close_ups) close_layers.push_back(offered.layer.id());
    }
    json["close_ups"] = Json::array();
    for (const auto& [box, max_zoom] : offer.close_ups) {
        json["close_ups"].push_back({{"west_deg", box.west},
                                     {"south_deg", box.south},
                                     {"east_deg", box.east},
                                     {"north_deg", box.north},
                                     {"max_zoom", max_zoom},
                                     {"layers", close_layers}});
    }
}

void add_places(const OpenBody& body, Json& json) {
    json["places"] = Json::array();
    for (const auto& [name, area] : body.sites()) {
        json["places"].push_back({{"kind", "site"},
                                  {"name", name},
                                  {"lat_deg", in_millionths(area.place.origin.lat_deg)},
                                  {"lon_deg", in_millionths(std::remainder(area.place.origin.lon_deg, 360))},
                                  {"width_m", std::round(area.place.width_m)}});
    }
    json["home"] = body.source().site ? json["places"].back() : Json();
}

Json exports_of(const OpenBody& body) {
    Json layers{"height", "color", "normal"};
    for (const AtlasLayer& layer : body.layers()) {
        if (layer.id() != "photographic" && layer.id() != "cartographic") layers.push_back(layer.id());
    }
    Json engines = Json::array();
    for (const char* name : {"unreal", "unity", "godot", "blender"}) {
        const Engine& engine = find_engine(name);
        Json sizes = Json::array();
        for (const std::size_t steps : {256U, 512U, 1024U, 2048U, 4096U})
            sizes.push_back(engine.size_near(steps + 1));
        engines.push_back(
            {{"id", name}, {"name", engine.title}, {"sizes", sizes}, {"size", engine.usual_size}});
    }
    return {{"max_size", Download::most_samples},
            {"max_width_km", Download::widest_km(body.planet())},
            {"layers", layers},
            {"engines", engines}};
}

void add_trial(const ListedBody& listed, Json& json) {
    const std::optional<Body>& body = listed.body;
    json["settings"] = !body ? Json()
                             : Json{{"seed", body->seed},
                                    {"planet_class", kind_of(body->planet_class).name},
                                    {"sea_rise_m", body->sea_rise_m},
                                    {"axial_tilt", body->axial_tilt_deg}};
    for (const ClassKind& kind : kinds_of(PlanetClass())) json["classes"].push_back(kind.name);
    json["trial"] = Json();
    if (!listed.trial) return;
    json["trial"]["of"] = listed.trial->base_key;
    for (const auto& [key, value] : listed.trial->changes) json["trial"]["changes"][key] = value;
}

}  // namespace

bool OfferedLayer::has_legend() const {
    return std::holds_alternative<DataLayer>(layer.picture) ||
           layer.picture == MapLayer(MapStyle::cartographic);
}

Offer Offer::whole(const OpenBody& body) {
    Offer offer{{}, body.deepest_heights_zoom()};
    for (const AtlasLayer& layer : body.layers())
        offer.layers.push_back({layer, body.deepest_zoom(), has_months(layer.id())});
    return offer;
}

std::string catalogue_json(const Listing& listing, const Path& source, AtlasMode mode) {
    std::map<std::tuple<bool, std::string, std::string>, std::vector<const ListedBody*>> members_of_system;
    for (const SharedBody& listed : listing.bodies) {
        const std::string& name = system_of(*listed);
        members_of_system[{name.empty(), lower(name), name}].push_back(listed.get());
    }
    Json systems = Json::array();
    for (const auto& [order, members] : members_of_system)
        systems.push_back(system_json(std::get<2>(order), members, listing));

    const std::size_t named = systems.size() - members_of_system.count({true, "", ""});
    const std::string title = named == 1                   ? systems[0]["name"].get<std::string>()
                              : listing.bodies.size() == 1 ? listing.bodies.front()->name()
                                                           : title_of(source);
    return json_text({{"format", atlas_format},
                      {"title", title},
                      {"is_static", mode == AtlasMode::static_copy},
                      {"can", abilities_of(mode)},
                      {"problems", listing.problems},
                      {"systems", systems}});
}

std::string body_json(const ListedBody& listed, const Listing& listing, const OpenBody& body,
                      const Offer& offer, AtlasMode mode) {
    const Planet& planet = body.planet();
    ListedBody measured = listed;
    measured.radius_m = planet.radius_m;
    Json json{{"format", atlas_format}};
    json.update(entry_of(measured, listing));

    Json can = abilities_of(mode);
    const auto require = [&](const char* ability, bool is_met) {
        can[ability] = can[ability].get<bool>() && is_met;
    };
    require("edit", body.has_ground() && !listed.trial);
    require("profile", body.has_ground());
    require("export", body.has_ground() && !listed.file.empty());
    require("trial", listed.body.has_value());
    require("save", listed.trial.has_value());
    json.update({{"flattening", body.has_ground() ? 0 : flattening(*planet.body)},
                 {"has_ground", body.has_ground()},
                 {"has_sea", planet.has_shores()},
                 {"has_climate", body.has_climate()},
                 {"lowest_m", std::floor(planet.lowest_m)},
                 {"highest_m", std::ceil(planet.highest_m)},
                 {"pressure_atm", planet.body ? Json(planet.body->pressure_atm) : Json()},
                 {"sky_color", sky_of(planet)},
                 {"has_orbit_picture", has_orbit_picture(planet)},
                 {"cloud_color", color_code(pixel_of(Tints(planet).clouds.value_or(Color{1, 1, 1})))},
                 {"rings", rings_of(planet)},
                 {"can", can}});
    add_offer(offer, body.has_ground(), json);
    add_places(body, json);
    json["exports"] = can["export"].get<bool>() ? exports_of(body) : Json();
    add_trial(listed, json);

    json["warnings"] = Json::array();
    // They name files, which the readers of a static copy have no business with.
    for (const auto* warnings : {&listed.warnings, &body.warnings()}) {
        for (const std::string& warning : *warnings) {
            if (mode != AtlasMode::static_copy) json["warnings"].push_back(without_passwords(warning));
        }
    }
    return json_text(json);
}

std::string legend_text(const OpenBody& body, const TileLayer& layer) {
    return json_text(legend_json(body.legend(layer)));
}

}  // namespace terrella
