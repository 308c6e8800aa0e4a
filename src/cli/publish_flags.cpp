// The commands that keep a tree of tiles for the game.
#include "cli/flag_set.h"
#include "publish/tree_paths.h"

namespace terrella {
namespace {

const std::string& checked_name(const std::string& text) {
    if (is_planet_name(text)) return text;
    throw Error("expected a name that can be a folder of the tree");
}

void add_flags(Flags& flags, PublishOptions& options) {
    flags.path("PACK", "", options.pack, "A heights.pack, or its folder").required();
    flags.path("--out", "DIR", options.root, "The tree to add it to").required();
    flags.flag("--compress", options.compresses, "Deflate each tile that gets shorter by it");
    flags.text("--channel", "NAME", options.channel, "unstable (default), dev, preprod or prod");
    flags.value("--planet", "NAME", "The planet's name in the tree (default: the manifest's)",
                [&](const std::string& text) { options.planet = checked_name(text); });
    flags.flag("--verify", options.verifies,
               "Compare every file with the pack; a version that is already published is only checked");
    flags.value("--verify-http", "URL", "Likewise, for a sample of the tiles served at this address",
                [&](const std::string& text) {
                    if (!lower(text).starts_with("http://") && !lower(text).starts_with("https://"))
                        throw Error("expected an address that starts with http:// or https://");
                    options.base_url = text;
                });
    flags.flag("--dry-run", options.is_dry_run, "Say what would be done, and change nothing");
}

void add_flags(Flags& flags, ChannelsOptions& options) {
    flags.path("--dist", "DIR", options.root, "The published tree").required();
    std::array actions{flags.flag("--list", options.lists, "Print each body's version in each channel"),
                       flags.text("--to", "CHANNEL", options.promotes_to,
                                  "Promote to dev, preprod or prod, from the channel below"),
                       flags.flag("--adopt", options.adopts, "Put each body's latest.json in unstable"),
                       flags.text("--rollback", "CHANNEL", options.rolls_back,
                                  "Undo the channel's last change, or that of each --planet"),
                       flags.flag("--gc", options.collects, "Delete the versions that are not in use")};
    for (std::size_t at = 0; at < actions.size(); ++at) {
        for (std::size_t before = 0; before < at; ++before) actions[at].excludes(actions[before]);
    }
    flags
        .value("--planet", "NAME", "Only this body; may be repeated",
               [&](const std::string& text) { options.bodies.push_back(checked_name(text)); })
        .repeated();
    flags
        .number("--keep", options.keep, std::size_t{0}, channel_history_depth,
                "Spare this many earlier versions of a body in each channel (default 1)")
        .needs(actions.back());
    flags.flag("--json", options.as_json, "Print one JSON object").needs(actions.front());
    flags.flag("--dry-run", options.is_dry_run, "Say what would be done, and change nothing");
}

}  // namespace

void add_publish_commands(Commands& commands) {
    commands.add<PublishOptions>(
        "publish", add_flags, "Write a height pack as the tiles that the game downloads",
        {"terrella publish export/tarsis_3_chunks --out dist --compress",
         "terrella publish export/tarsis_3_chunks --out dist --verify-http http://localhost:8080"});
    commands.add<ChannelsOptions>(
        "channels", add_flags, "List, promote, roll back and delete published versions",
        {"terrella channels --dist dist --list", "terrella channels --dist dist --to dev --planet tarsis_3",
         "terrella channels --dist dist --rollback prod", "terrella channels --dist dist --gc --dry-run"});
}

}  // namespace terrella
