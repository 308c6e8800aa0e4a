#pragma once

#include "view/scene.h"

namespace terrella {

struct ShadedRow {
    /// Linear.
    Points light;
    /// 1 for a sample on water or its ice, and otherwise 0.
    std::vector<float> water;
    /// Only with a scenery.
    Skin skin;
};

/// `row` counts from the top of `sight`.
void shade_row(const ViewScene& scene, const Sight& sight, std::size_t row, ShadedRow& shaded);

}  // namespace terrella
