#include "serve/tree_route.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/open_file.h"
#include "json/exact_json.h"
#include "publish/tree_paths.h"

namespace terrella {
namespace {

namespace fs = std::filesystem;

/// Up to here, a copy costs less than a second write to the socket.
constexpr std::size_t most_copied_bytes = 32 << 10;

bool is_private(const std::string& name) {
    return name.starts_with('.') || name.ends_with(".tmp") || name.ends_with(".lock") || name.ends_with('~');
}

bool channel_lists(const std::string& channel_path, const std::string& body) {
    const std::optional<OpenFile> file = OpenFile::open_without_links(channel_path);
    if (!file) return false;
    try {
        const Json channel = parse_exactly(file->read(0, file->state().size).value_or(""));
        return member(channel, "planets").contains(body);
    } catch (const Error&) {
        return false;
    }
}

/// Other datasets name their files as they like, so their folders are told from stray ones by what points to
/// them.
bool is_body(const std::string& root, const std::string& name) {
    return OpenFile::open_without_links(fmt::format("{}/{}/{}", root, name, latest_file_name)) ||
           std::ranges::any_of(channel_ladder, [&](std::string_view channel) {
               return channel_lists(fmt::format("{}/{}/{}.json", root, channels_folder_name, channel), name);
           });
}

std::optional<HttpAnswer> answer_from(const std::string& root, const HttpRequest& request) {
    const std::vector<std::string>& steps = request.segments;
    if (request.method != "GET" || steps.size() < 2 || std::ranges::any_of(steps, is_private)) return {};
    const std::string path = path_of(request);
    std::optional<OpenFile> file = OpenFile::open_without_links(root + '/' + path);
    if (!file || (!parse_tree_path(path) && !is_body(root, steps[0]))) return {};

    // Where the clock is coarse, only its inode tells a replaced channel from the last one.
    const FileState state = file->state();
    HttpResponse response =
        tree_file_response(steps.back(), steps.size() > 2 ? std::string_view(steps[1]) : "",
                           fmt::format("{:x}-{:x}-{:x}", state.modified_ns, state.size, state.inode));
    if (state.size > most_copied_bytes) {
        response.open_file = std::make_shared<OpenFile>(std::move(*file));
    } else if (auto bytes = file->read(0, state.size)) {
        response.body = std::move(*bytes);
    } else {
        throw Error(fmt::format("{}/{}: cannot read all of it", root, path));
    }
    return response;
}

}  // namespace

bool is_published_tree(const Path& folder) {
    std::error_code ignored;
    return fs::is_directory(folder / channels_folder_name, ignored) ||
           std::ranges::any_of(
               fs::directory_iterator(folder, ignored), [&](const fs::directory_entry& entry) {
                   return entry.is_directory(ignored) && fs::exists(entry.path() / latest_file_name, ignored);
               });
}

HttpRoute tree_route(const Path& folder) {
    return [root = fs::canonical(folder).string()](const HttpRequest& request) {
        return answer_from(root, request);
    };
}

HttpResponse tree_file_response(std::string_view file_name, std::string_view version, std::string etag) {
    // Every pack that lacks a data_version has this one, whatever its tiles.
    const bool is_for_ever = !version.empty() && !version.starts_with("nodataversion");
    return {200,
            file_name.ends_with(".json") ? "application/json" : "application/octet-stream",
            std::move(etag),
            {{"Cache-Control", is_for_ever ? "public, max-age=31536000, immutable" : "no-cache"}},
            {}};
}

std::string path_of(const HttpRequest& request) {
    return fmt::format("{}", fmt::join(request.segments, "/"));
}

}  // namespace terrella
