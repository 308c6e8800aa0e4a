#pragma once

#include <algorithm>
#include <functional>

#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella::test {

/// Ground given by formulas of metres east and north of a place, on a planet of radius 1000 km with a sea.
class Sketch final : public Terrain {
public:
    static constexpr double radius_m = 1e6;
    using Formula = std::function<double(double east_m, double north_m)>;

    Sketch(LatLon origin, Formula height_m, Formula water_m = {}, std::vector<River> rivers = {})
        : Terrain({"Sketch", radius_m, true, -4000, 4000, {}}),
          plane_({origin, 2}, 2, radius_m),
          height_m_(std::move(height_m)),
          water_m_(std::move(water_m)),
          rivers_(std::move(rivers)) {}

    void heights(const Directions& directions, double, std::span<float> heights_m) const override {
        fill(height_m_, directions, heights_m);
    }

    [[nodiscard]] bool has_surface() const override { return water_m_ != nullptr; }

    void surface(const Directions& directions, double, Surface& surface) const override {
        surface.resize(directions.size());
        fill(height_m_, directions, surface.height_m);
        fill(water_m_, directions, surface.lake_depth_m);
        std::ranges::fill(surface.temperature_k, 285.0F);
        std::ranges::fill(surface.moisture, 0.6F);
        std::ranges::fill(surface.ice, -20.0F);
    }

    [[nodiscard]] std::vector<River> rivers_in(Cap, double) const override { return rivers_; }

private:
    void fill(const Formula& formula, const Directions& directions, std::span<float> values) const {
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Spot spot = plane_.spot_of(directions[i]);
            values[i] =
                static_cast<float>(std::isnan(spot.x) ? formula(3e6, 0) : formula(spot.x - 1, 1 - spot.y));
        }
    }

    Window plane_;
    Formula height_m_, water_m_;
    std::vector<River> rivers_;
};

}  // namespace terrella::test
