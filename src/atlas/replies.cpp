#include "atlas/replies.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "base/digest.h"
#include "base/numbers.h"
#include "base/secrets.h"

namespace terrella {
namespace {

HttpResponse error_json(int status, const std::string& message) {
    return {status,
            "application/json",
            "",
            {{"Cache-Control", "no-store"}},
            json_text({{"error", without_passwords(message)}})};
}

}  // namespace

std::string json_text(const nlohmann::ordered_json& json) {
    return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

HttpResponse json_reply(std::string text, int status) {
    std::string etag = digest_of(text);
    return {status, "application/json", std::move(etag), {{"Cache-Control", "no-cache"}}, std::move(text)};
}

HttpResponse error_reply() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return error_json(refusal.status(), refusal.what());
    } catch (const UsageError& error) {
        return error_json(400, error.what());
    } catch (const Error& error) {
        return error_json(422, error.what());
    } catch (const std::bad_alloc&) {
        return error_json(500, "out of memory; try a smaller --nside, site or source");
    } catch (const std::exception& error) {
        return error_json(500, error.what());
    }
}

HttpJob guarded_job(bool is_long, std::function<HttpResponse()> run) {
    return {[run = std::move(run)] {
                try {
                    return run();
                } catch (const std::exception&) {
                    return error_reply();
                }
            },
            is_long};
}

double number_of(std::string_view name, std::string_view text, double low, double high) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= low && number <= high)
        return number + 0.0;
    throw UsageError(
        fmt::format("{}: cannot use \"{}\"; expected a number from {} to {}", name, text, low, high));
}

double required_number(const HttpRequest& request, std::string_view name, double low, double high) {
    return number_of(name, request.parameter(name).value_or(""), low, high);
}

std::optional<int> whole_parameter(const HttpRequest& request, std::string_view name, int low, int high) {
    if (!request.parameter(name)) return {};
    const double number = required_number(request, name, low, high);
    if (number != std::floor(number)) throw UsageError(fmt::format("{}: expected a whole number", name));
    return to_int(number);
}

}  // namespace terrella
