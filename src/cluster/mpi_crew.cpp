#include "cluster/mpi_crew.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <semaphore>
#include <thread>
#include <utility>

#include "base/atomic_file.h"
#include "base/bytes.h"
#include "base/numbers.h"

namespace terrella {
namespace {

constexpr int leader = 0;
constexpr int request_tag = 0;
constexpr int hand_tag = 1;
constexpr int first_result_tag = 2;

/// How far a rank may run ahead of the slowest.
constexpr int most_hands_held = 4;
/// So that the last hands, while some ranks are idle, are a small part of the whole.
constexpr std::size_t least_hands_a_rank = 8;
constexpr int status_count = 256;

/// Tags come round again, but the hands that are out at one time are fewer.
int result_tag(std::size_t hand) {
    return first_result_tag + to_int(hand % (post::largest_tag - first_result_tag));
}

/// A hand's results come one after another, followed by their sizes from the last to the first.
void collect(const Tasks& tasks, std::size_t hand_size) {
    for (std::size_t first = 0; first < tasks.count; first += hand_size) {
        const post::Letter letter = post::receive(post::anyone, result_tag(first / hand_size));
        std::span<const std::uint8_t> rest = letter.bytes;
        for (std::size_t index = first; !rest.empty(); ++index) {
            const auto size = pop_value<std::size_t>(rest);
            tasks.take(index, {rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(size)});
            rest = rest.subspan(size);
        }
    }
}

}  // namespace

std::size_t MpiCrew::size() const {
    return to_size(address_.rank_count);
}

std::size_t MpiCrew::rank() const {
    return to_size(address_.rank);
}

std::string MpiCrew::share(std::string text) {
    meet_or_disband();
    return post::text_of_first(std::move(text));
}

void MpiCrew::deal(const Tasks& tasks) {
    if (size() == 1) return Crew::deal(tasks);
    meet_or_disband();
    const std::size_t hand_size =
        std::clamp<std::size_t>(tasks.count / (least_hands_a_rank * size()), 1, tasks.most_in_hand);
    std::vector<std::jthread> duties;
    if (is_leader()) {
        duties.emplace_back([&] { or_abort([&] { hand_out(divide_up(tasks.count, hand_size)); }); });
        duties.emplace_back([&] { or_abort([&] { collect(tasks, hand_size); }); });
    }
    play(tasks, hand_size);
}

/// Each rank's last request is answered with a hand that does not exist.
void MpiCrew::hand_out(std::size_t hand_count) const {
    for (std::size_t hand = 0; hand < hand_count + size(); ++hand) {
        post::send(post::receive(post::anyone, request_tag).sender, hand_tag, bytes_of(std::array{hand}));
    }
}

void MpiCrew::play(const Tasks& tasks, std::size_t hand_size) {
    std::counting_semaphore<most_hands_held> room(most_hands_held);
    std::future<void> sent;
    or_abort([&] {
        while (true) {
            room.acquire();
            post::send(leader, request_tag, {});
            const post::Letter answer = post::receive(leader, hand_tag);
            std::span<const std::uint8_t> number = answer.bytes;
            const auto hand = pop_value<std::size_t>(number);
            const std::size_t first = hand * hand_size;
            if (first >= tasks.count) return;

            Tasks::Result all;
            std::vector<std::size_t> sizes;
            Crew::deal({.count = std::min(hand_size, tasks.count - first),
                        .most_at_once = hand_size == 1 ? 1 : tasks.most_at_once,
                        .make = [&](std::size_t index) { return tasks.make(first + index); },
                        .take =
                            [&](std::size_t, const Tasks::Result& result) {
                                all.insert(all.end(), result.begin(), result.end());
                                sizes.push_back(result.size());
                            }});
            for (; !sizes.empty(); sizes.pop_back()) push_value(all, sizes.back());
            sent = std::async(std::launch::async,
                              [&room, hand, all = std::move(all), before = std::move(sent)]() mutable {
                                  if (before.valid()) before.get();
                                  post::send(leader, result_tag(hand), std::exchange(all, {}));
                                  room.release();
                              });
        }
    });
}

int MpiCrew::leave(int status, const std::string& why) {
    if (failed_status_ == 0 && meet(status) == rank() && !why.empty()) complain_(signed_by_rank(why));
    // mpirun ends the rest as soon as one exits with a failure, which must not be before the message is out.
    post::least_of_all(0);
    return failed_status_;
}

std::size_t MpiCrew::meet(int status) {
    const int least = post::least_of_all(to_int(status == 0 ? size() : rank()) * status_count + status);
    failed_status_ = least % status_count;
    return to_size(least / status_count);
}

void MpiCrew::meet_or_disband() {
    if (meet(0) < size()) throw Disbanded();
}

std::string MpiCrew::signed_by_rank(const std::string& message) const {
    return is_leader() ? message : fmt::format("rank {} on {}: {}", rank(), address_.host, message);
}

/// In the middle of a deal the others are not listening, so a failure cannot wait for the next meeting.
void MpiCrew::or_abort(const std::function<void()>& work) const {
    try {
        work();
    } catch (const std::exception& error) {
        complain_(signed_by_rank(error.what()));
        remove_unfinished_files();
        post::abort(1);
    }
}

}  // namespace terrella
