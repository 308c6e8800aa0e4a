#include "publish/listing.h"

#include <fmt/format.h>

#include "publish/tree_paths.h"

namespace terrella {
namespace {

using Row = std::vector<std::string>;

std::string cell_of(const Json& entry) {
    if (entry.is_null()) return "-";
    const std::string version = version_of(entry);
    return is_tree_name(version) ? version : "?";
}

Json previous_entry(const Channel& channel, const std::string& body) {
    const std::vector<Json> earlier = channel.earlier_entries(body);
    return earlier.empty() ? Json() : earlier.front();
}

std::string table_of(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text += fmt::format("{:{}}  ", row[column], widths[column]);
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

std::string as_text(const Tree& tree, const std::vector<Channel>& channels,
                    const std::set<std::string>& bodies) {
    std::vector<Row> rows{{"body"}};
    for (const Channel& channel : channels) rows[0].push_back(channel.name());
    rows[0].emplace_back(latest_file_name);
    for (const std::string& body : bodies) {
        Row now{safe_file_name(body)};
        Row before{"  before"};
        for (const Channel& channel : channels) {
            const Json previous = previous_entry(channel, body);
            now.push_back(cell_of(channel.entry(body)));
            before.push_back(previous.is_null() ? "" : cell_of(previous));
        }
        now.push_back(cell_of(tree.latest(body)));
        rows.push_back(now);
        if (to_size(std::ranges::count(before, "")) < channels.size()) rows.push_back(before);
    }
    return table_of(rows);
}

std::string as_json(const Tree& tree, const std::vector<Channel>& channels,
                    const std::set<std::string>& bodies) {
    const auto by_body = [&](const auto& entry_of) {
        Json entries = Json::object();
        for (const std::string& body : bodies) {
            if (Json entry = entry_of(body); !entry.is_null()) entries[body] = std::move(entry);
        }
        return entries;
    };
    Json json;
    for (const Channel& channel : channels) {
        Json& listed = json["channels"][channel.name()];
        listed["planets"] = by_body([&](const std::string& body) { return channel.entry(body); });
        listed["previous"] = by_body([&](const std::string& body) { return previous_entry(channel, body); });
    }
    json["latest"] = by_body([&](const std::string& body) { return tree.latest(body); });
    return tree_json_text(json) + '\n';
}

}  // namespace

void list_channels(const Tree& tree, const ChannelsOptions& options, Reporter& reporter) {
    const std::vector<Channel> channels = tree.channels();
    const std::set<std::string> bodies = tree.bodies(channels, options.bodies);
    reporter.result(options.as_json ? as_json(tree, channels, bodies) : as_text(tree, channels, bodies));
    for (const std::string& body : bodies) tree.warn_of_dangling(channels, body);
}

}  // namespace terrella
