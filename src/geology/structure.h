#pragma once

#include <functional>

#include "body/subtypes.h"
#include "geology/margins.h"
#include "sphere/grid.h"

namespace terrella {

/// The plate that a place is on, and what it does at its nearest edge.
struct PlatePlace {
    std::uint32_t number = 0;
    PlateEdge edge = PlateEdge::unknown;
    /// How far off that edge is.
    float inside_rad = Plates::reach_rad;
};

/// What plates have made of each cell, before it is given a height. The fields are those of `CellLandforms`.
struct Structure {
    explicit Structure(std::size_t cells);

    void record(std::size_t cell, const CellLandforms& land);

    Field crust, range_m, plateau_m, sea_floor_m, ridge_m, island_arc, rift, volcanism, across_grain_rad;
    std::vector<PlatePlace> plate;
};

/// The grid that a structure is built on, for a world on `grid`.
const Grid& structure_grid(const Grid& grid);

/// Some cells, with the noise that all borders share.
struct StructurePatch {
    StructurePatch(const Points& cell_centres, Key key);

    [[nodiscard]] Variety variety_at(std::size_t i) const {
        return {varieties[0][i], varieties[1][i], varieties[2][i], varieties[3][i]};
    }

    const Points& centres;
    /// Where they are read from the mosaic of plates, and from that of terranes.
    Points bent, crooked;
    std::array<Field, 4> varieties;
};

/// The older pieces that plates are made of.
class Terranes {
public:
    explicit Terranes(Key key);

    void shape(const StructurePatch& patch, std::span<CellLandforms> lands) const;

private:
    Mosaic mosaic_;
    Key crust_key_, suture_key_;
};

/// For each plate with each.
std::vector<PlateMargin> margins_of(const Plates& world, Key key);

/// How fast two pieces close, given their place in `margins_of`.
using Closing = std::function<float(std::size_t pair)>;

/// A plate ends at the axis of a ridge or the foot of a trench, which stray from the mosaic's borders.
PlatePlace place_on_plates(const Plates& world, std::span<const PlateMargin> margins,
                           const Mosaic::Claims& claims, Vec3f point, const Variety& variety,
                           const Closing& given_closing = {});

Structure build_structure(const Grid& grid, const Plates& world, Key key, float land_fraction,
                          const Weathered& form);

}  // namespace terrella
