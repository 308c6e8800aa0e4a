#pragma once

#include <initializer_list>

#include "body/derive.h"
#include "body/keys.h"

namespace terrella::test {

using Settings = std::initializer_list<std::pair<std::string_view, std::string>>;

/// Derived from these keys of a definition.
inline Body body_with(Settings settings) {
    Body body;
    set_value(body, "id", "test");
    for (const auto& [key, text] : settings) set_value(body, key, text);
    return derive(body);
}

}  // namespace terrella::test
