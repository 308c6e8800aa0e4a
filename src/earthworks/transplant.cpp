#include "earthworks/transplant.h"

#include <optional>

#include "earthworks/shaping.h"
#include "plane/fill.h"
#include "plane/filters.h"
#include "plane/patch.h"

namespace terrella {
namespace {

/// Where one piece is taken from, and how it is laid.
struct Graft {
    int column = 0, row = 0;
    /// Its bits mirror the piece in each axis, and swap the axes.
    std::uint32_t symmetry = 0;
    float gain = 1;

    [[nodiscard]] float at(const Raster& detail_m, int right, int down) const {
        if ((symmetry & 4) != 0) std::swap(right, down);
        return gain * detail_m.clamped(column + ((symmetry & 1) != 0 ? -right : right),
                                       row + ((symmetry & 2) != 0 ? -down : down));
    }
};

/// Taking the blur away twice leaves nothing of a steady curve, which would raise or sink a whole piece.
Raster detail_of(Raster height_m, double grain_m) {
    for (int pass = 0; pass < 2; ++pass) merge(softened(height_m, grain_m), height_m, std::minus<>());
    return height_m;
}

/// What is known of the ground, on a grid that is coarse enough to be cheap.
class Survey {
public:
    Survey(const Raster& detail_m, const Raster& damage, int piece_cells)
        : fine_(detail_m.grid), piece_m_(piece_cells * fine_.cell_m) {
        const int times = std::max(piece_cells / 4, 1);
        const auto gathered = [&](const auto& value_of) {
            const auto where_sound = [&](int x, int y) { return damage(x, y) > 0 ? 0 : value_of(x, y); };
            return blurred(averaged_down(make_raster(fine_, where_sound), times), 0.6 * piece_m_);
        };
        sound_share_ = gathered([](int, int) { return 1.0F; });
        // Roots keep one cliff from outweighing the plain beside it.
        root_sum_ = gathered([&](int x, int y) { return std::sqrt(std::abs(detail_m(x, y))); });
        clearance_m_ = distance_m(averaged_down(damage, times), to_float(3 * piece_m_));
        const PlaneGrid& grid = clearance_m_.grid;
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column) {
                if (is_sound(grid.centre_of(column, row))) sound_.push_back(grid.centre_of(column, row));
            }
        }
    }

    [[nodiscard]] bool is_near_damage(EastNorth place) const {
        return clearance_m_.bilinear(place) < 1.6 * piece_m_;
    }

    [[nodiscard]] std::optional<Graft> graft_for(EastNorth place, Key key) const {
        std::vector<EastNorth> sources = candidates(place, key["candidates"]);
        if (sources.empty()) return std::nullopt;
        std::ranges::stable_sort(sources, {}, [&](EastNorth source) { return roughness_m(source); });
        // The roughest hold landmarks, which would be seen twice, or traces that no one has mapped.
        sources.resize(sources.size() * 3 / 4);
        const double usual_m =
            roughness_m(sources[key["rank"].below(static_cast<std::uint32_t>(sources.size()))]);
        const double wanted_m =
            mix<double>(usual_m, roughness_m(place), smoothstep(0.005F, 0.05F, sound_share_.bilinear(place)));
        const EastNorth source = std::ranges::min(
            sources, {}, [&](EastNorth other) { return std::abs(roughness_m(other) - wanted_m); });
        // Ground nearby has a grain that is worth keeping.
        const bool is_near = length(source - place) < 12 * piece_m_ && sound_share_.bilinear(place) > 0.005F;
        return Graft{to_int(fine_.column_at(source)), to_int(fine_.row_at(source)),
                     is_near ? 0 : key["symmetry"].below(8),
                     to_float(std::min(wanted_m / (roughness_m(source) + 1e-9), 1.0))};
    }

private:
    /// Of the sound ground round a place.
    [[nodiscard]] double roughness_m(EastNorth place) const {
        return square(root_sum_.bilinear(place) / (sound_share_.bilinear(place) + 1e-9));
    }

    [[nodiscard]] bool is_sound(EastNorth place) const {
        return std::min<double>(fine_.inset_m(place), clearance_m_.bilinear(place)) >= 1.3 * piece_m_;
    }

    /// From ever further away and then from anywhere, until there are enough.
    [[nodiscard]] std::vector<EastNorth> candidates(EastNorth place, Key key) const {
        constexpr std::size_t enough = 12, nearby_tries = 60;
        std::vector<EastNorth> found;
        double reach_m = 3 * piece_m_;
        for (std::size_t attempt = 0; found.size() < enough && !sound_.empty(); ++attempt, reach_m *= 1.03) {
            const Key own = key[attempt];
            const EastNorth nearby =
                place + EastNorth{own[0].between(-1, 1), own[1].between(-1, 1)} * reach_m;
            if (attempt >= nearby_tries) {
                found.push_back(sound_[own.below(static_cast<std::uint32_t>(sound_.size()))]);
            } else if (is_sound(nearby)) {
                found.push_back(nearby);
            }
        }
        return found;
    }

    PlaneGrid fine_;
    double piece_m_;
    Raster sound_share_, root_sum_, clearance_m_;
    std::vector<EastNorth> sound_;
};

/// Blends pieces that are `piece` cells apart. `graft_at(place, key)` chooses each, or none.
template <class GraftAt>
Raster mosaic(const Raster& detail_m, const PlaneGrid& grid, int piece, Key key, const GraftAt& graft_at) {
    const PlaneGrid knots{grid.columns / piece + 2, grid.rows / piece + 2, 1, {}};
    std::vector<std::optional<Graft>> grafts(knots.size());
    for_each_cell(knots, [&](int column, int row) {
        const std::size_t knot = knots.index_of(column, row);
        grafts[knot] = graft_at(grid.centre_of(column * piece, row * piece), key[knot]);
    });
    return make_raster(grid, [&](int column, int row) {
        const int left = column / piece, top = row / piece;
        const auto graft_of = [&](int corner) -> const auto& {
            return grafts[knots.index_of(left + corner % 2, top + corner / 2)];
        };
        if (!graft_of(0) && !graft_of(1) && !graft_of(2) && !graft_of(3)) return 0.0F;
        const float across = to_float(column % piece) / to_float(piece),
                    down = to_float(row % piece) / to_float(piece);
        float sum_m = 0, squares = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const auto& graft = graft_of(corner);
            const float weight = smoothstep(0, 1, corner % 2 == 0 ? 1 - across : across) *
                                 smoothstep(0, 1, corner < 2 ? 1 - down : down);
            squares += square(weight);
            if (graft)
                sum_m += weight * graft->at(detail_m, column % piece - corner % 2 * piece,
                                            row % piece - corner / 2 * piece);
        }
        // A plain mean of unrelated pieces would be smoother than any of them.
        return sum_m / std::sqrt(squares);
    });
}

}  // namespace

Raster transplanted_roughness(const Raster& height_m, const Raster& damage, double grain_m, double piece_m,
                              Key key) {
    const PlaneGrid& grid = height_m.grid;
    const int piece = std::max(to_int(piece_m / grid.cell_m), 4);
    const Raster detail_m = detail_of(height_m, grain_m);
    const Survey survey(detail_m, damage, piece);

    return mosaic(detail_m, grid, piece, key, [&](EastNorth place, Key own) {
        return survey.is_near_damage(place) ? survey.graft_for(place, own) : std::nullopt;
    });
}

Raster borrowed_roughness(const Raster& donor_m, const PlaneGrid& grid, Key key) {
    const PlaneGrid& own_grid = donor_m.grid;
    const int piece = std::clamp(std::min(own_grid.columns, own_grid.rows) / 5, 1, 96);
    const Raster detail_m = detail_of(donor_m, piece * own_grid.cell_m / 3);
    return mosaic(detail_m, grid, piece, key, [&](EastNorth, Key own) {
        const auto within = [&](Key axis, int count) {
            return piece + to_int(axis.unit() * to_float(count - 2 * piece));
        };
        // Only half turns, since pieces whose grain crossed would look woven.
        return std::optional(
            Graft{within(own[0], own_grid.columns), within(own[1], own_grid.rows), 3 * own[2].below(2)});
    });
}

void fill_with_relief(Raster& height_m, const Raster& relief_m, double stiff_cells) {
    Raster bend_m = make_raster(height_m.grid, [&](int x, int y) { return height_m(x, y) - relief_m(x, y); });
    fill_voids(bend_m, stiff_cells);
    for_each_cell(height_m.grid, [&](int x, int y) {
        if (std::isnan(height_m(x, y))) height_m(x, y) = bend_m(x, y) + relief_m(x, y);
    });
}

void mend_voids(Raster& height_m, Key key) {
    if (count_voids(height_m) == 0) return;
    const double cell_m = height_m.grid.cell_m;
    const Raster voids = make_raster(height_m.grid, [&](int x, int y) { return std::isnan(height_m(x, y)); });
    Raster smooth_m = height_m;
    fill_voids(smooth_m);
    fill_with_relief(height_m, transplanted_roughness(smooth_m, voids, 3 * cell_m, 16 * cell_m, key), 4);
}

}  // namespace terrella
