#include "atlas/command_line.h"

#include <fmt/format.h>

#include "base/secrets.h"

namespace terrella {

CommandLine::CommandLine(std::string_view command, const Path& source) {
    add_word(command);
    const std::string name = without_passwords(source.string());
    add_word(name.starts_with('-') ? "./" + name : name);
}

void CommandLine::add_word(std::string_view word) {
    const auto is_plain = [](unsigned char letter) {
        return letter < 0x80 &&
               (std::isalnum(letter) != 0 ||
                std::string_view("+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos);
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        text_ += fmt::format(" {}", word);
        return;
    }
    text_ += " '";
    for (const char letter : word) text_ += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    text_ += '\'';
}

void CommandLine::add(std::string_view flag, std::string_view value) {
    if (value.starts_with('-')) return add_word(fmt::format("{}={}", flag, value));
    add_word(flag);
    add_word(value);
}

void CommandLine::add(std::string_view flag, double value) {
    text_ += fmt::format(" {} {}", flag, value);
}

void CommandLine::add_flags(const SourceOptions& options) {
    const PlanetSettings& settings = options.settings;
    if (options.body_id) add("--body", *options.body_id);
    if (options.overrides.reroll) add("--seed", std::to_string(*options.overrides.reroll));
    for (const auto& [key, value] : options.overrides.values) add("--set", fmt::format("{}={}", key, value));
    if (options.nside) add("--nside", *options.nside);
    if (options.palette_file) add("--palette", options.palette_file->string());
    if (options.planet) add("--planet", *options.planet);
    if (options.settings_file) add("--config", options.settings_file->string());
    if (options.contour_layer) add("--contour-layer", *options.contour_layer);
    if (options.field) add("--field", *options.field);
    if (settings.radius_m) add("--radius-m", *settings.radius_m);
    if (settings.has_sea) add_word(*settings.has_sea ? "--sea" : "--no-sea");
    if (settings.thins == false) add_word("--no-thin");
    if (settings.is_constrained == true) add_word("--constrained");
}

}  // namespace terrella
