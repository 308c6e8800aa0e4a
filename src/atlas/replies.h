// What the atlas's routes share: reading a query, and answering with JSON or an error.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/error.h"
#include "http/message.h"

namespace terrella {

/// An error with its own status. Otherwise a `UsageError` gives 400, and any other `Error` 422.
class Refusal : public Error {
public:
    Refusal(int status, const std::string& message) : Error(message), status_(status) {}

    [[nodiscard]] int status() const { return status_; }

private:
    int status_;
};

/// As a Cache-Control, for a URL whose bytes never change.
inline constexpr const char* keep_for_ever = "max-age=31536000, immutable";

/// Bytes that are not UTF-8 are replaced.
std::string json_text(const nlohmann::ordered_json& json);

/// With an ETag of its own, which a browser must check each time.
HttpResponse json_reply(std::string text, int status = 200);

/// Of the exception that is being handled.
HttpResponse error_reply();

/// One that answers with whatever `run` throws.
HttpJob guarded_job(bool is_long, std::function<HttpResponse()> run);

/// These throw a `UsageError` that names the value, if it is not a number from `low` to `high`.
double number_of(std::string_view name, std::string_view text, double low, double high);
double required_number(const HttpRequest& request, std::string_view name, double low, double high);
std::optional<int> whole_parameter(const HttpRequest& request, std::string_view name, int low, int high);

}  // namespace terrella
