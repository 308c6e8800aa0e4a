#pragma once

#include <memory>

#include "sphere/face_places.h"
#include "valleys/texture.h"
#include "valleys/trunks.h"

namespace terrella {

/// The ground of the coarsest level, as whole-planet pictures need it. Where a cell is only a few samples
/// wide, streams may as well be straight, and the grid itself can say which are near. That is five times as
/// fast as going through tracts.
class Overview {
public:
    Overview(const Grid& grid, const Trunks& trunks, const std::vector<Scale>& scales, float sea_level_m);

    /// Sets `height_m` and `shape` wherever `wanted` is above 0. `places` are those of the directions.
    void sample(const Points& directions, const FacePlaces& places, std::span<const float> wanted,
                FineGround& ground) const;

    /// What is kept of each cell's stream. Its step is over the square of its length.
    enum Part : std::uint8_t {
        x,
        y,
        z,
        step_x,
        step_y,
        step_z,
        length_squared,
        bed,
        fall,
        relief,
        part_count
    };

    /// Each face, with a border from its neighbours, is cut into strips that overlap, so that any four cells
    /// side by side lie in one. A strip's row holds each part of all its cells in turn.
    struct Storage {
        static constexpr int border = 2;
        static constexpr int strip_cells = 16;
        static constexpr int strip_step = strip_cells - 3;
        static constexpr int row_floats = strip_cells * part_count;

        int nside = 0;
        float cell_rad = 0;
        float whole_rise = 0;
        float sea_level_m = 0;
        std::shared_ptr<float> values;

        [[nodiscard]] int side() const { return nside + 2 * border; }
        [[nodiscard]] int strips_a_face() const { return nside / strip_step + 1; }
    };

private:
    Storage storage_;
};

}  // namespace terrella
