#include "serve/pack_route.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "serve/tree_route.h"

namespace terrella {
namespace {

using Contents = PackShelf::Contents;

HttpResponse with_bytes(std::string_view file_name, std::string_view version, std::string bytes) {
    HttpResponse response =
        tree_file_response(file_name, version, fmt::format("{:x}", std::hash<std::string>()(bytes)));
    response.body = std::move(bytes);
    return response;
}

Json entry_of(const PackShelf::Version& version) {
    Json entry = version.pack->version().entry();
    entry["data_version"] = version.name;
    return entry;
}

HttpResponse channel_file(const Contents& contents, const std::string& name) {
    if (contents.current.empty() || std::ranges::find(channel_ladder, name) == channel_ladder.end())
        return http_error(404, "there is no such channel");
    Json channel;
    channel["channel"] = name;
    std::time_t newest_s = 0;
    for (const auto& [planet, version] : contents.current) {
        channel["planets"][planet] = entry_of(version);
        newest_s = std::max<std::time_t>(newest_s, version.pack->state().modified_ns / 1'000'000'000);
    }
    channel["updated_at"] = utc_text(newest_s);
    return with_bytes(name + ".json", "", tree_json_text(sorted(channel)));
}

HttpResponse latest_file(const Contents& contents, const std::string& planet) {
    const auto found = contents.current.find(planet);
    if (found == contents.current.end()) return http_error(404, "there is no such planet");
    return with_bytes(latest_file_name, "", tree_json_text(entry_of(found->second)));
}

/// Nothing if the version is unknown, or has been written over.
std::optional<HttpResponse> version_file(const Contents& contents, const TreePath& path) {
    const auto planet = contents.kept.find(path.name);
    if (planet == contents.kept.end()) return {};
    const auto version = std::ranges::find(planet->second, path.version, &PackShelf::Version::name);
    if (version == planet->second.end()) return {};
    std::optional<std::string> bytes = version->pack->bytes_of(path.file);
    if (!version->pack->is_intact()) return {};
    if (!bytes) return http_error(404, "the pack does not store this");
    return with_bytes(path.file.path(), path.version, std::move(*bytes));
}

HttpResponse any_file(const Contents& contents, const TreePath& path) {
    if (path.kind == TreePath::Kind::channel) return channel_file(contents, path.name);
    if (path.kind == TreePath::Kind::latest) return latest_file(contents, path.name);
    std::optional<HttpResponse> response = version_file(contents, path);
    return response ? std::move(*response) : http_error(404, "there is no such version");
}

}  // namespace

HttpRoute pack_route(std::shared_ptr<PackShelf> shelf) {
    return [shelf = std::move(shelf)](const HttpRequest& request) -> std::optional<HttpAnswer> {
        const std::optional<TreePath> path = parse_tree_path(path_of(request));
        if (!path || request.method != "GET") return {};
        if (path->kind == TreePath::Kind::in_version && path->file.kind != VersionFile::Kind::floor) {
            if (auto response = version_file(*shelf->contents(), *path)) return std::move(*response);
        }
        return HttpJob{[shelf, path] { return any_file(*shelf->refresh(), *path); }};
    };
}

}  // namespace terrella
