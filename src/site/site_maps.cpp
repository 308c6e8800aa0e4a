#include "site/site_maps.h"

#include <bit>
#include <deque>
#include <mutex>

#include "gis/geotiff.h"
#include "image/srgb.h"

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
    Layers(const PlaneGrid& grid, RasterPlacement placement, std::vector<RasterLayer>& all)
        : grid_(grid), placement_(std::move(placement)), all_(all) {}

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
        add(name, "", CellType::rgb16, {}).rows = [&height_m](std::size_t top, std::size_t rows) {
            std::vector<float> values(3 * rows * to_size(height_m.grid.columns));
            auto next = values.begin();
            for (int row = to_int(top); row < to_int(top + rows); ++row) {
                for (int column = 0; column < height_m.grid.columns; ++column) {
                    const EastNorth rise = height_m.gradient(column, row);
                    const double up = 1 / std::sqrt(1 + dot(rise, rise));
                    for (const double part : {-rise.east_m * up, -rise.north_m * up, up}) {
                        *next++ = to_float(32767.5 * (1 + part));
                    }
                }
            }
            return values;
        };
    }

    void weights(std::string_view name, const std::vector<MaterialWeight>& materials) {
        std::vector<FillRow> channels;
        std::vector<std::string> names;
        for (const MaterialWeight& material : materials) {
            names.push_back(material.name);
            channels.emplace_back([&material](int row, std::span<float> values) {
                std::copy_n(&material.weight[to_size(row) * values.size()], values.size(), values.begin());
            });
        }
        if (!names.empty()) add(name, "", CellType::byte, channels).channel_names = names;
    }

private:
    /// The raster may be empty, for none, or coarser.
    [[nodiscard]] FillRow rows_of(const Raster& raster) const {
        return [&raster, grid = grid_](int row, std::span<float> values) {
            if (raster.empty()) {
                std::ranges::fill(values, 0.0F);
            } else if (raster.grid == grid) {
                std::copy_n(&raster.values[grid.index_of(0, row)], values.size(), values.begin());
            } else {
                for (int column = 0; column < grid.columns; ++column) {
                    values[to_size(column)] = raster.bilinear(grid.centre_of(column, row));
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
        const std::size_t width = to_size(grid_.columns);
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
        RasterLayer& layer =
            all_.emplace_back(RasterLayer{name, unit, width, to_size(grid_.rows), type, {}, interleaved});
        layer.placement = placement_;
        return layer;
    }

    PlaneGrid grid_;
    RasterPlacement placement_;
    std::vector<RasterLayer>& all_;
};

RasterPlacement placement_of(const SiteFrame& frame, const PlaneGrid& grid) {
    const EastNorth corner = frame.centre + grid.north_west;
    return {frame.crs_wkt, {corner.east_m, grid.cell_m, 0, corner.north_m, 0, -grid.cell_m}};
}

std::vector<RasterLayer> layers_of(const BuiltSite& site) {
    const SiteFrame& frame = site.recipe.frame();
    const SiteSurface& surface = site.surface;
    std::vector<RasterLayer> all;
    Layers map(frame.grid, placement_of(frame, frame.grid), all);
    map.exact("height", site.height_m);
    map.normals("normal", site.height_m);
    map.color("albedo", surface.albedo);
    map.weights("materials", surface.materials);
    map.amount("roughness", surface.roughness);
    map.amount("position", surface.position_m, "m");
    map.exact("lava_thickness", site.lava.thickness_m);
    map.amount("lava_age", site.lava.age);
    map.amount("deposit", surface.deposit);
    map.color("deposit_color", surface.deposit_color);
    map.amount("deposit_age", surface.deposit_age);
    map.amount("fan", surface.fan);
    map.amount("frost", surface.frost);
    map.amount("emission", surface.emission);
    map.amount("glow", surface.glow);
    map.mask("lake", site.ground.lava_lake);
    if (site.apron_m.empty()) return all;

    Layers apron(site.apron_m.grid, placement_of(frame, site.apron_m.grid), all);
    apron.exact("apron", site.apron_m);
    apron.color("apron_albedo", surface.apron_albedo);
    apron.amount("apron_deposit", site.fallout.apron.amount);
    return all;
}

}  // namespace

std::uintmax_t map_bytes(const PlaneGrid& grid) {
    return 20 * grid.size();
}

std::vector<std::string> write_maps(const BuiltSite& site, const Path& folder, const Progress& progress) {
    const std::vector<RasterLayer> layers = layers_of(site);
    std::vector<std::string> names;
    std::deque<AtomicFile> files;
    for (const RasterLayer& layer : layers)
        files.emplace_back(folder / names.emplace_back(std::string(layer.name) + ".tif"));

    Planet planet;
    planet.name = site.recipe.name;
    planet.radius_m = 1;
    std::mutex mutex;
    std::size_t done = 0;
    parallel_runs(layers.size(), 1, [&](std::size_t index, std::size_t) {
        write_geotiff(layers[index], planet, files[index], {});
        const std::scoped_lock lock(mutex);
        if (progress) progress(++done, layers.size());
    });
    for (AtomicFile& file : files) file.commit();
    return names;
}

}  // namespace terrella
