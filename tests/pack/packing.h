#pragma once

#include "pack/pack_writer.h"
#include "support/drawing.h"
#include "support/support.h"

namespace terrella::test {

/// Plains, with steep hills on a pole, on a corner of the faces and within a face.
inline std::unique_ptr<Terrain> hills() {
    Drawing drawing;
    for (const LatLon centre : {LatLon{88, 10}, {0, 45}, {-15, 100}}) {
        drawing.ring(900, centre, 2, 7).ring(-200, centre, 5, 9).ring(20, centre, 9, 11);
    }
    return drawing.line(35, {{-80, 0}}).line(5, {{10, -100}}).terrain();
}

inline PackRecipe recipe_for(const Terrain& terrain, std::size_t tile_res, int finest, double tolerance_m,
                             Encoding encoding = Encoding::u16) {
    return {terrain,
            {tile_res, 0, finest, encoding, tolerance_m > 0},
            {"hills", 1e6, {-200, 900}, ""},
            tolerance_m};
}

inline WrittenPack pack_to(const PackRecipe& recipe, const Path& path) {
    AtomicFile file(path);
    WrittenPack written = write_pack(recipe, file);
    file.commit();
    return written;
}

}  // namespace terrella::test
