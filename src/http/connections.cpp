#include "http/connections.h"

#include <algorithm>

#include "base/sockets.h"

namespace terrella {

using namespace std::chrono_literals;

Connections::Connections(std::size_t most)
    : most_(most), watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

Connections::Connection& Connections::add(int socket) {
    const std::lock_guard lock(mutex_);
    if (open_.size() >= most_) {
        Connection& idlest = *std::ranges::min_element(open_, {}, [](const Connection& connection) {
            return std::pair(connection.is_being_answered_.load(), connection.deadline_.load());
        });
        if (!idlest.is_being_answered_) cut(idlest);
    }
    const auto place = open_.emplace(open_.end(), socket);
    place->place_ = place;
    return *place;
}

void Connections::remove(Connection& connection) {
    const std::lock_guard lock(mutex_);
    (connection.is_cut_ ? cut_ : open_).erase(connection.place_);
}

bool Connections::is_any_being_answered() {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(open_, [](const Connection& one) { return one.is_being_answered_.load(); });
}

void Connections::watch(const std::stop_token& stop) {
    std::condition_variable_any sleep;
    std::unique_lock lock(mutex_);
    while (!sleep.wait_for(lock, stop, 500ms, [&] { return stop.stop_requested(); })) {
        const Clock::time_point now = Clock::now();
        for (auto next = open_.begin(); next != open_.end();) {
            Connection& connection = *next++;
            if (connection.deadline_.load() < now) cut(connection);
        }
    }
}

void Connections::cut(Connection& connection) {
    hang_up(connection.socket_);
    connection.is_cut_ = true;
    cut_.splice(cut_.end(), open_, connection.place_);
}

}  // namespace terrella
