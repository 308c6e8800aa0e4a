#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "base/files.h"
#include "terrain/contours.h"

namespace terrella {

struct LayerChoice {
    std::optional<std::string> layer;
    std::optional<std::string> field;
    /// In a database with a schema for each planet, this picks the schema.
    std::optional<std::string> planet;
};

struct ContourLayer {
    Contours contours;
    std::string name;
    /// Where the heights came from: a field's name, "geometry Z" or "none".
    std::string field;
    std::size_t feature_count = 0;
    /// Features that lack a height or a shape.
    std::size_t unusable_count = 0;
    /// The file's name without its extension, or the schema's or database's.
    std::string planet_name;
    /// If the layer lies on a sphere that is not one of Earth's.
    std::optional<double> radius_m;
    /// If `terrella export` wrote the file.
    std::optional<bool> has_sea;
};

/// Reads contours, in longitude and latitude, from a vector file or a PostGIS connection string. Returns
/// nothing for a file that is not one of vectors. No message holds a password.
std::optional<ContourLayer> read_contours(const Path& source, const LayerChoice& choice, const Warn& warn);

}  // namespace terrella
