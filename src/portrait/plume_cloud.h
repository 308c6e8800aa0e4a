#pragma once

#include "portrait/specks.h"
#include "portrait/staging.h"
#include "portrait/umbrella.h"

namespace terrella {

/// An umbrella as one camera sees it. What lies before each depth is summed once, on a coarse film.
class PlumeCloud {
public:
    /// `daylight` is 1 by day, and far less at night. `size` is the picture's width in pixels.
    PlumeCloud(const Umbrella& umbrella, bool is_over_lava, const Camera& camera, const Staging& staging,
               Vec3f daylight, std::size_t size);

    void draw(Skin& skin, Points& light) const;

private:
    static constexpr int slices = 28;

    struct Haze {
        Vec3f light;
        float opacity = 0;
    };

    /// Slices lie closest at the vent, where the plume is densest.
    [[nodiscard]] float depth_of(float slice) const;
    [[nodiscard]] float slice_of(float depth_m) const;

    Vec3f forward_;
    float vent_depth_m_, reach_m_;
    /// The share of it that is shown where the ground is close behind.
    float before_ground_;
    int columns_, rows_;
    /// Row by row, and for each place from the nearest slice.
    std::vector<Haze> hazes_;
};

/// Some of a plume's own particles, which give it its grain.
void add_grains(const Subject& subject, const KeyedPlume& keyed, const Staging& staging, Vec3f eye,
                Vec3f daylight, Specks& specks);

}  // namespace terrella
