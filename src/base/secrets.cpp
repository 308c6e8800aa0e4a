#include "base/secrets.h"

#include <regex>

#include "base/text.h"

namespace terrella {

std::string without_passwords(const std::string& text) {
    if (text.find("://") == std::string::npos && lower(text).find("password") == std::string::npos)
        return text;
    // The lengths are bounded because the matcher recurses once a letter.
    static const std::regex setting(R"((password *= *)('(\\.|[^']){0,999}'?|(\\.|\S){1,999}))",
                                    std::regex::icase);
    static const std::regex address(R"((://[^:/@\s]{0,999}:)\S{1,999}@)");
    return std::regex_replace(std::regex_replace(text, setting, "$1***"), address, "$1***@");
}

bool names_database(std::string_view source) {
    const std::string start = lower(trim(source).substr(0, 16));
    return start.starts_with("pg:") || start.starts_with("postgresql://") || start.starts_with("postgres://");
}

}  // namespace terrella
