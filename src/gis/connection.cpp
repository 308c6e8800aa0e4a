#include "gis/connection.h"

#include <fmt/format.h>

#include <regex>

#include "base/error.h"
#include "base/text.h"

namespace terrella {
namespace {

constexpr std::size_t longest_text = 4096;
constexpr const char* advice =
    "expected \"PG:dbname=NAME host=HOST user=USER\", with any value that has spaces in single quotes, or a "
    "postgresql:// address with its special characters percent-encoded; PGPASSWORD can hold the password";

[[noreturn]] void refuse() {
    throw UsageError(fmt::format("cannot read the connection string; {}", advice));
}

void read_setting(const std::string& key, std::string value, Connection& connection) {
    std::erase(value, '\'');
    if (key == "dbname") connection.database = value;
    if (is_listed(key, "schemas,active_schema") && value.find(',') == std::string::npos)
        connection.schema = value;
}

void read_address(const std::string& address, Connection& connection) {
    static const std::regex parts(
        R"((postgres(?:ql)?://)(?:[^@/\s]*@)?([^@/?\s]*/?([^@?\s]*))(?:\?([^@\s]*))?)");
    std::smatch match;
    if (!std::regex_match(address, match, parts)) refuse();
    connection.shown = match[1].str() + match[2].str();
    connection.database = match[3];
    static const std::regex setting(R"((\w+)=([^&]*))");
    for (std::sregex_iterator at(match[4].first, match[4].second, setting), end; at != end; ++at) {
        read_setting((*at)[1], (*at)[2], connection);
    }
}

void read_settings(std::string settings, Connection& connection) {
    static const std::regex setting(R"(^\s*(\w+)\s*=\s*('(\\.|[^'\\])*'|(\\.|[^\s\\])*)\s*)");
    connection.shown = "PG:";
    for (std::smatch match; !settings.empty(); settings = match.suffix()) {
        if (!std::regex_search(settings, match, setting)) refuse();
        const std::string key = lower(match[1].str());
        read_setting(key, match[2], connection);
        // A value with "=" in it has swallowed the next setting, which may be the password.
        if (is_listed(key, "dbname,host,port,service,schemas,active_schema")) {
            if (match[2].str().find('=') != std::string::npos) refuse();
            connection.shown +=
                fmt::format("{}{}={}", connection.shown.size() > 3 ? " " : "", key, match[2].str());
        }
    }
}

}  // namespace

Connection::Connection(const std::string& text) {
    if (text.size() > longest_text) refuse();
    std::string rest(trim(text));
    if (lower(rest.substr(0, 3)) == "pg:") rest.erase(0, 3);
    if (rest.starts_with("postgresql://") || rest.starts_with("postgres://")) {
        read_address(rest, *this);
        rest.replace(0, rest.find(':'), "postgresql");
    } else {
        read_settings(rest, *this);
    }
    secret_text = "PG:" + rest;
}

std::string safe_connection_error(const std::string& complaint) {
    static const std::regex quotes_text("invalid|connection info|URI|PG:");
    if (std::regex_search(complaint, quotes_text)) return fmt::format("a setting is not valid; {}", advice);
    static const std::regex noise(R"((PQconnectdb failed\.)?\s+)");
    return std::string(trim(std::regex_replace(complaint, noise, " ")));
}

}  // namespace terrella
