#pragma once

#include <memory>
#include <optional>

#include "painters/fine_relief.h"
#include "terrain/terrain.h"

namespace terrella {

/// The surface of a world that water has not shaped, as a function of direction: sharp at any scale, and
/// stored nowhere.
class Painter {
public:
    explicit Painter(std::optional<FineForms> fine) : fine_(std::move(fine)) {}
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    /// Sets `height_m`, `tone`, `stain` and `glow_k`, which must already be as long as `directions`. Heights
    /// have no datum yet.
    void paint(const Directions& directions, double spacing_rad, Surface& surface) const;

private:
    /// All but the fine relief, on a painting of zeros. However fine the spacing, heights must not step.
    virtual void paint_broadly(const Points& points, float spacing_rad, Painting& painting) const = 0;

    std::optional<FineForms> fine_;
};

/// A painter that is a plan, and a kernel that takes the plan and then the arguments of `paint_broadly`.
template <class Plan, class Kernel>
std::unique_ptr<Painter> painter_with(Plan plan, Kernel kernel, std::optional<FineForms> fine = {}) {
    struct Planned final : Painter {
        Planned(Plan&& own_plan, Kernel own_kernel, std::optional<FineForms>&& own_fine)
            : Painter(std::move(own_fine)), plan(std::move(own_plan)), kernel(own_kernel) {}

        void paint_broadly(const Points& points, float spacing_rad, Painting& painting) const override {
            kernel(plan, points, spacing_rad, painting);
        }

        Plan plan;
        Kernel kernel;
    };
    return std::make_unique<Planned>(std::move(plan), kernel, std::move(fine));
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
