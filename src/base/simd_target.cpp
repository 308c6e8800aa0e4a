#include "base/simd_target.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <array>
#include <cstdint>

#include "base/error.h"
#include "base/text.h"

namespace terrella {
namespace {

struct Target {
    std::string_view name;
    std::int64_t bit;  ///< Highway gives better targets lower bits.
};

constexpr std::array<Target, 5> targets{{{"avx512", HWY_AVX3},
                                         {"avx2", HWY_AVX2},
                                         {"sse4", HWY_SSE4},
                                         {"neon", HWY_NEON},
                                         {"portable", HWY_EMU128}}};

}  // namespace

void cap_simd_target(std::string_view name) {
    if (name.empty()) return hwy::DisableTargets(0);
    for (const Target& target : targets) {
        if (target.name == lower(name)) return hwy::DisableTargets(target.bit - 1);
    }
    throw UsageError(
        fmt::format("TERRELLA_SIMD is \"{}\"; expected avx512, avx2, sse4, neon or portable", name));
}

std::string_view simd_target() {
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    // Some releases of Highway forget the cap while answering the question above.
    hwy::GetChosenTarget().Update(usable);
    for (const Target& target : targets) {
        if ((usable & target.bit) != 0) return target.name;
    }
    return targets.back().name;
}

}  // namespace terrella
