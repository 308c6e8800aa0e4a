// How a command declares its flags. CLI11, which is slow to compile, stays behind this.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <functional>
#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "cli/flags.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace terrella {

/// CLI11's own conversions would take 010 for eight, wrap -1 round and let "nan" through a range.
template <class Number>
Number parse_number(std::string_view text, Number low, Number high) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= low && number <= high) {
        return number;
    }
    throw Error(fmt::format("expected a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "",
                            low, high));
}

int parse_power_of_two(std::string_view text, int low, int high);

/// One that has been declared, and may be told more.
class Flag {
public:
    explicit Flag(CLI::Option* option) : option_(option) {}

    Flag required();
    Flag repeated();
    /// It takes two values, which are read in turn.
    Flag in_pairs();
    /// Without a value, it reads an empty text.
    Flag may_be_bare();
    Flag excludes(Flag other);
    Flag needs(Flag other);

private:
    friend class Flags;

    CLI::Option* option_;
};

/// The flags of one command.
class Flags {
public:
    using Read = std::function<void(const std::string&)>;

    explicit Flags(CLI::App& app) : app_(app) {}

    /// `read` throws an `Error` that says what it expected, or a `UsageError` that is complete.
    Flag value(const std::string& names, const std::string& type, const std::string& help, Read read);

    template <class Target, class Number>
    Flag number(const std::string& name, Target& target, Number low, Number high, const std::string& help) {
        return value(
            name, std::is_integral_v<Number> ? "N" : "X", help,
            [&target, low, high](const std::string& text) { target = parse_number(text, low, high); });
    }

    template <class Target>
    Flag path(const std::string& names, const std::string& type, Target& target, const std::string& help) {
        return value(names, type, help, [&target, is_png = type == "FILE.png"](const std::string& text) {
            if (text.empty()) throw Error("expected a path");
            if (is_png && extension_of(text) != ".png") throw Error("expected a name that ends in .png");
            target = text;
        });
    }

    template <class Target>
    Flag flag(const std::string& name, Target& target, const std::string& help, bool meaning = true) {
        return on_flag(name, help, [&target, meaning] { target = meaning; });
    }

    Flag text(const std::string& name, const std::string& type, std::optional<std::string>& target,
              const std::string& help);
    Flag paths(const std::string& name, std::vector<Path>& target, const std::string& help);
    /// For a file that is read at once. What is wrong with it is bad input, not bad usage.
    Flag file(const std::string& name, const std::string& help, const Read& read);

private:
    Flag on_flag(const std::string& name, const std::string& help, const std::function<void()>& act);

    CLI::App& app_;
};

/// The program's commands. The one that is typed ends up in the request.
class Commands {
public:
    using Examples = std::initializer_list<std::string_view>;

    Commands(CLI::App& app, Request& request) : app_(app), request_(request) {}

    template <class Options>
    void add(const std::string& name, void (*add_flags)(Flags&, Options&), const std::string& summary,
             Examples examples) {
        const auto options = std::make_shared<Options>();
        declare(
            name, summary, examples, [&](Flags& flags) { add_flags(flags, *options); },
            [options] { return Command(*options); });
    }

private:
    void declare(const std::string& name, const std::string& summary, Examples examples,
                 const std::function<void(Flags&)>& add_flags, const std::function<Command()>& result);

    CLI::App& app_;
    Request& request_;
};

void add_generate_commands(Commands& commands);
void add_picture_commands(Commands& commands);
void add_export_command(Commands& commands);
void add_tiles_command(Commands& commands);
void add_data_commands(Commands& commands);
void add_publish_commands(Commands& commands);
void add_serve_command(Commands& commands);
void add_atlas_command(Commands& commands);
void add_settle_command(Commands& commands);

}  // namespace terrella
