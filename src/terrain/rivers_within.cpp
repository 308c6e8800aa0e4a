#include "terrain/rivers_within.h"

#include "base/numbers.h"
#include "sphere/clip.h"

namespace terrella {
namespace {

RiverPoint point_along(const River& river, std::span<const Spot> line, double stop, const Window& window) {
    const RiverPoint& above = river.points[to_size(stop)];
    const float share = to_float(stop - std::floor(stop));
    if (share == 0) return above;
    const RiverPoint& below = river.points[to_size(stop) + 1];
    return {window.direction_at(spot_along(line, stop)),
            std::max(mix(above.height_m, below.height_m, share), below.height_m),
            mix(above.discharge_m3_s, below.discharge_m3_s, share)};
}

}  // namespace

std::vector<River> rivers_within(const Terrain& terrain, const Window& window, double margin_px) {
    Cap cap = window.cap();
    cap.radius += std::numbers::sqrt2 * margin_px * window.spacing_m() / window.radius_m();
    const double far_px = to_double(window.width()) + margin_px;
    std::vector<River> pieces;
    std::vector<Spot> line;
    for (const River& river : terrain.rivers_in(cap, window.spacing_m())) {
        line.clear();
        for (const RiverPoint& point : river.points) line.push_back(window.spot_of(point.direction));
        for (const Stretch stretch : stretches_within(line, {-margin_px, -margin_px}, {far_px, far_px})) {
            const bool reaches_mouth = stretch.to == to_double(line.size() - 1);
            River piece{{}, reaches_mouth ? river.mouth : Mouth::beyond, river.is_major};
            for (const double stop : stretch.stops())
                piece.points.push_back(point_along(river, line, stop, window));
            pieces.push_back(std::move(piece));
        }
    }
    return pieces;
}

}  // namespace terrella
