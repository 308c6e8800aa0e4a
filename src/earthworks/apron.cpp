#include "earthworks/apron.h"

#include "earthworks/shaping.h"
#include "earthworks/transplant.h"
#include "plane/fill.h"
#include "plane/filters.h"
#include "plane/patch.h"

namespace terrella {
namespace {

/// On the apron's cells, with NaN for those that it does not wholly cover.
Raster site_as_apron(const Raster& site_m, const PlaneGrid& apron) {
    const PlaneGrid& site = site_m.grid;
    Raster part_m = resampled(
        site_m, patch_over(apron, site.centre_of(0, site.rows - 1), site.centre_of(site.columns - 1, 0)));
    for_each_cell(part_m.grid, [&](int column, int row) {
        if (site.inset_m(part_m.grid.centre_of(column, row)) < 0.499 * apron.cell_m)
            part_m(column, row) = NAN;
    });
    return part_m;
}

float keep_known(float old, float value) {
    return std::isnan(value) ? old : value;
}

/// Two DEMs differ by their datums, which moves the whole apron, and by errors, which fade with distance.
void bend_to_meet(const Raster& part_m, Raster& apron_m) {
    Raster gap_m = cropped(apron_m, part_m.grid);
    merge(part_m, gap_m, [](float apron, float site) { return site - apron; });
    std::vector<float> gaps_m = gap_m.values;
    std::erase_if(gaps_m, [](float gap) { return std::isnan(gap); });
    if (gaps_m.empty()) return;
    const auto median = gaps_m.begin() + std::ssize(gaps_m) / 2;
    std::ranges::nth_element(gaps_m, median);

    const double fade_m = 40 * apron_m.grid.cell_m;
    const PlaneGrid& part = part_m.grid;
    const EastNorth margin{fade_m, fade_m};
    Raster near_m(patch_over(apron_m.grid, part.centre_of(0, part.rows - 1) - margin,
                             part.centre_of(part.columns - 1, 0) + margin),
                  NAN);
    paste(gap_m, near_m);
    fill_voids(near_m, 0.5);
    for_each_cell(near_m.grid, [&](int column, int row) {
        const float share =
            smoothstep(to_float(-fade_m), 0, to_float(part.inset_m(near_m.grid.centre_of(column, row))));
        near_m(column, row) = (near_m(column, row) - *median) * share;
    });
    for (float& height_m : apron_m.values) height_m += *median;
    merge(near_m, apron_m, std::plus<>());
}

double deviation_m(const Raster& relief_m) {
    double sum = 0;
    for (const float value : relief_m.values) sum += square(value);
    return std::sqrt(sum / to_double(relief_m.values.size()));
}

}  // namespace

void invent_ground(Raster& ground_m, Key key) {
    const PlaneGrid& grid = ground_m.grid;
    const std::size_t known = grid.size() - count_voids(ground_m);
    if (known == grid.size()) return;
    const double piece_m = grid.cell_m * std::clamp(std::sqrt(to_double(known)) / 8, 4.0, 64.0);
    const Raster gaps = make_raster(grid, [&](int x, int y) { return std::isnan(ground_m(x, y)); });
    Raster smooth_m = ground_m;
    fill_voids(smooth_m);
    Raster relief_m = transplanted_roughness(smooth_m, gaps, piece_m / 2.5, piece_m, key["pieces"]);

    // Hills broader than the pieces, as high as the pieces' own relief suggests.
    const double longest_m = 28 * piece_m;
    const double height_m = std::min(9 * deviation_m(relief_m), 0.007 * longest_m);
    const Raster hills = plane_noise(grid, key["hills"], longest_m, 1.5 * piece_m);
    const float far_m = to_float(5 * piece_m);
    const Raster away_m = distance_m(make_raster(grid, [&](int x, int y) { return 1 - gaps(x, y); }), far_m);
    for_each_cell(grid, [&](int x, int y) {
        // Far off, only the hills stay rough, so that the eye rests on the real ground.
        const float share = mix(1.0F, 0.25F + 0.55F * smoothstep(-0.5F, 1.5F, hills(x, y)),
                                smoothstep(0, far_m, away_m(x, y)));
        relief_m(x, y) = relief_m(x, y) * share + to_float(height_m) * hills(x, y);
    });
    // Slopes carry on for about as far as they are known, so that a mountainside does not end in a crease.
    fill_with_relief(ground_m, relief_m, std::min(std::sqrt(to_double(known)) / 2, 250.0));
}

Raster apron_round(const Raster& site_m, Raster coarse_m, Key key) {
    const Raster part_m = site_as_apron(site_m, coarse_m.grid);
    bend_to_meet(part_m, coarse_m);
    merge(part_m, coarse_m, keep_known);
    if (count_voids(coarse_m) == coarse_m.values.size()) return resampled(site_m, coarse_m.grid);
    invent_ground(coarse_m, key);
    return coarse_m;
}

void set_into_apron(const Raster& site_m, Raster& apron_m) {
    merge(site_as_apron(site_m, apron_m.grid), apron_m, keep_known);
}

}  // namespace terrella
