#include "painters/node_lattice.h"

#include <limits>

#include "sphere/cube.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/node_lattice.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Faces overlap by this much, and fade into each other.
constexpr double overlap = 3 * node_spacing_rad;

using Node = std::array<float, canvas_channels.size()>;

/// Where points lie on a face: the node before each, how far it is past that, and the face's say in it.
struct Seats {
    std::vector<int> column, row;
    std::vector<float> across, down, share;
};

double claim(Vec3 on_face) {
    const double margin = std::abs(on_face.z) - std::max(std::abs(on_face.x), std::abs(on_face.y));
    return std::clamp(1 + margin * (1 / overlap), 0.0, 1.0);
}

void take_seats(const Directions& directions, std::size_t face, bool is_alone, Seats& seats) {
    const std::size_t count = directions.size();
    for (std::vector<int>* values : {&seats.column, &seats.row}) values->resize(count);
    for (std::vector<float>* values : {&seats.across, &seats.down}) values->resize(count);
    seats.share.assign(count, 1);
    for (std::size_t i = 0; !is_alone && i < count; ++i) {
        const Vec3 p = directions[i], on_face = cube::to_face(to_int(face), p);
        const double all =
            claim(cube::to_face(0, p)) + claim(cube::to_face(1, p)) + claim(cube::to_face(2, p));
        seats.share[i] = on_face.z > 0.5 ? to_float(claim(on_face) / all) : 0;
    }
    const std::array axes{directions.x.data(), directions.y.data(), directions.z.data()};
    const auto place = [&](const double* aside, int* node, float* past) TERRELLA_INLINE_LAMBDA {
        // Positive numbers round down when cut short.
        constexpr int shift = 1 << 20;
        const double* depth = axes[face % 3];
        for (std::size_t i = 0; i < count; ++i) {
            const double nodes = aside[i] / ((std::abs(depth[i]) + 1e-30) * node_spacing_rad) + shift;
            const int whole = to_int(std::min(std::max(nodes, 0.0), 2.0 * shift));
            node[i] = whole - shift;
            past[i] = to_float(nodes - whole);
        }
    };
    place(axes[(face + 1) % 3], seats.column.data(), seats.across.data());
    place(axes[(face + 2) % 3], seats.row.data(), seats.down.data());
}

/// The nodes of one face round the seats that it has a say in.
struct Sheet {
    Sheet(std::size_t face, const Seats& seats, const NodePainter& paint) {
        int right = std::numeric_limits<int>::min(), bottom = right;
        for (std::size_t i = 0; i < seats.share.size(); ++i) {
            if (seats.share[i] == 0) continue;
            left = std::min(left, seats.column[i] - 1);
            right = std::max(right, seats.column[i] + 2);
            top = std::min(top, seats.row[i] - 1);
            bottom = std::max(bottom, seats.row[i] + 2);
        }
        if (right < left) return;
        width = to_size(right - left) + 1;
        nodes.resize(width * (to_size(bottom - top) + 1));
        Points points(nodes.size());
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            points.set(
                i, cube::direction_at_tangents(to_int(face), (left + to_int(i % width)) * node_spacing_rad,
                                               (top + to_int(i / width)) * node_spacing_rad)
                       .as<float>());
        }
        Painting painted;
        painted.clear(nodes.size());
        paint(points, painted);
        for (std::size_t channel = 0; channel < canvas_channels.size(); ++channel) {
            for (std::size_t i = 0; i < nodes.size(); ++i)
                nodes[i][channel] = (painted.*canvas_channels[channel])[i];
        }
    }

    int left = std::numeric_limits<int>::max(), top = std::numeric_limits<int>::max();
    std::size_t width = 0;
    std::vector<Node> nodes;
};

/// A vector holds the channels of one node.
HWY_INLINE void weigh(const Node* first, std::size_t width, const float* weights, Node& sum) {
    const hn::CappedTag<float, canvas_channels.size()> tag;
    const auto weight = [&](std::size_t which)
                            TERRELLA_INLINE_LAMBDA { return hn::Set(tag, weights[which * lanes]); };
    for (std::size_t channel = 0; channel < sum.size(); channel += hn::Lanes(tag)) {
        auto total = hn::LoadU(tag, &sum[channel]);
        for (std::size_t row = 0; row < 4; ++row) {
            const auto node = [&](std::size_t column) TERRELLA_INLINE_LAMBDA {
                return weight(column) * hn::LoadU(tag, &first[row * width + column][channel]);
            };
            total = total + weight(4 + row) * ((node(0) + node(1)) + (node(2) + node(3)));
        }
        hn::StoreU(total, tag, &sum[channel]);
    }
}

void add_sheet(const Sheet& sheet, const Seats& seats, std::vector<Node>& sums) {
    std::array<float, 8 * lanes> weights{};
    for (std::size_t begin = 0; begin < sums.size(); begin += lanes) {
        const std::array across = cubic_weights(load(seats.across, begin)),
                         down = cubic_weights(load(seats.down, begin));
        for (std::size_t k = 0; k < 4; ++k) {
            store(across[k], weights, k * lanes);
            store(down[k] * load(seats.share, begin), weights, (4 + k) * lanes);
        }
        for (std::size_t i = begin; i < std::min(begin + lanes, sums.size()); ++i) {
            if (seats.share[i] == 0) continue;
            const std::size_t first = to_size(seats.row[i] - 1 - sheet.top) * sheet.width +
                                      to_size(seats.column[i] - 1 - sheet.left);
            weigh(&sheet.nodes[first], sheet.width, &weights[i - begin], sums[i]);
        }
    }
}

}  // namespace

void interpolate_nodes(const Directions& directions, Cap cap, const NodePainter& paint, Painting& painting) {
    thread_local Seats seats;
    thread_local std::vector<Node> sums;
    sums.assign(directions.size(), Node{});
    for (std::size_t face = 0; face < cube::face_count; ++face) {
        const Vec3 centre = cube::to_face(to_int(face), cap.centre);
        const double margin = centre.z - std::max(std::abs(centre.x), std::abs(centre.y));
        const double doubt = 2 * cap.radius + overlap;
        if (margin < -doubt) continue;
        take_seats(directions, face, margin > doubt, seats);
        add_sheet(Sheet(face, seats, paint), seats, sums);
    }
    for (std::size_t channel = 0; channel < canvas_channels.size(); ++channel) {
        std::vector<float>& values = painting.*canvas_channels[channel];
        values.resize(sums.size());
        std::ranges::transform(sums, values.begin(), [&](const Node& sum) { return sum[channel]; });
    }
    // Splines overshoot.
    for (float& glow_k : painting.glow_k) glow_k = std::max(glow_k, 0.0F);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(interpolate_nodes);

void paint_between_nodes(const Directions& directions, Cap cap, const NodePainter& paint,
                         Painting& painting) {
    HWY_DYNAMIC_DISPATCH(interpolate_nodes)(directions, cap, paint, painting);
}

}  // namespace terrella
#endif
