#pragma once

#include "atlas/open_body.h"
#include "formats/request.h"
#include "http/message.h"

namespace terrella {

/// A square of a body, as a GeoTIFF or as an engine's folder in a zip.
class Download {
public:
    static constexpr int most_samples = 4097;
    static double widest_km(const Planet& planet) { return std::floor(2 * planet.radius_m) / 1000; }

    /// Throws a `UsageError` if the query will not do. `body` must outlive it.
    Download(const ListedBody& listed, const OpenBody& body, const HttpRequest& request);

    [[nodiscard]] bool is_zip() const { return request_.engine.has_value(); }
    /// From the atlas's page.
    [[nodiscard]] const std::string& url() const { return url_; }
    [[nodiscard]] std::string file_name() const { return request_.path.string() + (is_zip() ? ".zip" : ""); }
    /// The one that writes the same bytes.
    [[nodiscard]] const std::string& command() const { return command_; }

    /// Makes it in `folder`, which must last until the answer's file has been opened.
    [[nodiscard]] HttpResponse make(const Path& folder) const;

private:
    const OpenBody& body_;
    ExportRequest request_;
    std::string url_, command_;
};

/// A new folder among the system's temporary files, which goes when this does.
class ScratchFolder {
public:
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// It is made when first asked for.
    const Path& path();

private:
    Path path_;
};

}  // namespace terrella
