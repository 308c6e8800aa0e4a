#include "sphere/face_places.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sphere/face_places.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct FacePoints {
    Floats face, x, y;
};

/// Longitude in quarter turns, from 0 to 4.
HWY_INLINE Floats quarters_of(Floats x, Floats y) {
    const Floats quarters = atan2(y, x) * (2 / pi_f);
    return select(quarters < 0, quarters + 4, quarters);
}

HWY_INLINE FacePoints face_points_of(Triples direction, Floats quarters) {
    const Floats z = direction.z;
    const Floats along_x = quarters + 0.5F + 0.75F * z;
    const Floats against_y = quarters + 0.5F - 0.75F * z;
    const Floats i = floor(along_x);
    const Floats j = floor(against_y);
    const Floats belt_face = 4 * (1 + clamp(j - i, -1, 1)) + select(min(i, j) > 3, 0, min(i, j));

    const FacePoints belt{belt_face, along_x - i, 1 - (against_y - j)};
    const Mask polar = abs(z) > 0.666666F;
    if (!any(polar)) return belt;

    const Floats column = min(floor(quarters), 3);
    const Floats from_pole = sqrt(3 * (direction.x * direction.x + direction.y * direction.y) / (1 + abs(z)));
    const Floats east = from_pole * (quarters - column);
    const Floats west = from_pole - east;

    const Mask north = z > 0;
    return {select(polar, select(north, column, column + 8), belt.face),
            saturate(select(polar, select(north, 1 - west, east), belt.x)),
            saturate(select(polar, select(north, 1 - east, west), belt.y))};
}

}  // namespace

void find_face_places(const Points& directions, FacePlaces& places) {
    const std::span<const float> x = directions.x, y = directions.y, z = directions.z;
    const std::span<float> face = places.face, face_x = places.x, face_y = places.y;
    // Short loops let the processor overlap their turns; one long one would wait on itself.
    for (std::size_t i = 0; i < x.size(); i += lanes) store(quarters_of(load(x, i), load(y, i)), face, i);
    for (std::size_t i = 0; i < x.size(); i += lanes) {
        const FacePoints point = face_points_of({load(x, i), load(y, i), load(z, i)}, load(face, i));
        store(point.face, face, i);
        store(point.x, face_x, i);
        store(point.y, face_y, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(find_face_places);

void FacePlaces::assign(const Points& directions) {
    for (std::vector<float>* part : {&face, &x, &y}) part->resize(directions.size());
    HWY_DYNAMIC_DISPATCH(find_face_places)(directions, *this);
}

}  // namespace terrella
#endif
