#pragma once

#include "coat/cover_rules.h"
#include "plane/row_sampler.h"

namespace terrella {

/// Gathers the `Locale` of each cell of a grid from rasters of any cell size, a row at a time. The rasters
/// must outlive it, and empty ones are passed over.
class Locales {
public:
    Locales(const Raster& height_m, double latitude_deg);

    void set(float Locale::*field, const Raster& raster);
    /// Adds what a site knows and its apron does not, fading it out within `fade_m` of the edge.
    void add_detail(float Locale::*field, const Raster& raster, double fade_m);

    [[nodiscard]] const PlaneGrid& grid() const { return height_m_.grid; }
    [[nodiscard]] std::vector<Locale> along(int row) const;

private:
    struct Reading {
        float Locale::*field;
        RowSampler sampler;
        bool is_detail = false;
        double fade_m = 0;
    };

    const Raster& height_m_;
    float north_is_cold_;
    std::vector<Reading> readings_;
};

}  // namespace terrella
