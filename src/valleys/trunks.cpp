#include "valleys/trunks.h"

#include "sphere/fields.h"
#include "valleys/refine.h"

namespace terrella {
namespace {

/// About the angle from `line` to `heading`, leftwards as seen from above.
float turn_from(Vec3f line, Vec3f heading, Vec3f up) {
    const float lengths = std::sqrt(dot(line, line) * dot(heading, heading));
    return std::clamp(2 * dot(cross(line, heading), up) / (lengths + dot(line, heading) + 1e-20F), -1.1F,
                      1.1F);
}

}  // namespace

Trunks::Trunks(const Grid& grid, Catchments catchments, const Scale& scale, float sea_level_m)
    : grid_(grid),
      cells_(std::move(catchments)),
      scale_(scale),
      sea_level_m_(sea_level_m),
      donor_(grid.size()),
      places_(grid.size()) {
    parallel_each(grid.size(), [&](std::size_t index) {
        const auto cell = static_cast<Cell>(index);
        if (cells_.has_stream[cell] == 0) return;
        Cell donor = cell;
        for (const Cell other : grid.neighbours[cell]) {
            if (cells_.receiver[other] == cell && other != cell &&
                (donor == cell || size_of(other) > size_of(donor)))
                donor = other;
        }
        donor_[cell] = donor;
        places_[cell] = place_of(cell);
    });
    std::vector<Vec3f> roomier(grid.size());
    parallel_each(grid.size(), [&](std::size_t cell) {
        if (cells_.has_stream[cell] != 0) roomier[cell] = clear_of_others(static_cast<Cell>(cell));
    });
    places_ = std::move(roomier);
}

Cell Trunks::below_of(Cell cell) const {
    return cells_.has_stream[cells_.receiver[cell]] != 0 ? cells_.receiver[cell] : cell;
}

/// Off the cell's centre, and with the corners of its course cut, so that no grid shows.
Vec3f Trunks::place_of(Cell cell) const {
    const Cell above = donor_[cell];
    // A river ends in the middle of its pan.
    if (cells_.receiver[cell] == cell && above != cell) return grid_.centres[cell];
    const float easing = above == cell ? 0.04F : 0.17F;
    const Vec3f centre = grid_.centres[cell];
    const Vec3f eased =
        centre + (grid_.centres[above] + grid_.centres[cells_.receiver[cell]] - centre * 2) * easing;
    const Luck luck(scale_.key[cell]);
    return normalized(eased + Vec3f{luck(0), luck(1), luck(2)} * (0.26F * grid_.cell_size));
}

/// Two streams at different heights need room for a ridge between them.
Vec3f Trunks::clear_of_others(Cell cell) const {
    const Vec3f place = places_[cell];
    if (cells_.receiver[cell] == cell || cells_.bed_m[cell] <= sea_level_m_) return place;
    const float room_rad = 0.7F * grid_.cell_size;
    Vec3f push;
    for (const Cell other : grid_.neighbours[cell]) {
        if (cells_.has_stream[other] == 0 || other == cell || other == cells_.receiver[cell]) continue;
        const Cell below = below_of(other);
        if (below == cell) continue;
        const Vec3f offset = place - places_[other], step = places_[below] - places_[other];
        const Vec3f away = offset - step * saturate(dot(offset, step) / (dot(step, step) + 1e-20F));
        if (dot(away, away) < square(room_rad)) push = push + away * (room_rad / (length(away) + 1e-9F) - 1);
    }
    return normalized(place + push * 0.55F);
}

Node Trunks::node_of(Cell cell) const {
    return {scale_.snapped(places_[cell].as<double>()), cells_.bed_m[cell], cells_.relief_m[cell],
            std::min(valley_floor_m(cells_.drained_km2[cell], cells_.relief_m[cell], cells_.glaciation[cell]),
                     0.4F * scale_.cell_m),
            cells_.runoff_m3_s_km2[cell]};
}

/// Streams that met at a narrow angle would run side by side at different heights, and many would make a
/// star.
Cell Trunks::host_of(Cell cell) const {
    const Cell confluence = below_of(cell);
    const auto falls_to_it = [&](Cell source) {
        return cells_.receiver[source] == confluence && cells_.has_stream[source] != 0 &&
               cells_.lake_m[source] == no_lake_m && cells_.bed_m[source] > cells_.bed_m[confluence];
    };
    if (cells_.lake_m[confluence] > no_lake_m || !falls_to_it(cell)) return cell;
    const auto heading_of = [&](Cell source) { return normalized(places_[confluence] - places_[source]); };
    Cell host = cell;
    float greatest_cosine = 0.35F;
    for (const Cell other : grid_.neighbours[confluence]) {
        if (!falls_to_it(other) || size_of(other) <= size_of(cell)) continue;
        if (const float cosine = dot(heading_of(other), heading_of(cell)); cosine > greatest_cosine) {
            greatest_cosine = cosine;
            host = other;
        }
    }
    return host;
}

Reach Trunks::whole_reach(Cell cell) const {
    Reach reach = reach_between(cell, below_of(cell));
    if (const Cell host = host_of(cell); host != cell) {
        reach.to = parts_of(host).back().from;
        reach.leaving = turn_from((reach.to.place - reach.from.place).as<float>(),
                                  places_[below_of(cell)] - places_[donor_[cell]], grid_.centres[cell]);
        reach.arriving = -0.3F * reach.leaving;
    }
    return reach;
}

std::vector<Reach> Trunks::parts_of(Cell cell) const {
    const Reach whole = whole_reach(cell);
    std::vector<Reach> parts{whole};
    const auto& sources = grid_.neighbours[below_of(cell)];
    for (auto guest = sources.begin(); guest != sources.end(); ++guest) {
        if (*guest == cell || cells_.receiver[*guest] != cells_.receiver[cell] ||
            std::find(sources.begin(), guest, *guest) != guest)
            continue;
        // The guests of a guest pass this way too.
        Cell host = *guest;
        while (host != cell && host_of(host) != host) host = host_of(host);
        if (host != cell) continue;
        if (parts.size() == 1) {
            const auto [upper, lower] = halves_of(whole, scale_, Freedom::valley);
            parts = {upper, lower};
        }
        parts[1].drained_km2 += cells_.drained_km2[*guest];
        parts[1].discharge_m3_s += cells_.discharge_m3_s[*guest];
        parts[0].to.bed_m = parts[1].from.bed_m =
            std::min(parts[1].from.bed_m, mix(whole.to.bed_m, cells_.bed_m[*guest], 0.6F));
    }
    return parts;
}

Reach Trunks::reach_between(Cell from, Cell to) const {
    Reach reach{node_of(from), node_of(to)};
    const Vec3f line = places_[to] - places_[from];
    const Vec3f up = grid_.centres[from];
    const Cell next = below_of(to);
    reach.leaving = turn_from(line, places_[to] - places_[donor_[from]], up);
    reach.arriving = turn_from(line, places_[next] - places_[from], up) * (donor_[to] == from ? 0.8F : 0);
    reach.drained_km2 = cells_.drained_km2[from];
    reach.discharge_m3_s = cells_.discharge_m3_s[from];
    reach.lake_m = cells_.lake_m[from] > no_lake_m ? cells_.lake_m[from] : cells_.lake_m[to];
    reach.glaciation = cells_.glaciation[from];
    reach.is_spring = donor_[from] == from;
    return reach;
}

std::vector<Reach> Trunks::carrying(float least_m3_s) const {
    constexpr std::size_t run = 4096;
    std::vector<std::vector<Reach>> found(divide_up(grid_.size(), run));
    parallel_runs(grid_.size(), run, [&](std::size_t begin, std::size_t end) {
        for (auto cell = static_cast<Cell>(begin); cell < end; ++cell) {
            if (cells_.discharge_m3_s[cell] >= least_m3_s &&
                std::max(cells_.bed_m[cell], cells_.lake_m[cell]) > sea_level_m_)
                add_reaches(cell, found[begin / run]);
        }
        found[begin / run].shrink_to_fit();
    });
    return joined(found);
}

float Trunks::smallness_of(Cell cell) const {
    return smoothstep(12, 1,
                      cells_.drained_km2[cell] / to_float(square(grid_.cell_size * scale_.radius_m / 1000)));
}

float Trunks::unruliness_of(Cell cell) const {
    if (cells_.lake_m[cell] > no_lake_m) return 0;
    return smallness_of(cell) * smoothstep(20, 90, cells_.relief_m[cell]) *
           smoothstep(50, 350, cells_.bed_m[cell] - sea_level_m_);
}

/// Seen whole, the equal and parallel valleys of a range's flank would look like ribs. So small mountain
/// streams stray, stop short and lie at uneven heights, and all small streams are lifted off the sphere,
/// which makes their valleys shallower. Shores and the rivers that a map draws stay where they are.
Trunks::Line Trunks::line_from(Cell cell) const {
    if (cells_.has_stream[cell] == 0) return {};
    const Cell below = below_of(cell);
    const auto surface_m = [&](Cell at) { return std::max(cells_.bed_m[at], cells_.lake_m[at]); };
    const auto strayed = [&](Cell at, float unruliness) {
        if (unruliness == 0) return places_[at];
        const Luck luck(stray_key_[at]);
        return normalized(places_[at] +
                          Vec3f{luck(0), luck(1), luck(2)} * (0.62F * unruliness * grid_.cell_size));
    };
    const float unruliness = unruliness_of(cell);
    const Vec3f from = strayed(cell, unruliness);
    const Luck luck(lift_key_[cell]);
    const float lift =
        grid_.cell_size * mix(0.05F, 0.5F + 0.15F * unruliness, smallness_of(cell)) * (0.6F + 0.4F * luck(0));
    const float kept = 1 - 0.4F * unruliness * (1 + luck(1));
    const float raised = unruliness * (0.4F * luck(2) + massif_key_[cell / 4].between(-0.6F, 0.6F));
    return {from * (1 + lift), (strayed(below, unruliness_of(below)) - from) * kept,
            surface_m(cell) + raised * cells_.relief_m[cell], (surface_m(cell) - surface_m(below)) * kept,
            cells_.lake_m[cell] > no_lake_m ? 1e-3F : cells_.relief_m[cell]};
}

double Trunks::mean_runoff_m3_s_km2() const {
    double sum = 0;
    std::size_t count = 0;
    for (Cell cell = 0; cell < grid_.size(); ++cell) {
        if (cells_.has_stream[cell] == 0 || cells_.bed_m[cell] <= sea_level_m_) continue;
        sum += cells_.runoff_m3_s_km2[cell];
        ++count;
    }
    return sum / to_double(std::max<std::size_t>(count, 1));
}

void Trunks::add_reaches(Cell cell, std::vector<Reach>& reaches) const {
    if (cells_.has_stream[cell] == 0) return;
    const Cell below = cells_.receiver[cell];
    std::ranges::copy(parts_of(cell), std::back_inserter(reaches));
    if (cells_.discharge_m3_s[cell] < least_delta_m3_s || cells_.bed_m[cell] <= sea_level_m_) return;
    const auto is_delta = [&](Cell other) {
        return std::abs(cells_.bed_m[other] - sea_level_m_ - delta_front_m) < 0.01F;
    };
    if (!is_delta(below)) return;
    for (const Cell other : grid_.neighbours[cell]) {
        if (other == below || !is_delta(other) || cells_.has_stream[other] == 0) continue;
        Reach& arm = reaches.emplace_back(reach_between(cell, other));
        arm.discharge_m3_s *= 0.2F;
    }
}

std::vector<Reach> Trunks::near(cube::Square tract, float margin) const {
    const cube::Region region(tract);
    std::vector<Reach> reaches;
    // NESTED order keeps the cells of any coarser cell together.
    const auto visit = [&](const auto& again, std::size_t first, std::size_t side) -> void {
        const std::size_t count = side * side;
        const double range_rad =
            margin * scale_.cell_rad + grid_.cell_size * (side == 1 ? 2.6 : 3.7 + 1.15 * to_double(side));
        if (!region.is_within(range_rad, grid_.centres[first + count / 4 - (side > 1 ? 1 : 0)].as<double>()))
            return;
        if (side == 1) return add_reaches(static_cast<Cell>(first), reaches);
        for (std::size_t child = 0; child < 4; ++child) again(again, first + child * count / 4, side / 2);
    };
    for (std::size_t face = 0; face < 12; ++face)
        visit(visit, face * grid_.size() / 12, to_size(grid_.nside));
    std::erase_if(reaches, [&](const Reach& reach) { return !comes_near(reach, region, scale_, margin); });
    return reaches;
}

}  // namespace terrella
