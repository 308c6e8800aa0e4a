#pragma once

#include <bitset>

#include "overlay/page.h"

namespace terrella {

/// What is on the map.
struct KeyContents {
    std::bitset<symbol_count> symbols;
    std::bitset<way_names.size()> ways;
};

/// Prints a key below a map on paper, and otherwise by its edge, where it hides least of `waiting` and all
/// else. It is left out if there is no room, or only one thing to explain.
void print_key(const KeyContents& contents, const SizeClasses& classes, const BoxIndex& waiting, Page& page);

}  // namespace terrella
