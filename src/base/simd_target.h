#pragma once

#include <string_view>

namespace terrella {

/// Limits the vector instructions in use to `avx512`, `avx2`, `sse4`, `neon` or `portable`. An empty
/// name lifts the limit. Results are the same under each.
void cap_simd_target(std::string_view name);

/// The name of the instructions in use.
std::string_view simd_target();

}  // namespace terrella
