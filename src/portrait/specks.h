#pragma once

#include "portrait/row_bins.h"

namespace terrella {

/// A ball that moves while the shutter is open. Its points are on the stage.
struct Streak {
    Vec3f from, to;
    float radius_m = 0;
    /// What it adds where it covers a sample, and the share that it hides of what is behind.
    Vec3f light;
    float opacity = 0;
};

/// Small things in the sky: sparks, grains and stars. One that is smaller than a pixel is drawn that large,
/// and fainter.
class Specks {
public:
    /// `size` is the picture's width in pixels.
    Specks(const Camera& camera, std::size_t size)
        : camera_(camera), size_(size), least_(0.75F / to_float(size)) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Later ones are drawn over earlier.
    void add(const Streak& streak);
    /// `light` is how bright its pixel is.
    void add_star(Vec3f way, Vec3f light);
    void draw(Skin& skin, Points& light) const;

private:
    /// In the units of its box.
    struct Speck {
        FilmBox box;
        float x, y, run_x, run_y, radius;
        float distance_m;
        Vec3f light;
        float opacity;
    };

    Camera camera_;
    std::size_t size_;
    float least_;
    RowBins<Speck> specks_;
};

}  // namespace terrella
