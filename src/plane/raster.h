// Flat rasters, for ground so small that the planet's curve does not matter.
#pragma once

#include <cmath>
#include <vector>

#include "base/numbers.h"
#include "base/parallel.h"

namespace terrella {

/// Metres east and north of a plane's origin, or a step between two such places.
struct EastNorth {
    double east_m = 0, north_m = 0;

    EastNorth operator+(EastNorth other) const { return {east_m + other.east_m, north_m + other.north_m}; }
    EastNorth operator-(EastNorth other) const { return {east_m - other.east_m, north_m - other.north_m}; }
    EastNorth operator*(double by) const { return {east_m * by, north_m * by}; }
    bool operator==(const EastNorth&) const = default;
};

inline double dot(EastNorth a, EastNorth b) {
    return a.east_m * b.east_m + a.north_m * b.north_m;
}

inline double length(EastNorth step) {
    return std::sqrt(dot(step, step));
}

/// Square cells, in rows from north to south.
struct PlaneGrid {
    int columns = 0, rows = 0;
    double cell_m = 1;
    /// The outer corner of the first cell.
    EastNorth north_west;

    static PlaneGrid square_round(EastNorth centre, int cells, double cell_m) {
        return {cells, cells, cell_m, centre + EastNorth{-1, 1} * (cells * cell_m / 2)};
    }

    [[nodiscard]] std::size_t size() const { return to_size(columns) * to_size(rows); }
    [[nodiscard]] std::size_t index_of(int column, int row) const {
        return to_size(row) * to_size(columns) + to_size(column);
    }
    [[nodiscard]] EastNorth centre_of(int column, int row) const {
        return north_west + EastNorth{column + 0.5, -(row + 0.5)} * cell_m;
    }
    /// These two are whole at the centres of cells.
    [[nodiscard]] double column_at(EastNorth place) const {
        return (place.east_m - north_west.east_m) / cell_m - 0.5;
    }
    [[nodiscard]] double row_at(EastNorth place) const {
        return (north_west.north_m - place.north_m) / cell_m - 0.5;
    }
    /// How far inside the nearest edge a place lies. It is negative outside.
    [[nodiscard]] double inset_m(EastNorth place) const {
        const double column = column_at(place) + 0.5, row = row_at(place) + 0.5;
        return cell_m * std::min({column, columns - column, row, rows - row});
    }
    /// From the same corner, and covering all of this one.
    [[nodiscard]] PlaneGrid coarser(int times) const {
        return {(columns + times - 1) / times, (rows + times - 1) / times, cell_m * times, north_west};
    }
    bool operator==(const PlaneGrid&) const = default;
};

/// One value a cell. Beyond its edge, it repeats the nearest.
struct Raster {
    PlaneGrid grid;
    std::vector<float> values;

    Raster() = default;
    explicit Raster(const PlaneGrid& own_grid, float value = 0)
        : grid(own_grid), values(grid.size(), value) {}

    [[nodiscard]] bool empty() const { return values.empty(); }
    float& operator()(int column, int row) { return values[grid.index_of(column, row)]; }
    float operator()(int column, int row) const { return values[grid.index_of(column, row)]; }
    [[nodiscard]] float clamped(int column, int row) const {
        return (*this)(std::clamp(column, 0, grid.columns - 1), std::clamp(row, 0, grid.rows - 1));
    }

    [[nodiscard]] float bilinear(EastNorth place) const {
        const double x = std::clamp(grid.column_at(place), 0.0, grid.columns - 1.0);
        const double y = std::clamp(grid.row_at(place), 0.0, grid.rows - 1.0);
        const int left = to_int(x), top = to_int(y);
        const int right = std::min(left + 1, grid.columns - 1), bottom = std::min(top + 1, grid.rows - 1);
        const float across = to_float(x - left);
        return mix(mix((*this)(left, top), (*this)(right, top), across),
                   mix((*this)(left, bottom), (*this)(right, bottom), across), to_float(y - top));
    }
    /// Catmull-Rom.
    [[nodiscard]] float bicubic(EastNorth place) const;
    /// The rise for each metre east and north, by central differences.
    [[nodiscard]] EastNorth gradient(int column, int row) const {
        const int west = std::max(column - 1, 0), east = std::min(column + 1, grid.columns - 1);
        const int north = std::max(row - 1, 0), south = std::min(row + 1, grid.rows - 1);
        return {
            ((*this)(east, row) - (*this)(west, row)) / (std::max(east - west, 1) * grid.cell_m),
            ((*this)(column, north) - (*this)(column, south)) / (std::max(south - north, 1) * grid.cell_m)};
    }
    bool operator==(const Raster&) const = default;
};

/// Calls `work(column, row)` for each cell, on all cores.
template <class Work>
void for_each_cell(const PlaneGrid& grid, const Work& work) {
    parallel_runs(to_size(grid.rows), 16, [&](std::size_t top, std::size_t bottom) {
        for (int row = to_int(top); row < to_int(bottom); ++row) {
            for (int column = 0; column < grid.columns; ++column) work(column, row);
        }
    });
}

template <class ValueOf>
Raster make_raster(const PlaneGrid& grid, const ValueOf& value_of) {
    Raster raster(grid);
    for_each_cell(grid, [&](int column, int row) { raster(column, row) = to_float(value_of(column, row)); });
    return raster;
}

}  // namespace terrella
