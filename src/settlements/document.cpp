#include "settlements/document.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/numbers.h"
#include "settlements/tracks.h"

namespace terrella {
namespace {

std::string text_in(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

std::optional<Color> color_in(const Json& value) {
    const std::string code = text_in(value);
    if (code.size() != 7 || code[0] != '#' || code.find_first_not_of("0123456789abcdefABCDEF", 1) < 7)
        return {};
    return Color::hex(static_cast<std::uint32_t>(std::stoul(code.substr(1), nullptr, 16)));
}

void check_angle(std::string_view name, const Json& value, double low_deg, double high_deg) {
    const std::optional<double> angle_deg = number_in(value);
    if (angle_deg && *angle_deg >= low_deg && *angle_deg <= high_deg) return;
    throw Error(fmt::format("{} is {}; expected degrees from {} to {}{}", name,
                            value.is_null() ? "missing" : excerpt_of(value), low_deg, high_deg,
                            value.is_string() ? ", without quotes" : ""));
}

void check_points(std::string_view name, const Json& points, std::size_t least) {
    if (!points.is_array() || points.size() < least)
        throw Error(fmt::format("{} must be a list of at least {} [lon, lat]", name, least));
    for (const Json& point : points) {
        if (!point.is_array() || point.size() < 2)
            throw Error(fmt::format("{} holds {}; expected [lon, lat]", name, excerpt_of(point)));
        check_angle("a point's longitude, which comes first,", point[0], -180, 360);
        check_angle("a point's latitude, which comes second,", point[1], -90, 90);
    }
}

void check_entry(List list, const Json& entry) {
    if (!entry.is_object()) throw Error(fmt::format("is {}; expected an object", excerpt_of(entry)));
    check_shape(list, entry);
    for (const auto& [key, value] : entry.items()) {
        const std::string_view expected = expected_instead(list, key, value);
        if (!expected.empty())
            throw Error(fmt::format("\"{}\" is {}; expected {}", key, excerpt_of(value), expected));
    }
}

void check_head(const Json& document) {
    if (!document.is_object())
        throw Error(
            R"(expected an object, such as {"settlements": [{"name": "Vey", "lon": 12, "lat": 40}]})");
    const Json& given = member(document, "format");
    const double format = given.is_null() ? sidecar_format : number_in(given).value_or(0);
    if (format > sidecar_format) {
        throw Error(fmt::format("has format {}, and this Terrella reads up to {}; upgrade it", format,
                                sidecar_format));
    }
    if (format != sidecar_format) throw Error(R"("format" must be a whole number from 1)");
    if (member(document, "type") == "FeatureCollection")
        throw Error("is GeoJSON; bring it into a sidecar with `terrella settlements SIDECAR --import FILE`");
}

/// Puts the key first, unless it has a place already.
void set_first(Json& object, const std::string& key, Json value) {
    if (object.contains(key)) {
        object[key] = std::move(value);
        return;
    }
    Json ordered{{key, std::move(value)}};
    for (auto& [name, item] : object.get_ref<Json::object_t&>())
        ordered.get_ref<Json::object_t&>().emplace_back(name, std::move(item));
    object = std::move(ordered);
}

/// An id comes from the entry's name and place, so that it holds while a script changes all else.
void give_ids(List list, Json& entries, std::set<std::string> taken) {
    for (Json& entry : entries) {
        if (!id_of(entry).empty()) continue;
        const Json where =
            holds_places(list) ? Json::array({entry["lon"], entry["lat"]}) : entry["points"][0];
        Key key = Key(0)[json_text(member(entry, "name"))][json_text(where)];
        const auto id = [&] { return fmt::format("{}{:08x}", name_of(list)[0], key.bits32()); };
        while (!taken.insert(id()).second) key = key[taken.size()];
        set_first(entry, "id", id());
    }
}

void complete_list(List list, Json& entries) {
    if (entries.is_null()) entries = Json::array();
    if (!entries.is_array())
        throw Error(fmt::format("\"{}\" must be a list, in square brackets", name_of(list)));
    std::set<std::string> ids;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        try {
            check_entry(list, entries[index]);
            if (const std::string id = id_of(entries[index]); !id.empty() && !ids.insert(id).second)
                throw Error(fmt::format("an earlier entry has the id {}; change one", excerpt_of(id)));
        } catch (const Error& error) {
            const Json& name = member(entries[index], "name");
            throw Error(fmt::format("{}[{}]{}: {}", name_of(list), index,
                                    name.is_string() ? " (" + excerpt_of(name) + ')' : "", error.what()));
        }
    }
    give_ids(list, entries, std::move(ids));
}

Named named_in(const Json& entry) {
    return {text_in(member(entry, "name")), text_in(member(entry, "kind")), color_in(member(entry, "color"))};
}

std::vector<Place> places_in(const Json& entries) {
    std::vector<Place> places;
    for (const Json& entry : entries) {
        places.push_back({named_in(entry), place_in(Json::array({entry["lon"], entry["lat"]})),
                          number_in(member(entry, "population")), member(entry, "offshore") == true});
    }
    return places;
}

}  // namespace

const std::string& name_of(List list) {
    static const std::array<std::string, 4> names{"settlements", "markers", "roads", "regions"};
    return names[to_size(list)];
}

std::string_view expected_instead(List list, const std::string& key, const Json& value) {
    if (value.is_null()) return {};
    if (key == "name" || key == "notes" || key == "kind") return value.is_string() ? "" : "text in quotes";
    if (key == "id") {
        // A browser would round a longer one, and so lose track of the entry.
        const bool is_short = value.is_number_integer() && std::abs(value.get<double>()) < 1e15;
        return value.is_string() || is_short ? "" : "text, or a whole number of up to 15 digits";
    }
    if (key == "color") return color_in(value) ? "" : R"(a colour such as "#b5533c")";
    if (list != List::settlements) return {};
    if (key == "population")
        return number_in(value).value_or(-1) >= 0 ? "" : "a number, 0 or more, without quotes";
    return key != "offshore" || value.is_boolean() ? "" : "true or false";
}

void check_shape(List list, const Json& entry) {
    if (holds_places(list)) {
        check_angle(R"("lon")", member(entry, "lon"), -180, 360);
        check_angle(R"("lat")", member(entry, "lat"), -90, 90);
        return;
    }
    check_points(R"("points")", member(entry, "points"), list == List::roads ? 2 : 3);
    if (list == List::roads) return;
    for (const Json& ring : member(entry, "more_rings")) check_points(R"(each of "more_rings")", ring, 3);
}

LatLon place_in(const Json& point) {
    return {*number_in(point[1]), *number_in(point[0])};
}

Track track_in(const Json& points) {
    Track track;
    for (const Json& point : points) track.push_back(direction_of(place_in(point)));
    return track;
}

std::vector<Track> rings_in(const Json& entry) {
    std::vector<Track> rings{track_in(entry["points"])};
    for (const Json& ring : member(entry, "more_rings")) rings.push_back(track_in(ring));
    return oriented(std::move(rings));
}

std::string id_of(const Json& entry) {
    const Json& id = member(entry, "id");
    return id.is_number() ? id.dump() : text_in(id);
}

Json completed(Json document) {
    check_head(document);
    set_first(document, "format", sidecar_format);
    for (const List list : all_lists) complete_list(list, document[name_of(list)]);
    return document;
}

HumanLayer layer_of(const Json& document) {
    HumanLayer layer{text_in(member(document, "body")),
                     places_in(document["settlements"]),
                     places_in(document["markers"]),
                     {},
                     {}};
    for (const Json& entry : document["roads"])
        layer.roads.push_back({named_in(entry), track_in(entry["points"])});
    for (const Json& entry : document["regions"]) layer.regions.push_back({named_in(entry), rings_in(entry)});
    return layer;
}

void restore_entry_digits(Json& edited, const Json& original) {
    for (const auto& [key, value] : edited.items()) {
        if (std::ranges::none_of(all_lists, [&key = key](List list) { return name_of(list) == key; })) {
            restore_form(value, member(original, key));
            continue;
        }
        std::map<std::string, const Json*> originals;
        for (const Json& entry : original[key]) originals[id_of(entry)] = &entry;
        for (Json& entry : value) {
            const auto found = originals.find(id_of(entry));
            if (found != originals.end()) restore_form(entry, *found->second);
        }
    }
}

}  // namespace terrella
