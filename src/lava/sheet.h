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
};

/// Lava on a lattice. Only the nodes near lava exist, so the size of the map costs nothing.
class Sheet {
public:
    Sheet(const LavaBed& bed, const Lattice& lattice, const Rheology& rheology, const Unevenness& unevenness);

    /// Lets `pour` reach the open nodes round a place.
    void add_source(EastNorth place, double radius_m);
    /// Shares fresh lava evenly between the sources.
    void pour(double volume_m3);
    void advance(double seconds);

    /// Whether any node's thickness is changing by this much in a step.
    [[nodiscard]] bool moves_by(float thickness_m) const;
    [[nodiscard]] SpreadLava finish();

private:
    struct Source {
        LatticeNode node;
        double share = 0;
    };

    [[nodiscard]] bool is_blocked(LatticeNode node) const;
    void grow_round(LatticeNode node);
    void wake_round(LatticeNode first, LatticeNode last, int reach);
    void wake_strip(LatticeNode first);
    void wake_ahead(int reach);
    void record_passage();

    const LavaBed& bed_;
    Lattice lattice_;
    Rheology rheology_;
    Unevenness unevenness_;
    /// Heights are kept from here, where floats are fine.
    double datum_m_;

    LatticeWindow window_;
    SheetFields fields_{0, 0};
    std::vector<std::uint8_t> is_awake_;
    std::vector<std::size_t> strips_;

    std::vector<Source> sources_;
    int source_count_ = 0;
    std::vector<LatticeNode> drains_;
    double drained_m_ = 0;
    int steps_ = 0;
};

}  // namespace terrella
