#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pack/layout.h"
#include "terrain/height_range.h"

namespace terrella {

inline constexpr std::string_view pack_file_name = "heights.pack";
inline constexpr std::string_view manifest_file_name = "manifest.json";

/// What a manifest adds to the layout.
struct Manifest {
    std::string planet_name;
    double radius_m = 0;
    /// What the samples 0 and 1 stand for.
    HeightRange range;
    std::string data_version;
};

/// As `data_version` is written.
std::string version_text(std::uint64_t hash);

/// To the byte as the game's exporter writes it.
std::string manifest_json(const Manifest& manifest, const Layout& layout);

/// Throws an `Error` that gives the reason alone.
Manifest parse_manifest(std::string_view json);

/// A key that two manifests disagree on, with its JSON in each; empty where it is absent.
struct Disagreement {
    std::string key;
    std::string first;
    std::string second;
};

std::vector<Disagreement> compare_manifests(std::string_view first_json, std::string_view second_json);

/// Where a manifest contradicts a layout, with the manifest first.
std::vector<Disagreement> compare_with_layout(std::string_view json, const Layout& layout);

}  // namespace terrella
