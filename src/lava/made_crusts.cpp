#include "lava/made_crusts.h"

#include <numeric>

#include "lava/lattice.h"
#include "noise/noise.h"
#include "plane/patch.h"

namespace terrella {
namespace {

const PlaneGrid made_grid = PlaneGrid::square_round({}, 400, 0.07);

Raster standardised(Raster relief) {
    const double sum = std::accumulate(relief.values.begin(), relief.values.end(), 0.0);
    for (float& value : relief.values) value -= to_float(sum / to_double(relief.values.size()));
    const double squares =
        std::inner_product(relief.values.begin(), relief.values.end(), relief.values.begin(), 0.0);
    const float spread = to_float(std::sqrt(squares / to_double(relief.values.size())));
    for (float& value : relief.values) value /= spread;
    return relief;
}

/// `stretch` draws it out from north to south.
Raster noise_raster(const Noise& noise, double stretch = 1) {
    const Raster x =
        make_raster(made_grid, [](int column, int row) { return made_grid.centre_of(column, row).east_m; });
    const Raster y = make_raster(
        made_grid, [&](int column, int row) { return made_grid.centre_of(column, row).north_m / stretch; });
    Raster result(made_grid);
    result.values = noise.at(x.values, y.values, result.values);
    return result;
}

/// Where the crust was held back, it buckled into arcs that bow downstream and die out.
void add_fold_train(Raster& relief, const Raster& bends, Key key) {
    const float half = to_float(-made_grid.north_west.east_m);
    const EastNorth centre{key["east"].between(-half, half), key["north"].between(-half, half)};
    const double wavelength = 0.65 * std::pow(3.0, key["wavelength"].unit()),
                 turn = key["turn"].between(-0.45F, 0.45F);
    const double half_length = wavelength * key["length"].between(1.3F, 2.8F),
                 half_width = wavelength * key["width"].between(1.4F, 2.8F);
    const double bow = key["bow"].between(0.4F, 1.1F),
                 height = wavelength * key["height"].between(0.7F, 1.5F);
    const EastNorth axis{std::cos(turn), std::sin(turn)};
    Raster patch = cropped(relief, patch_round(made_grid, centre, std::max(half_length, half_width)));
    for_each_cell(patch.grid, [&](int column, int row) {
        const EastNorth place = patch.grid.centre_of(column, row);
        const double along = dot(place - centre, axis),
                     across = dot(place - centre, turned_left(axis)) / half_width;
        const float share = smoothstep(1, 0.45F, to_float(length(EastNorth{along / half_length, across})));
        if (share == 0) return;
        const double phase = (along + 0.45 * bends.bilinear(place)) / wavelength + bow * square(across);
        patch(column, row) = mix(patch(column, row), to_float(height * fold_at(phase)), share);
    });
    paste(patch, relief);
}

/// Trains of folds, among fields of clinker and smooth sheets.
Raster make_ridges(Key key) {
    const Raster bends = noise_raster({key["bends"], 0.6F, 3, 0.45F});
    Raster folds(made_grid);
    for (std::uint64_t train = 0; train < 110; ++train) add_fold_train(folds, bends, key["trains"][train]);
    const Raster swells = noise_raster({key["swells"], 0.3F, 2}, 0.7);
    const Raster clinker = noise_raster({key["clinker"], 1.3F, 3, 0.8F});
    const Raster breaking = noise_raster({key["breaking"], 0.25F, 2}, 0.6);
    return standardised(make_raster(made_grid, [&](int column, int row) {
        const float rubble = mix(0.08F, 0.45F, smoothstep(-0.3F, 0.3F, breaking(column, row)));
        return folds(column, row) + 0.3F * swells(column, row) + rubble * clinker(column, row);
    }));
}

/// Raises the relief to a low dome, drawn out along `axis`, where that is higher.
void add_hummock(Raster& relief, EastNorth centre, double radius, EastNorth axis, bool is_split) {
    const int reach = to_int(1.5 * radius / made_grid.cell_m) + 1;
    const int middle_column = to_int(made_grid.column_at(centre)),
              middle_row = to_int(made_grid.row_at(centre));
    for (int row = std::max(middle_row - reach, 0); row < std::min(middle_row + reach, made_grid.rows);
         ++row) {
        for (int column = std::max(middle_column - reach, 0);
             column < std::min(middle_column + reach, made_grid.columns); ++column) {
            const EastNorth offset = (made_grid.centre_of(column, row) - centre) * (1 / radius);
            const float along = to_float(dot(offset, axis) / 1.5),
                        across = to_float(dot(offset, turned_left(axis)));
            const float dome =
                std::sqrt(std::max(1.1F - square(square(along) + square(across)), 0.1F)) - std::sqrt(0.1F);
            const float cleft = is_split ? 0.3F * bump(across * 4) * bump(along * 1.3F) : 0;
            relief(column, row) = std::max(relief(column, row), to_float(std::sqrt(radius) * (dome - cleft)));
        }
    }
}

Raster make_hummocks(Key key) {
    Raster hummocks(made_grid);
    const float half = to_float(-made_grid.north_west.east_m);
    for (std::uint64_t index = 0; index < 1100; ++index) {
        const Key own = key[index];
        const double radius = 0.3 + 0.8 * std::pow(own["size"].unit(), 3),
                     angle = own["axis"].between(-0.9F, 0.9F);
        add_hummock(hummocks, {own["east"].between(-half, half), own["north"].between(-half, half)}, radius,
                    {std::cos(angle), std::sin(angle)}, radius > 0.8);
    }
    const Raster east = noise_raster({key["east"], 0.8F, 2}), north = noise_raster({key["north"], 0.8F, 2});
    const Raster skin = noise_raster({key["skin"], 1.5F, 3, 0.75F});
    return standardised(make_raster(made_grid, [&](int column, int row) {
        const EastNorth warp = EastNorth{east(column, row), north(column, row)} * 0.25;
        return hummocks.bilinear(made_grid.centre_of(column, row) + warp) + 0.11F * skin(column, row);
    }));
}

}  // namespace

double fold_at(double phase) {
    return std::sqrt(square(std::sin(pi * phase)) + 0.08) - 0.72;
}

const CrustDonor& ridged_crust() {
    static const CrustDonor donor{make_ridges(Key(0)["ridges"]), {1, 0}};
    return donor;
}

const CrustDonor& hummocky_crust() {
    static const CrustDonor donor{make_hummocks(Key(0)["hummocks"]), {1, 0}};
    return donor;
}

}  // namespace terrella
