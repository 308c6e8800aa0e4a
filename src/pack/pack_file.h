#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pack/manifest.h"
#include "pack/pyramid.h"

namespace terrella {

/// The pack that `path` stands for, if any: itself, or the one in this folder or beside this manifest.
std::optional<Path> find_pack(const Path& path);

/// An open pack of version 1 or 2.
class PackFile {
public:
    /// Throws an `Error`, with the reason, if it is cut short or its structure is damaged.
    explicit PackFile(Path path);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const PackHeader& header() const { return header_; }
    [[nodiscard]] const Layout& layout() const { return tiles_->layout(); }
    [[nodiscard]] const Pyramid& tiles() const { return *tiles_; }

    /// The loose one if it can be read, as in the game; otherwise the embedded one.
    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    [[nodiscard]] std::string_view embedded_json() const;
    [[nodiscard]] const std::optional<std::string>& loose_json() const { return loose_json_; }

    /// Between the loose manifest, first, and the embedded one.
    [[nodiscard]] std::vector<Disagreement> disagreements() const;

    /// Why a loose manifest is there but not used. Empty otherwise.
    [[nodiscard]] const std::string& loose_fault() const { return loose_fault_; }

private:
    void read_structure();
    void read_loose_manifest();

    Path path_;
    MappedFile file_;
    PackHeader header_;
    std::optional<Pyramid> tiles_;
    Manifest manifest_;
    std::optional<std::string> loose_json_;
    std::string loose_fault_;
};

}  // namespace terrella
