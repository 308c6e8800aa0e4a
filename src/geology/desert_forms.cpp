#include "geology/desert_forms.h"

#include "base/numbers.h"
#include "geology/ice_cracks.h"
#include "noise/noise.h"

namespace terrella {

void add_desert_forms(const Grid& grid, const Weathered& form, Key key, Relief& relief) {
    if (form.canyons == 0 && form.lava == 0) return;
    // Rock tears much as sea ice does.
    const IceCracks rifts(key["rifts"], false, 0.3F * form.canyons, 20);
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const Field none(centres.size());
        const Field floods = form.lava == 0 ? none : Noise{key["floods"], 2.4F, 6, 0.62F}.at(centres);
        const Field cut =
            form.canyons == 0
                ? none
                : rifts.at(Noise{key["alcoves"], 7, 3, 0.45F}.warp(centres, 0.011F), 2.6F * grid.cell_size)
                      .stain;
        for (std::size_t i = 0; i < centres.size(); ++i) {
            float& height_m = relief.height_m[first + i];
            const float inland = smoothstep(0, 250, height_m);
            const float canyon = smoothstep(0, 0.4F, cut[i]) * inland;
            const float lava =
                inland * smoothstep(-0.25F, 0.4F, floods[i] + 0.62F * form.lava - 0.62F - height_m / 9000) *
                std::min(2 * form.lava, 1.0F);
            height_m = mix(height_m + 3200 * form.canyons * inland, 0.2F * height_m, canyon);
            relief.roughness_m[first + i] += 120 * canyon * (1 - canyon);
            relief.volcanism[first + i] =
                std::max({relief.volcanism[first + i], 0.9F * lava, 0.74F * std::sqrt(canyon)});
        }
    });
}

}  // namespace terrella
