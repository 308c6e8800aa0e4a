#include <cstdlib>
#include <iostream>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/simd_target.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "gis/workbook.h"

namespace terrella {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_usage = 2;

int run_program(int argc, const char* const* argv) {
    keep_freed_memory();
    // Gives std::cin its own buffer, so that `sample` can tell what has arrived.
    std::ios::sync_with_stdio(false);
    if (const char* cap = std::getenv("TERRELLA_SIMD")) cap_simd_target(cap);

    const std::optional<Request> request = parse_arguments(argc, argv);
    if (!request) return 0;
    tidy_on_interrupt();
    use_workbook_reader(read_workbook);
    Console console(request->is_quiet);
    bool succeeded = false;
    with_threads(request->threads, [&] { succeeded = run(request->command, console); });
    return succeeded ? 0 : exit_failed;
}

int fail(const char* message, int status) {
    Console(false).error(message);
    return status;
}

}  // namespace
}  // namespace terrella

int main(int argc, char** argv) {
    using namespace terrella;
    try {
        return run_program(argc, argv);
    } catch (const UsageError& error) {
        return fail(error.what(), exit_bad_usage);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; try a smaller --nside, site or source", exit_failed);
    } catch (const std::exception& error) {
        return fail(error.what(), exit_failed);
    }
}
