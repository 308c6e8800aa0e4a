#include "painters/painter.h"

#include <numeric>

#include "base/numbers.h"
#include "painters/node_lattice.h"

namespace terrella {
namespace {

/// Small enough for a clump's octaves of noise to stay in the processor's cache.
std::size_t largest_clump(double spacing_rad) {
    return spacing_rad > 1e-4 ? 20000 : 5000;
}

/// Finer than this, nodes cost less than samples, and rounding would begin to show.
constexpr double between_nodes_rad = node_spacing_rad / 2.5;

/// The broad relief is as sharp as the nodes can carry, whether or not they are used.
constexpr double finest_broad_rad = 1.25 * node_spacing_rad;

struct Box {
    Vec3 low, high;
};

Box box_round(const Directions& directions, std::span<const std::size_t> members) {
    Box box{directions[members[0]], directions[members[0]]};
    for (const std::size_t member : members) {
        const Vec3 p = directions[member];
        box.low = {std::min(box.low.x, p.x), std::min(box.low.y, p.y), std::min(box.low.z, p.z)};
        box.high = {std::max(box.high.x, p.x), std::max(box.high.y, p.y), std::max(box.high.z, p.z)};
    }
    return box;
}

/// Calls `visit(members, cap)` for clumps that are not much wider than their points need, because the work
/// on a clump grows with its area.
template <class Visit>
void for_each_clump(const Directions& directions, std::span<std::size_t> members, double spacing_rad,
                    const Visit& visit) {
    const Box box = box_round(directions, members);
    Cap cap{(box.low + box.high) * 0.5};
    double squared = 0;
    for (const std::size_t member : members)
        squared = std::max(squared, dot(directions[member] - cap.centre, directions[member] - cap.centre));
    cap.radius = std::sqrt(squared) + 1e-8;
    if (!(square(cap.radius / spacing_rad) > 6 * to_double(members.size()) + 3000) &&
        members.size() <= largest_clump(spacing_rad))
        return visit(members, cap);
    const Vec3 size = box.high - box.low;
    const std::vector<double>& axis = size.x >= std::max(size.y, size.z) ? directions.x
                                      : size.y >= size.z                 ? directions.y
                                                                         : directions.z;
    const double middle = &axis == &directions.x   ? cap.centre.x
                          : &axis == &directions.y ? cap.centre.y
                                                   : cap.centre.z;
    // Keeping their order keeps runs of points short.
    std::size_t count = to_size(
        std::ranges::stable_partition(members, [&](std::size_t member) { return axis[member] < middle; })
            .begin() -
        members.begin());
    if (count == 0 || count == members.size()) count = members.size() / 2;
    for_each_clump(directions, members.first(count), spacing_rad, visit);
    for_each_clump(directions, members.subspan(count), spacing_rad, visit);
}

void add_fine_relief(const FineForms& forms, const Directions& directions, Cap cap, float spacing_rad,
                     Painting& painting) {
    thread_local CloseUp close_up;
    close_up.prepare(directions, cap, spacing_rad, first_crater_octave, forms.key["noise"].bits32());
    const bool has_slabs = forms.magma_k > forms.crust_k;
    if (has_slabs) close_up.turn(directions);
    if (forms.craters.oldest > 0) add_small_craters(forms, close_up, painting);
    if (forms.ridges.number > 0) add_small_ridges(forms, close_up, painting);
    if (forms.scarps > 0) add_small_scarps(forms, close_up, painting);
    if (forms.flows > 0) add_small_flows(forms, close_up, painting);
    if (has_slabs) add_small_slabs(forms, close_up, painting);
    add_rough_ground(forms, close_up, painting);
}

/// The spacing at which the first of the fine relief shows.
double coarsest_fine_rad(const FineForms& forms) {
    return std::max(forms.craters.oldest > 0 ? 1.4F * size_of_octave(forms.craters.first_octave) : 0,
                    size_of_octave(first_hill_octave));
}

}  // namespace

void Painter::paint(const Directions& directions, double spacing_rad, Surface& surface) const {
    thread_local Points points;
    thread_local Painting painting;
    const auto paint_directly = [&](const Directions& where) {
        points.assign(where, 0, where.size());
        painting.clear(where.size());
        paint_broadly(points, to_float(std::max(spacing_rad, fine_ ? finest_broad_rad : 1e-6)), painting);
    };
    if (!fine_ || spacing_rad >= coarsest_fine_rad(*fine_) || directions.size() == 0) {
        paint_directly(directions);
        surface.height_m.swap(painting.height_m);
        surface.tone.swap(painting.tone);
        surface.stain.swap(painting.stain);
        surface.glow_k.swap(painting.glow_k);
        return;
    }

    // Nothing is drawn that is much under a metre.
    spacing_rad = std::max({spacing_rad, 0.25 / fine_->body.radius_m(), CloseUp::finest_spacing_rad});
    std::vector<std::size_t> order(directions.size());
    std::iota(order.begin(), order.end(), 0);
    for_each_clump(directions, order, spacing_rad, [&](std::span<const std::size_t> members, Cap cap) {
        thread_local Directions clump;
        clump.resize(divide_up(members.size(), CloseUp::run) * CloseUp::run);
        for (std::size_t i = 0; i < clump.size(); ++i)
            clump.set(i, directions[members[std::min(i, members.size() - 1)]]);
        if (spacing_rad < between_nodes_rad) {
            paint_between_nodes(
                clump, cap,
                [&](const Points& nodes, Painting& painted) {
                    paint_broadly(nodes, finest_broad_rad, painted);
                },
                painting);
        } else {
            paint_directly(clump);
        }
        add_fine_relief(*fine_, clump, cap, to_float(spacing_rad), painting);
        for (std::size_t i = 0; i < members.size(); ++i) {
            surface.height_m[members[i]] = painting.height_m[i];
            surface.tone[members[i]] = painting.tone[i];
            surface.stain[members[i]] = painting.stain[i];
            surface.glow_k[members[i]] = painting.glow_k[i];
        }
    });
}

std::unique_ptr<Painter> painter_of(const Sitter& sitter) {
    return std::visit(
        [&]<class Form>(const Form& form) -> std::unique_ptr<Painter> {
            if constexpr (std::is_same_v<Form, Weathered>) {
                return nullptr;
            } else {
                return painter_of(form, sitter);
            }
        },
        sitter.body.subtype_row().form);
}

}  // namespace terrella
