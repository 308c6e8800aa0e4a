#include "settlements/geojson.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "base/numbers.h"
#include "base/text.h"
#include "settlements/geometry_json.h"

namespace terrella {
namespace {

// What GeoJSON has no place for: in a feature's properties, and in the collection.
constexpr const char* list_key = "terrella_list";
constexpr const char* shape_key = "terrella_shape";
constexpr const char* head_key = "terrella";
/// What a sidecar has no place for, in an entry or the document: foreign members, and under "properties"
/// those whose names mean something else here.
constexpr const char* foreign_key = "geojson";

constexpr std::string_view geometry_types =
    "Point,MultiPoint,LineString,MultiLineString,Polygon,MultiPolygon,GeometryCollection";

/// A GIS rounds coordinates as it saves them.
constexpr double unmoved_deg = 1e-6;

Json without(const Json& object, std::string_view keys) {
    Json rest = Json::object();
    if (!object.is_object()) return rest;
    for (const auto& [key, value] : object.items()) {
        if (!is_listed(key, keys)) rest[key] = value;
    }
    return rest;
}

void add_missing(Json& object, const Json& more) {
    if (!more.is_object()) return;
    for (const auto& [key, value] : more.items()) object.emplace(key, Json(value));
}

Json feature_of(List list, const Json& entry) {
    Json shape = Json::object();
    Json properties = Json::object();
    const Json& foreign = member(entry, foreign_key);
    for (const auto& [key, value] : entry.items()) {
        if (key != foreign_key || !foreign.is_object())
            (is_shape_key(list, key) ? shape : properties)[key] = value;
    }
    add_missing(properties, member(foreign, "properties"));
    properties[list_key] = name_of(list);

    const Json geometry = geometry_of(list, entry);
    const std::vector<ListedShape> read_back = shapes_of(geometry, [](const std::string&) {});
    if (read_back.size() != 1 || !is_alike(without(read_back[0].shape, "height_m"), shape))
        properties[shape_key] = json_text(shape);

    Json feature{
        {"type", "Feature"}, {"id", entry["id"]}, {"properties", properties}, {"geometry", geometry}};
    add_missing(feature, foreign);
    return feature;
}

/// The shape that a feature was exported from, unless it has been moved since.
std::optional<Json> unmoved_shape(List list, const Json& feature) {
    const Json& kept = member(member(feature, "properties"), shape_key);
    try {
        // GDAL turns text that looks like JSON into JSON.
        Json shape = kept.is_string() ? parse_exactly(kept.get<std::string>()) : kept;
        check_shape(list, shape);
        const Json expected = geometry_of(list, shape)["coordinates"];
        const Json& found = member(member(feature, "geometry"), "coordinates");
        // A layer of mixed geometries may be saved with each as a multiple of one.
        if (is_alike(expected, found, unmoved_deg) || is_alike(Json::array({expected}), found, unmoved_deg))
            return shape;
    } catch (const Error&) {
        // The geometry is the authority, so a spoilt copy costs nothing.
    }
    return {};
}

Json entry_of(List list, const Json& shape, const Json& feature, const Warn& warn) {
    const Json properties = without(member(feature, "properties"), fmt::format("{},{}", list_key, shape_key));
    Json foreign = without(feature, "type,id,geometry,properties,bbox");
    Json entry = Json::object();
    for (const Json* id : {&member(properties, "id"), &member(feature, "id")}) {
        if (!id->is_null() && expected_instead(list, "id", *id).empty()) entry.emplace("id", Json(*id));
    }
    for (const char* spelling : {"name", "Name", "NAME", "title"}) {
        if (member(properties, spelling).is_string()) entry.emplace("name", Json(properties[spelling]));
    }
    if (holds_places(list)) add_missing(entry, shape);
    for (const auto& [key, value] : properties.items()) {
        const bool fits = !is_shape_key(list, key) && expected_instead(list, key, value).empty() &&
                          (key != foreign_key || !value.is_object());
        if (fits) entry.emplace(key, Json(value));
        if (!fits) foreign["properties"][key] = value;
        if (!fits && key != "id" && !is_shape_key(list, key) && key != foreign_key) {
            warn(fmt::format("\"{}\" is {}, not {}, so it is only kept under \"{}\"", key, excerpt_of(value),
                             expected_instead(list, key, value), foreign_key));
        }
    }
    add_missing(entry, shape);
    if (!foreign.empty()) entry[foreign_key] = std::move(foreign);
    return entry;
}

class Importer {
public:
    explicit Importer(Json& document) : document_(document) {
        for (const List list : all_lists) {
            const Json& entries = document[name_of(list)];
            for (std::size_t index = 0; index < entries.size(); ++index) {
                known_[to_size(list)].index_of_id[id_of(entries[index])] = index;
                ++known_[to_size(list)].count_of_text[json_text(without(entries[index], "id"))];
            }
        }
    }

    ImportReport take_all(const Json& features) && {
        for (std::size_t index = 0; index < features.size(); ++index) {
            const Json& name = member(member(features[index], "properties"), "name");
            const std::string place =
                fmt::format("features[{}]{}: ", index, name.is_string() ? " (" + excerpt_of(name) + ')' : "");
            try {
                take(features[index], [&](const std::string& warning) {
                    if (report_.warnings.empty() || report_.warnings.back() != place + warning)
                        report_.warnings.push_back(place + warning);
                });
            } catch (const Error& error) {
                throw Error(place + error.what());
            }
        }
        return std::move(report_);
    }

private:
    struct Known {
        /// An entry that this import has written has none, so that a copy of its feature cannot replace it.
        std::map<std::string, std::optional<std::size_t>> index_of_id;
        /// Of the entries that were there before, without their ids.
        std::map<std::string, int> count_of_text;
    };

    void take(const Json& feature, const Warn& warn) {
        if (member(feature, "type") != "Feature") throw Error("expected a Feature");
        const auto* origin = std::ranges::find_if(all_lists, [&](List list) {
            return member(member(feature, "properties"), list_key) == name_of(list);
        });
        const bool was_exported = origin != all_lists.end();
        if (const auto shape = was_exported ? unmoved_shape(*origin, feature) : std::nullopt)
            return put(*origin, entry_of(*origin, *shape, feature, warn), true);

        const Json& geometry = member(feature, "geometry");
        const std::vector<ListedShape> shapes =
            geometry.is_null() ? std::vector<ListedShape>() : shapes_of(geometry, warn);
        if (shapes.empty()) warn("left out: it has no point, line or polygon");
        for (const auto& [usual, shape] : shapes) {
            const List list = was_exported && holds_places(usual) && holds_places(*origin) ? *origin : usual;
            put(list, entry_of(list, shape, feature, warn), was_exported);
        }
    }

    void put(List list, Json entry, bool was_exported) {
        Json& entries = document_[name_of(list)];
        Known& known = known_[to_size(list)];
        const std::string id = id_of(entry);
        if (const auto found = known.index_of_id.find(id);
            was_exported && found != known.index_of_id.end() && found->second) {
            Json& old = entries[*std::exchange(found->second, std::nullopt)];
            replace(old, entry);
            ++report_.replaced;
            return;
        }
        if (known.count_of_text[json_text(without(entry, "id"))]-- > 0) {
            ++report_.replaced;
            return;
        }
        for (int number = 2; !id.empty() && !known.index_of_id.emplace(id_of(entry), std::nullopt).second;
             ++number)
            entry["id"] = fmt::format("{}-{}", id, number);
        entries.push_back(std::move(entry));
        ++report_.added;
    }

    /// Keys that stay keep their order, and numbers their digits.
    static void replace(Json& old, const Json& entry) {
        Json kept = Json::object();
        // A GIS gives each feature every column of its layer, and turns a column of mixed IDs into text.
        for (const auto& [key, value] : entry.items()) {
            if (!value.is_null() || old.contains(key)) kept[key] = key == "id" ? old["id"] : value;
        }
        restore_form(kept, old);
        old = std::move(kept);
    }

    Json& document_;
    std::array<Known, all_lists.size()> known_;
    ImportReport report_;
};

/// Gives the document whichever of the collection's own keys it lacks.
void take_head(const Json& collection, Json& document) {
    if (collection.contains(head_key)) add_missing(document, completed(collection[head_key]));
    const Json foreign = without(collection, fmt::format("type,features,bbox,crs,{}", head_key));
    if (foreign.empty()) return;
    document.emplace(foreign_key, Json::object());
    if (document[foreign_key].is_object()) add_missing(document[foreign_key], foreign);
}

Json features_in(const Json& geojson) {
    if (geojson["type"] == "Feature") return Json::array({geojson});
    if (geojson["type"] != "FeatureCollection")
        return Json::array({Json{{"type", "Feature"}, {"geometry", geojson}}});
    if (!member(geojson, "features").is_array()) throw Error(R"("features" must be a list)");
    return geojson["features"];
}

}  // namespace

bool is_geojson(const Json& json) {
    const Json& type = member(json, "type");
    if (!type.is_string()) return false;
    return type == "FeatureCollection" || type == "Feature" ||
           is_listed(type.get<std::string>(), geometry_types);
}

Json geojson_of(const Json& document) {
    Json head = without(document, "settlements,markers,roads,regions");
    if (member(head, foreign_key).is_object()) head.erase(foreign_key);
    Json collection{{"type", "FeatureCollection"}, {head_key, head}};
    add_missing(collection, member(document, foreign_key));
    Json& features = collection["features"] = Json::array();
    for (const List list : all_lists) {
        for (const Json& entry : document[name_of(list)]) features.push_back(feature_of(list, entry));
    }
    return collection;
}

ImportReport import_geojson(const Json& geojson, Json& document) {
    if (!is_geojson(geojson))
        throw Error("is not GeoJSON; expected a FeatureCollection, a Feature or a geometry");
    if (geojson["type"] == "FeatureCollection") take_head(geojson, document);
    ImportReport report = Importer(document).take_all(features_in(geojson));
    document = completed(std::move(document));
    return report;
}

}  // namespace terrella
