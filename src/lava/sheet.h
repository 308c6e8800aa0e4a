#pragma once

#include <cstdint>

#include "base/random.h"
#include "lava/bed.h"
#include "lava/sheet_step.h"
#include "lava/spread_lava.h"

namespace terrella {

/// Strength and viscosity are divided by the weight of a cubic metre, ρg.
struct Rheology {
    double strength_m = 0, viscosity_m_s = 0;
    /// Lava h thick sets in h² over this.
    double cooling_m2_s = 0;
    /// How many times stronger, and more viscous, it is by then.
    double strengthening = 1, thickening = 1;
};

/// Bumps too small for the ground's map, which steer a flow into lobes.
struct Unevenness {
    Key key{0};
    double height_m = 0, width_m = 1;
    /// The spread of the logarithm of the yield strength.
    double strength = 0;
    /// From 0 for lava in one piece, which shares its heat, to 1 for lobes that each cool alone.
    double parting = 0;
};

/// Lava on a lattice. Only the nodes near lava exist, so the size of the map costs nothing.
class Sheet {
public:
    static constexpr int steps_a_round = 8;

    /// Lava that gets `drain_m` beyond the map is let go.
    Sheet(const LavaBed& bed, const Lattice& lattice, const Rheology& rheology, const Unevenness& unevenness,
          double drain_m);

    /// Lets fresh lava reach the open nodes round a place.
    void add_source(EastNorth place, double radius_m);
    /// Takes `steps_a_round` steps in this time, and meanwhile shares fresh lava evenly between the sources.
    void advance(double seconds, double fresh_m3);

    [[nodiscard]] bool is_at_rest() const { return moving_.empty(); }
    [[nodiscard]] double drained_m3() const { return drained_m_ * lattice_.node_area_m2(); }
    [[nodiscard]] SpreadLava finish();

private:
    enum class State : std::uint8_t { asleep, awake, reached };
    /// The run of a strip's nodes round which all are awake, and to what distance.
    struct Surrounded {
        int first = 0, last = 0, reach = 0;

        bool operator==(const Surrounded&) const = default;
    };

    [[nodiscard]] bool is_blocked(LatticeNode node) const;
    [[nodiscard]] double mean_chill() const;
    void grow_round(LatticeNode node);
    void wake_round(LatticeNode first, LatticeNode last, int reach);
    void wake_strip(LatticeNode first);
    void wake_node(LatticeNode node, double bump_m, double strength);
    void wake_ahead(Strips strips, int reach);
    void pour(double volume_m3);
    void find_moving();

    const LavaBed& bed_;
    Lattice lattice_;
    Rheology rheology_;
    Unevenness unevenness_;
    double drain_m_;
    /// Heights are kept from here, where floats are fine.
    double datum_m_;

    LatticeWindow window_;
    SheetFields fields_{0, 0};
    std::vector<State> states_;
    std::vector<Surrounded> surrounded_;
    /// In order: all that are awake, those where lava moves, and those that it can reach from there.
    std::vector<std::size_t> strips_, moving_, reached_;

    std::vector<WeightedNode> sources_;
    int source_count_ = 0;
    std::vector<LatticeNode> drains_;
    double drained_m_ = 0;
};

}  // namespace terrella
