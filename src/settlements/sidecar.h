// The file `<id>_settlements.json`, which others may be writing too.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "body/file_names.h"
#include "settlements/human_layer.h"

namespace terrella {

struct Sidecar {
    Path path;
    /// For a new file. It may be empty.
    std::string body_id;
};

/// Of the body `id`, which came from the file or database `source`.
Sidecar sidecar_of(const Path& source, const std::string& id);

/// Among the files whose names start with `stem`.
Path sidecar_path(const Path& folder, const std::string& stem);

/// The file is there, but is broken or of a newer format.
class UnreadableSidecar : public Error {
public:
    using Error::Error;
};

/// The file has changed since it was read.
class StaleSidecar : public Error {
public:
    using Error::Error;
};

/// What was to be saved or imported is at fault.
class BadEdit : public Error {
public:
    using Error::Error;
};

struct GeoJsonText {
    /// Names it in messages.
    std::string origin;
    std::string text;
};

struct ImportReport {
    std::size_t added = 0;
    std::size_t replaced = 0;
    std::vector<std::string> warnings;
};

/// A sidecar as it was when it was read, or last saved from here. Each edit is saved at once, or throws a
/// `StaleSidecar` and leaves the file alone. Whatever looks at the contents may throw an `UnreadableSidecar`.
class SidecarCopy {
public:
    explicit SidecarCopy(Sidecar sidecar);

    /// If not, it reads as empty.
    [[nodiscard]] bool exists() const { return text_.has_value(); }
    /// Differs whenever the text does.
    [[nodiscard]] std::string version() const;

    /// With its format, lists and ids filled in.
    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string geojson() const;
    [[nodiscard]] HumanLayer layer() const;

    void replace(std::string_view json);
    /// All of them or none, with a report for each.
    std::vector<ImportReport> import(std::span<const GeoJsonText> texts);
    void add_settlements(std::span<const Place> places);

private:
    void save(std::string text);

    Sidecar sidecar_;
    std::optional<std::string> text_;
};

/// All that these files hold. Each is a sidecar or GeoJSON, and must exist.
HumanLayer read_human_layer(std::span<const Path> paths, const Warn& warn);

}  // namespace terrella
