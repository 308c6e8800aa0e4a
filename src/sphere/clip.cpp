#include "sphere/clip.h"

#include "base/numbers.h"

namespace terrella {
namespace {

/// Narrows `shares` of a step to those that lie from `low` to `high` (Liang and Barsky 1984).
void narrow(Stretch& shares, double start, double step, double low, double high) {
    if (step == 0) {
        if (start < low || start > high) shares.to = -1;
        return;
    }
    shares.from = std::max(shares.from, ((step > 0 ? low : high) - start) / step);
    shares.to = std::min(shares.to, ((step > 0 ? high : low) - start) / step);
}

}  // namespace

std::vector<double> Stretch::stops() const {
    std::vector<double> all{from};
    for (std::size_t point = to_size(from) + 1; to_double(point) < to; ++point)
        all.push_back(to_double(point));
    all.push_back(to);
    return all;
}

std::vector<Stretch> stretches_within(std::span<const Spot> line, Spot low, Spot high) {
    std::vector<Stretch> stretches;
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        if (std::isnan(line[i].x + line[i + 1].x)) continue;
        Stretch shares{0, 1};
        narrow(shares, line[i].x, line[i + 1].x - line[i].x, low.x, high.x);
        narrow(shares, line[i].y, line[i + 1].y - line[i].y, low.y, high.y);
        const Stretch stretch{to_double(i) + shares.from, to_double(i) + shares.to};
        if (stretch.from >= stretch.to) continue;
        if (!stretches.empty() && stretches.back().to == stretch.from) {
            stretches.back().to = stretch.to;
        } else {
            stretches.push_back(stretch);
        }
    }
    return stretches;
}

Spot spot_along(std::span<const Spot> line, double stop) {
    const std::size_t point = to_size(stop);
    const double share = stop - to_double(point);
    if (share == 0) return line[point];
    return {mix(line[point].x, line[point + 1].x, share), mix(line[point].y, line[point + 1].y, share)};
}

}  // namespace terrella
