#include "base/parallel.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/program.h"

int main(int argc, char** argv) {
    using namespace terrella;
    prepare_process();
    const Ending ending = ending_of([&] {
        const std::optional<Request> request = parse_arguments(argc, argv);
        if (!request) return true;
        Console console(request->is_quiet);
        bool succeeded = false;
        with_threads(request->threads, [&] { succeeded = run(request->command, console, Crew::of_one()); });
        return succeeded;
    });
    if (!ending.error.empty()) Console(false).error(ending.error);
    return ending.status;
}
