#pragma once

#include <cstdint>
#include <string_view>

namespace terrella {

/// Throws an `Error` that names the `job` and ends with `advice`, if the machine, the process's control group
/// or its limit on address space does not allow this much.
void require_memory(std::uintmax_t bytes, std::string_view job, std::string_view advice);

}  // namespace terrella
