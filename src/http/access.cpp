#include "http/access.h"

#include <algorithm>

#include "base/sockets.h"
#include "base/text.h"

namespace terrella {
namespace {

bool has(const std::vector<std::string>& list, std::string_view item) {
    return std::ranges::find(list, item) != list.end();
}

/// Those that no name server can be made to answer for.
bool is_loopback_name(const std::string& name) {
    return is_loopback_address(name) || name == "localhost" || name.ends_with(".localhost");
}

/// Following a link is harmless, but a picture or frame in another site's page could set jobs going unseen.
bool is_part_of_foreign_page(const HttpRequest& request) {
    const auto site = request.header("Sec-Fetch-Site");
    return (site == "cross-site" || site == "same-site") && request.header("Sec-Fetch-Dest") != "document";
}

}  // namespace

std::string host_name(std::string_view host) {
    const std::size_t colon = host.find(':', host.starts_with('[') ? host.find(']') : 0);
    if (colon != std::string_view::npos &&
        host.find_first_not_of("0123456789", colon + 1) != std::string_view::npos)
        return "";
    std::string name = lower(host.substr(0, colon));
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == ':' ||
               letter == '.' || letter == '-' || letter == '_' || letter == '[' || letter == ']';
    };
    return std::ranges::all_of(name, is_plain) ? name : "";
}

std::optional<HttpResponse> HttpAccess::refusal(const HttpRequest& request) const {
    const std::optional<std::string_view> host = request.header("Host");
    const std::string name = host_name(host.value_or(""));
    const bool is_local = is_loopback_name(name);
    // Browsers always name a host.
    if (host && !is_local && !has(hosts, name) && (is_loopback || !hosts.empty()))
        return http_error(403,
                          "this server does not answer to that host name; start it with --allow-host NAME");

    if (request.method == "GET") {
        if (!is_loopback || !is_part_of_foreign_page(request)) return {};
        // A plain picture does not say whose page it is in.
        const auto origin = request.header("Origin");
        if (has(origins, "*") || (origin ? has(origins, *origin) : !origins.empty())) return {};
        return http_error(403,
                          "pages of other sites may not use this server; start it with --allow-origin URL");
    }
    if (!is_loopback) return http_error(403, "this server is read-only, because it listens beyond loopback");
    if (is_read_only) return http_error(403, "this server was started with --read-only");
    if (!is_local)
        return http_error(403, "changes are accepted only under a loopback name, such as localhost");
    const std::string own_origin = "http://" + lower(*host);
    if (lower(request.header("Origin").value_or("")) != own_origin)
        return http_error(403,
                          "changes are accepted only from the atlas's own pages, with Origin: " + own_origin);
    return {};
}

void HttpAccess::grant(const HttpRequest& request, HttpFields& headers) const {
    if (origins.empty()) return;
    const std::string_view origin = has(origins, "*") ? "*" : request.header("Origin").value_or("");
    if (origin != "*") headers.emplace_back("Vary", "Origin");
    if (has(origins, origin)) headers.emplace_back("Access-Control-Allow-Origin", origin);
}

}  // namespace terrella
