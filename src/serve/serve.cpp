#include "serve/serve.h"

#include <cstdlib>

#include "base/atomic_file.h"
#include "base/stop_request.h"
#include "http/server.h"
#include "serve/pack_route.h"
#include "serve/shared_reporter.h"
#include "serve/tree_route.h"

namespace terrella {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto patience_at_stop = 3s;

/// For a browser that is sent to the URL, where there is no atlas.
std::optional<HttpAnswer> signpost(const HttpRequest& request) {
    if (!request.segments.empty() || request.method != "GET") return {};
    return HttpResponse{
        200,
        "text/plain; charset=utf-8",
        "",
        {},
        std::string("This is Terrella's tile server. Give the game this address as its base URL.\n"
                    "It starts from channels/dev.json, or from PLANET/latest.json.\n")};
}

std::vector<HttpRoute> routes_for(const ServeOptions& options, const HttpAccess& access, Reporter& reporter) {
    const Path& path = options.source;
    std::error_code ignored;
    const bool is_folder = fs::is_directory(path, ignored) && !find_pack(path);
    const bool is_tree = is_folder && is_published_tree(path);
    const auto shelf =
        is_folder || find_pack(path) ? std::make_shared<PackShelf>(path, options.planet, reporter) : nullptr;
    const bool has_packs = shelf && !shelf->contents()->current.empty();

    AtlasOptions of_atlas = options;
    of_atlas.is_read_only = !access.accepts_writes();
    of_atlas.may_be_empty = !is_tree && !has_packs;
    HttpRoute atlas = atlas_route(of_atlas, reporter);

    // A folder that is neither yet may become either.
    std::vector<HttpRoute> routes;
    if (is_tree || (is_folder && !has_packs)) routes.push_back(tree_route(path));
    if (has_packs || (is_folder && !is_tree)) routes.push_back(pack_route(shelf));
    routes.push_back(atlas ? std::move(atlas) : signpost);
    return routes;
}

}  // namespace

void serve(const ServeOptions& options, Reporter& reporter) {
    // First, so that a port in use is told before a slow source is opened.
    Listener listener = listen_on(options.host, options.port);
    const HttpAccess access{listener.is_loopback, options.is_read_only, options.allowed_hosts,
                            options.allowed_origins};
    HttpLimits limits;
    if (options.timeout_s) limits.timeout = std::chrono::seconds(*options.timeout_s);

    SharedReporter shared(reporter);
    HttpServer server(std::move(listener.socket), routes_for(options, access, shared), access,
                      shared.warner(), limits);
    expect_stop_request();
    shared.result(listener.url + '\n');
    if (!listener.is_loopback)
        shared.notice("Other machines can read all of this, so nothing can be changed here");
    shared.notice("Serving; press Ctrl-C to stop");
    await_stop_request();

    if (server.wind_down(patience_at_stop)) return;
    // A job cannot be ended from outside, and a simulation may have minutes to go.
    remove_unfinished_files();
    std::_Exit(0);
}

}  // namespace terrella
