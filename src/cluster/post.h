// All use of MPI. Any thread may call these. They sleep while they wait, where MPI's own would spin on a core
// that has work to do.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace terrella::post {

inline constexpr int anyone = -1;
/// The least that MPI allows.
inline constexpr int largest_tag = 32767;

struct Address {
    int rank = 0;
    int rank_count = 1;
    std::string host;
};

struct Letter {
    int sender = 0;
    std::vector<std::uint8_t> bytes;
};

/// Comes first, and says who this process is.
Address open();
void close();
/// Ends every process.
[[noreturn]] void abort(int status);

/// Returns once the receiver has asked for them, so that they never pile up there.
void send(int receiver, int tag, std::span<const std::uint8_t> bytes);
Letter receive(int sender, int tag);

// Every process must call these.
int least_of_all(int value);
std::string text_of_first(std::string text);

}  // namespace terrella::post
