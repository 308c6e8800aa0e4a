#include "gis/contour_layer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/secrets.h"
#include "base/text.h"
#include "gis/connection.h"
#include "gis/contour_features.h"
#include "gis/gdal_support.h"

namespace terrella {
namespace {

using Names = std::vector<std::string_view>;

std::string listed(const Names& names) {
    return names.empty() ? "none" : fmt::format("\"{}\"", fmt::join(names, "\", \""));
}

Names layer_names(GDALDataset& dataset) {
    Names names;
    for (OGRLayer* layer : dataset.GetLayers()) names.emplace_back(layer->GetName());
    return names;
}

template <class Test>
Names those_that(Names names, const Test& test) {
    std::erase_if(names, [&](std::string_view name) { return !test(lower(name)); });
    return names;
}

/// The layers that could be meant, the likeliest first.
Names candidates(const Names& names, const LayerChoice& choice) {
    if (choice.layer && std::ranges::count(names, *choice.layer) > 0 && !choice.planet)
        return {*choice.layer};
    const auto containing = [&](std::string_view word) {
        return those_that(names,
                          [&](const std::string& name) { return name.find(word) != std::string::npos; });
    };
    Names found = containing("contour");
    if (found.empty()) found = containing("elevation");
    if (choice.layer) {
        const std::string wanted = lower(*choice.layer);
        found = those_that(
            names, [&](const std::string& name) { return name == wanted || name.ends_with('.' + wanted); });
    }
    if (!choice.planet) return found;
    const std::string schema = lower(*choice.planet) + '.';
    const Names own = those_that(found, [&](const std::string& name) { return name.starts_with(schema); });
    return own.empty() ? found : own;
}

std::string_view text_of(const char* text) {
    return text == nullptr ? "" : text;
}

/// Of all that an export says of itself, only its sphere's name outlives "Save As". A Shapefile has no spaces
/// in it.
bool is_exported(OGRLayer& layer) {
    const OGRSpatialReference* crs = layer.GetSpatialRef();
    const std::string_view name = crs == nullptr ? "" : text_of(crs->GetAttrValue("SPHEROID"));
    return name.ends_with(" sphere") || name.ends_with("_sphere");
}

/// Under whatever names they were saved.
Names exported_contours(GDALDataset& dataset) {
    Names names;
    for (OGRLayer* layer : dataset.GetLayers()) {
        if (is_exported(*layer) && layer->FindFieldIndex("elevation", TRUE) >= 0)
            names.emplace_back(layer->GetName());
    }
    return names;
}

OGRLayer& choose_layer(GDALDataset& dataset, const LayerChoice& choice, const std::string& origin,
                       const Warn& warn) {
    const Names names = layer_names(dataset);
    Names found = candidates(names, choice);
    if (found.empty() && !choice.layer) found = exported_contours(dataset);
    // The driver also knows a table by its schema where the list leaves that out.
    if (found.empty() && choice.layer && dataset.GetLayerByName(choice.layer->c_str()) != nullptr)
        found = {*choice.layer};
    if (found.empty()) {
        throw Error(fmt::format("{}: no layer {}; it has {}; name one with --contour-layer", origin,
                                choice.layer ? fmt::format("is called \"{}\"", *choice.layer)
                                             : R"(has "contour" or "elevation" in its name)",
                                listed(names)));
    }
    if (found.size() > 1) {
        warn(fmt::format("{}: of the layers {}, the first is read; --contour-layer picks another", origin,
                         listed(found)));
    }
    return *dataset.GetLayerByName(std::string(found.front()).c_str());
}

Names field_names(OGRLayer& layer) {
    const OGRFeatureDefn& fields = *layer.GetLayerDefn();
    Names names(static_cast<std::size_t>(fields.GetFieldCount()));
    for (int index = 0; std::string_view & name : names) name = fields.GetFieldDefn(index++)->GetNameRef();
    return names;
}

/// Negative if there is none.
int choose_field(OGRLayer& layer, const LayerChoice& choice, const std::string& origin) {
    const Names names = field_names(layer);
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
        return choice.field ? lower(name) == lower(*choice.field)
                            : is_listed(lower(trim(name)), "elev,elevation,height,z,alt");
    });
    if (found != names.end()) return static_cast<int>(found - names.begin());
    if (!choice.field) return -1;
    throw Error(fmt::format("{}: layer \"{}\" has no field \"{}\"; it has {}", origin, layer.GetName(),
                            *choice.field, listed(names)));
}

/// A layer that is drawn for the game has Earth's coordinate system, whatever its planet.
void read_sphere(OGRLayer& layer, ContourLayer& read) {
    const OGRSpatialReference* crs = layer.GetSpatialRef();
    if (crs == nullptr || (crs->IsGeographic() == 0 && crs->IsProjected() == 0)) return;
    const bool is_earths = text_of(crs->GetAuthorityName("GEOGCS")) == "EPSG" ||
                           text_of(crs->GetAuthorityName("SPHEROID")) == "EPSG";
    if (crs->GetInvFlattening() != 0 || is_earths) return;
    read.radius_m = crs->GetSemiMajor();
    read.contours.is_traced = is_exported(layer);
}

/// What an export says of its planet, in a GeoPackage's metadata or among a GeoJSON collection's members.
void read_planet(GDALDataset& dataset, OGRLayer& layer, ContourLayer& read) {
    if (const std::string text = metadata_of(dataset, metadata::has_sea); !text.empty())
        read.has_sea = text == "YES";
    const char* members = layer.GetMetadataItem("NATIVE_DATA", "NATIVE_DATA");
    auto collection = nlohmann::json::parse(members == nullptr ? "{}" : members, nullptr, false);
    if (!collection.is_object() || !collection["planet"].is_object()) return;
    auto& planet = collection["planet"];
    if (planet["has_sea"].is_boolean()) read.has_sea = planet["has_sea"].get<bool>();
    if (!planet["radius_m"].is_number() || planet["radius_m"].get<double>() <= 0) return;
    read.radius_m = planet["radius_m"].get<double>();
    read.contours.is_traced = true;
}

ContourLayer read_layer(GDALDataset& dataset, const LayerChoice& choice, const std::string& origin,
                        const Warn& warn) {
    OGRLayer& layer = choose_layer(dataset, choice, origin, warn);
    const int field = choose_field(layer, choice, origin);
    ContourLayer read;
    read.contours.origin = origin;
    read.name = layer.GetName();
    read.field = field < 0 ? "geometry Z" : layer.GetLayerDefn()->GetFieldDefn(field)->GetNameRef();
    read_sphere(layer, read);
    read_planet(dataset, layer, read);

    const GdalErrors errors(origin, "cannot read its features");
    read_features(layer, field, read, warn);
    errors.check();
    const HeightRange range = read.contours.range;
    if (read.field == "none" || (field < 0 && range.min_m == 0 && range.max_m == 0)) {
        read.unusable_count += read.feature_count;
        warn(
            fmt::format("{}: layer \"{}\" has no heights in Z, and no field called elev, elevation, height, "
                        "z or alt; it has "
                        "{}; name one with --field",
                        origin, read.name, listed(field_names(layer))));
    }
    return read;
}

ContourLayer read_database(const Connection& connection, const LayerChoice& choice, const Warn& warn) {
    const GdalErrors errors(connection.shown, "cannot connect");
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(connection.secret_text.c_str(), GDAL_OF_VECTOR));
    if (!dataset) {
        const std::string cause = errors.failure().empty() ? "this GDAL has no PostgreSQL driver"
                                                           : safe_connection_error(errors.failure());
        throw Error(fmt::format("{}: cannot connect: {}", connection.shown, cause));
    }
    const Names found = candidates(layer_names(*dataset), choice);
    if (choice.planet && !choice.layer && !found.empty() && found[0].find('.') != std::string_view::npos &&
        !lower(found[0]).starts_with(lower(*choice.planet) + '.')) {
        throw Error(
            fmt::format("{}: no schema \"{}\" has contours; there are {}; to pack one under another name, "
                        "give --contour-layer too",
                        connection.shown, *choice.planet, listed(found)));
    }
    ContourLayer read = read_layer(*dataset, choice, connection.shown, warn);
    const std::size_t dot = read.name.find('.');
    read.planet_name = dot != std::string::npos ? read.name.substr(0, dot) : connection.schema;
    if (read.planet_name.empty() || read.planet_name == "public") read.planet_name = connection.database;
    return read;
}

}  // namespace

std::optional<ContourLayer> read_contours(const Path& source, const LayerChoice& choice, const Warn& warn) {
    register_gdal_drivers();
    if (names_database(source.string())) return read_database(Connection(source.string()), choice, warn);

    const GdalErrors errors(source, "cannot open");
    // GDAL would refuse a line of more than about a million vertices.
    const CPLConfigOptionSetter any_length("OGR_GEOJSON_MAX_OBJ_SIZE", "0", true);
    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    const std::string path =
        (extension_of(source) == ".zip" ? "/vsizip/" : "") + std::filesystem::absolute(source).string();
    constexpr std::array<const char*, 3> columns{"X_POSSIBLE_NAMES=x,lon,long,lng,longitude",
                                                 "Y_POSSIBLE_NAMES=y,lat,latitude", nullptr};
    // Keeps a GeoJSON collection's own members. The "@" lets other drivers pass over it.
    constexpr std::array<const char*, 2> members{"@NATIVE_DATA=YES", nullptr};
    const auto opens_as_raster = [&] {
        // Why it is no raster says nothing against it as contours.
        const GdalErrors ignored(source, "cannot open");
        return GDALDatasetUniquePtr(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER)) != nullptr;
    };
    const GDALDatasetUniquePtr dataset(
        GDALDataset::Open(path.c_str(), GDAL_OF_VECTOR, nullptr,
                          extension_of(source) == ".csv" ? columns.data() : members.data()));
    if (!dataset) {
        if (!errors.failure().empty() && !opens_as_raster()) errors.check();
        return {};
    }
    if (!choice.layer && candidates(layer_names(*dataset), choice).empty() && opens_as_raster()) return {};
    // Some drivers open what they could parse of a damaged file.
    errors.check();
    ContourLayer read = read_layer(*dataset, choice, source.string(), warn);
    read.planet_name = (source.has_filename() ? source : source.parent_path()).stem().string();
    return read;
}

}  // namespace terrella
