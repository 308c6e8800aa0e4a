#include "sources/palette_file.h"

#include "base/numbers.h"
#include "body/keys.h"
#include "gis/pixels.h"
#include "image/color_code.h"
#include "site/toml_file.h"

namespace terrella {
namespace {

struct Rule {
    /// Absent where it holds for all.
    std::optional<PlanetClass> planet_class;
    std::optional<std::int64_t> subtype;
    std::string key;
    std::string value;
};

std::vector<Rule> rules_of_picture(const Path& path) {
    constexpr int stops = 64;
    const std::vector<Pixel> pixels = read_pixels(path, subtype_count, stops);
    std::vector<Rule> rules;
    for (std::size_t subtype = 0; subtype < subtype_count; ++subtype) {
        Rule& rule = rules.emplace_back(Rule{{}, to_int(subtype), "palette.ramp", ""});
        for (std::size_t row = stops; row-- > 0;) {
            rule.value += color_code(pixels[row * subtype_count + subtype]) + ' ';
        }
    }
    return rules;
}

std::string text_of(const toml::node& node) {
    const toml::array* list = node.as_array();
    if (list == nullptr) return node.value_or(std::string("not text"));
    std::string text;
    for (const toml::node& item : *list) text += item.value_or(std::string("not text")) + ' ';
    return text;
}

/// The keys at the top, and then those of each class's table, which so come last and win.
std::vector<Rule> rules_of_toml(const Path& path) {
    const toml::table top = read_toml(path);
    std::vector<Rule> rules;
    Body trial;
    const auto try_value = [&](const toml::node& node, const std::string& key, const std::string& value) {
        try {
            set_value(trial, key, value);
        } catch (const Error& error) {
            throw Error(fmt::format("{}:{}: {}", path.string(), node.source().begin.line, error.what()));
        }
    };
    const auto add = [&](const toml::table& table, std::optional<PlanetClass> planet_class) {
        for (const auto& [key, node] : table) {
            if (!planet_class && (node.is_table() || (key == "format" && node.value<int>() == 1))) continue;
            const Rule& rule = rules.emplace_back(
                Rule{planet_class, {}, fmt::format("palette.{}", key.str()), text_of(node)});
            try_value(node, rule.key, rule.value);
        }
    };
    add(top, {});
    for (const auto& [key, node] : top) {
        if (!node.is_table()) continue;
        if (key != "palette") try_value(node, "planet_class", std::string(key.str()));
        add(*node.as_table(), key == "palette" ? std::nullopt : std::optional(trial.planet_class));
    }
    return rules;
}

}  // namespace

std::function<void(Body&)> read_palette(const Path& path) {
    return
        [rules = extension_of(path) == ".toml" ? rules_of_toml(path) : rules_of_picture(path)](Body& body) {
            for (const Rule& rule : rules) {
                if (rule.planet_class.value_or(body.planet_class) == body.planet_class &&
                    rule.subtype.value_or(body.subtype) == body.subtype) {
                    set_value(body, rule.key, rule.value);
                }
            }
        };
}

}  // namespace terrella
