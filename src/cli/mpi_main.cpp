#include <iostream>

#include "base/parallel.h"
#include "base/silence.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/program.h"
#include "cluster/mpi_crew.h"

namespace terrella {
namespace {

/// Jobs on a cluster are often cut short and queued again just as they were, so these always resume.
void prepare_for_crew(Command& command) {
    if (auto* generation = std::get_if<GenerateOptions>(&command)) {
        generation->resumes = true;
    } else if (auto* packing = std::get_if<PackCommand>(&command)) {
        packing->pack.resumes = true;
    } else {
        throw UsageError("terrella-mpi shares out generate and pack; use terrella for the other commands");
    }
}

bool run_rank(int argc, const char* const* argv, MpiCrew& crew) {
    if (!crew.is_leader()) std::cout.setstate(std::ios::failbit);
    std::optional<Request> request = parse_arguments(argc, argv);
    if (!request) return true;
    prepare_for_crew(request->command);
    Console console(request->is_quiet);
    Silence silence;
    Reporter& reporter = crew.is_leader() ? static_cast<Reporter&>(console) : silence;
    bool succeeded = false;
    try {
        with_threads(request->threads, [&] { succeeded = run(request->command, reporter, crew); });
    } catch (const MpiCrew::Disbanded&) {
        // The rank that failed says why.
    }
    return succeeded;
}

}  // namespace
}  // namespace terrella

int main(int argc, char** argv) {
    using namespace terrella;
    prepare_process();
    const Warn complain = [](const std::string& message) { Console(false).error(message); };
    try {
        MpiCrew crew(complain);
        const Ending ending = ending_of([&] { return run_rank(argc, argv, crew); });
        return crew.leave(ending.status, ending.error);
    } catch (const std::exception& error) {
        complain(error.what());
        return 1;
    }
}
