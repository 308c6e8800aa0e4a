#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "body/body.h"
#include "sphere/geometry.h"
#include "terrain/plate_edge.h"
#include "terrain/river.h"

namespace terrella {

/// What is true of a terrain as a whole.
struct Planet {
    std::string name;
    double radius_m = 0;
    /// Whether ground at or below 0 m is under water.
    bool has_sea = false;
    /// Every height lies within these.
    float lowest_m = 0;
    float highest_m = 0;
    /// Of a simulated world.
    std::optional<Body> body;
    /// For any other: as `Body::color_ramp`.
    std::string color_ramp = {};

    /// Whether the sea has a shore to draw, as one under a shell of ice or of lava does not.
    [[nodiscard]] bool has_shores() const { return has_sea && (!body || body->is_weathered()); }
};

/// The ground and what lies on it, one value a direction. All are continuous, so that edges can be
/// drawn smoothly; signed ones have their edge at 0.
struct Surface {
    std::vector<float> height_m;
    /// Positive under a lake, or a river that is wider than the spacing.
    std::vector<float> lake_depth_m;
    std::vector<float> temperature_k;
    /// Rain over rain plus potential evaporation: 0 is bone dry, and above 0.5 is humid.
    std::vector<float> moisture;
    /// Positive under an ice cap or, at sea, an ice shelf.
    std::vector<float> ice;
    /// 0 is soil, 1 dune sand and -1 salt. On ice, 1 is an open crack.
    std::vector<float> substrate;
    /// 0 is quiet ground, and 1 the heart of a volcanic field.
    std::vector<float> volcanism;
    /// Local variety in rock and soil, mostly within ±1.
    std::vector<float> mottle;

    // Only a painted world sets these.
    /// From 0 for its darkest ground or cloud to 1 for its brightest.
    std::vector<float> tone;
    /// How much of its warm stain lies over that or, if negative, of its cool one.
    std::vector<float> stain;
    /// The temperature of what is hot enough to matter, and otherwise 0.
    std::vector<float> glow_k;

    // Only a volcanic site sets these. `resize` empties them, and so they stay where none is near.
    /// How much of the ground it hides.
    std::vector<float> coat;
    /// Red, green and blue, in sRGB.
    std::array<std::vector<float>, 3> coat_color;

    [[nodiscard]] std::size_t size() const { return height_m.size(); }
    void resize(std::size_t count);
};

/// A month is a twelfth of the body's year. Month 3 holds the northern spring equinox, as March does.
inline constexpr int months = 12;
/// In place of a month from 1 to 12.
inline constexpr int whole_year = 0;

/// Means over a month or the year, one value a direction.
struct Weather {
    std::vector<float> temperature_k;
    /// A rate, for a month as for the year: mm per 365 days.
    std::vector<float> rain_mm;
    /// Near the ground, towards the east and north.
    std::vector<float> wind_east_m_s, wind_north_m_s;
    /// At the sea's surface, and 0 on land.
    std::vector<float> current_east_m_s, current_north_m_s;
    /// The share of the land under snow, or of the sea under ice.
    std::vector<float> snow;

    void resize(std::size_t count);
};

/// What a terrain with a surface can give besides heights.
enum class Layer : std::uint8_t { temperature, rain, moisture, biome, plate, basin, clouds, koppen };

struct LayerKind {
    std::string_view name;
    std::string_view unit;
    /// Whether its values are whole numbers that name classes.
    bool is_class;
};

/// In the order of `Layer`. Plates count from 0; basins from 1, the largest, with 0 at sea. Köppen classes
/// are numbered in `climate/koppen.h`.
inline constexpr std::array<LayerKind, 8> layer_kinds{{{"temperature", "K", false},
                                                       {"rain", "mm per 365 days", false},
                                                       {"moisture", "", false},
                                                       {"biome", "", true},
                                                       {"plate", "", true},
                                                       {"basin", "", true},
                                                       {"clouds", "", false},
                                                       {"koppen", "", true}}};

/// Any source of ground. It is immutable, and safe to call from many threads.
///
/// Each call answers for a batch of directions, fastest when they lie close together. `spacing_m` is
/// how far apart the caller's samples are: finer detail is left out, so that it cannot alias. An
/// answer never depends on what else is in the batch.
class Terrain {
public:
    explicit Terrain(Planet planet) : planet_(std::move(planet)) {}
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;
    virtual ~Terrain() = default;

    [[nodiscard]] const Planet& planet() const { return planet_; }

    /// Metres above sea level, or above the mean radius where there is no sea.
    virtual void heights(const Directions& directions, double spacing_m,
                         std::span<float> heights_m) const = 0;

    /// Without one, `surface` and `layer` throw an `Error` that says so, and there are no rivers.
    [[nodiscard]] virtual bool has_surface() const { return false; }
    virtual void surface(const Directions& directions, double spacing_m, Surface& surface) const;
    virtual void layer(Layer layer, const Directions& directions, double spacing_m,
                       std::span<float> values) const;
    /// For a `month` from 1 to 12, or the `whole_year`. It throws an `Error` where there is no climate.
    virtual void weather(int month, const Directions& directions, double spacing_m, Weather& weather) const;
    /// What the plate under each direction does at its nearest edge.
    virtual void plate_edges(const Directions& directions, std::span<PlateEdge> edges) const;
    /// The whole planet's great rivers.
    [[nodiscard]] virtual std::span<const River> rivers() const { return {}; }
    /// All that are worth drawing at a spacing, with the bends that it can show. They may run on outside
    /// `cap`.
    [[nodiscard]] virtual std::vector<River> rivers_in(Cap cap, double spacing_m) const;

private:
    Planet planet_;
};

}  // namespace terrella
