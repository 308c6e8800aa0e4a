#include "base/interrupt.h"

#include <pthread.h>

#include <csignal>
#include <thread>

#include "base/atomic_file.h"
#include "base/stop_request.h"

namespace terrella {

void tidy_on_interrupt() {
    // A limit on file size then fails the write, as a full disk does, instead of killing the process.
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
    }
    // A thread that waits for them may do what a handler may not, such as take a lock.
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals] {
        int signal = 0;
        do {
            sigwait(&signals, &signal);
        } while (request_stop());
        remove_unfinished_files();
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        raise(signal);
    }).detach();
}

}  // namespace terrella
