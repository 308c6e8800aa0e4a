#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace terrella {

/// Hangs up on connections that overrun their time, however steadily they trickle, and on the longest idle
/// when there are too many.
class Connections {
public:
    using Clock = std::chrono::steady_clock;

    class Connection {
    public:
        explicit Connection(int socket) : socket_(socket) {}

        [[nodiscard]] int socket() const { return socket_; }

        /// The client is to send a request within `time`.
        void await_request(Clock::duration time) { set(Clock::now() + time, false); }
        /// The server is to make an answer, for as long as that takes.
        void await_job() { set(Clock::time_point::max(), true); }
        /// The client is to take the answer within `time`.
        void await_delivery(Clock::duration time) { set(Clock::now() + time, true); }

    private:
        friend class Connections;

        void set(Clock::time_point deadline, bool is_being_answered) {
            deadline_.store(deadline, std::memory_order_relaxed);
            is_being_answered_.store(is_being_answered, std::memory_order_relaxed);
        }

        int socket_;
        std::list<Connection>::iterator place_;
        bool is_cut_ = false;
        std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
        std::atomic<bool> is_being_answered_ = false;
    };

    explicit Connections(std::size_t most);

    Connection& add(int socket);
    /// Call it before the socket is closed.
    void remove(Connection& connection);

    [[nodiscard]] bool is_any_being_answered();

private:
    void watch(const std::stop_token& stop);
    void cut(Connection& connection);

    std::size_t most_;
    std::mutex mutex_;
    std::list<Connection> open_;
    /// These await removal.
    std::list<Connection> cut_;
    std::jthread watcher_;
};

}  // namespace terrella
