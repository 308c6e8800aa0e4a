// The only file that sees libcurl.
#include "publish/http_client.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <cctype>

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"

namespace terrella {
namespace {

constexpr long patience_s = 20;

struct Transfer {
    Fetched download;
    std::size_t most_bytes = 0;
};

std::size_t take_body(const char* bytes, std::size_t, std::size_t count, Transfer* transfer) {
    transfer->download.body.append(bytes, count);
    return transfer->download.body.size() > transfer->most_bytes ? 0 : count;
}

std::size_t take_header(const char* bytes, std::size_t, std::size_t count, Transfer* transfer) {
    constexpr std::string_view name = "cache-control:";
    if (const std::string line = lower({bytes, count}); line.starts_with(name))
        transfer->download.cache_control += line.substr(name.size());
    return count;
}

}  // namespace

HttpClient::HttpClient(std::string base_url)
    : base_url_(std::move(base_url)), curl_(curl_easy_init(), curl_easy_cleanup) {
    if (!curl_) throw Error("cannot start libcurl");
    if (!base_url_.ends_with('/')) base_url_ += '/';
    curl_easy_setopt(curl_.get(), CURLOPT_USERAGENT, "terrella");
    curl_easy_setopt(curl_.get(), CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl_.get(), CURLOPT_CONNECTTIMEOUT, patience_s);
    curl_easy_setopt(curl_.get(), CURLOPT_LOW_SPEED_TIME, patience_s);
    curl_easy_setopt(curl_.get(), CURLOPT_LOW_SPEED_LIMIT, 10L);
    curl_easy_setopt(curl_.get(), CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl_.get(), CURLOPT_HEADERFUNCTION, take_header);
}

std::string HttpClient::url_of(std::string_view path) const {
    return base_url_ + url_encoded(path, "/");
}

Fetched HttpClient::get(std::string_view path, std::size_t most_bytes) {
    const std::string url = url_of(path);
    Transfer transfer{{}, most_bytes};
    curl_easy_setopt(curl_.get(), CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl_.get(), CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl_.get(), CURLOPT_HEADERDATA, &transfer);
    const CURLcode outcome = curl_easy_perform(curl_.get());
    if (outcome != CURLE_OK && transfer.download.body.size() <= most_bytes)
        throw Error(fmt::format("{}: cannot fetch: {}", url, curl_easy_strerror(outcome)));
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &transfer.download.status);
    return std::move(transfer.download);
}

}  // namespace terrella
