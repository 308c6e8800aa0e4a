#pragma once

#include <chrono>

#include "base/error.h"
#include "base/sockets.h"
#include "http/access.h"

namespace terrella {

struct HttpLimits {
    /// For a connection to lie idle, for a request to arrive, and for an answer to stall.
    std::chrono::seconds timeout{15};
    std::size_t body_bytes = 32 << 20;
    /// Beyond this, the longest idle is closed.
    std::size_t connections = 4096;
    /// Beyond these, the answer is 503.
    std::size_t waiting_jobs = 512;
    std::size_t waiting_long_jobs = 16;
};

/// Answers from threads of its own for as long as it lives. Jobs share the thread limit of the thread that
/// makes it.
class HttpServer {
public:
    /// Routes are tried in order. `warn` is called from any thread.
    HttpServer(Descriptor listening_socket, std::vector<HttpRoute> routes, HttpAccess access, Warn warn,
               const HttpLimits& limits = {});
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    /// Waits for the jobs that are running.
    ~HttpServer();

    /// Takes no more connections or jobs, and waits up to `patience` for answers under way. Returns whether
    /// no job is still running.
    bool wind_down(std::chrono::milliseconds patience);

private:
    class Daemon;
    std::unique_ptr<Daemon> daemon_;
};

}  // namespace terrella
