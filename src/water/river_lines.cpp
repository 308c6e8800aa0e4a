#include "water/river_lines.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/parallel.h"

namespace terrella {
namespace {

class Tracer {
public:
    Tracer(const Mesh& mesh, const Waters& waters, float source_m3_s, Key key)
        : mesh_(mesh), waters_(waters), main_donor_(mesh.size(), none), key_(key) {
        for (const Cell cell : waters.drainage.order) {
            if (discharge(cell) < source_m3_s) continue;
            Cell& donor = main_donor_[below(cell)];
            if (donor == none || discharge(cell) > discharge(donor)) donor = cell;
        }
    }

    /// Whether a river ends with the step from this cell to its receiver.
    [[nodiscard]] bool is_last(Cell cell) const {
        return waters_.drainage.is_outlet(below(cell)) || main_donor_[below(cell)] != cell;
    }

    [[nodiscard]] River trace(Cell last) const {
        std::vector<Cell> course{below(last)};
        for (Cell cell = last; cell != none; cell = main_donor_[cell]) course.push_back(cell);
        std::reverse(course.begin(), course.end());
        // A river that joins another under a lake ends at the shore.
        const auto is_lake = [&](Cell cell) { return waters_.wet[cell] == Wet::lake; };
        while (course.size() > 1 && is_lake(course.back()) && is_lake(course.end()[-2])) course.pop_back();
        if (course.size() < 3) return {};

        std::vector<RiverPoint> nodes;
        nodes.reserve(course.size());
        for (const Cell cell : course) {
            nodes.push_back({place_of(cell).as<double>(), waters_.level_m[cell], discharge(cell)});
        }
        nodes.back().discharge_m3_s = nodes.end()[-2].discharge_m3_s;
        const Wet end = waters_.wet[course.back()];
        if (end == Wet::sea) nodes.back().height_m = std::min(0.0F, nodes.end()[-2].height_m);
        if (end != Wet::land) nodes.back().direction = mesh_.centres[course.back()].as<double>();
        constexpr std::array mouths{Mouth::river, Mouth::sea, Mouth::lake, Mouth::salt_pan};
        return {curve_through(nodes, course), mouths[to_size(end)]};
    }

private:
    static constexpr Cell none = ~Cell{0};

    [[nodiscard]] Cell below(Cell cell) const { return waters_.drainage.receiver[cell]; }
    [[nodiscard]] float discharge(Cell cell) const { return waters_.discharge_m3_s[cell]; }

    /// Off the cell's centre, and with the corners of its course cut, so that no grid shows.
    [[nodiscard]] Vec3f place_of(Cell cell) const {
        if (waters_.drainage.is_outlet(below(cell))) return mesh_.centres[cell];
        const Cell above = main_donor_[cell] == none ? cell : main_donor_[cell];
        const Vec3f eased =
            mesh_.centres[cell] * 0.6F + (mesh_.centres[above] + mesh_.centres[below(cell)]) * 0.2F;
        // Each cell pulls its neighbours along the river aside too, which makes bends instead of kinks.
        const Vec3f swing = pull_of(cell) * 0.44F + (pull_of(above) + pull_of(below(cell))) * 0.28F;
        const float fall_m = waters_.level_m[above] - std::max(waters_.level_m[below(cell)], 0.0F);
        const float freedom = mix(1.05F, 0.35F, smoothstep(3000, 30000, fall_m / mesh_.cell_size));
        return normalized(eased + swing * (freedom * mesh_.cell_size));
    }

    [[nodiscard]] Vec3f pull_of(Cell cell) const {
        if (waters_.drainage.is_outlet(cell)) return {};
        const Key own = key_[cell];
        return {own[0].between(-1, 1), own[1].between(-1, 1), own[2].between(-1, 1)};
    }

    /// A Catmull-Rom curve, with a bend of its own between each two nodes.
    [[nodiscard]] std::vector<RiverPoint> curve_through(const std::vector<RiverPoint>& nodes,
                                                        const std::vector<Cell>& course) const {
        std::vector<RiverPoint> points;
        points.reserve(3 * nodes.size());
        for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
            const RiverPoint& from = nodes[i];
            const RiverPoint& to = nodes[i + 1];
            const Vec3f start = from.direction.as<float>();
            const Vec3f step = to.direction.as<float>() - start;
            const Vec3f leaving =
                (to.direction - nodes[i > 0 ? i - 1 : i].direction).as<float>() * 0.5F - step;
            const Vec3f arriving =
                (nodes[std::min(i + 2, nodes.size() - 1)].direction - from.direction).as<float>() * 0.5F -
                step;
            const Vec3f aside = cross(start, step) * key_["bend"][course[i]].between(-0.1F, 0.1F);
            points.push_back(from);
            for (const float t : {1 / 3.0F, 2 / 3.0F}) {
                const Vec3f bow = (leaving * (1 - t) - arriving * t) * (t * (1 - t));
                points.push_back(
                    {normalized(start + step * t + bow + aside).as<double>(),
                     std::clamp(mix(from.height_m, to.height_m, t), to.height_m, points.back().height_m),
                     from.discharge_m3_s});
            }
        }
        points.push_back(nodes.back());
        return points;
    }

    const Mesh& mesh_;
    const Waters& waters_;
    std::vector<Cell> main_donor_;
    Key key_;
};

}  // namespace

std::vector<River> trace_rivers(const Mesh& mesh, const Waters& waters, float least_discharge_m3_s,
                                std::size_t major_count, Key key) {
    // A river that is kept is followed up into streams too small to be kept for themselves.
    const Tracer tracer(mesh, waters, least_discharge_m3_s / 4, key);
    std::vector<Cell> ends;
    for (const Cell cell : waters.drainage.order) {
        if (waters.discharge_m3_s[cell] >= least_discharge_m3_s && tracer.is_last(cell)) ends.push_back(cell);
    }
    std::vector<River> rivers(ends.size());
    parallel_runs(ends.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) rivers[i] = tracer.trace(ends[i]);
    });
    std::erase_if(rivers, [](const River& river) { return river.points.empty(); });
    std::stable_sort(rivers.begin(), rivers.end(), [](const River& a, const River& b) {
        return a.points.back().discharge_m3_s > b.points.back().discharge_m3_s;
    });
    for (River& river : rivers) {
        river.is_major = major_count > 0 && river.mouth != Mouth::river;
        major_count -= river.is_major ? 1 : 0;
    }
    return rivers;
}

}  // namespace terrella
