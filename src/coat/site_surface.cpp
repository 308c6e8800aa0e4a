#include "coat/site_surface.h"

#include <mutex>

#include "base/memory.h"
#include "coat/fumaroles.h"
#include "coat/heat.h"
#include "coat/mixer.h"
#include "coat/site_forms.h"
#include "plane/filters.h"

namespace terrella {
namespace {

/// The radius that topographic position is measured over.
constexpr double position_sigma_m = 30;

void set_color(ColorRaster& raster, std::size_t index, Color color) {
    raster[0].values[index] = color.r;
    raster[1].values[index] = color.g;
    raster[2].values[index] = color.b;
}

/// Makes rasters of zeros on all cores: touching so much new memory takes time.
void allocate(const std::vector<Raster*>& rasters, const PlaneGrid& grid) {
    parallel_runs(rasters.size(), 1, [&](std::size_t index, std::size_t) {
        Raster& raster = *rasters[index];
        raster.grid = grid;
        raster.values.reserve(grid.size());
        fault_in(raster.values.data(), grid.size() * sizeof(float));
        raster.values.resize(grid.size());
    });
}

/// Calls `keep(index, locale, covers, mixture)` for each cell.
template <class Keep>
void paint(const Locales& locales, const SurfaceOptions& options, const Progress& progress,
           const Keep& keep) {
    const PlaneGrid& grid = locales.grid();
    const CoverRules rules(options, grid.cell_m);
    const Mixer mixer(options, grid.cell_m);
    std::mutex mutex;
    std::size_t rows_done = 0;
    parallel_runs(to_size(grid.rows), 1, [&](std::size_t index, std::size_t) {
        const int row = to_int(index);
        for (int column = 0; const Locale& here : locales.along(row)) {
            const Covers covers = rules.at(here);
            keep(grid.index_of(column, row), here, covers, mixer.mixed(covers, grid.centre_of(column, row)));
            ++column;
        }
        const std::scoped_lock lock(mutex);
        if (progress) progress(++rows_done, to_size(grid.rows));
    });
}

/// Rounding the running sum makes the bytes add up to 255.
void set_weights(std::vector<MaterialWeight>& materials, std::size_t index, const ByStuff<float>& weights) {
    float sum = 0;
    int given = 0;
    for (std::size_t stuff = 0; stuff < stuff_count; ++stuff) {
        sum += weights[stuff];
        const int due = to_int(510 * sum + 1) / 2;
        if (due > given) materials[stuff].weight[index] = static_cast<std::uint8_t>(due - given);
        given = due;
    }
}

void read_fallout(const Fallout& fallout, Locales& locales) {
    locales.set(&Locale::dust, fallout.amount);
    locales.set(&Locale::hue, fallout.hue);
    locales.set(&Locale::dust_age, fallout.age);
    locales.set(&Locale::clasts, fallout.fan);
    locales.set(&Locale::gas, fallout.frost);
}

void paint_site(const Locales& locales, const SurfaceOptions& options, const Progress& progress,
                SiteSurface& surface) {
    std::vector<Raster*> rasters{&surface.roughness, &surface.deposit, &surface.frost, &surface.deposit_age,
                                 &surface.fan};
    for (ColorRaster* colors : {&surface.albedo, &surface.deposit_color}) {
        for (Raster& channel : *colors) rasters.push_back(&channel);
    }
    allocate(rasters, locales.grid());
    for (const std::string_view name : stuff_names)
        surface.materials.push_back({std::string(name), std::vector<std::uint8_t>(locales.grid().size())});

    const auto keep = [&](std::size_t index, const Locale& here, const Covers& covers,
                          const Mixture& mixture) {
        set_color(surface.albedo, index, mixture.albedo);
        set_weights(surface.materials, index, mixture.weights);
        surface.roughness.values[index] = mixture.roughness;
        surface.frost.values[index] = mixture.weights[Stuff::frost];
        surface.fan.values[index] = covers.clasts;
        if (covers.dust <= 0) return;
        surface.deposit.values[index] = covers.dust;
        surface.deposit_age.values[index] = here.dust_age;
        set_color(surface.deposit_color, index, mixture.deposit_color);
    };
    paint(locales, options, progress, keep);
}

/// Under the site, the apron takes the site's own colours.
ColorRaster paint_apron(const Locales& locales, const SurfaceOptions& options, const ColorRaster& site) {
    const PlaneGrid& grid = locales.grid();
    ColorRaster albedo{Raster(grid), Raster(grid), Raster(grid)};
    paint(locales, options, {}, [&](std::size_t index, const Locale&, const Covers&, const Mixture& mixture) {
        set_color(albedo, index, mixture.albedo);
    });
    for (std::size_t channel = 0; channel < albedo.size(); ++channel) {
        const Raster coarse =
            averaged_down(site[channel], std::max(to_int(grid.cell_m / site[0].grid.cell_m), 1));
        for_each_cell(grid, [&](int column, int row) {
            const EastNorth place = grid.centre_of(column, row);
            if (site[0].grid.inset_m(place) > 0) albedo[channel](column, row) = coarse.bilinear(place);
        });
    }
    return albedo;
}

/// A site's distances, on the apron. Outside the site they are never too long.
Raster distances_beyond(const Raster& site_m, const PlaneGrid& apron) {
    if (site_m.empty()) return {};
    return make_raster(apron, [&](int column, int row) {
        const EastNorth place = apron.centre_of(column, row);
        const double outside_m = std::max(-site_m.grid.inset_m(place), 0.0);
        return std::sqrt(square(site_m.bilinear(place)) + square(outside_m));
    });
}

Raster sum_of(const Raster& first, const Raster& second) {
    if (second.empty()) return first;
    return make_raster(first.grid,
                       [&](int column, int row) { return first(column, row) + second(column, row); });
}

}  // namespace

SiteSurface coat_site(const SiteGround& ground, const LavaField& lava, const SiteFallout& fallout,
                      const SurfaceOptions& options, const Progress& progress) {
    const auto report = [&](std::size_t percent) {
        if (progress) progress(percent, 100);
    };
    const bool has_lava = !lava.thickness_m.empty();
    const Raster height_m = sum_of(ground.height_m, lava.thickness_m);
    const SiteForms forms(ground, height_m, has_lava, options);
    report(15);

    SiteSurface surface;
    Heat heat = find_heat(height_m, ground, lava, forms.tops(), options);
    surface.emission = std::move(heat.emission);
    surface.glow = glow_of(surface.emission, height_m, options.glow_m);
    surface.position_m = position_m(height_m, position_sigma_m);
    const float reach_m = CoverRules(options, height_m.grid.cell_m).reach_m();
    const Raster melt_m = distance_m(sum_of(surface.emission, ground.lava_lake), reach_m);
    const Raster flow_m = has_lava ? distance_m(lava.thickness_m, reach_m) : Raster();
    const Raster fumes = find_fumes(ground, options.key["fumes"]);
    report(30);

    Locales site = forms.site_locales();
    read_fallout(fallout.site, site);
    site.set(&Locale::lava_m, lava.thickness_m);
    site.set(&Locale::lava_age, lava.age);
    site.set(&Locale::flow_m, flow_m);
    site.set(&Locale::melt_m, melt_m);
    site.set(&Locale::lake, ground.lava_lake);
    site.set(&Locale::crust_tone, heat.crust_tone);
    site.set(&Locale::frost_floor, ground.frost_floor);
    site.set(&Locale::fresh_wall, ground.fresh_wall);
    site.set(&Locale::fresh_cone, ground.fresh_cone);
    site.set(&Locale::fumes, fumes);
    paint_site(
        site, options, [&](std::size_t done, std::size_t total) { report(30 + 55 * done / total); }, surface);

    if (!ground.apron_m.empty()) {
        Locales apron = forms.apron_locales();
        const Raster far_melt_m = distances_beyond(melt_m, apron.grid());
        const Raster far_flow_m = distances_beyond(flow_m, apron.grid());
        read_fallout(fallout.apron, apron);
        apron.set(&Locale::melt_m, far_melt_m);
        apron.set(&Locale::flow_m, far_flow_m);
        surface.apron_albedo = paint_apron(apron, options, surface.albedo);
    }
    report(100);
    return surface;
}

}  // namespace terrella
