// The only file that sees CLI11.
#include "cli/flags.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <bit>
#include <iostream>
#include <sstream>

#include "base/numbers.h"
#include "base/simd_target.h"
#include "cli/flag_set.h"
#include "cli/manuals.h"

namespace terrella {
namespace {

/// CLI11 would say only that a command is required.
void require_command(const CLI::App& app, std::string_view word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) return;
    const std::string problem =
        word.empty() ? "no command is given" : fmt::format("unknown command \"{}\"", word);
    throw UsageError(fmt::format("{}; expected {} (see `terrella --help`)", problem, one_of(names)));
}

CommandHelp help_of(const CLI::App& command) {
    CommandHelp help{command.get_name(), command.get_description(), {}, {}};
    for (const CLI::Option* option : command.get_options()) {
        FlagHelp& flag = help.flags.emplace_back();
        for (const std::string& name : option->get_snames()) flag.names.push_back('-' + name);
        for (const std::string& name : option->get_lnames()) flag.names.push_back("--" + name);
        if (flag.names.empty()) flag.names.push_back(option->get_name());
        if (option->get_expected_max() > 0) flag.value = option->get_type_name();
        flag.help = option->get_description();
    }
    std::istringstream footer(command.get_footer());
    for (std::string line; std::getline(footer, line);) {
        if (line.starts_with(' ')) help.examples.emplace_back(trim(line));
    }
    return help;
}

/// They act at once, as --help does.
void add_manual_flags(CLI::App& app) {
    const auto print = [&app](const auto& text_of) {
        std::vector<CommandHelp> commands;
        for (const CLI::App* command : app.get_subcommands({})) commands.push_back(help_of(*command));
        std::cout << text_of(commands);
        throw CLI::Success();
    };
    app.add_flag_callback(
        "--manual",
        [=] { print([](const auto& commands) { return manual_page(commands, TERRELLA_VERSION); }); },
        "Print the manual page, for man");
    app.add_option_function<std::string>(
           "--completions",
           [=](const std::string& shell) {
               print([&](const auto& commands) { return completions(commands, shell); });
           },
           "Print the completions for bash, zsh or fish")
        ->type_name("SHELL");
}

}  // namespace

int parse_power_of_two(std::string_view text, int low, int high) {
    const int number = parse_number(text, low, high);
    if (!std::has_single_bit(to_size(number))) throw Error("expected a power of two");
    return number;
}

Flag Flag::required() {
    return Flag(option_->required());
}

Flag Flag::repeated() {
    return Flag(option_->take_all());
}

Flag Flag::in_pairs() {
    return Flag(option_->type_size(2));
}

Flag Flag::may_be_bare() {
    return Flag(option_->expected(0, 1));
}

Flag Flag::excludes(Flag other) {
    return Flag(option_->excludes(other.option_));
}

Flag Flag::needs(Flag other) {
    return Flag(option_->needs(other.option_));
}

Flag Flags::value(const std::string& names, const std::string& type, const std::string& help, Read read) {
    const auto read_all = [name = names.substr(names.find(',') + 1),
                           read = std::move(read)](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            try {
                read(text);
            } catch (const UsageError&) {
                throw;
            } catch (const Error& error) {
                throw UsageError(fmt::format("{}: cannot use \"{}\"; {}", name, text, error.what()));
            }
        }
        return true;
    };
    return Flag(app_.add_option(names, CLI::callback_t(read_all), help)->type_name(type));
}

Flag Flags::text(const std::string& name, const std::string& type, std::optional<std::string>& target,
                 const std::string& help) {
    return value(name, type, help, [&target](const std::string& text) { target = text; });
}

Flag Flags::paths(const std::string& name, std::vector<Path>& target, const std::string& help) {
    const Flag all = value(name, "", help, [&target](const std::string& text) { target.emplace_back(text); });
    return Flag(all.option_->expected(1, -1)->allow_extra_args()->take_all());
}

Flag Flags::file(const std::string& name, const std::string& help, const Read& read) {
    return Flag(app_.add_option_function<std::string>(name, read, help)->type_name("FILE"));
}

Flag Flags::on_flag(const std::string& name, const std::string& help, const std::function<void()>& act) {
    return Flag(app_.add_flag_callback(name, act, help));
}

void Commands::declare(const std::string& name, const std::string& summary, Examples examples,
                       const std::function<void(Flags&)>& add_flags, const std::function<Command()>& result) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.footer(fmt::format("Examples:\n  {}", fmt::join(examples, "\n  ")));
    command.callback([result, &request = request_] { request.command = result(); });

    Flags flags(command);
    add_flags(flags);
    flags.number("--threads", request_.threads, 0, 1024, "How many threads to use (default: one a core)");
    flags.flag("-q,--quiet", request_.is_quiet, "Print no progress or notices");
}

std::optional<Request> parse_arguments(int argc, const char* const* argv) {
    CLI::App app("Terrella makes planets.", "terrella");
    app.set_version_flag(
        "--version", [] { return fmt::format("terrella {} (SIMD: {})", TERRELLA_VERSION, simd_target()); });
    app.footer("Start with `terrella generate`, which makes one world. Each command has its own --help.");
    add_manual_flags(app);
    app.require_subcommand(1);
    Request request;
    Commands commands(app, request);
    add_generate_commands(commands);
    add_picture_commands(commands);
    add_export_command(commands);
    add_tiles_command(commands);
    add_data_commands(commands);
    add_publish_commands(commands);
    add_serve_command(commands);
    add_atlas_command(commands);
    add_settle_command(commands);
    require_command(app, argc > 1 ? argv[1] : "");
    try {
        app.parse(argc, argv);
        return request;
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return {};
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + ' ';
        throw UsageError(fmt::format("{} (see `terrella {}--help`)", error.what(), command));
    }
}

}  // namespace terrella
