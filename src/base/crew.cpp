#include "base/crew.h"

#include "base/error.h"
#include "base/parallel.h"

namespace terrella {

Crew& Crew::of_one() {
    static Crew crew;
    return crew;
}

void Crew::deal(const Tasks& tasks) {
    if (tasks.most_at_once == 1) {
        // Outside a pipeline, this thread is free to help with the task's own loops.
        for (std::size_t index = 0; index < tasks.count; ++index) tasks.take(index, tasks.make(index));
        return;
    }
    parallel_in_order(tasks.count, tasks.most_at_once, [&](std::size_t index) {
        return [&, index, result = tasks.make(index)] { tasks.take(index, result); };
    });
}

void Crew::require_agreement(const std::string& digest) {
    if (share(digest) != digest) {
        throw Error(
            "its input differs from the leader's; all must run one program on one shared file system");
    }
}

}  // namespace terrella
