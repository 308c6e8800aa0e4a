#include "cli/source_flags.h"
#include "http/access.h"

namespace terrella {
namespace {

std::string read_host(const std::string& text) {
    std::string name = host_name(text);
    if (name.empty()) throw Error("expected a name such as atlas.example.org");
    return name;
}

std::string read_origin(const std::string& text) {
    std::string origin = lower(text.ends_with('/') ? text.substr(0, text.size() - 1) : text);
    const bool has_scheme = origin.starts_with("http://") || origin.starts_with("https://");
    if (origin != "*" && (!has_scheme || host_name(origin.substr(origin.find("//") + 2)).empty()))
        throw Error("expected a site such as https://example.org or http://localhost:3000, or *");
    return origin;
}

void add_flags(Flags& flags, ServeOptions& options) {
    flags
        .path("PATH", "", options.source,
              "A published tree, a pack, a folder of packs, a folder that `generate`\n"
              "wrote, or any other source")
        .required();
    flags.number("--port", options.port, 0, 65535, "The port (default 8080); 0 takes any that is free");
    flags.value("--host", "ADDRESS",
                "Where to listen (default 127.0.0.1). 0.0.0.0 or :: lets other\n"
                "machines in, and makes the atlas read-only",
                [&](const std::string& text) {
                    if (text.empty()) throw Error("expected an address");
                    options.host = text;
                });
    flags.flag("--read-only", options.is_read_only, "Let the atlas change nothing");
    flags
        .value("--allow-host", "NAME", "Answer reads under this name too, as behind a proxy; may be repeated",
               [&](const std::string& text) { options.allowed_hosts.push_back(read_host(text)); })
        .repeated();
    flags
        .value("--allow-origin", "URL", "Let this site's pages read (CORS), or * for all; may be repeated",
               [&](const std::string& text) { options.allowed_origins.push_back(read_origin(text)); })
        .repeated();
    flags.number("--timeout-s", options.timeout_s, 1, 3600,
                 "How long a client may idle, or take over a request (default 15)");
    add_opening_flags(flags, options);
}

}  // namespace

void add_serve_command(Commands& commands) {
    commands.add<ServeOptions>("serve", add_flags,
                               "Serve the atlas to a browser, and height tiles to the game",
                               {"terrella serve out", "terrella serve examples/ran.md --port 0",
                                "terrella serve export/tarsis_3_chunks/heights.pack",
                                "terrella serve dist --host 0.0.0.0 --port 8000"});
}

}  // namespace terrella
