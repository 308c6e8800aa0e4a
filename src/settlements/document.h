// A sidecar's JSON, with every key that it came with.
#pragma once

#include <array>
#include <cstdint>

#include "json/exact_json.h"
#include "settlements/human_layer.h"

namespace terrella {

inline constexpr int sidecar_format = 1;

enum class List : std::uint8_t { settlements, markers, roads, regions };

inline constexpr std::array all_lists{List::settlements, List::markers, List::roads, List::regions};

const std::string& name_of(List list);

/// Whether its entries have a `lon` and `lat`, in place of `points`.
constexpr bool holds_places(List list) {
    return list == List::settlements || list == List::markers;
}

/// Empty if an entry may have this value under this key. Keys that say where it lies are not judged.
std::string_view expected_instead(List list, const std::string& key, const Json& value);

/// Throws an `Error` unless the entry says rightly where it lies.
void check_shape(List list, const Json& entry);

/// Of a checked `[lon, lat]`.
LatLon place_in(const Json& point);
Track track_in(const Json& points);
/// Of a checked region.
std::vector<Track> rings_in(const Json& entry);

/// As text, since 7 and "7" are the same id. Empty if there is none.
std::string id_of(const Json& entry);

/// Checks a document, and fills in its format, lists and ids. Throws an `Error` that names the entry.
Json completed(Json document);

/// Of a completed document.
HumanLayer layer_of(const Json& document);

/// As `restore_form`, following entries by their ids. Both are completed.
void restore_entry_digits(Json& edited, const Json& original);

}  // namespace terrella
