#if defined(TERRELLA_VALLEYS_BESIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_VALLEYS_BESIDE_INL_H
#undef TERRELLA_VALLEYS_BESIDE_INL_H
#else
#define TERRELLA_VALLEYS_BESIDE_INL_H
#endif

#include "base/simd-inl.h"
#include "valleys/piece.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Where places lie beside a piece, in cells.
struct Beside {
    HWY_INLINE Beside(const Piece& piece, Triples places) {
        const Triples offset = places - spread(piece.from);
        const Floats along = dot(offset, spread(piece.along));
        share = saturate(along * piece.per_length);
        past = along - share * piece.length;
        left = dot(offset, spread(piece.left)) -
               (share - share * share) * (piece.bow + share * piece.bow_change);
        squared = past * past + left * left;
    }

    Floats share, past, left, squared;
};

/// The distance from the edge of a valley's floor, which turns smoothly into its side.
HWY_INLINE Floats off_the_floor(Floats distance, Floats floor) {
    const Floats beyond = max(distance - 0.6F * floor, 0);
    return beyond * beyond / (beyond + (0.4F * min(floor, 0.5F) + 0.012F));
}

/// The lowest slope, unless the mean of the beds nearby lies higher: a stream far above its neighbour keeps a
/// shelf to run on.
HWY_INLINE Floats hillside_m(Floats lowest_m, Floats mean_bed_m, Floats mean_climb_m) {
    const Floats above_m = min(lowest_m - mean_bed_m, 1.4F * mean_climb_m) - 0.2F * mean_climb_m;
    const Floats easing_m = 0.3F * mean_climb_m;
    return mean_bed_m + 0.2F * mean_climb_m +
           0.5F * (above_m + sqrt(above_m * above_m + easing_m * easing_m));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
