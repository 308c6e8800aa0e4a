#pragma once

#include <string>

namespace terrella {

/// With each accent joined to its letter (NFC), since macOS and some editors write them apart.
std::string composed(std::string text);

/// Equal for texts that differ only in case, or in how their accents are written.
std::string case_folded(const std::string& text);

}  // namespace terrella
