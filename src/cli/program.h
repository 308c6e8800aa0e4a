// What the two programs have in common.
#pragma once

#include <functional>
#include <string>

namespace terrella {

/// Call it before any other thread is started.
void prepare_process();

struct Ending {
    int status = 0;
    /// Empty if there is nothing more to say.
    std::string error;
};

/// `job` returns false if part of it failed and was reported, and throws if all of it did.
Ending ending_of(const std::function<bool()>& job);

}  // namespace terrella
