#pragma once

#include <memory>
#include <string>

namespace terrella {

struct Fetched {
    long status = 0;
    /// Cut off a little beyond the limit that was given.
    std::string body;
    std::string cache_control;
};

/// Fetches files under one HTTP or HTTPS URL, keeping the connection open. Redirects are not followed.
class HttpClient {
public:
    explicit HttpClient(std::string base_url);

    /// `path` is not encoded yet.
    [[nodiscard]] std::string url_of(std::string_view path) const;

    /// Throws if there is no answer.
    Fetched get(std::string_view path, std::size_t most_bytes);

private:
    std::string base_url_;
    std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace terrella
