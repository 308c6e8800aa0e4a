// What a route sees of HTTP. The library behind it stays in server.cpp.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/files.h"

namespace terrella {

class OpenFile;

using HttpFields = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
    /// `name` may be in any case.
    [[nodiscard]] std::optional<std::string_view> header(std::string_view name) const;
    [[nodiscard]] std::optional<std::string_view> parameter(std::string_view name) const;

    /// HEAD is given as GET, and the server drops the body.
    std::string method;
    /// Decoded, and none is empty, "." or "..", or holds a slash or NUL. There are none for "/".
    std::vector<std::string> segments;
    HttpFields parameters;
    HttpFields headers;
    std::string body;
};

struct HttpResponse {
    int status = 200;
    std::string content_type;
    /// Unquoted. The server answers 304 to a request that already has it.
    std::string etag;
    /// Unless they have a Cache-Control, a success is "no-cache" and a failure "no-store".
    HttpFields headers;
    /// A file is opened before the route's answer is dropped, so it may be a temporary one.
    std::variant<std::string, Path> body;
    /// If set, it is sent in place of `body`.
    std::shared_ptr<const OpenFile> open_file = nullptr;
};

/// `{"error": message}`.
HttpResponse http_error(int status, std::string_view message);

/// Work that takes more than a moment. It waits for a worker, and is dropped if its client goes first,
/// unless it is a short one that writes. If it throws, the client gets 400 for a `UsageError` and otherwise
/// 500.
struct HttpJob {
    std::function<HttpResponse()> run;
    /// Seconds, not milliseconds: such jobs have workers of their own, so that tiles keep coming.
    bool is_long = false;
};

/// Whether nobody is waiting any more for the job that this thread is running, which may then throw. It is
/// false on any other thread, such as the helpers of a parallel loop.
bool is_job_abandoned();

using HttpAnswer = std::variant<HttpResponse, HttpJob>;

/// Gives nothing for a request that is not its own. It is called from many threads, and must not block.
using HttpRoute = std::function<std::optional<HttpAnswer>(const HttpRequest&)>;

}  // namespace terrella
