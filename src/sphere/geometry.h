// Coordinates. Geometry is done on the unit sphere, and a radius is applied last.
//
//   Directions   right-handed: x through latitude 0, longitude 0; y through 90° east; z north.
//   LatLon       degrees; north and east are positive; longitude runs from -180 to 180.
//   Rasters      cell-centred, longitude -180 at the left edge and north at the top.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "base/random.h"

namespace terrella {

template <class T>
struct Vector3 {
    T x = 0, y = 0, z = 0;

    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vector3 operator*(Vector3 a, T scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
    friend constexpr bool operator==(Vector3, Vector3) = default;
    friend constexpr T dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend constexpr Vector3 cross(Vector3 a, Vector3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend T length(Vector3 a) { return std::sqrt(dot(a, a)); }
    /// The zero vector stays zero.
    friend Vector3 normalized(Vector3 a) { return dot(a, a) > 0 ? a * (1 / length(a)) : a; }

    template <class Other>
    [[nodiscard]] constexpr Vector3<Other> as() const {
        return {static_cast<Other>(x), static_cast<Other>(y), static_cast<Other>(z)};
    }
};

using Vec3 = Vector3<double>;
using Vec3f = Vector3<float>;

/// Many vectors, laid out for vector instructions.
template <class T>
struct Vector3Arrays {
    std::vector<T> x, y, z;

    Vector3Arrays() = default;
    explicit Vector3Arrays(std::size_t count) : x(count), y(count), z(count) {}

    [[nodiscard]] std::size_t size() const { return x.size(); }
    Vector3<T> operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }

    void set(std::size_t i, Vector3<T> value) {
        x[i] = value.x;
        y[i] = value.y;
        z[i] = value.z;
    }

    void resize(std::size_t count) {
        for (std::vector<T>* axis : {&x, &y, &z}) axis->resize(count);
    }

    /// Copies `count` vectors of `from`, starting at `first`, in this precision.
    template <class Other>
    void assign(const Vector3Arrays<Other>& from, std::size_t first, std::size_t count) {
        x.assign(from.x.data() + first, from.x.data() + first + count);
        y.assign(from.y.data() + first, from.y.data() + first + count);
        z.assign(from.z.data() + first, from.z.data() + first + count);
    }
};

/// Unit vectors, exact to well under a millimetre on any planet.
using Directions = Vector3Arrays<double>;

/// Good to about a metre on an Earth: enough for whole-planet work.
using Points = Vector3Arrays<float>;

struct LatLon {
    double lat_deg = 0;
    double lon_deg = 0;
};

Vec3 direction_of(LatLon place);
LatLon place_of(Vec3 direction);

/// All that lies within a straight-line distance of a direction, on the unit sphere.
struct Cap {
    Vec3 centre;
    double radius = 0;

    [[nodiscard]] bool holds(Vec3 direction) const {
        return dot(direction - centre, direction - centre) <= radius * radius;
    }
};

/// Unit vectors along the ground. At a pole they are those of longitude 0.
template <class T>
struct Compass {
    explicit Compass(Vector3<T> up)
        : east(up.x == 0 && up.y == 0 ? Vector3<T>{0, 1, 0} : normalized(Vector3<T>{-up.y, up.x, 0})),
          north(cross(up, east)) {}

    Vector3<T> east;
    Vector3<T> north;
};

/// Turns `point` anticlockwise about the unit vector `axis`, as seen from its tip.
Vec3f rotated(Vec3f point, Vec3f axis, float angle_rad);

/// Uniform over the sphere.
Vec3f random_direction(Key key);

/// The `index`th of `count` directions that cover the sphere evenly.
Vec3f spiral_direction(std::size_t index, std::size_t count);

}  // namespace terrella
