// One step in time of a thin Bingham fluid that cools.
//
// Lava of thickness h under a surface s moves at the rate q for each metre of width, where
//
//     ρ g h |∇s| = τ + 3 η q / h²,
//
// and rests wherever the left side is below τ. Solving that for q would need steps as short as the square of
// the spacing. Instead each flux has a little inertia and relaxes towards its balance, so that pressure
// crosses most of a node in every step, and friction is implicit, so that lava stops dead at its yield
// strength.
//
// No face passes more than a sixth of its donor's lava in a step. Thickness therefore stays positive, and
// volume is kept, on any ground.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace terrella {

/// The nodes of a row that are woken and stepped together.
inline constexpr int strip_nodes = 16;

/// The ground of nodes that lava may not enter.
inline constexpr float wall_m = 1e9F;

/// One value a node, in rows of `pitch`. Each node holds the faces to the first three of its neighbours.
struct SheetFields {
    /// With walls everywhere.
    SheetFields(std::size_t own_pitch, std::size_t rows);

    [[nodiscard]] auto all() {
        return std::array{&ground_m,      &true_ground_m, &thickness_m, &chill,       &next_chill,
                          &fresh_hold_m2, &hold_m2,       &thickening,  &flux_m[0],   &flux_m[1],
                          &flux_m[2],     &pushed_m[0],   &pushed_m[1], &pushed_m[2], &passed_m[0],
                          &passed_m[1],   &passed_m[2]};
    }

    std::size_t pitch;
    /// What the lava feels, and the same without walls or invented bumps.
    std::span<float> ground_m, true_ground_m;
    std::span<float> thickness_m;
    /// From 0 at the vent to 1 when it has set.
    std::span<float> chill, next_chill;
    /// The spacing times τ/ρg for fresh lava here.
    std::span<float> fresh_hold_m2;
    /// That for the lava that is here, and how many times as viscous as fresh lava it is.
    std::span<float> hold_m2, thickening;
    /// The thickness that crosses each face in a step, what would without friction, and what has so far.
    std::array<std::span<float>, 3> flux_m, pushed_m, passed_m;

private:
    std::shared_ptr<float> storage_;
};

/// Strips are named by the index of their first node. Their neighbours must lie within the fields.
using Strips = std::span<const std::size_t>;

/// Moves lava over the faces of the `open` strips. All other faces must carry no flux, and `reached` must
/// hold the strips on both sides of those that do. A fall of `drag_m3` carries a flux of 1 m of fresh lava 1
/// m thick.
void move_lava(SheetFields& fields, Strips open, Strips reached, float drag_m3);

/// Clears the flux of strips where lava hardly moves, and lists the others.
void stop_still_lava(SheetFields& fields, Strips strips, std::vector<std::size_t>& moving);

/// Adds the flux of so many steps to what has passed.
void record_passage(SheetFields& fields, Strips strips, float steps);

struct Cooling {
    /// The chill of still lava grows by this over the square of its thickness.
    float rate_m2 = 0;
    /// Lava with this much flux cools half as fast, since motion keeps breaking its crust.
    float stirring_m = 0;
    /// The logarithms of how many times stronger, and more viscous, lava is once it has set.
    float strengthening = 0, thickening = 0;
    /// It is as stiff as lava with this chill, plus this share of its own.
    float shared_chill = 0, own_share = 1;
};

void cool_lava(SheetFields& fields, Strips strips, const Cooling& cooling);

}  // namespace terrella
