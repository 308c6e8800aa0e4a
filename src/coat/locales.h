#pragma once

#include "coat/cover_rules.h"
#include "plane/row_sampler.h"

namespace terrella {

/// Gathers the `Locale` of each cell of a grid from rasters of any cell size, a row at a time. The rasters
/// must outlive it, and empty ones are passed over.
class Locales {
public:
    /// What a site knows and its apron does not fades out within about `fade_m` of the edge.
    Locales(const Raster& height_m, double latitude_deg, double fade_m);

    void set(float Locale::*field, const Raster& raster) { read(field, raster, Use::set); }
    /// These two fade.
    void add_detail(float Locale::*field, const Raster& raster) { read(field, raster, Use::add); }
    void refine(float Locale::*field, const Raster& raster) { read(field, raster, Use::refine); }

    [[nodiscard]] const PlaneGrid& grid() const { return height_m_.grid; }
    [[nodiscard]] std::vector<Locale> along(int row) const;

private:
    enum class Use : std::uint8_t { set, add, refine };

    struct Reading {
        float Locale::*field;
        RowSampler sampler;
        Use use;
    };

    void read(float Locale::*field, const Raster& raster, Use use);
    [[nodiscard]] float detail_at(int index, int count) const;

    const Raster& height_m_;
    float north_is_cold_;
    float fade_cells_;
    std::vector<Reading> readings_;
};

}  // namespace terrella
