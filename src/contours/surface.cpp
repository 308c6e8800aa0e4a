#include "contours/surface.h"

#include <bit>

#include "base/parallel.h"
#include "contours/arcs.h"
#include "sphere/healpix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contours/surface.cpp"
#include <hwy/foreach_target.h>

#include "base/simd_doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

using Cursor = TriangulatedSurface::Cursor;

/// Directions, and the heights that are being filled in from the first to the last.
struct Batch {
    const double* x;
    const double* y;
    const double* z;
    float* heights_m;
    std::size_t count;

    [[nodiscard]] HWY_INLINE Doubles dot(Vec3 normal, std::size_t at) const {
        return normal.x * load_whole(x + at) + normal.y * load_whole(y + at) + normal.z * load_whole(z + at);
    }
};

// These two fill in heights from `at`, a vector at a time, and return where they met a direction that
// needs a careful search. Heights from there on are wrong, and are written again.

/// Steps from facet to facet as the directions leave them.
HWY_INLINE std::size_t fill_facets(const Facets& facets, FaceId& face, const Batch& batch, std::size_t at) {
    constexpr int most_fruitless_steps = 4;
    for (int fruitless_steps = 0; at + double_lanes <= batch.count;) {
        const Facet& facet = facets[face];
        const Doubles wa = batch.dot(facet.normals[0], at);
        const Doubles wb = batch.dot(facet.normals[1], at);
        const Doubles wc = batch.dot(facet.normals[2], at);
        // Rounds exactly as `Facet::height_m` does.
        store_whole(facet.heights_m[0] + (wb * facet.heights_m[1] + wc * facet.heights_m[2]) / (wa + wb + wc),
                    batch.heights_m + at);
        const Doubles least = min(min(wa, wb), wc);
        const unsigned outside = lane_bits(least < facet.sure_weight);
        if (outside == 0) {
            at += double_lanes;
            fruitless_steps = 0;
            continue;
        }
        const int lane = std::countr_zero(outside);
        at += to_size(lane);
        fruitless_steps = lane == 0 ? fruitless_steps + 1 : 0;
        const unsigned past_a = lane_bits(least < wa) >> lane & 1;
        const unsigned past_b = lane_bits(least < wb) >> lane & past_a;
        const FaceId next = facet.neighbours[past_a + past_b];
        if (next == Facet::none || fruitless_steps > most_fruitless_steps) break;
        face = next;
        facets.prefetch_around(face);
    }
    return at;
}

HWY_INLINE std::size_t fill_beyond_rim(const TriangulatedSurface& surface, const Cursor& cursor,
                                       const Batch& batch, std::size_t at) {
    const NearestPoint& nearest = surface.nearest();
    const Vec3 own = nearest.direction_of(cursor.vertex);
    const bool has_rim = cursor.face != Facet::none;
    const Vec3 rim = has_rim ? surface.facets()[cursor.face].normals[cursor.rim_corner] : Vec3{};
    const double limit = has_rim ? TriangulatedSurface::well_beyond(rim) : 1;
    for (; at + double_lanes <= batch.count; at += double_lanes) {
        Doubles lead = limit - batch.dot(rim, at);
        for (const VertexId other : nearest.neighbours_of(cursor.vertex)) {
            lead = min(lead, batch.dot(own - nearest.direction_of(other), at));
        }
        store_whole(nearest.height_m(cursor.vertex), batch.heights_m + at);
        const unsigned outside = lane_bits(lead < NearestPoint::tie);
        if (outside != 0) return at + to_size(std::countr_zero(outside));
    }
    return at;
}

}  // namespace

void fill_heights(const TriangulatedSurface& surface, const Directions& directions,
                  std::span<float> heights_m) {
    const Batch batch{directions.x.data(), directions.y.data(), directions.z.data(), heights_m.data(),
                      directions.size()};
    Cursor cursor = surface.cursor_near(directions[0]);
    for (std::size_t at = 0; at < batch.count;) {
        heights_m[at] = to_float(surface.height_m(directions[at], cursor));
        ++at;
        if (cursor.region == Cursor::Region::facet) {
            at = fill_facets(surface.facets(), cursor.face, batch, at);
        } else if (cursor.region == Cursor::Region::beyond_rim) {
            at = fill_beyond_rim(surface, cursor, batch, at);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

constexpr int start_nside = 128;

/// A longer walk costs more than starting afresh.
constexpr std::size_t short_walk_steps = 12;

}  // namespace

HWY_EXPORT(fill_heights);

TriangulatedSurface::TriangulatedSurface(Facets facets, NearestPoint nearest)
    : facets_(std::move(facets)), nearest_(std::move(nearest)) {
    std::vector<Cursor> starts(to_size(healpix::cell_count(start_nside)));
    parallel_runs(starts.size(), 4096, [&](std::size_t begin, std::size_t end) {
        Cursor cursor{facets_.any()};
        for (std::size_t cell = begin; cell < end; ++cell) {
            height_m(healpix::centre_of(static_cast<healpix::Index>(cell), start_nside), cursor);
            starts[cell] = cursor;
        }
    });
    starts_ = std::move(starts);
}

void TriangulatedSurface::heights(const Directions& directions, std::span<float> heights_m) const {
    if (directions.size() > 0) HWY_DYNAMIC_DISPATCH(fill_heights)(*this, directions, heights_m);
}

TriangulatedSurface::Cursor TriangulatedSurface::cursor_near(Vec3 direction) const {
    return starts_[to_size(healpix::index_at(direction, start_nside))];
}

double TriangulatedSurface::well_beyond(Vec3 rim_normal) {
    return -1e-7 * length(rim_normal) - side_error;
}

double TriangulatedSurface::height_m(Vec3 direction, Cursor& cursor) const {
    if (cursor.face == Facet::none) {
        cursor.region = Cursor::Region::beyond_rim;
        cursor.vertex = nearest_.find(direction, cursor.vertex);
        return nearest_.height_m(cursor.vertex);
    }
    std::optional<Facets::Arrival> arrival = facets_.walk(direction, cursor.face, short_walk_steps);
    if (!arrival) {
        if (!starts_.empty()) cursor = cursor_near(direction);
        arrival = facets_.walk(direction, cursor.face, SIZE_MAX);
    }
    const Facet& facet = facets_[cursor.face];
    if (arrival->kind != Facets::Arrival::Kind::inside || !facet.has_area()) {
        return height_off_facets_m(direction, *arrival, cursor);
    }
    cursor.region = Cursor::Region::facet;
    return facet.height_m(facet.weights(direction));
}

double TriangulatedSurface::height_off_facets_m(Vec3 direction, Facets::Arrival arrival,
                                                Cursor& cursor) const {
    using Kind = Facets::Arrival::Kind;
    const Vec3 rim = facets_[cursor.face].normals[arrival.corner];
    const bool is_well_beyond = arrival.kind == Kind::beyond_rim && dot(rim, direction) < well_beyond(rim);
    cursor.region = is_well_beyond ? Cursor::Region::beyond_rim : Cursor::Region::unknown;
    cursor.rim_corner = static_cast<std::uint8_t>(arrival.corner);

    FaceId best = arrival.kind == Kind::on_edge ? facets_.best_around(direction, cursor.face) : Facet::none;
    if (best == Facet::none && !is_well_beyond) best = facets_.best_on_rim(direction);
    if (best != Facet::none) return facets_[best].height_m(facets_[best].weights(direction));

    const auto distance = [&](VertexId vertex) {
        return squared_distance(direction, nearest_.direction_of(vertex));
    };
    cursor.vertex = nearest_.find(
        direction, std::ranges::min(cursor.vertex, facets_.corner_of(cursor.face), {}, distance));
    return nearest_.height_m(cursor.vertex);
}

}  // namespace terrella
#endif
