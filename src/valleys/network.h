#pragma once

#include "valleys/cache.h"
#include "valleys/hillsides.h"
#include "valleys/trunks.h"

namespace terrella {

/// All that is needed to give the ground in one square, at one level.
struct Tract {
    ReachIndex valleys;
    /// The rivers that are wide enough to see. Their beds are the surface of their water.
    ReachIndex channels;
    ChannelRules rules;

    [[nodiscard]] std::size_t bytes() const { return valleys.bytes() + channels.bytes(); }
};

/// The whole hierarchy of streams, made where it is asked for and kept while there is room.
class Network {
public:
    Network(const Grid& grid, Catchments catchments, std::vector<Scale> scales, float sea_level_m,
            std::size_t cache_bytes);

    [[nodiscard]] const Trunks& trunks() const { return trunks_; }
    [[nodiscard]] const std::vector<Scale>& scales() const { return scales_; }
    [[nodiscard]] float sea_level_m() const { return sea_level_m_; }
    [[nodiscard]] std::uint32_t seed() const { return scales_.front().key.bits32(); }

    /// The finest whose cells are still a few samples wide.
    [[nodiscard]] const Scale& scale_for(double spacing_m) const;
    /// The finest that has valleys of its own and is no finer than `scale`. Tracts are squares of this.
    [[nodiscard]] const Scale& valley_scale(const Scale& scale) const;

    [[nodiscard]] std::shared_ptr<const Tract> tract(cube::Square square, const Scale& scale) const;

    [[nodiscard]] std::vector<Reach> reaches_starting_in(cube::Square square, const Scale& valleys) const;

    /// Appends the pieces that a reach of `level` has become by `scale`.
    void add_pieces(const Reach& reach, int level, const Scale& scale, std::vector<Reach>& pieces) const;

    /// A river runs a little below the floor of its valley.
    [[nodiscard]] float surface_m(const Reach& reach, float bed_m) const;

private:
    struct Parent {
        std::vector<Reach> reaches;

        [[nodiscard]] std::size_t bytes() const { return reaches.capacity() * sizeof(Reach); }
    };

    [[nodiscard]] std::vector<Reach> reaches_near(cube::Square square, const Scale& scale,
                                                  float margin) const;
    [[nodiscard]] Tract make_tract(cube::Square square, const Scale& scale) const;

    std::vector<Scale> scales_;
    float sea_level_m_;
    Trunks trunks_;
    mutable Cache<cube::Square, Parent> parents_;
    mutable Cache<std::pair<cube::Square, int>, Tract> tracts_;
};

}  // namespace terrella
