#include "contours/thinning.h"

#include <tuple>

#include "base/numbers.h"

namespace terrella {

std::vector<ContourPoint> thin_once(std::span<const ContourPoint> points, int columns) {
    const int rows = columns / 2;
    const auto step = [](double position, int count) {
        return to_int(std::clamp(position, 0.0, count - 1.0));
    };

    std::vector<std::tuple<int, double, std::size_t>> order;
    order.reserve(points.size());
    for (const auto& [place, height_m] : points) {
        const int row = step((90 - place.lat_deg) * (rows / 180.0), rows);
        const int column = step((place.lon_deg + 180) * (columns / 360.0), columns);
        order.emplace_back(row * columns + column, height_m, order.size());
    }
    std::sort(order.begin(), order.end());

    std::vector<ContourPoint> kept;
    int last_cell = -1;
    for (const auto& [cell, height_m, index] : order) {
        if (cell != last_cell || height_m != kept.back().height_m) kept.push_back(points[index]);
        last_cell = cell;
    }
    return kept;
}

int thin(std::vector<ContourPoint>& points, std::size_t most_points) {
    int last_columns = 0;
    for (int columns = 16384; columns >= 64 && points.size() > most_points; columns /= 2) {
        points = thin_once(points, columns);
        last_columns = columns;
    }
    return last_columns;
}

}  // namespace terrella
