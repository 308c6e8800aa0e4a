#include "atlas/web_files.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>

#include "atlas/byte_cache.h"
#include "atlas/file_stamps.h"
#include "atlas/replies.h"
#include "base/digest.h"
#include "base/mapped_file.h"
#include "base/program_path.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// No outside host. CesiumJS needs eval, and blobs for its workers.
constexpr const char* security_policy =
    "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-eval'; style-src 'self' "
    "'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

constexpr const char* unbuilt_page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="dark light"><title>Terrella</title>
<body style="font: 17px/1.5 system-ui; max-width: 36em; margin: 15vh auto; padding: 0 1em">
<h1>The atlas's pages are not built</h1>
<p>The server is running, and <a href="api/atlas.json">its API</a> works. To build the pages, install Node and run this
in Terrella's folder:</p>
<pre>cd web &amp;&amp; npm ci &amp;&amp; npm run build</pre>
<p>Then load this page again. If they are built somewhere else, set <code>TERRELLA_ATLAS</code> to their folder.</p>
)";

struct FileKind {
    std::string_view extension, content_type;
    bool is_text;
};

constexpr std::array<FileKind, 11> file_kinds{{{".html", "text/html; charset=utf-8", true},
                                               {".js", "text/javascript; charset=utf-8", true},
                                               {".css", "text/css; charset=utf-8", true},
                                               {".json", "application/json", true},
                                               {".svg", "image/svg+xml", true},
                                               {".md", "text/plain; charset=utf-8", true},
                                               {".txt", "text/plain; charset=utf-8", true},
                                               {".wasm", "application/wasm", false},
                                               {".png", "image/png", false},
                                               {".jpg", "image/jpeg", false},
                                               {".woff2", "font/woff2", false}}};

FileKind kind_of(const Path& file) {
    const auto* const found = std::ranges::find(file_kinds, extension_of(file), &FileKind::extension);
    return found == file_kinds.end() ? FileKind{"", "application/octet-stream", false} : *found;
}

std::string gzipped(std::span<const std::uint8_t> bytes) {
    constexpr int level = 4, window_bits_with_header = 15 + 16, memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, window_bits_with_header, memory_level, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = const_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

bool takes_gzip(const HttpRequest& request) {
    const std::string_view accepted = request.header("Accept-Encoding").value_or("");
    return accepted.find("gzip") != std::string_view::npos &&
           accepted.find("gzip;") == std::string_view::npos;
}

}  // namespace

Path web_folder() {
    const char* given = std::getenv("TERRELLA_ATLAS");
    if (given != nullptr && *given != '\0') return given;
    return program_path().parent_path().parent_path() / "share/terrella/atlas";
}

std::optional<std::string> missing_web_files() {
    std::error_code ignored;
    if (fs::is_regular_file(web_folder() / "index.html", ignored)) return {};
    return fmt::format(
        "The atlas's pages are not in {}. With Node installed, run `npm ci && npm run build` in web/, or set "
        "TERRELLA_ATLAS to where they are",
        web_folder().string());
}

HttpRoute web_files_route() {
    const auto packed = std::make_shared<ByteCache>(16 << 20);
    return [packed, folder = web_folder()](const HttpRequest& request) -> std::optional<HttpAnswer> {
        if (request.method != "GET") return {};
        Path file = request.segments.empty() ? folder / "index.html" : folder;
        for (const std::string& segment : request.segments) file /= segment;
        std::error_code ignored;
        const bool exists = fs::is_regular_file(file, ignored);
        if (!exists && !request.segments.empty()) return {};

        const FileKind kind = kind_of(file);
        // Vite puts a digest in the names of its assets.
        const bool is_lasting = request.segments.size() > 1 && request.segments.front() == "assets";
        HttpResponse response{200,
                              std::string(kind.content_type),
                              "",
                              {{"Cache-Control", is_lasting ? keep_for_ever : "no-cache"},
                               {"Content-Security-Policy", security_policy},
                               {"Vary", "Accept-Encoding"}},
                              std::string(unbuilt_page)};
        if (!exists) return response;

        FileStamps stamps;
        stamps.add(file);
        constexpr std::uintmax_t least_packed_bytes = 1024;
        const bool is_packed =
            kind.is_text && takes_gzip(request) && fs::file_size(file, ignored) >= least_packed_bytes;
        response.etag = digest_of(file.string() + stamps.text()) + (is_packed ? "-gzip" : "");
        response.body = file;
        if (!is_packed) return response;
        response.headers.emplace_back("Content-Encoding", "gzip");
        return guarded_job(false, [packed, file, response]() mutable {
            response.body = packed->get(response.etag, [&] { return gzipped(MappedFile(file).bytes()); });
            return response;
        });
    };
}

}  // namespace terrella
