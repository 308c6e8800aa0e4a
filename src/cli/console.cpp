#include "cli/console.h"

#include <algorithm>
#include <iostream>

#include "base/error.h"
#include "base/files.h"
#include "base/secrets.h"

namespace terrella {

using namespace std::chrono_literals;

void Console::result(std::string_view text) {
    if (bar_) bar_->clear();
    if (!(std::cout << text << std::flush)) throw Error("cannot write to standard output");
}

void Console::notice(const std::string& message) {
    if (!is_quiet_) print("", message);
}

void Console::warning(const std::string& message) {
    print("warning: ", message);
}

void Console::error(const std::string& message) {
    print("error: ", message);
}

void Console::will_write(std::uintmax_t bytes) {
    constexpr std::uintmax_t large_job_bytes = 100 << 20;
    if (bytes >= large_job_bytes) notice("This will write about " + describe_bytes(bytes));
}

Progress Console::stage(const std::string& label) {
    if (is_quiet_) return {};
    bar_.emplace(std::cerr, stderr_is_terminal(), label, 1s);
    return [this](std::size_t done, std::size_t total) {
        if (bar_) bar_->update(done, total);
    };
}

void Console::print(std::string_view prefix, std::string message) {
    if (bar_) bar_->clear();
    // Messages quote the user's files, whose control codes must not reach a terminal.
    const auto is_control = [](unsigned char letter) {
        return letter < ' ' && letter != '\n' && letter != '\t';
    };
    std::replace_if(message.begin(), message.end(), is_control, '?');
    std::cerr << std::string(prefix) + without_passwords(message) + '\n';
}

}  // namespace terrella
