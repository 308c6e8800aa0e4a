#include "cli/interrupt.h"

#include <fmt/format.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace terrella {
namespace {

namespace fs = std::filesystem;

void remove_unfinished_files(const Path& folder) {
    // As `AtomicFile` names them.
    const std::string prefix = fmt::format(".terrella-{}-", getpid());
    std::error_code error;
    for (fs::directory_iterator at(folder.empty() ? "." : folder, error), end; at != end;
         at.increment(error)) {
        if (at->path().filename().string().starts_with(prefix)) fs::remove(at->path(), error);
    }
}

}  // namespace

void tidy_on_interrupt(std::vector<Path> folders) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
    }
    // A thread that waits for them may do what a handler may not, such as list a folder.
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals, folders = std::move(folders)] {
        int signal = 0;
        sigwait(&signals, &signal);
        for (const Path& folder : folders) remove_unfinished_files(folder);
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        raise(signal);
    }).detach();
}

}  // namespace terrella
