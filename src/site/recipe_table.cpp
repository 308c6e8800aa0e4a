#include "site/recipe_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "body/star_color.h"
#include "site/toml_file.h"

namespace terrella {
namespace {

constexpr Limits any_coordinate{-1e9, 1e9};

const toml::table* as_table(const void* table) {
    return static_cast<const toml::table*>(table);
}

/// The items of a list, or else the node alone.
std::vector<const toml::node*> items_of(const toml::node& node) {
    if (!node.is_array()) return {&node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node.as_array()) items.push_back(&item);
    return items;
}

/// Tables are left empty, since their keys are asked for one by one.
std::string canonical_of(const toml::node& node) {
    if (node.is_string())
        return fmt::format("{}\"{}", node.as_string()->get().size(), node.as_string()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (const auto whole = node.value<std::int64_t>()) return fmt::format("{}", *whole);
    if (node.is_number()) return fmt::format("{}", node.value_or(0.0));
    if (!node.is_array()) return "{}";
    std::string text = "[";
    for (const toml::node& item : *node.as_array()) text += canonical_of(item) + ',';
    return text + ']';
}

}  // namespace

struct RecipeTable::Document {
    Path path;
    toml::table top;
    RecipeMap map;
    std::map<const void*, std::set<std::string, std::less<>>> known_keys;
    RecipeInputs inputs;

    const toml::node* ask(const void* table, std::string_view key) {
        known_keys[table].emplace(key);
        return table != nullptr ? as_table(table)->get(key) : nullptr;
    }

    [[nodiscard]] RecipeLine line_of(const toml::node* node) const {
        if (node == nullptr || node == &top) return {path.string()};
        return {fmt::format("{}:{}", path.string(), node->source().begin.line)};
    }
};

/// What a key holds, or one item of it.
struct RecipeTable::Value {
    Document& document;
    std::string_view key;
    const toml::node* node;

    [[noreturn]] void fail(std::string_view wanted) const {
        document.line_of(node).fail(fmt::format("{} must be {}", key, wanted));
    }

    template <class Read>
    [[nodiscard]] auto each(const Read& read) const {
        std::vector<decltype(read(*this))> values;
        for (const toml::node* item : items_of(*node)) values.push_back(read(Value{document, key, item}));
        return values;
    }

    [[nodiscard]] double number(Limits limits) const {
        const double value = node->is_integer() ? to_double(node->as_integer()->get()) : node->value_or(0.0);
        if (node->is_number() && value >= limits.least && value <= limits.most) return value;
        fail(fmt::format("a number from {:g} to {:g}{}", limits.least, limits.most,
                         node->is_string() ? ", without quotes" : ""));
    }

    [[nodiscard]] std::array<double, 2> pair(Limits limits) const {
        if (!node->is_array() || node->as_array()->size() != 2) fail("two numbers, as in [10, 20]");
        const auto both = each([&](const Value& item) { return item.number(limits); });
        return {both[0], both[1]};
    }

    [[nodiscard]] std::string text() const {
        if (!node->is_string()) fail("text in quotes");
        return node->as_string()->get();
    }

    [[nodiscard]] Path file() const {
        std::string name = text();
        std::error_code ignored;
        const auto exists = [&] {
            return std::filesystem::exists(document.path.parent_path() / name, ignored);
        };
        // As typed on Windows.
        if (!exists()) std::ranges::replace(name, '\\', '/');
        const Path path = document.path.parent_path() / name;
        if (name.empty() || !exists()) {
            document.line_of(node).fail(fmt::format(
                "{}: there is no \"{}\"; files are named from the recipe's folder", key, path.string()));
        }
        return document.inputs.files.emplace_back(path);
    }

    [[nodiscard]] EastNorth place(double margin_m) const {
        const auto [x, y] = pair(any_coordinate);
        const RecipeMap& map = document.map;
        const double width_m = map.grid.columns * map.grid.cell_m, height_m = map.grid.rows * map.grid.cell_m;
        EastNorth place = map.centre.value_or(EastNorth{}) + EastNorth{x, y};
        // Beside a centre, a DEM's coordinates are understood too, where they cannot be taken for metres.
        const bool is_far = length(place) > 10 * (width_m + height_m + margin_m);
        try {
            if (map.from_dem && (!map.centre || is_far)) place = map.from_dem(x, y);
        } catch (const Error& error) {
            document.line_of(node).fail(
                fmt::format("{}: [{}, {}] is off the map: {}", key, x, y, error.what()));
        }
        if (map.grid.inset_m(place) >= -margin_m) return place;
        document.line_of(node).fail(fmt::format(
            "{}: [{}, {}] is off the map by {:.0f} m; the map is {:.0f} × {:.0f} m, and places are {}", key,
            x, y, std::ceil(-map.grid.inset_m(place)), width_m, height_m,
            map.centre ? "in metres east and north of the centre"
                       : "in the DEM's coordinates, easting first, unless [base] gives a centre"));
    }
};

void RecipeLine::fail(const std::string& cause) const {
    throw Error(fmt::format("{}: {}", text, cause));
}

RecipeTable::RecipeTable(std::shared_ptr<Document> document, const void* table, std::string name)
    : document_(std::move(document)), table_(table), name_(std::move(name)) {}

RecipeTable RecipeTable::of_file(const Path& path) {
    auto document = std::make_shared<Document>();
    document->path = path;
    document->top = read_toml(path);
    const toml::table* top = &document->top;
    return {std::move(document), top, ""};
}

void RecipeTable::set_map(RecipeMap map) const {
    document_->map = std::move(map);
}

void RecipeTable::add_unknown_keys(bool only_slips, std::vector<std::string>& messages) const {
    const auto& known = document_->known_keys[table_];
    std::vector<std::string_view> absent;
    std::ranges::copy_if(known, std::back_inserter(absent),
                         [&](const std::string& key) { return !has(key); });
    for (const std::string& key : keys()) {
        if (known.contains(key)) {
            for (const toml::node* item : items_of(*find(key).node)) {
                if (!item->is_table()) continue;
                RecipeTable(document_, item->as_table(), name_of(key)).add_unknown_keys(only_slips, messages);
            }
            continue;
        }
        const std::vector<std::string_view> choices(known.begin(), known.end());
        const auto meant = likely_meant(key, only_slips ? absent : choices);
        if (only_slips && !meant) continue;
        messages.push_back(fmt::format(
            "{}: unknown key \"{}\"{}; {}", line(key).text, key, name_.empty() ? "" : " in [" + name_ + "]",
            meant ? fmt::format("did you mean \"{}\"?", *meant) : "expected " + one_of(choices)));
    }
}

void RecipeTable::refuse_unknown_keys() const {
    std::vector<std::string> messages;
    add_unknown_keys(false, messages);
    if (!messages.empty()) throw Error(fmt::format("{}", fmt::join(messages, "\n")));
}

std::string RecipeTable::likely_slips() const {
    std::vector<std::string> messages{""};
    add_unknown_keys(true, messages);
    return fmt::format("{}", fmt::join(messages, "\n"));
}

std::string RecipeTable::name_of(std::string_view key) const {
    return name_.empty() ? std::string(key) : fmt::format("{}.{}", name_, key);
}

RecipeTable::Value RecipeTable::find(std::string_view key) const {
    const toml::node* node = document_->ask(table_, key);
    document_->inputs.values +=
        fmt::format("{}.{}={};", name_, key, node != nullptr ? canonical_of(*node) : "");
    return {*document_, key, node};
}

RecipeTable::Value RecipeTable::require(std::string_view key) const {
    if (has(key)) return find(key);
    fail({}, fmt::format("{} needs the key \"{}\"", name_.empty() ? "a recipe" : "[" + name_ + "]", key));
}

bool RecipeTable::exists() const {
    document_->inputs.values += fmt::format("{}?{};", name_, table_ != nullptr);
    return table_ != nullptr;
}

bool RecipeTable::has(std::string_view key) const {
    return find(key).node != nullptr;
}

bool RecipeTable::holds_text(std::string_view key) const {
    return has(key) && find(key).node->is_string();
}

bool RecipeTable::holds_list(std::string_view key) const {
    return has(key) && find(key).node->is_array();
}

bool RecipeTable::holds_table(std::string_view key) const {
    return has(key) && find(key).node->is_table();
}

std::vector<std::string> RecipeTable::keys() const {
    std::vector<std::string> keys;
    if (table_ == nullptr) return keys;
    const toml::table& table = *as_table(table_);
    for (const auto& [key, node] : table) keys.emplace_back(key.str());
    std::ranges::stable_sort(keys, [&](const std::string& a, const std::string& b) {
        return table.get(a)->source().begin < table.get(b)->source().begin;
    });
    document_->inputs.values += fmt::format("{}:{};", name_, fmt::join(keys, ","));
    return keys;
}

RecipeTable RecipeTable::table(std::string_view key) const {
    const std::string name = name_of(key);
    // That a table is there is no input, since other stages may have keys in it too.
    const toml::node* node = document_->ask(table_, key);
    if (node == nullptr) return {document_, nullptr, name};
    if (!node->is_table()) find(key).fail(fmt::format("one table, headed [{}]", name));
    return {document_, node->as_table(), name};
}

std::vector<RecipeTable> RecipeTable::tables(std::string_view key) const {
    if (!has(key)) return {};
    const std::string name = name_of(key);
    return find(key).each([&](const Value& item) {
        if (!item.node->is_table()) item.fail(fmt::format("tables, each headed [[{}]]", name));
        return RecipeTable(document_, item.node->as_table(), name);
    });
}

double RecipeTable::number(std::string_view key, Limits limits) const {
    return require(key).number(limits);
}

std::int64_t RecipeTable::whole_number(std::string_view key, Limits limits) const {
    const Value value = require(key);
    const auto whole = value.node->is_number() ? value.node->value<std::int64_t>() : std::nullopt;
    if (whole && to_double(*whole) >= limits.least && to_double(*whole) <= limits.most) return *whole;
    value.fail(fmt::format("a whole number from {:.0f} to {:.0f}", limits.least, limits.most));
}

std::vector<double> RecipeTable::numbers(std::string_view key, Limits limits) const {
    return require(key).each([&](const Value& item) { return item.number(limits); });
}

std::array<double, 2> RecipeTable::pair(std::string_view key, Limits limits) const {
    return require(key).pair(limits);
}

Limits RecipeTable::interval(std::string_view key, Limits limits) const {
    const std::vector<double> ends = numbers(key, limits);
    if (ends.empty() || ends.size() > 2 || ends.front() > ends.back()) {
        find(key).fail("one number, or [least, most]");
    }
    return {ends.front(), ends.back()};
}

bool RecipeTable::truth(std::string_view key) const {
    const Value value = require(key);
    if (!value.node->is_boolean()) value.fail("true or false, without quotes");
    return value.node->as_boolean()->get();
}

std::string RecipeTable::text(std::string_view key) const {
    return require(key).text();
}

std::vector<std::string> RecipeTable::texts(std::string_view key) const {
    return require(key).each([](const Value& item) { return item.text(); });
}

std::size_t RecipeTable::choice(std::string_view key, std::span<const std::string_view> choices) const {
    const std::string word = text(key);
    const auto found = std::ranges::find(choices, lower(trim(word)));
    if (found == choices.end()) find(key).fail(fmt::format("{}, not \"{}\"", one_of(choices), word));
    return to_size(found - choices.begin());
}

Color RecipeTable::color(std::string_view key) const {
    const Value value = require(key);
    const auto code = parse_color(trim(value.node->value_or(std::string_view())));
    if (!code) value.fail("a colour in quotes, as in \"#c8501e\"");
    return Color::hex(*code);
}

Path RecipeTable::file(std::string_view key) const {
    return require(key).file();
}

std::vector<Path> RecipeTable::files(std::string_view key) const {
    return require(key).each([](const Value& item) { return item.file(); });
}

void RecipeTable::read(std::string_view key, bool& value) const {
    if (has(key)) value = truth(key);
}

void RecipeTable::read(std::string_view key, std::string& value) const {
    if (has(key)) value = text(key);
}

void RecipeTable::read(std::string_view key, Color& value) const {
    if (has(key)) value = color(key);
}

EastNorth RecipeTable::place(std::string_view key, double margin_m) const {
    const std::vector<EastNorth> all = places(key, margin_m);
    if (all.size() != 1) fail(key, fmt::format("{} must be one place, as in [10, 20]", key));
    return all.front();
}

std::vector<EastNorth> RecipeTable::places(std::string_view key, double margin_m) const {
    const Value value = require(key);
    const toml::array* list = value.node->as_array();
    if (list == nullptr || list->empty() || !list->front().is_array()) return {value.place(margin_m)};
    return value.each([&](const Value& item) { return item.place(margin_m); });
}

RecipeLine RecipeTable::line(std::string_view key) const {
    const toml::table* table = as_table(table_);
    const toml::node* node = table != nullptr && table->contains(key) ? table->get(key) : table;
    return {document_->inputs.lines.emplace_back(document_->line_of(node).text)};
}

void RecipeTable::fail(std::string_view key, const std::string& cause) const {
    line(key).fail(cause);
}

RecipeInputs RecipeTable::take_inputs() const {
    return std::exchange(document_->inputs, {});
}

}  // namespace terrella
