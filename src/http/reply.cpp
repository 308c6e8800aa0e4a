#include "http/reply.h"

#include <algorithm>

#include "base/open_file.h"
#include "base/secrets.h"
#include "base/text.h"
#include "http/syntax.h"

namespace terrella {
namespace {

void add_default(HttpFields& headers, std::string_view name, std::string_view value) {
    const auto is_it = [&](const auto& header) {
        return header.first.size() == name.size() && lower(header.first) == lower(name);
    };
    if (std::ranges::none_of(headers, is_it)) headers.emplace_back(name, value);
}

}  // namespace

HttpResponse response_to_exception(const HttpAccess& access, const Warn& warn) {
    try {
        throw;
    } catch (const UsageError& error) {
        return http_error(400, without_passwords(error.what()));
    } catch (const std::exception& error) {
        if (warn && !is_job_abandoned()) warn(error.what());
        // The message names this machine's files.
        return http_error(500, access.is_loopback ? without_passwords(error.what())
                                                  : "the server failed; its own output says why");
    }
}

void open_body(HttpResponse& response) {
    const Path* path = std::get_if<Path>(&response.body);
    if (path == nullptr) return;
    std::optional<OpenFile> file = OpenFile::open(*path);
    if (!file) throw Error(path->string() + ": the file has gone");
    response.open_file = std::make_shared<OpenFile>(std::move(*file));
    response.body = std::string();
}

void complete(HttpResponse& response, const HttpRequest& request, const HttpAccess& access) {
    HttpFields& headers = response.headers;
    add_default(headers, "Cache-Control", response.status < 400 ? "no-cache" : "no-store");
    headers.emplace_back("X-Content-Type-Options", "nosniff");
    access.grant(request, headers);
    // Another site could frame the page, and lure clicks onto its buttons.
    if (access.accepts_writes() && response.content_type.starts_with("text/html"))
        add_default(headers, "X-Frame-Options", "SAMEORIGIN");
    if (!response.etag.empty()) {
        headers.emplace_back("ETag", '"' + response.etag + '"');
        const auto held = request.header("If-None-Match");
        if (held && request.method == "GET" && response.status == 200 && lists_etag(*held, response.etag))
            response.status = 304;
    }
    if (response.status != 304 && !response.content_type.empty())
        headers.emplace_back("Content-Type", response.content_type);
}

}  // namespace terrella
