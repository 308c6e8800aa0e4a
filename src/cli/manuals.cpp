#include "cli/manuals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.h"

namespace terrella {
namespace {

using Commands = std::vector<CommandHelp>;

/// On one line, with `escape` before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special, std::string_view escape = "\\") {
    std::string safe;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) safe += escape;
        safe += letter == '\n' ? ' ' : letter;
    }
    return safe;
}

std::string roff(std::string_view text) {
    // The first two keep a line that starts with a dot or a quote from being a request.
    return "\\&" + escaped(text, "\\-");
}

/// Within single quotes, for any of the shells.
std::string quoted(std::string_view text) {
    return fmt::format("'{}'", escaped(text, "'", "'\\'"));
}

bool is_flag(const FlagHelp& flag) {
    return flag.names.front().starts_with('-');
}

std::string for_bash(const Commands& commands) {
    std::string names;
    std::string cases;
    for (const CommandHelp& command : commands) {
        names += command.name + ' ';
        cases += fmt::format("        {}) words='", command.name);
        for (const FlagHelp& flag : command.flags) {
            if (is_flag(flag)) cases += fmt::format("{} ", fmt::join(flag.names, " "));
        }
        cases += "' ;;\n";
    }
    return fmt::format(R"(_terrella() {{
    local words= typed=${{COMP_WORDS[COMP_CWORD]}}
    if ((COMP_CWORD == 1)); then words='{}--help --version'; elif [[ $typed == -* ]]; then case ${{COMP_WORDS[1]}} in
{}    esac; fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _terrella terrella
)",
                       names, cases);
}

std::string for_zsh(const Commands& commands) {
    std::string names;
    std::string cases;
    for (const CommandHelp& command : commands) {
        names += fmt::format("    {}\n", quoted(command.name + ':' + command.summary));
        cases += fmt::format("    {}) _arguments '*:file:_files'", command.name);
        for (const FlagHelp& flag : command.flags) {
            for (const std::string& name : is_flag(flag) ? flag.names : std::vector<std::string>()) {
                cases += " \\\n        " + quoted(fmt::format("*{}[{}]{}", name, escaped(flag.help, "[]:"),
                                                              flag.value.empty() ? "" : ":value:_files"));
            }
        }
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef terrella
local -a commands=(
{})
if ((CURRENT == 2)); then _describe command commands; return; fi
shift words; ((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string for_fish(const Commands& commands) {
    std::string lines;
    for (const CommandHelp& command : commands) {
        lines += fmt::format("complete -c terrella -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                             quoted(command.summary));
        for (const FlagHelp& flag : command.flags) {
            if (!is_flag(flag)) continue;
            lines += fmt::format("complete -c terrella -n '__fish_seen_subcommand_from {}'", command.name);
            for (const std::string& name : flag.names)
                lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            lines += fmt::format("{} -d {}\n", flag.value.empty() ? "" : " -r", quoted(flag.help));
        }
    }
    return lines;
}

}  // namespace

std::string manual_page(const Commands& commands, std::string_view version) {
    std::string page = fmt::format(R"(.TH TERRELLA 1 "" "terrella {}"
.SH NAME
terrella \- make planets, with their maps, globes and height packs
.SH SYNOPSIS
.B terrella
.I COMMAND
.RI [ FLAGS ]
.SH DESCRIPTION
Terrella simulates the bodies of a wiki's table or a spreadsheet, or reads contours and real elevation, and makes
maps, globes, close views and files for games and GIS.
Results go to standard output; notices, warnings and progress go to standard error.
.SH COMMANDS
)",
                                   version);
    for (const CommandHelp& command : commands) {
        page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
        for (const FlagHelp& flag : command.flags) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                                roff(fmt::format("{}", fmt::join(flag.names, ", "))),
                                roff(is_flag(flag) ? flag.value : ""), roff(flag.help));
        }
        page += ".PP\n.nf\n";
        for (const std::string& example : command.examples) page += roff(example) + '\n';
        page += ".fi\n";
    }
    return page + R"(.SH EXIT STATUS
0 for success, 1 for bad input or a failed job, and 2 for bad usage.
.SH FILES
Below the prefix that it was installed to, which is /usr for the package:
.TP
.I share/terrella/examples
A star system, a sketch and a volcanic site to start from.
.TP
.I share/doc/terrella
The whole manual, in Markdown.
)";
}

std::string completions(const Commands& commands, std::string_view shell) {
    if (shell == "bash") return for_bash(commands);
    if (shell == "zsh") return for_zsh(commands);
    if (shell == "fish") return for_fish(commands);
    throw UsageError(fmt::format("--completions: cannot use \"{}\"; expected bash, zsh or fish", shell));
}

}  // namespace terrella
