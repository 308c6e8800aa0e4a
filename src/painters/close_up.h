#pragma once

#include <array>
#include <cstdint>

#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// Coordinates in fixed point, good to 6 mm on an Earth. Their differences are exact, and their bits part
/// into a lattice's cell and the place within it.
using Fixed = Vector3<std::int32_t>;
using FixedPoints = Vector3Arrays<std::int32_t>;
inline constexpr int fixed_bits = 30;

inline std::int32_t to_fixed(double coordinate) {
    return static_cast<std::int32_t>(coordinate * (1 << fixed_bits));
}

inline Fixed to_fixed(Vec3 point) {
    return {to_fixed(point.x), to_fixed(point.y), to_fixed(point.z)};
}

/// Things of octave n are about 2^-n radians in size.
constexpr float size_of_octave(int octave) {
    return 1 / static_cast<float>(1 << octave);
}

/// Points that lie close together, and the noise at them, ready for relief too fine for single precision.
class CloseUp {
public:
    /// Points are culled in runs of this many, which fill whole vectors of any width.
    static constexpr std::size_t run = 16;
    static constexpr int last_octave = 25;
    static constexpr double finest_spacing_rad = 2e-8;

    /// `directions` are whole runs, within `bounds`. Noise is made from `first_octave` to the spacing.
    void prepare(const Directions& directions, Cap bounds, float spacing, int first_octave,
                 std::uint32_t seed);

    /// Sets `turned`, which few need.
    void turn(const Directions& directions);

    [[nodiscard]] std::size_t size() const { return places.size(); }

    /// One octave of simplex noise, already faded if it is near the spacing, and 0 if finer.
    [[nodiscard]] const float* noise(int octave) const { return of_octave(noise_, octave); }
    /// That octave and all finer ones, each half the height of the last.
    [[nodiscard]] const float* fractal(int octave) const { return of_octave(fractal_, octave); }
    /// How much of an octave of noise the spacing lets through.
    [[nodiscard]] float shown(int octave) const;

    Cap cap;
    float spacing_rad = 0;
    FixedPoints places;
    /// The places in a cubic lattice that is askew to the planet.
    FixedPoints turned;
    /// The places in two simplex lattices, which alternate octaves use so that they do not line up.
    std::array<FixedPoints, 2> skewed;
    /// Spheres round the runs, padded to a whole run of runs.
    FixedPoints run_centres;
    std::vector<float> run_radii;

private:
    [[nodiscard]] const float* of_octave(const std::vector<float>& rows, int octave) const;
    void bound_runs(const Directions& directions);

    int first_octave_ = 0, end_octave_ = 0;
    /// A row for each octave, and then one of zeros.
    std::vector<float> noise_, fractal_;
};

}  // namespace terrella
