#pragma once

#include "portrait/row_bins.h"
#include "portrait/staging.h"
#include "portrait/subject.h"

namespace terrella {

/// Angular blocks, each the space within some planes, and their shadows. All is on the stage.
class Blocks {
public:
    struct Block {
        static constexpr std::size_t faces = 16;

        /// Holds its shadow too.
        FilmBox box;
        Vec3f centre;
        float radius_m = 0;
        /// Each face is where a point's offset from the centre, dotted with its x, y and z, is 1.
        std::array<std::array<float, faces>, 3> planes;
        /// The share of the sun that the land leaves it.
        float sun = 1;
        /// From -1 to 1.
        float tone = 0;
        BlockOrigin origin = BlockOrigin::talus;
    };

    /// They rest on `ground`, which is the terrain as it is drawn.
    Blocks(const Subject& subject, const Terrain& ground, const Camera& camera, const Staging& staging,
           float finest_rad);

    /// Sets the row's distances, normals and shadows. Returns the block that each sample sees, or null.
    std::vector<const Block*> stand(Skin& skin) const;

private:
    Vec3f eye_, sun_;
    RowBins<Block> blocks_;
};

}  // namespace terrella
