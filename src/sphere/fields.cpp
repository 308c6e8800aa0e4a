#include "sphere/fields.h"

#include <algorithm>
#include <numeric>

#include "base/numbers.h"
#include "sphere/field_stack.h"

namespace terrella {

Vec3f gradient(const Mesh& mesh, const Field& field, std::size_t cell) {
    // Green's theorem, over the polygon of the neighbours.
    const Vec3f centre = mesh.centres[cell];
    const auto& ring = mesh.neighbours[cell];
    Vec3f sum;
    Vec3f twice_area;
    for (std::size_t side = 0; side < 8; ++side) {
        const Vec3f chord = mesh.centres[ring[(side + 1) % 8]] - mesh.centres[ring[(side + 7) % 8]];
        sum = sum + chord * (field[ring[side]] - field[cell]);
        twice_area = twice_area + cross(mesh.centres[ring[side]] - centre, chord) * 0.5F;
    }
    return cross(sum, centre) * (1 / dot(twice_area, centre));
}

Field smoothed(const Mesh& mesh, Field field, int passes) {
    for (int pass = 0; pass < passes; ++pass) {
        field = make_field(mesh, [&](std::size_t cell) {
            return mix(neighbour_mean(mesh, field, cell), field[cell], 1 / 9.0F);
        });
    }
    return field;
}

Field resampled(const Field& field, const Grid& from, const Grid& to) {
    if (to.nside <= from.nside) {
        const std::size_t children = from.size() / to.size();
        return make_field(to, [&](std::size_t cell) {
            const float* first = &field[cell * children];
            return std::accumulate(first, first + children, 0.0F) / to_float(children);
        });
    }
    const FieldStack stack(from.nside, {&field});
    Field result(to.size());
    to.for_each_patch([&](std::size_t first, const Points& centres) {
        stack.sample(centres, {std::span(result).subspan(first, centres.size())});
    });
    return result;
}

Field blurred(const Grid& grid, const Field& field, int nside) {
    const Grid& coarse = Grid::of(std::min(nside, grid.nside));
    return resampled(smoothed(coarse, resampled(field, grid, coarse), 1), coarse, grid);
}

float level_exceeded_by(std::span<const float> values, double fraction) {
    const auto above = to_size(std::lround(fraction * to_double(values.size())));
    if (above >= values.size()) {
        return std::nextafter(*std::min_element(values.begin(), values.end()), -HUGE_VALF);
    }

    // A sparse sample brackets the answer, so that only the few values between need sorting.
    constexpr std::size_t stride = 61;
    std::vector<float> sample;
    for (std::size_t i = 0; i < values.size(); i += stride) sample.push_back(values[i]);
    const auto nth_highest = [](std::vector<float>& among, std::size_t n) {
        const auto nth = among.begin() + static_cast<std::ptrdiff_t>(n);
        std::nth_element(among.begin(), nth, among.end(), std::greater());
        return *nth;
    };
    const std::size_t guess = above / stride;
    const std::size_t slack = sample.size() / 50 + 1;
    const float high = guess > slack ? nth_highest(sample, guess - slack) : HUGE_VALF;
    const float low = guess + slack < sample.size() ? nth_highest(sample, guess + slack) : -HUGE_VALF;

    std::size_t over = 0;
    std::vector<float> between;
    for (const float value : values) {
        over += value > high ? 1 : 0;
        if (value <= high && value >= low) between.push_back(value);
    }
    if (over <= above && above - over < between.size()) return nth_highest(between, above - over);
    between.assign(values.begin(), values.end());
    return nth_highest(between, above);
}

}  // namespace terrella
