#include "site/site_maps.h"

#include <bit>
#include <deque>
#include <mutex>

#include "base/digest.h"
#include "image/srgb.h"
#include "site/map_grid.h"

namespace terrella {
namespace {

/// Fills one row of one channel.
using FillRow = std::function<void(int row, std::span<float> values)>;

/// To one part in 4000. The bits below that are noise, which would double a file's size.
float shortened(float value) {
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x800U) & ~0xFFFU);
}

/// Makes the layers that lie on one grid.
class Layers {
public:
    /// The grid must outlive the layers.
    Layers(const MapGrid& map, std::vector<RasterLayer>& all) : map_(map), all_(all) {}

    void exact(std::string_view name, const Raster& metres) {
        add(name, "m", CellType::float32, {rows_of(metres)});
    }

    void amount(std::string_view name, const Raster& raster, std::string_view unit = "") {
        add(name, unit, CellType::float32, {short_rows_of(raster)});
    }

    void mask(std::string_view name, const Raster& share) {
        add(name, "", CellType::byte, {changed(rows_of(share), [](float value) { return 255 * value; })});
    }

    void color(std::string_view name, const ColorRaster& linear) {
        std::vector<FillRow> channels;
        for (const Raster& channel : linear) {
            const FillRow encoded = [fill = rows_of(channel)](int row, std::span<float> values) {
                fill(row, values);
                encode_srgb(values);
            };
            channels.push_back(changed(encoded, [](float value) { return 255 * value; }));
        }
        add(name, "", CellType::rgb, channels);
    }

    /// East, north and up, from -1 to 1.
    void normals(std::string_view name, const Raster& height_m) {
        add(name, "", CellType::rgb16, {}).rows = [&height_m, &map = map_](std::size_t top,
                                                                           std::size_t rows) {
            std::vector<float> values(3 * rows * to_size(map.pixels().columns));
            auto next = values.begin();
            for (int row = to_int(top); row < to_int(top + rows); ++row) {
                for (int column = 0; column < map.pixels().columns; ++column) {
                    const auto [x, y] = map.cell_of(height_m.grid, column, row);
                    const EastNorth rise = height_m.gradient(x, y);
                    const double up = 1 / std::sqrt(1 + dot(rise, rise));
                    for (const double part : {-rise.east_m * up, -rise.north_m * up, up}) {
                        *next++ = to_float(32767.5 * (1 + part));
                    }
                }
            }
            return values;
        };
    }

    void weights(std::string_view name, const std::vector<MaterialWeight>& materials, const PlaneGrid& grid) {
        std::vector<FillRow> channels;
        std::vector<std::string> names;
        for (const MaterialWeight& material : materials) {
            names.push_back(material.name);
            channels.emplace_back([&material, &grid, &map = map_](int row, std::span<float> values) {
                for (int column = 0; column < map.pixels().columns; ++column) {
                    const auto [x, y] = map.cell_of(grid, column, row);
                    values[to_size(column)] = material.weight[grid.index_of(x, y)];
                }
            });
        }
        if (!names.empty()) add(name, "", CellType::byte, channels).channel_names = names;
    }

private:
    /// The raster may be empty, for none, or on another grid.
    [[nodiscard]] FillRow rows_of(const Raster& raster) const {
        return [&raster, &map = map_](int row, std::span<float> values) {
            const PlaneGrid& grid = map.pixels();
            if (raster.empty()) {
                std::ranges::fill(values, 0.0F);
            } else if (raster.grid == grid) {
                std::copy_n(&raster.values[grid.index_of(0, row)], values.size(), values.begin());
            } else {
                for (int column = 0; column < grid.columns; ++column) {
                    values[to_size(column)] = raster.bilinear(map.place_of(column, row));
                }
            }
        };
    }

    [[nodiscard]] FillRow short_rows_of(const Raster& raster) const {
        return changed(rows_of(raster), [](float value) { return shortened(value); });
    }

    template <class Change>
    static FillRow changed(FillRow fill, Change change) {
        return [fill = std::move(fill), change](int row, std::span<float> values) {
            fill(row, values);
            std::ranges::transform(values, values.begin(), change);
        };
    }

    RasterLayer& add(std::string_view name, std::string_view unit, CellType type,
                     const std::vector<FillRow>& channels) {
        const std::size_t width = to_size(map_.pixels().columns);
        const auto interleaved = [width, channels](std::size_t top, std::size_t rows) {
            std::vector<float> values(rows * width * channels.size()), line(width);
            for (std::size_t row = 0; row < rows; ++row) {
                for (std::size_t channel = 0; channel < channels.size(); ++channel) {
                    channels[channel](to_int(top + row), line);
                    for (std::size_t x = 0; x < width; ++x)
                        values[(row * width + x) * channels.size() + channel] = line[x];
                }
            }
            return values;
        };
        RasterLayer& layer = all_.emplace_back(
            RasterLayer{name, unit, width, to_size(map_.pixels().rows), type, {}, interleaved});
        layer.placement = map_.placement();
        return layer;
    }

    const MapGrid& map_;
    std::vector<RasterLayer>& all_;
};

/// The layers that one stage decides.
struct StageMaps {
    std::string inputs;
    std::vector<RasterLayer> layers;
};

/// What the layers refer to, besides the site.
struct MapGrids {
    MapGrid site, apron;
    std::optional<DemRelief> relief = {};
};

MapGrids grids_of(const BuiltSite& site) {
    const SiteFrame& frame = site.recipe.frame();
    MapGrids grids{frame.dem_grid ? MapGrid(frame, *frame.dem_grid) : MapGrid(frame, frame.grid),
                   {frame, site.apron_m.grid}};
    if (frame.dem_grid) grids.relief = relief_on(grids.site, site);
    return grids;
}

std::array<StageMaps, 3> maps_of(const BuiltSite& site, const MapGrids& grids) {
    const StageInputs& inputs = site.recipe.inputs;
    const SiteSurface& surface = site.surface;
    std::array<StageMaps, 3> maps{{{inputs.lava, {}}, {inputs.plumes, {}}, {inputs.surface, {}}}};
    auto& [of_lava, of_plumes, of_surface] = maps;

    Layers relief(grids.site, of_lava.layers);
    relief.exact("height", grids.relief ? grids.relief->height_m : site.height_m);
    relief.normals("normal", site.height_m);
    relief.exact("lava_thickness", grids.relief ? grids.relief->lava_m : site.lava.thickness_m);
    relief.amount("lava_age", site.lava.age);
    relief.mask("lake", site.ground.lava_lake);

    Layers look(grids.site, of_surface.layers);
    look.weights("materials", surface.materials, site.height_m.grid);
    look.color("albedo", surface.albedo);
    look.amount("roughness", surface.roughness);
    look.amount("position", surface.position_m, "m");
    look.amount("deposit", surface.deposit);
    look.color("deposit_color", surface.deposit_color);
    look.amount("deposit_age", surface.deposit_age);
    look.amount("fan", surface.fan);
    look.amount("frost", surface.frost);
    look.amount("emission", surface.emission);
    look.amount("glow", surface.glow);
    if (!site.recipe.ground.apron.is_written) return maps;

    Layers(grids.apron, of_lava.layers).exact("apron", site.apron_m);
    Layers(grids.apron, of_plumes.layers).amount("apron_deposit", site.fallout.apron.amount);
    Layers(grids.apron, of_surface.layers).color("apron_albedo", surface.apron_albedo);
    return maps;
}

std::string file_name_of(const RasterLayer& layer) {
    return std::string(layer.name) + ".tif";
}

void write_all(std::span<const RasterLayer* const> layers, const std::string& site_name, const Path& folder,
               const Progress& progress) {
    std::deque<AtomicFile> files;
    for (const RasterLayer* layer : layers) files.emplace_back(folder / file_name_of(*layer));
    // A placement overrules all of a planet but its name.
    const Planet planet{site_name, 1, false, 0, 0, {}};
    std::mutex mutex;
    std::size_t done = 0;
    parallel_runs(layers.size(), 1, [&](std::size_t index, std::size_t) {
        write_geotiff(*layers[index], planet, files[index], {});
        const std::scoped_lock lock(mutex);
        if (progress) progress(++done, layers.size());
    });
    for (AtomicFile& file : files) file.commit();
}

}  // namespace

std::uintmax_t map_bytes(const PlaneGrid& grid) {
    return 20 * grid.size();
}

std::vector<std::string> write_maps(const BuiltSite& site, const Path& folder, StageCache& cache,
                                    const Progress& progress) {
    const MapGrids grids = grids_of(site);
    const auto maps = maps_of(site, grids);
    const auto receipt_of = [&](const StageMaps& stage, const RasterLayer& layer) {
        return digest_of(site.recipe.name + stage.inputs + file_name_of(layer) +
                         digest_of_file(folder / file_name_of(layer)));
    };
    std::vector<std::string> names, receipts;
    cache.recall("maps", "", [&](Archive& archive) { archive(receipts); });
    std::vector<const RasterLayer*> wanted;
    for (const StageMaps& stage : maps) {
        for (const RasterLayer& layer : stage.layers) {
            site.recipe.require_unused(folder / names.emplace_back(file_name_of(layer)));
            if (std::ranges::count(receipts, receipt_of(stage, layer)) == 0) wanted.push_back(&layer);
        }
    }
    write_all(wanted, site.recipe.name, folder, progress);

    receipts.clear();
    for (const StageMaps& stage : maps) {
        for (const RasterLayer& layer : stage.layers) receipts.push_back(receipt_of(stage, layer));
    }
    cache.keep("maps", "", [&](Archive& archive) { archive(receipts); });
    return names;
}

}  // namespace terrella
