#include "sources/settings.h"

#include <fmt/format.h>

#include <bit>

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"
#include "pack/layout.h"
#include "site/toml_file.h"

namespace terrella {
namespace {

constexpr std::string_view file_name = "terrella.toml";
constexpr int settings_format = 1;
constexpr std::array<std::string_view, 9> keys{
    "radius_m", "nside", "tile_res", "epsilon_m", "elev_range", "float32", "constrained", "thin", "sea"};

class TableReader {
public:
    explicit TableReader(const Path& path) : path_(path) {}

    [[nodiscard]] PlanetSettings read(const toml::table& table, bool is_top) const {
        PlanetSettings settings;
        for (const auto& [key, node] : table) {
            if (!is_top || (key != "format" && key != "planets")) read_key(key.str(), node, settings);
        }
        return settings;
    }

    [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
        throw Error(fmt::format("{}:{}: {}", path_.string(), node.source().begin.line, cause));
    }

private:
    void read_key(std::string_view key, const toml::node& node, PlanetSettings& settings) const {
        if (key == "radius_m") {
            settings.radius_m = number(key, node, 1.0, PlanetSettings::largest_radius_m);
        } else if (key == "nside") {
            settings.nside = number(key, node, 1, Layout::max_nside);
            if (!std::has_single_bit(to_size(*settings.nside))) fail(node, "nside must be a power of two");
        } else if (key == "tile_res") {
            settings.tile_res = number(key, node, 1, Layout::max_tile_res);
        } else if (key == "epsilon_m") {
            settings.tolerance_m = number(key, node, 0.0, largest_height_m);
        } else if (key == "elev_range") {
            settings.range = range(node);
        } else if (key == "float32") {
            settings.is_float32 = truth(key, node);
        } else if (key == "constrained") {
            settings.is_constrained = truth(key, node);
        } else if (key == "thin") {
            settings.thins = truth(key, node);
        } else if (key == "sea") {
            settings.has_sea = truth(key, node);
        } else {
            const auto meant = likely_meant(key, keys);
            fail(node, fmt::format("unknown key \"{}\"; {}", key,
                                   node.is_table() ? "a planet's table is headed [planets.NAME]"
                                   : meant         ? fmt::format("did you mean \"{}\"?", *meant)
                                                   : "expected " + one_of(keys)));
        }
    }

    template <class Number>
    [[nodiscard]] Number number(std::string_view key, const toml::node& node, Number low, Number high) const {
        const std::optional<Number> value = node.is_number() ? node.value<Number>() : std::nullopt;
        if (value && *value >= low && *value <= high) return *value;
        fail(node, fmt::format("{} must be a {}number from {} to {}, without quotes", key,
                               std::is_integral_v<Number> ? "whole " : "", low, high));
    }

    [[nodiscard]] bool truth(std::string_view key, const toml::node& node) const {
        if (!node.is_boolean()) fail(node, fmt::format("{} must be true or false", key));
        return node.value_or(false);
    }

    [[nodiscard]] HeightRange range(const toml::node& node) const {
        if (const toml::array* ends = node.as_array(); ends != nullptr && ends->size() == 2) {
            const auto end = [&](std::size_t index) {
                return number("elev_range", (*ends)[index], -largest_height_m, largest_height_m);
            };
            if (end(0) < end(1)) return {end(0), end(1)};
        }
        fail(node, "elev_range must be [lowest, highest], as in [-1700, 9000]");
    }

    const Path& path_;
};

}  // namespace

PlanetSettings PlanetSettings::over(const PlanetSettings& fallback) const {
    const auto pick = [&](auto member) { return this->*member ? this->*member : fallback.*member; };
    using Self = PlanetSettings;
    return {pick(&Self::radius_m),       pick(&Self::has_sea), pick(&Self::thins),
            pick(&Self::is_constrained), pick(&Self::nside),   pick(&Self::tile_res),
            pick(&Self::tolerance_m),    pick(&Self::range),   pick(&Self::is_float32)};
}

std::optional<Path> find_settings(const std::optional<Path>& given, const Path& source) {
    if (given) return given;
    std::error_code ignored;
    Path beside = (source.has_filename() ? source : source.parent_path()).parent_path() / file_name;
    if (!names_database(source.string()) && std::filesystem::exists(beside, ignored)) return beside;
    if (std::filesystem::exists(file_name, ignored)) return file_name;
    return {};
}

SettingsFile read_settings(const Path& path, const std::string& planet) {
    const toml::table top = read_toml(path);
    const TableReader reader(path);
    if (const toml::node* format = top.get("format");
        format != nullptr && format->value<int>() != settings_format) {
        reader.fail(*format, fmt::format("this Terrella reads only format {}; upgrade it", settings_format));
    }
    SettingsFile file{path, reader.read(top, true), {}};
    const toml::node* planets = top.get("planets");
    if (planets == nullptr) return file;
    const auto table_of = [&](const toml::node& node) -> const toml::table& {
        if (!node.is_table()) reader.fail(node, "expected a table for each planet, headed [planets.NAME]");
        return *node.as_table();
    };
    for (const auto& [name, node] : table_of(*planets)) {
        const PlanetSettings own = reader.read(table_of(node), false);
        if (name == planet) file.settings = own.over(file.settings);
        file.planets.emplace_back(name.str());
    }
    return file;
}

}  // namespace terrella
