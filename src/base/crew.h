#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace terrella {

/// Numbered pieces of work, whose results are wanted in order.
struct Tasks {
    using Result = std::vector<std::uint8_t>;

    std::size_t count = 0;
    /// How many one process may have under way, which bounds its memory.
    std::size_t most_at_once = 1;
    /// How many one process may be dealt at a time. It holds the results of a few such hands.
    std::size_t most_in_hand = 1;
    /// Called once for each, in any process and on any thread.
    std::function<Result(std::size_t)> make;
    /// Called in the leader alone, one at a time and in order.
    std::function<void(std::size_t, const Result&)> take;
};

/// The processes that share a job and a file system. All run the same code, and must make the same calls to
/// `share` and `deal`. This class is a crew of one.
class Crew {
public:
    Crew() = default;
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    virtual ~Crew() = default;

    static Crew& of_one();

    [[nodiscard]] virtual std::size_t size() const { return 1; }
    [[nodiscard]] virtual std::size_t rank() const { return 0; }
    [[nodiscard]] bool is_leader() const { return rank() == 0; }

    /// Waits for all, and gives each the leader's text.
    virtual std::string share(std::string text) { return text; }
    void wait_for_all() { share(""); }

    /// No task starts before all have called this.
    virtual void deal(const Tasks& tasks);

    /// Throws unless every process has the same `digest` of what it has read.
    void require_agreement(const std::string& digest);
};

}  // namespace terrella
