#pragma once

#include "atlas/file_stamps.h"
#include "sources/source.h"

namespace terrella {

/// What a trial changes of another body.
struct Trial {
    std::string base_key;
    std::vector<std::pair<std::string, std::string>> changes;
};

/// All that is known of a body before it is opened.
struct ListedBody {
    /// Its name in URLs, which is safe as a folder's too.
    std::string key;
    std::string id;
    /// As `Source::kind`.
    std::string_view kind;
    /// Differs whenever its ground or its colours may.
    std::string version = {};

    /// What a command would be given to open it. A trial of a lone world file has no file.
    Path file = {};
    SourceOptions options = {};
    /// The page or definition that gives the same body, if any.
    Path definition = {};
    /// A picture that `generate` made of it, if any.
    Path drawn_globe = {};
    /// Of all that it is made from.
    FileStamps stamps = {};

    std::optional<Body> body = {};
    /// Of a row that has errors, and so no body to say.
    std::string system = {};
    std::optional<double> radius_m = {};
    std::optional<Trial> trial = {};
    /// Why it cannot be opened, or empty.
    std::string error = {};
    std::vector<std::string> warnings = {};

    [[nodiscard]] const std::string& name() const { return body ? body->name : id; }
    [[nodiscard]] std::size_t site_count() const {
        return body ? body->sites.size() : kind == "site" ? 1 : 0;
    }

    /// Stamps the files that its body or recipe names, and sets `version`. Call it once, last.
    void seal();
};

}  // namespace terrella
