// The manual page and the shells' completions, made from the same declarations as --help.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace terrella {

struct FlagHelp {
    /// With their dashes. An argument has one, and none.
    std::vector<std::string> names;
    /// Empty if it takes no value.
    std::string value;
    std::string help;
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::vector<FlagHelp> flags;
    std::vector<std::string> examples;
};

/// In roff.
std::string manual_page(const std::vector<CommandHelp>& commands, std::string_view version);

/// For bash, zsh or fish. Throws a `UsageError` for any other.
std::string completions(const std::vector<CommandHelp>& commands, std::string_view shell);

}  // namespace terrella
