#include "atlas/settlement_routes.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "atlas/replies.h"
#include "base/url.h"

namespace terrella {
namespace {

constexpr const char* json_type = "application/json";

HttpResponse answer_with(const SidecarCopy& copy, std::string body, const char* type = json_type) {
    return {200, type, copy.version(), {}, std::move(body)};
}

/// Whatever a proxy has done to it: quoted, weakened, or given a suffix for its encoding.
bool names_version(std::optional<std::string_view> tags, const SidecarCopy& copy) {
    return tags && tags->find(copy.version()) != std::string_view::npos;
}

HttpResponse read(const HttpRequest& request, bool as_geojson, const Sidecar& sidecar) {
    const SidecarCopy copy(sidecar);
    // An open atlas asks every few seconds, so an unchanged file is not parsed again.
    if (names_version(request.header("If-None-Match"), copy)) {
        HttpResponse unchanged = answer_with(copy, "");
        unchanged.status = 304;
        return unchanged;
    }
    if (!as_geojson) return answer_with(copy, copy.json());
    HttpResponse download = answer_with(copy, copy.geojson(), "application/geo+json");
    const std::string name = url_encoded(sidecar.path.stem().string());
    download.headers.emplace_back("Content-Disposition",
                                  fmt::format("attachment; filename*=UTF-8''{}.geojson", name));
    return download;
}

HttpResponse write(const HttpRequest& request, bool as_geojson, const Sidecar& sidecar) {
    const std::optional<std::string_view> based_on = request.header("If-Match");
    if (!based_on) return http_error(428, "send the ETag of the copy that was edited, in If-Match");
    SidecarCopy copy(sidecar);
    if (!names_version(based_on, copy)) {
        return http_error(412, fmt::format("{} has changed since this copy was read, so nothing was saved",
                                           sidecar.path.filename().string()));
    }
    if (!as_geojson) {
        copy.replace(request.body);
        return answer_with(copy, copy.json());
    }
    const ImportReport report = copy.import(std::array{GeoJsonText{"the GeoJSON", request.body}})[0];
    const nlohmann::json body{
        {"added", report.added}, {"replaced", report.replaced}, {"warnings", report.warnings}};
    return answer_with(copy, body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

std::optional<HttpResponse> answer_settlements(const HttpRequest& request, std::string_view leaf,
                                               const Sidecar& sidecar, bool is_read_only) {
    const bool as_geojson = leaf == "settlements.geojson";
    if (!as_geojson && leaf != "settlements.json") return {};
    const std::string writing = as_geojson ? "POST" : "PUT";
    try {
        if (request.method == "GET") return read(request, as_geojson, sidecar);
        if (is_read_only) return http_error(403, "this atlas is read-only");
        if (request.method == writing) return write(request, as_geojson, sidecar);
        HttpResponse wrong = http_error(405, fmt::format("{} takes GET or {}", leaf, writing));
        wrong.headers.emplace_back("Allow", "GET, HEAD, " + writing);
        return wrong;
    } catch (const BadEdit& error) {
        return http_error(400, error.what());
    } catch (const UnreadableSidecar& error) {
        return http_error(409, error.what());
    } catch (const StaleSidecar& error) {
        return http_error(412, error.what());
    } catch (const std::exception& error) {
        return http_error(500, error.what());
    }
}

}  // namespace terrella
