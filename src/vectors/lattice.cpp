#include "vectors/lattice.h"

#include "base/numbers.h"
#include "base/parallel.h"
#include "gis/map_lines.h"
#include "sphere/clip.h"

namespace terrella {
namespace {

constexpr std::size_t tile_side = 64;

double degree_parts_of(const Frame& frame) {
    if (!frame.window()) return 1e6;
    const double step_deg = degrees(frame.spacing_m() / frame.window()->radius_m());
    // Beyond the last, a double has no more digits.
    return std::clamp(std::pow(10, std::ceil(std::log10(1e4 / step_deg))), 1e8, 1e12);
}

}  // namespace

SampleLattice::SampleLattice(Frame frame) : frame_(std::move(frame)), degree_parts_(degree_parts_of(frame_)) {
    if (!wraps()) return;
    for (std::size_t column = 0; column < columns(); ++column)
        of_column_.push_back(direction_of({0, frame_.place_at({to_double(column), 0}).lon_deg}));
    for (std::size_t row = 0; row < rows(); ++row)
        of_row_.push_back(direction_of({frame_.place_at({0, to_double(row)}).lat_deg, 0}));
    // Nodes at one place must have one value.
    of_column_.back() = of_column_.front();
    of_row_.front() = {0, 0, 1};
    of_row_.back() = {0, 0, -1};
}

Vec3 SampleLattice::direction_at(Spot spot) const {
    if (!wraps()) return frame_.window()->direction_at(spot);
    const auto between = [](const std::vector<Vec3>& directions, double stop) {
        const std::size_t first = to_size(stop);
        const double share = stop - to_double(first);
        if (share == 0) return directions[first];
        return normalized(directions[first] * (1 - share) + directions[first + 1] * share);
    };
    const Vec3 column = between(of_column_, spot.x);
    const Vec3 row = between(of_row_, spot.y);
    return {row.x * column.x, row.x * column.y, row.z};
}

double SampleLattice::weight_of(Spot node) const {
    if (wraps()) return of_row_[to_size(node.y)].x;
    const Window& window = *frame_.window();
    const double away_rad = std::sqrt(square(window.left_m() + node.x * window.spacing_m()) +
                                      square(window.top_m() - node.y * window.spacing_m())) /
                            window.radius_m();
    return away_rad < 0.01 ? 1 : std::sin(away_rad) / away_rad;
}

void SampleLattice::for_each_strip(const Progress& progress,
                                   const std::function<std::function<void()>(Strip)>& work) const {
    const std::size_t count = divide_up(frame_.height(), tile_side - 1);
    // More would only wait for their turn, and hold memory meanwhile.
    const std::size_t most_at_once = std::min<std::size_t>(2 * thread_count(), 32);
    parallel_in_order(count, most_at_once, [&](std::size_t index) {
        const std::size_t top = index * (tile_side - 1);
        return [&, index, step = work({top, std::min(tile_side, rows() - top)})] {
            step();
            if (progress) progress(index + 1, count);
        };
    });
}

std::vector<float> SampleLattice::sample(Strip strip, const Sampler& sampler) const {
    std::vector<float> values(strip.rows * columns());
    Directions directions;
    std::vector<float> of_tile;
    for (std::size_t left = 0; left < columns(); left += tile_side) {
        const std::size_t width = std::min(tile_side, columns() - left);
        directions.resize(width * strip.rows);
        for (std::size_t row = 0; row < strip.rows; ++row) {
            for (std::size_t column = 0; column < width; ++column) {
                directions.set(row * width + column,
                               direction_at({to_double(left + column), to_double(strip.top + row)}));
            }
        }
        of_tile.resize(directions.size());
        sampler(directions, of_tile);
        for (std::size_t row = 0; row < strip.rows; ++row)
            std::copy_n(&of_tile[row * width], width, &values[row * columns() + left]);
    }
    return values;
}

std::vector<float> SampleLattice::sample(std::span<const Spot> spots, const Sampler& sampler) const {
    std::vector<float> values(spots.size());
    Directions directions;
    for (std::size_t first = 0, end = 0; first < spots.size(); first = end) {
        while (end < spots.size() && std::abs(spots[end].x - spots[first].x) <= tile_side &&
               std::abs(spots[end].y - spots[first].y) <= tile_side)
            ++end;
        directions.resize(end - first);
        for (std::size_t at = first; at < end; ++at) directions.set(at - first, direction_at(spots[at]));
        sampler(directions, std::span(values).subspan(first, end - first));
    }
    return values;
}

std::vector<Line> SampleLattice::on_map(std::span<const Spot> line) const {
    const auto course = [&](double stop) {
        const LatLon place = frame_.place_at(spot_along(line, stop));
        return Position{place.lon_deg, place.lat_deg};
    };
    return lay_on_map(course, line.size(), degree_parts_);
}

}  // namespace terrella
