#include "earthworks/transplant.h"

#include <optional>

#include "earthworks/shaping.h"
#include "plane/fill.h"
#include "plane/filters.h"

namespace terrella {
namespace {

/// Where one piece is taken from.
struct Graft {
    int columns_away = 0, rows_away = 0;
    double misfit = 0, roughness = 0;
};

/// What is known of the ground, on a grid that is coarse enough to be cheap.
class Survey {
public:
    Survey(const Raster& height_m, const Raster& detail_m, const Raster& damage, int piece_cells)
        : fine_(height_m.grid), piece_m_(piece_cells * fine_.cell_m) {
        const int times = std::max(piece_cells / 4, 1);
        broad_m_ = blurred(averaged_down(height_m, times), piece_m_ / 2);
        roughness_ = blurred(
            averaged_down(make_raster(fine_, [&](int x, int y) { return square(detail_m(x, y)); }), times),
            piece_m_ / 2);
        clearance_m_ = distance_m(averaged_down(damage, times), to_float(3 * piece_m_));
        const PlaneGrid& grid = clearance_m_.grid;
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column) {
                if (is_sound(grid.centre_of(column, row))) sound_.push_back(grid.centre_of(column, row));
            }
        }
    }

    [[nodiscard]] bool is_near_damage(EastNorth place) const {
        return clearance_m_.bilinear(place) < 2 * piece_m_;
    }

    [[nodiscard]] std::optional<Graft> graft_for(EastNorth place, Key key) const {
        std::vector<Graft> found = candidates(place, key);
        if (found.empty()) return std::nullopt;
        std::ranges::stable_sort(found, {}, &Graft::misfit);
        found.resize(divide_up(found.size(), 2));
        // The roughest hold landmarks, which would be seen twice, or traces that no one has mapped.
        std::ranges::stable_sort(found, {}, &Graft::roughness);
        return found[found.size() * 2 / 5];
    }

private:
    [[nodiscard]] double slope_at(EastNorth place) const {
        const PlaneGrid& grid = broad_m_.grid;
        return length(broad_m_.gradient(std::clamp(to_int(grid.column_at(place) + 0.5), 0, grid.columns - 1),
                                        std::clamp(to_int(grid.row_at(place) + 0.5), 0, grid.rows - 1)));
    }

    [[nodiscard]] bool is_sound(EastNorth place) const {
        return std::min<double>(fine_.inset_m(place), clearance_m_.bilinear(place)) >= 1.3 * piece_m_;
    }

    /// From ever further away and then from anywhere, until there are enough.
    [[nodiscard]] std::vector<Graft> candidates(EastNorth place, Key key) const {
        constexpr std::size_t enough = 12, nearby_tries = 60;
        const double slope = slope_at(place);
        std::vector<Graft> found;
        double reach_m = 3 * piece_m_;
        for (std::size_t attempt = 0; found.size() < enough && !sound_.empty(); ++attempt, reach_m *= 1.03) {
            const Key own = key[attempt];
            const EastNorth source =
                attempt < nearby_tries
                    ? place + EastNorth{own[0].between(-1, 1), own[1].between(-1, 1)} * reach_m
                    : sound_[own.below(static_cast<std::uint32_t>(sound_.size()))];
            if (attempt < nearby_tries && !is_sound(source)) continue;
            const EastNorth cells = (source - place) * (1 / fine_.cell_m);
            found.push_back({to_int(cells.east_m), to_int(-cells.north_m), std::abs(slope_at(source) - slope),
                             roughness_.bilinear(source)});
        }
        return found;
    }

    PlaneGrid fine_;
    double piece_m_;
    Raster broad_m_, roughness_, clearance_m_;
    std::vector<EastNorth> sound_;
};

}  // namespace

Raster transplanted_roughness(const Raster& height_m, const Raster& damage, double grain_m, double piece_m,
                              Key key) {
    const PlaneGrid& grid = height_m.grid;
    const int piece = std::max(to_int(piece_m / grid.cell_m), 4);
    Raster detail_m = blurred(height_m, grain_m);
    parallel_each(grid.size(), [&](std::size_t cell) {
        detail_m.values[cell] = height_m.values[cell] - detail_m.values[cell];
    });
    const Survey survey(height_m, detail_m, damage, piece);

    const PlaneGrid knots{grid.columns / piece + 2, grid.rows / piece + 2, 1, {}};
    std::vector<std::optional<Graft>> grafts(knots.size());
    for_each_cell(knots, [&](int column, int row) {
        const EastNorth place = grid.centre_of(column * piece, row * piece);
        const std::size_t knot = knots.index_of(column, row);
        if (survey.is_near_damage(place)) grafts[knot] = survey.graft_for(place, key[knot]);
    });
    return make_raster(grid, [&](int column, int row) {
        const float across = to_float(column % piece) / to_float(piece),
                    down = to_float(row % piece) / to_float(piece);
        float sum_m = 0, squares = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const auto& graft = grafts[knots.index_of(column / piece + corner % 2, row / piece + corner / 2)];
            const float weight = smoothstep(0, 1, corner % 2 == 0 ? 1 - across : across) *
                                 smoothstep(0, 1, corner < 2 ? 1 - down : down);
            squares += square(weight);
            if (graft)
                sum_m += weight * detail_m.clamped(column + graft->columns_away, row + graft->rows_away);
        }
        // A plain mean of unrelated pieces would be smoother than any of them.
        return sum_m / std::sqrt(squares);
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
