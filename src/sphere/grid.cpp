#include "sphere/grid.h"

#include <bit>
#include <cassert>
#include <map>
#include <mutex>

#include "base/numbers.h"
#include "base/parallel.h"
#include "sphere/healpix.h"

namespace terrella {
namespace {

void place_centres(Grid& grid) {
    // The four faces of a row are quarter turns of its first.
    const std::size_t face_size = grid.size() / healpix::face_count;
    parallel_each(3 * face_size, [&](std::size_t i) {
        const std::size_t first = i + 3 * (i & ~(face_size - 1));
        Vec3f centre = healpix::centre_of(static_cast<healpix::Index>(first), grid.nside).as<float>();
        for (std::size_t turn = 0; turn < 4; ++turn) {
            grid.centres[first + turn * face_size] = centre;
            centre = {-centre.y, centre.x, centre.z};
        }
    });
}

void link_neighbours(Grid& grid) {
    const auto within_face = static_cast<Cell>(square(grid.nside) - 1);
    const Cell x_bits = within_face & 0x55555555;
    const Cell y_bits = within_face & 0xaaaaaaaa;
    parallel_each(grid.size(), [&](std::size_t index) {
        const auto cell = static_cast<Cell>(index);
        const Cell x = cell & x_bits;
        const Cell y = cell & y_bits;
        auto& ring = grid.neighbours[cell];
        if (x == 0 || y == 0 || x == x_bits || y == y_bits) {
            const auto found = healpix::neighbours_of(cell, grid.nside);
            for (std::size_t i = 0; i < 8; ++i) ring[i] = found[i] < 0 ? cell : static_cast<Cell>(found[i]);
            return;
        }
        // Inside a face, step along the interleaved bits without separating them.
        const std::array<Cell, 3> xs{(x - 1) & x_bits, x, (x - x_bits) & x_bits};
        const std::array<Cell, 3> ys{(y - 1) & y_bits, y, (y - y_bits) & y_bits};
        for (std::size_t i = 0; i < 8; ++i) {
            const auto [dx, dy] = healpix::neighbour_steps[i];
            ring[i] = (cell & ~within_face) | xs[to_size(dx + 1)] | ys[to_size(dy + 1)];
        }
    });
}

Grid build_grid(int nside) {
    Grid grid;
    grid.nside = nside;
    const std::size_t count = to_size(healpix::cell_count(nside));
    grid.cell_size = to_float(std::sqrt(4 * pi / to_double(count)));
    grid.centres.resize(count);
    grid.neighbours.resize(count);
    place_centres(grid);
    link_neighbours(grid);
    return grid;
}

}  // namespace

const Grid& Grid::of(int nside) {
    assert(nside >= 2 && nside <= max_nside && std::has_single_bit(to_size(nside)));
    static std::mutex mutex;
    static std::map<int, Grid> grids;
    const std::scoped_lock lock(mutex);
    if (!grids.contains(nside)) grids.emplace(nside, build_grid(nside));
    return grids.at(nside);
}

Cell Grid::cell_at(Vec3f direction) const {
    return static_cast<Cell>(healpix::index_at(direction.as<double>(), nside));
}

std::vector<Cell> Grid::cells_near(Vec3f direction, float radius_rad) const {
    const auto chord_squared = [](float angle) { return square(2 * std::sin(std::min(angle, pi_f) / 2)); };
    const auto distance_squared = [&](Cell cell) {
        return dot(centres[cell] - direction, centres[cell] - direction);
    };

    // Descend the quadtree. A cell in the middle of a block is within 2.2 block sizes of all of it.
    std::vector<Cell> blocks{0};
    auto block_cells = static_cast<Cell>(size());
    for (Cell children = healpix::face_count; block_cells > 1; children = 4) {
        block_cells /= children;
        const float margin = block_cells > 1 ? 2.2F * cell_size * std::sqrt(to_float(block_cells)) : 0;
        const float limit = chord_squared(radius_rad + margin);
        std::vector<Cell> kept;
        for (const Cell block : blocks) {
            for (Cell child = 0; child < children; ++child) {
                const Cell first = block + child * block_cells;
                if (distance_squared(first + 3 * (block_cells / 4)) <= limit) kept.push_back(first);
            }
        }
        blocks = std::move(kept);
    }
    return blocks;
}

void Grid::for_each_patch(const std::function<void(std::size_t, const Points&)>& work) const {
    parallel_runs(size(), 1024, [&](std::size_t begin, std::size_t end) {
        Points patch(end - begin);
        for (std::size_t cell = begin; cell < end; ++cell) patch.set(cell - begin, centres[cell]);
        work(begin, patch);
    });
}

}  // namespace terrella
