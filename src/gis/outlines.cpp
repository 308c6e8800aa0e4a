#include "gis/outlines.h"

#include <gdal_alg.h>

#include <memory>

#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace {

/// GDAL is given the margin, and a border of negative values round that.
constexpr double border_px = 2;

CPLErr collect(double, int count, double* xs, double* ys, void* outlines) {
    Outline& outline = static_cast<std::vector<Outline>*>(outlines)->emplace_back();
    for (int i = 0; i < count; ++i) outline.spots.push_back({xs[i] - border_px, ys[i] - border_px});
    return CE_None;
}

/// Every spot lies on the line between two neighbouring samples, of which one is positive.
void orient(Outline& outline, std::span<const float> values, std::size_t row_length) {
    const double column = outline.spots[0].x + 0.5;
    const double row = outline.spots[0].y + 0.5;
    const bool is_on_a_row = std::abs(row - std::round(row)) < std::abs(column - std::round(column));
    Spot sample =
        is_on_a_row ? Spot{std::floor(column), std::round(row)} : Spot{std::round(column), std::floor(row)};
    const auto index_of = [&](Spot at) { return to_size(at.y) * row_length + to_size(at.x); };
    if (sample.x < 0 || sample.y < 0 || !(values[index_of(sample)] > 0))
        (is_on_a_row ? sample.x : sample.y) += 1;
    outline.sample = index_of(sample);

    const Spot step{outline.spots[1].x - outline.spots[0].x, outline.spots[1].y - outline.spots[0].y};
    const double leftward = is_on_a_row ? step.y * (sample.x - column) : -step.x * (sample.y - row);
    if (leftward < 0) std::ranges::reverse(outline.spots);
}

}  // namespace

std::vector<Outline> outlines_of(std::span<const float> values, std::size_t row_length) {
    // Contours are this far apart so that only the one at 0 is met. No sample lies on it.
    constexpr double interval = 1e12;
    constexpr double least = 1e-4;
    const std::size_t rows = values.size() / row_length;
    std::vector<Outline> outlines;
    std::unique_ptr<void, decltype(&GDAL_CG_Destroy)> tracer(
        GDAL_CG_Create(to_int(row_length + 2), to_int(rows + 2), FALSE, 0, interval, 0, collect, &outlines),
        GDAL_CG_Destroy);
    std::vector<double> line(row_length + 2);
    for (std::size_t row = 0; row < rows + 2; ++row) {
        std::ranges::fill(line, -1);
        for (std::size_t column = 0; row > 0 && row <= rows && column < row_length; ++column) {
            const double value = values[(row - 1) * row_length + column];
            line[column + 1] = value > 0 ? std::max(value, least) : std::min(-least, value);
        }
        if (GDAL_CG_FeedLine(tracer.get(), line.data()) != CE_None)
            throw Error("GDAL could not trace a shore");
    }
    tracer.reset();
    for (Outline& outline : outlines) orient(outline, values, row_length);
    return outlines;
}

}  // namespace terrella
