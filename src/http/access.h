// Who may read and write. A page on any site can make a browser send requests to loopback, and can point a
// name of its own there.
#pragma once

#include "http/message.h"

namespace terrella {

struct HttpAccess {
    /// Why `request` is refused, if it is. It need not have its body yet.
    [[nodiscard]] std::optional<HttpResponse> refusal(const HttpRequest& request) const;

    /// Adds the headers that say which pages may use the answer.
    void grant(const HttpRequest& request, HttpFields& headers) const;

    [[nodiscard]] bool accepts_writes() const { return is_loopback && !is_read_only; }

    /// Whether only this machine can connect.
    bool is_loopback = true;
    bool is_read_only = false;
    /// Names to be read under, in lower case, besides those of loopback. Beyond loopback, none means any.
    std::vector<std::string> hosts;
    /// Other sites whose pages may read, in lower case, as "https://example.org" or "*".
    std::vector<std::string> origins;
};

/// The value of a Host header in lower case, without its port. Empty if it is malformed.
std::string host_name(std::string_view host);

}  // namespace terrella
