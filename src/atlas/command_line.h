#pragma once

#include "sources/source.h"

namespace terrella {

/// A command as it would be typed in a POSIX shell.
class CommandLine {
public:
    /// A database's password is left out.
    CommandLine(std::string_view command, const Path& source);

    void add(std::string_view flag, std::string_view value);
    void add(std::string_view flag, double value);
    /// Those that change what a source gives.
    void add_flags(const SourceOptions& options);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void add_word(std::string_view word);

    std::string text_ = "terrella";
};

}  // namespace terrella
