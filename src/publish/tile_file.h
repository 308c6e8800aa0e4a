// A tile in the envelope that the game downloads, and the bundle of the coarsest ones.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pack/layout.h"

namespace terrella {

/// The finest level in floor.bin.
inline constexpr int floor_level = 3;

/// Compresses only where that makes the file shorter.
std::string tile_file(std::string_view samples, bool compresses);

/// Why `file` is not a whole tile of `sample_bytes`, judging by its CRC and length. Empty if it is.
std::string_view tile_file_fault(std::string_view file, std::size_t sample_bytes);

/// For a file with no fault.
bool is_compressed(std::string_view file);
bool holds_samples(std::string_view file, std::string_view samples);

struct FloorTile {
    int level = 0;
    std::uint64_t index = 0;
    std::string file;
};

std::string floor_file(std::span<const FloorTile> tiles);

/// The tile file at this place in a floor's index. Empty if the floor is too short.
std::string_view tile_in_floor(std::string_view floor, std::size_t place);

}  // namespace terrella
