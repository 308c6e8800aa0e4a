#include "sphere/geometry.h"

#include "base/numbers.h"

namespace terrella {
namespace {

Vec3f direction_at_height(double z, double lon_rad) {
    const double ring = std::sqrt(1 - z * z);
    return Vec3{ring * std::cos(lon_rad), ring * std::sin(lon_rad), z}.as<float>();
}

}  // namespace

Vec3 direction_of(LatLon place) {
    const double lat = radians(place.lat_deg);
    const double lon = radians(place.lon_deg);
    return {std::cos(lat) * std::cos(lon), std::cos(lat) * std::sin(lon), std::sin(lat)};
}

LatLon place_of(Vec3 direction) {
    const double ring = std::sqrt(square(direction.x) + square(direction.y));
    return {degrees(std::atan2(direction.z, ring)), degrees(std::atan2(direction.y, direction.x))};
}

Vec3f rotated(Vec3f point, Vec3f axis, float angle_rad) {
    const float cosine = std::cos(angle_rad);
    return point * cosine + cross(axis, point) * std::sin(angle_rad) +
           axis * (dot(axis, point) * (1 - cosine));
}

Vec3f random_direction(Key key) {
    return direction_at_height(key["z"].between(-1, 1), 2 * pi * key["lon"].unit());
}

Vec3f spiral_direction(std::size_t index, std::size_t count) {
    return direction_at_height(1 - (2 * to_double(index) + 1) / to_double(count),
                               2 * pi * std::numbers::phi * to_double(index));
}

}  // namespace terrella
