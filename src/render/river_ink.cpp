#include "render/river_ink.h"

#include "base/numbers.h"
#include "base/parallel.h"
#include "render/projected_plane.h"

namespace terrella {
namespace {

struct Dot {
    float x, y, width_px;
};

/// Replaces each corner by two, a quarter of the way along its sides (Chaikin 1974).
std::vector<Dot> rounded(const std::vector<Dot>& line) {
    std::vector<Dot> result{line.front()};
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        for (const float t : {0.25F, 0.75F}) {
            result.push_back(
                {mix(line[i].x, line[i + 1].x, t), mix(line[i].y, line[i + 1].y, t), line[i].width_px});
        }
    }
    result.push_back(line.back());
    return result;
}

float greatest_discharge_m3_s(std::span<const River> rivers) {
    float greatest_m3_s = 1e-9F;
    for (const River& river : rivers) {
        greatest_m3_s = std::max(greatest_m3_s, river.points.back().discharge_m3_s);
    }
    return greatest_m3_s;
}

float width_px_at(const River& river, std::size_t point, float pen_px, float greatest_m3_s) {
    const float size = std::sqrt(std::sqrt(river.points[point].discharge_m3_s / greatest_m3_s));
    const float width_px =
        pen_px * std::max(river.is_major ? 3.1F * size : std::min(2.9F * size - 0.2F, 1.35F), 0.08F);
    // A desert drinks its rivers.
    return river.mouth == Mouth::salt_pan
               ? width_px * smoothstep(-4, 40, to_float(river.points.size() - point))
               : width_px;
}

/// In pixels. It runs on past the map's side rather than jump across it.
std::vector<Dot> project(const River& river, float width, float height, float pen_px, float greatest_m3_s) {
    std::vector<Dot> line;
    line.reserve(river.points.size());
    for (const RiverPoint& point : river.points) {
        const Vec3f place = point.direction.as<float>();
        float x = width * (0.5F + std::atan2(place.y, place.x) / (2 * pi_f));
        if (!line.empty()) x += width * std::round((line.back().x - x) / width);
        const float y = height * std::acos(std::clamp(place.z, -1.0F, 1.0F)) / pi_f;
        line.push_back({x, y, width_px_at(river, line.size(), pen_px, greatest_m3_s)});
    }
    return pen_px > 1.5F ? rounded(line) : line;
}

}  // namespace

RiverInk::RiverInk(std::span<const River> rivers, std::size_t width, std::size_t height, float pen_px)
    : Ink(width, height) {
    const float greatest_m3_s = greatest_discharge_m3_s(rivers);
    std::vector<std::vector<Dot>> lines(rivers.size());
    parallel_runs(rivers.size(), 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            lines[i] = project(rivers[i], to_float(width), to_float(height), pen_px, greatest_m3_s);
        }
    });

    const float side = to_float(width);
    for (const std::vector<Dot>& line : lines) {
        for (std::size_t i = 0; i + 1 < line.size(); ++i) {
            const Dot& from = line[i];
            const float x = from.x - side * std::floor(from.x / side);
            const float dx = line[i + 1].x - from.x, dy = line[i + 1].y - from.y;
            // One that comes near a side is drawn at the other too.
            const float reach_px = std::abs(dx) + from.width_px + 2;
            if (x + reach_px > side) add({x - side, from.y, dx, dy, from.width_px});
            add({x, from.y, dx, dy, from.width_px});
            if (x < reach_px) add({x + side, from.y, dx, dy, from.width_px});
        }
    }
}

Ink projected_rivers(std::span<const River> rivers, const ProjectedPlane& plane) {
    const float greatest_m3_s = greatest_discharge_m3_s(rivers);
    const float pen_px = plane.pen_px();
    Ink ink(plane.width(), plane.height());
    std::vector<Vec3> course;
    for (const River& river : rivers) {
        course.clear();
        for (const RiverPoint& point : river.points) course.push_back(point.direction);
        for (const TracedLine& piece : plane.trace(course)) {
            std::vector<Dot> line;
            for (const auto& [spot, stop] : piece) {
                line.push_back({to_float(spot.x), to_float(spot.y),
                                width_px_at(river, to_size(stop), pen_px, greatest_m3_s)});
            }
            line = rounded(line);
            for (std::size_t i = 0; i + 1 < line.size(); ++i)
                ink.add({line[i].x, line[i].y}, {line[i + 1].x, line[i + 1].y}, line[i].width_px);
        }
    }
    return ink;
}

}  // namespace terrella
