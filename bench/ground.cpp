// Times a world's ground alone, with no file written: terrella-bench-ground WORLD.npz LAT LON SPACING_M
#include <chrono>
#include <iostream>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "sphere/window.h"
#include "world/world.h"
#include "world/world_file.h"

namespace terrella {
namespace {

/// With nothing cached at the start.
double samples_a_second(const Terrain& terrain, LatLon place, double spacing_m) {
    constexpr std::size_t size = 4096, tile_px = 64;
    const Window window({place, size * spacing_m}, size, terrain.planet().radius_m);
    const auto start = std::chrono::steady_clock::now();
    parallel_runs(size, tile_px, [&](std::size_t top, std::size_t) {
        Directions directions;
        std::vector<float> heights_m(square(tile_px));
        for (std::size_t left = 0; left < size; left += tile_px) {
            window.directions({to_int(left), to_int(top), tile_px, tile_px}, directions);
            terrain.heights(directions, spacing_m, heights_m);
        }
    });
    return square(size) / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace
}  // namespace terrella

int main(int count, char** arguments) {
    if (count != 5) {
        std::cerr << "Usage: terrella-bench-ground WORLD.npz LAT LON SPACING_M\n";
        return 2;
    }
    try {
        terrella::keep_freed_memory();
        const auto terrain = terrella::world_terrain(terrella::load_world(arguments[1]));
        std::cout << terrella::samples_a_second(*terrain, {std::stod(arguments[2]), std::stod(arguments[3])},
                                                std::stod(arguments[4]))
                  << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
