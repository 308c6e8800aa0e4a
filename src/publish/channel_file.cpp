#include "publish/channel_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/folder.h"
#include "publish/channels.h"

namespace terrella {
namespace {

constexpr const char* history_key = "terrella_history";
constexpr int history_format = 1;

bool is_same_version(const Json& a, const Json& b) {
    return version_of(a).empty() ? is_alike(a, b) : version_of(a) == version_of(b);
}

}  // namespace

Channel::Channel(Path path) : path_(std::move(path)) {
    try {
        json_ = read_json_object(path_);
        exists_ = !json_.is_null();
        if (!exists_) json_["planets"] = Json::object();
        if (!member(json_, "planets").is_object())
            throw Error(fmt::format("{}: is not a channel: it has no object \"planets\"", path_.string()));
    } catch (const Error& error) {
        throw Error(
            fmt::format("{}; mend or restore this file, since it may name live versions", error.what()));
    }
    read_history();
}

void Channel::read_history() {
    const Json& history = member(json_, history_key);
    if (history.is_null()) return;
    const auto require = [&](bool is_sound) {
        if (is_sound) return;
        throw Error(
            fmt::format("{}: its \"{}\" is damaged, or from a later Terrella; update Terrella, or remove "
                        "that key to forget what the channel held",
                        path_.string(), history_key));
    };
    const Json& bodies = member(history, "planets");
    require(number_at(history, "format") == history_format && bodies.is_object());
    for (const auto& [body, list] : bodies.items()) {
        require(list.is_array() && !list.empty());
        for (const Json& item : list) {
            const double change = number_at(item, "change").value_or(-1);
            require(change >= 0 && change < 1e15);
            history_[body].push_back({static_cast<std::uint64_t>(change), member(item, "entry")});
            last_change_ = std::max(last_change_, history_[body].back().change);
        }
    }
    // What other programs or an editor have changed since counts as one more change.
    const std::uint64_t their_change = last_change_ + 1;
    for (auto& [body, held] : history_) {
        if (is_same_version(held.back().entry, entry(body))) continue;
        held.push_back({their_change, entry(body)});
        last_change_ = their_change;
    }
}

std::vector<std::string> Channel::bodies() const {
    std::vector<std::string> names;
    for (const auto& body : json_.at("planets").items()) names.push_back(body.key());
    return names;
}

Json Channel::entry(const std::string& body) const {
    return member(json_.at("planets"), body);
}

std::vector<Json> Channel::earlier_entries(const std::string& body) const {
    std::vector<Json> entries;
    if (const auto found = history_.find(body); found != history_.end()) {
        for (auto held = found->second.rbegin() + 1; held != found->second.rend(); ++held)
            entries.push_back(held->entry);
    }
    return entries;
}

std::vector<std::string> Channel::last_changed() const {
    std::map<std::uint64_t, std::vector<std::string>> bodies_by_change;
    for (const auto& [body, held] : history_) {
        if (held.size() > 1) bodies_by_change[held.back().change].push_back(body);
    }
    return bodies_by_change.empty() ? std::vector<std::string>() : bodies_by_change.rbegin()->second;
}

void Channel::set(const std::string& body, const Json& entry) {
    const Json old = this->entry(body);
    json_["planets"][body] = entry;
    if (!exists_) return;
    if (is_same_version(old, entry)) {
        if (history_.contains(body)) history_[body].back().entry = entry;
        return;
    }
    std::vector<Held>& held = history_[body];
    if (held.empty()) held.emplace_back();
    held.back().entry = old;
    held.push_back({last_change_ + 1, entry});
    while (held.size() > channel_history_depth + 1) held.erase(held.begin());
}

void Channel::step_back(const std::string& body) {
    std::vector<Held>& held = history_.at(body);
    // Keys that came with the present version go with it. Those added by hand since then stay.
    Json added = entry(body);
    if (added.is_object() && held.back().entry.is_object()) {
        for (const auto& item : held.back().entry.items()) added.erase(item.key());
    }
    held.pop_back();
    if (held.back().entry.is_null()) {
        json_["planets"].erase(body);
    } else {
        json_["planets"][body] = with_unknown_keys(held.back().entry, added);
    }
}

void Channel::save() {
    json_["updated_at"] = utc_text(std::time(nullptr));
    write();
}

void Channel::save_promotion(std::string_view source) {
    json_["promoted_at"] = utc_text(std::time(nullptr));
    json_["promoted_from"] = source;
    write();
}

void Channel::write() {
    json_["channel"] = name();
    for (const auto& [body, helds] : history_) {
        Json list = Json::array();
        for (const Held& held : helds) {
            Json& item = list.emplace_back();
            item["change"] = held.change;
            if (!held.entry.is_null()) item["entry"] = held.entry;
        }
        json_[history_key]["format"] = history_format;
        json_[history_key]["planets"][body] = std::move(list);
    }
    remove_abandoned_files(path_.parent_path());
    write_text_durably(path_, tree_json_text(sorted(json_)));
    // The folder of channels may be new too.
    if (!exists_) Folder(path_.parent_path().parent_path()).flush();
}

}  // namespace terrella
