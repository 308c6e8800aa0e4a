#include "cluster/post.h"

#include <mpi.h>

#include <array>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "base/numbers.h"

// MPI's default handler ends the job on any error, so its return codes need no checks.
// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows MPI_Wait, and not MPI_Test.
namespace terrella::post {
namespace {

using namespace std::chrono_literals;

std::unique_lock<std::mutex> take_turn() {
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

/// `test` sets its argument when the wait is over.
template <class Test>
void wait_until(const Test& test) {
    // Each test may move a long message on by only a fragment.
    constexpr int tests_between_sleeps = 16;
    for (int is_done = 0, count = 1;; ++count) {
        {
            const auto turn = take_turn();
            test(&is_done);
        }
        if (is_done != 0) return;
        if (count % tests_between_sleeps == 0) std::this_thread::sleep_for(500us);
    }
}

template <class Start>
void complete(const Start& start) {
    MPI_Request request = MPI_REQUEST_NULL;
    {
        const auto turn = take_turn();
        start(&request);
    }
    wait_until([&](int* is_done) { MPI_Test(&request, is_done, MPI_STATUS_IGNORE); });
}

}  // namespace

Address open() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &granted);
    if (granted < MPI_THREAD_SERIALIZED) throw Error("this MPI was built without threads; use another");
    Address address;
    MPI_Comm_rank(MPI_COMM_WORLD, &address.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &address.rank_count);
    std::array<char, MPI_MAX_PROCESSOR_NAME> host{};
    int length = 0;
    MPI_Get_processor_name(host.data(), &length);
    address.host.assign(host.data(), to_size(length));
    return address;
}

void close() {
    MPI_Finalize();
}

void abort(int status) {
    const auto turn = take_turn();
    MPI_Abort(MPI_COMM_WORLD, status);
    std::_Exit(status);
}

void send(int receiver, int tag, std::span<const std::uint8_t> bytes) {
    complete([&](MPI_Request* request) {
        MPI_Issend(bytes.data(), to_int(bytes.size()), MPI_BYTE, receiver, tag, MPI_COMM_WORLD, request);
    });
}

Letter receive(int sender, int tag) {
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status{};
    wait_until([&](int* has_come) {
        MPI_Improbe(sender == anyone ? MPI_ANY_SOURCE : sender, tag, MPI_COMM_WORLD, has_come, &message,
                    &status);
    });
    Letter letter{status.MPI_SOURCE, {}};
    complete([&](MPI_Request* request) {
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        letter.bytes.resize(to_size(size));
        MPI_Imrecv(letter.bytes.data(), size, MPI_BYTE, &message, request);
    });
    return letter;
}

int least_of_all(int value) {
    complete([&](MPI_Request* request) {
        MPI_Iallreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD, request);
    });
    return value;
}

std::string text_of_first(std::string text) {
    int size = to_int(text.size());
    complete([&](MPI_Request* request) { MPI_Ibcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD, request); });
    text.resize(to_size(size));
    complete(
        [&](MPI_Request* request) { MPI_Ibcast(text.data(), size, MPI_CHAR, 0, MPI_COMM_WORLD, request); });
    return text;
}

}  // namespace terrella::post
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
