#include "world/provinces.h"

#include "noise/noise.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// Broad patches with torn edges, drawn out by the winds from east to west.
struct Provinces {
    Key key;

    [[nodiscard]] Field at(const Points& centres) const {
        const Field tears = Noise{key["tears"], 9, 3, 0.62F}.at(centres);
        Points torn(centres.size());
        for (std::size_t i = 0; i < torn.size(); ++i) {
            torn.set(i, Vec3f{centres.x[i], centres.y[i], 1.6F * centres.z[i]} +
                            Vec3f{1, 1, -1} * (0.06F * tears[i]));
        }
        Field patches = Noise{key["patches"], 2.1F, 2, 0.4F}.at(torn);
        for (std::size_t i = 0; i < patches.size(); ++i) patches[i] += 0.48F * tears[i];
        return patches;
    }
};

}  // namespace

FieldStack provinces_of(int nside, Key key) {
    const Field provinces = make_field_by_patch(Grid::of(nside), Provinces{key});
    return {nside, {&provinces}};
}

}  // namespace terrella
