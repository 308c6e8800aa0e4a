#pragma once

#include <span>
#include <string>
#include <vector>

#include "body/catalogue.h"

namespace terrella {

/// What each entry's file names start with: its id, made safe. Where two would be the same on a disk
/// that ignores case, the later one is numbered and gains a warning. Entries without a body get none.
std::vector<std::string> assign_file_stems(std::span<Entry> entries);

}  // namespace terrella
