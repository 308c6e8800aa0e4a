#include "engines/read_me.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

/// As it is typed: never with an exponent, nor with zeros at the end.
std::string typed(const Json& value) {
    if (value.is_string()) return value;
    if (value.is_boolean()) return value == true ? "on" : "off";
    if (value.is_number()) {
        std::string digits = fmt::format("{:.6f}", value.get<double>());
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.')) digits.pop_back();
        return digits;
    }
    std::vector<std::string> parts;
    for (const Json& part : value) parts.push_back(typed(part));
    return fmt::format("{}", fmt::join(parts, "   "));
}

std::string settings_text(const Json& terrain) {
    std::string text = '\n' + typed(terrain["maps"]["height"]["file"]) + '\n';
    for (const auto& [label, value] : terrain["import"].items())
        text += fmt::format("    {:<24}{}\n", label, typed(value));
    return text;
}

std::string facts_text(const Json& manifest, const Engine& engine) {
    const Json& height = manifest["terrains"][0]["maps"]["height"];
    const std::string lowest = typed(manifest["range_m"][0]), highest = typed(manifest["range_m"][1]);
    std::string text =
        fmt::format("Each heightmap is {0} by {0} samples, {1} m apart. Rows run from north to south.\n",
                    typed(manifest["size"]), typed(manifest["spacing_m"]));
    text += height["sample_type"] == "float32"
                ? fmt::format("Heights are 32-bit floats in metres, between {} and {}.\n", lowest, highest)
                : fmt::format("Heights are 16-bit and {}-endian: 0 is {} m, and 65535 is {} m.\n",
                              typed(height["byte_order"]), lowest, highest);
    text += fmt::format("X is {}, Y is {} and Z is {}, from the middle of the window at a height of 0 m{}.\n",
                        engine.axes[0], engine.axes[1], engine.axes[2],
                        manifest["sea_level_m"].is_null() ? "" : ", which is sea level");
    return text + fmt::format("The normals' green points {}.\n",
                              engine.is_green_south ? "south, as in DirectX" : "north, as in OpenGL");
}

}  // namespace

std::string read_me_text(const Json& manifest, const Engine& engine, std::span<const Map> maps) {
    std::string text =
        fmt::format("{} km of {}, for {}\n\n{}", typed(manifest["width_m"].get<double>() / 1000),
                    typed(manifest["planet"]["name"]), engine.title, engine.how_to);
    if (manifest["tiles"] > 1)
        text += "\nDo so for each tile. Its x counts from the west, and its y from the north.\n";
    for (const Json& terrain : manifest["terrains"]) text += settings_text(terrain);
    if (manifest.contains("apron")) {
        text +=
            "\nThe apron is coarse ground out to the horizon, sunk where the window lies. Import it as a "
            "terrain of its own.\n";
        text += settings_text(manifest["apron"]);
    }
    text += '\n' + facts_text(manifest, engine) + '\n';
    const auto add_file = [&](const std::string& name, std::string_view meaning) {
        text += meaning.empty() ? name + '\n' : fmt::format("{:<24}{}\n", name, meaning);
    };
    for (const Map map : maps) {
        const MapKind& kind = kind_of(map);
        add_file(Path(manifest["terrains"][0]["maps"][kind.name]["file"].get<std::string>()).filename(),
                 kind.meaning);
    }
    if (manifest.contains("features"))
        add_file(manifest["features"], "vents, fountains, pits, fissures and blocks");
    add_file("terrain.json", "all of this, for a script");
    return text;
}

}  // namespace terrella
