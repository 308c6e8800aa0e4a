#include "base/stop_request.h"

#include <atomic>

namespace terrella {
namespace {

std::atomic<bool> is_expected = false;

}  // namespace

void expect_stop_request() {
    is_expected = true;
}

void await_stop_request() {
    is_expected.wait(true);
}

bool request_stop() {
    const bool was_expected = is_expected.exchange(false);
    is_expected.notify_all();
    return was_expected;
}

}  // namespace terrella
