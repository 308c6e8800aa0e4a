#include "json/exact_json.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"

namespace terrella {
namespace {

/// Everything that walks a value recurses.
constexpr std::size_t deepest = 200;

class Builder final : public nlohmann::json_sax<Json> {
public:
    explicit Builder(Json& root) : root_(root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override { return add(value); }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(Json::binary_t&) override { return false; }

    bool number_float(double value, const std::string& text) override {
        return add(Json(value).dump() == text ? Json(value) : Json::binary({text.begin(), text.end()}));
    }

    bool start_object(std::size_t) override { return open(Json::object()); }
    bool start_array(std::size_t) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        if (!levels_.back().keys.insert(name).second)
            throw Error(fmt::format("the key {} appears twice in one object; keep one", excerpt_of(name)));
        // The map's own insertion would search all its keys again.
        levels_.back().value->get_ref<Json::object_t&>().emplace_back(std::move(name), nullptr);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string_view message = error.what();
        throw Error(fmt::format("not valid JSON: {:.240}", message.substr(message.find("] ") + 2)));
    }

private:
    struct Level {
        Json* value;
        std::set<std::string> keys;
    };

    Json& next() {
        if (levels_.empty()) return root_;
        Json& parent = *levels_.back().value;
        return parent.is_array() ? parent.emplace_back() : parent.back();
    }

    bool add(Json value) {
        next() = std::move(value);
        return true;
    }

    bool open(Json empty) {
        if (levels_.size() == deepest) throw Error(fmt::format("is nested more than {} deep", deepest));
        levels_.push_back({&(next() = std::move(empty)), {}});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    Json& root_;
    std::vector<Level> levels_;
};

std::string plain_text(const Json& value) {
    if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void write(const Json& value, int open_levels, std::size_t depth, std::string& text) {
    if (!value.is_structured() || value.empty()) {
        text += plain_text(value);
        return;
    }
    text += value.is_object() ? '{' : '[';
    for (auto at = value.begin(); at != value.end(); ++at) {
        if (at != value.begin()) text += open_levels > 0 ? "," : ", ";
        if (open_levels > 0) text += '\n' + std::string(2 * depth + 2, ' ');
        if (value.is_object()) text += plain_text(at.key()) + ": ";
        write(*at, open_levels - 1, depth + 1, text);
    }
    if (open_levels > 0) text += '\n' + std::string(2 * depth, ' ');
    text += value.is_object() ? '}' : ']';
}

/// Looks first where it would be if no key had moved.
const Json& counterpart(const Json& object, const std::string& key, std::size_t index) {
    const Json::object_t::Container& items = object.get_ref<const Json::object_t&>();
    return index < items.size() && items[index].first == key ? items[index].second : member(object, key);
}

void restore_order(Json& edited, const Json& original) {
    std::map<std::string_view, std::size_t> rank_of;
    for (const auto& item : original.get_ref<const Json::object_t&>())
        rank_of.emplace(item.first, rank_of.size());
    std::multimap<std::size_t, std::pair<std::string, Json>> ranked;
    Json::object_t::Container& items = edited.get_ref<Json::object_t&>();
    for (auto& [key, value] : items) {
        const auto found = rank_of.find(key);
        ranked.emplace(found == rank_of.end() ? rank_of.size() : found->second,
                       std::pair(key, std::move(value)));
    }
    items.clear();
    for (auto& [rank, item] : ranked) items.emplace_back(std::move(item));
}

}  // namespace

Json parse_exactly(std::string_view text) {
    Json root;
    Builder builder(root);
    Json::sax_parse(text, &builder);
    return root;
}

std::optional<double> number_in(const Json& value) {
    if (value.is_number()) return value.get<double>();
    if (!value.is_binary()) return {};
    const std::string text = plain_text(value);
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

const Json& member(const Json& object, const std::string& key) {
    static const Json missing;
    const auto found = object.find(key);
    return found == object.end() ? missing : *found;
}

std::string json_text(const Json& value, int open_levels) {
    std::string text;
    write(value, open_levels, 0, text);
    return open_levels > 0 ? text + '\n' : text;
}

std::string excerpt_of(const Json& value) {
    const std::string whole = json_text(value);
    const std::string start = fmt::format("{:.60}", whole);
    return start == whole ? whole : start + "…";
}

bool is_alike(const Json& a, const Json& b, double tolerance) {
    if (const auto x = number_in(a), y = number_in(b); x && y) return std::abs(*x - *y) <= tolerance;
    if (!a.is_structured() || a.type() != b.type()) return a == b;
    if (a.size() != b.size()) return false;
    std::size_t index = 0;
    for (auto at = a.begin(); at != a.end(); ++at, ++index) {
        if (!is_alike(*at, a.is_array() ? b[index] : counterpart(b, at.key(), index), tolerance))
            return false;
    }
    return true;
}

void restore_form(Json& edited, const Json& original) {
    if (const auto number = number_in(edited); number && number == number_in(original)) edited = original;
    if (!edited.is_structured() || edited.type() != original.type()) return;
    if (edited.is_object()) restore_order(edited, original);
    std::size_t index = 0;
    for (auto at = edited.begin(); at != edited.end(); ++at, ++index) {
        if (edited.is_object()) {
            restore_form(*at, counterpart(original, at.key(), index));
        } else if (index < original.size()) {
            restore_form(*at, original[index]);
        }
    }
}

}  // namespace terrella
