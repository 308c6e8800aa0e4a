// How a job that runs until it is told to stop, such as a server, hears of an interrupt.
#pragma once

namespace terrella {

/// From now on, the first `request_stop` is for `await_stop_request`.
void expect_stop_request();

void await_stop_request();

/// False if no request is expected, or one has already been made.
bool request_stop();

}  // namespace terrella
