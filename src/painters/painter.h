#pragma once

#include <memory>

#include "terrain/terrain.h"

namespace terrella {

/// The surface of a world that water has not shaped, as a function of direction: sharp at any scale, and
/// stored nowhere.
class Painter {
public:
    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    /// Sets `height_m`, `tone` and `stain`, and `glow_k` where anything is hot. Heights have no datum yet.
    virtual void paint(const Points& points, float spacing_rad, Surface& surface) const = 0;
};

/// A painter that is a plan, and a kernel that takes the plan and then the arguments of `paint`.
template <class Plan, class Kernel>
std::unique_ptr<Painter> painter_with(Plan plan, Kernel kernel) {
    struct Planned final : Painter {
        Planned(Plan&& own_plan, Kernel own_kernel) : plan(std::move(own_plan)), kernel(own_kernel) {}

        void paint(const Points& points, float spacing_rad, Surface& surface) const override {
            kernel(plan, points, spacing_rad, surface);
        }

        Plan plan;
        Kernel kernel;
    };
    return std::make_unique<Planned>(std::move(plan), kernel);
}

/// What every painter is made from.
struct Sitter {
    const Body& body;
    float mean_k;
    Key key;

    [[nodiscard]] float peak_m() const {
        return std::max(1000 * static_cast<float>(body.max_elevation_km), 1.0F);
    }
};

/// For a body whose subtype is not `Weathered`.
std::unique_ptr<Painter> painter_of(const Sitter& sitter);

std::unique_ptr<Painter> painter_of(const Cratered& form, const Sitter& sitter);
std::unique_ptr<Painter> painter_of(const Icy& form, const Sitter& sitter);
std::unique_ptr<Painter> painter_of(const Volcanic& form, const Sitter& sitter);
std::unique_ptr<Painter> painter_of(const Molten& form, const Sitter& sitter);
std::unique_ptr<Painter> painter_of(const Giant& form, const Sitter& sitter);

}  // namespace terrella
