#include "cli/program.h"

#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/simd_target.h"
#include "gis/workbook.h"

namespace terrella {

void prepare_process() {
    keep_freed_memory();
    // Gives std::cin its own buffer, so that `sample` can tell what has arrived.
    std::ios::sync_with_stdio(false);
    tidy_on_interrupt();
    use_workbook_reader(read_workbook);
}

Ending ending_of(const std::function<bool()>& job) {
    constexpr int failed = 1;
    constexpr int bad_usage = 2;
    try {
        if (const char* cap = std::getenv("TERRELLA_SIMD")) cap_simd_target(cap);
        return {job() ? 0 : failed, ""};
    } catch (const UsageError& error) {
        return {bad_usage, error.what()};
    } catch (const std::bad_alloc&) {
        return {failed, "out of memory; try a smaller --nside, site or source"};
    } catch (const std::exception& error) {
        return {failed, error.what()};
    }
}

}  // namespace terrella
