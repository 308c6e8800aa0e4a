#include "portrait/blocks.h"

#include "portrait/relief.h"
#include "portrait/stones.h"

namespace terrella {
namespace {

using Block = Blocks::Block;

/// A box, a little askew, with its corners knocked off.
void carve(const ScatteredBlock& stone, const Staging& staging, Key key, Block& block) {
    const float half_m = to_float(stone.size_m / 2);
    // A flow's crust breaks into slabs, which it carries along at any tilt.
    const bool is_slab = stone.origin == BlockOrigin::lava && stone.size_m > 1 && key[7].unit() < 0.5F;
    const Vec3f axes_m =
        Vec3f{1, key[1].between(0.6F, 0.95F), key[2].between(0.5F, 0.85F) * (is_slab ? 0.35F : 1)} * half_m;
    const Vec3f lean = random_direction(key[3]) * (is_slab ? 2.2F : 1);
    const Vec3f along = normalized(Vec3f{to_float(std::sin(radians(stone.heading_deg))),
                                         to_float(std::cos(radians(stone.heading_deg))), 0.4F * lean.x});
    const Vec3f aside = normalized(cross(along, Vec3f{0.4F * lean.y, 0.4F * lean.z, 1}));
    const Vec3f above = cross(aside, along);
    for (std::size_t face = 0; face < Block::faces; ++face) {
        const auto sign = [&](std::size_t bit) { return (face >> bit & 1) != 0 ? 1.0F : -1.0F; };
        const std::array<Vec3f, 3> sides{{{sign(0), 0, 0}, {0, sign(0), 0}, {0, 0, sign(0)}}};
        const Vec3f usual = face < 8 ? Vec3f{sign(0), sign(1), sign(2)} * 0.577F : sides[(face - 8) / 2 % 3];
        const Vec3f way = normalized(usual + random_direction(key[10 + face]) * 0.38F) *
                          (1 / key[30 + face].between(0.72F, 1.05F));
        const Vec3f plane = staging.way_on_stage(along * (way.x / axes_m.x) + aside * (way.y / axes_m.y) +
                                                 above * (way.z / axes_m.z));
        block.planes[0][face] = plane.x;
        block.planes[1][face] = plane.y;
        block.planes[2][face] = plane.z;
    }
    block.radius_m = 1.3F * half_m;
    block.tone = key[4].between(-1, 1);
    block.dusted =
        stone.origin == BlockOrigin::ejecta ? key[6].between(0.25F, 0.7F) : key[6].between(0, 0.6F);
    block.origin = stone.origin;
}

/// How far along a ray it enters a block, if it meets it at all.
std::optional<float> entry_m(const Block& block, Vec3f from, Vec3f way) {
    // Starting beside the block keeps the sums exact from far off.
    const float beside_m = dot(block.centre - from, way);
    const Vec3f start = from - block.centre + way * beside_m;
    if (dot(start, start) > square(block.radius_m) || beside_m < -block.radius_m) return {};
    // Four faces at a time, which the compiler makes one vector.
    std::array<float, 4> ins_m{}, outs_m{};
    ins_m.fill(-block.radius_m);
    outs_m.fill(block.radius_m);
    const auto& [x, y, z] = block.planes;
    for (std::size_t first = 0; first < Block::faces; first += 4) {
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const std::size_t face = first + lane;
            const float closing = x[face] * way.x + y[face] * way.y + z[face] * way.z;
            const float reach_m = (1 - x[face] * start.x - y[face] * start.y - z[face] * start.z) / closing;
            // A face that the ray leaves by says nothing of where it enters, and so the other way about.
            const float never_m = std::copysign(block.radius_m, -closing);
            ins_m[lane] = std::max(ins_m[lane], std::min(reach_m, never_m));
            outs_m[lane] = std::min(outs_m[lane], std::max(reach_m, never_m));
        }
    }
    const float in_m = std::ranges::max(ins_m), out_m = std::ranges::min(outs_m);
    if (!(in_m < out_m) || beside_m + out_m < 0) return {};
    return beside_m + in_m;
}

/// Faces that meet at a point share its normal, so that edges look worn.
Vec3f worn_normal(const Block& block, Vec3f point) {
    Vec3f sum;
    for (std::size_t face = 0; face < Block::faces; ++face) {
        const Vec3f plane{block.planes[0][face], block.planes[1][face], block.planes[2][face]};
        sum = sum + plane * square(std::max(dot(plane, point - block.centre) - 0.84F, 0.0F));
    }
    return normalized(sum);
}

}  // namespace

Blocks::Blocks(const Studio& studio, const Camera& camera, const Staging& staging, float finest_rad)
    : eye_(camera.eye), sun_(camera.sun) {
    const SiteSubject& subject = studio.subject;
    const std::vector<ScatteredBlock> stones = stones_in_sight(studio, camera, staging, finest_rad);
    const Vec3f to_sun = staging.way_on_site(sun_);
    std::vector<Block> blocks(stones.size());
    parallel_runs(stones.size(), 256, [&](std::size_t begin, std::size_t end) {
        Directions directions(end - begin);
        for (std::size_t at = begin; at < end; ++at)
            directions.set(at - begin, subject.plane.direction_at(stones[at].place));
        std::vector<float> heights_m(end - begin);
        studio.ground->heights(directions, 2 * finest_relief_m, heights_m);
        for (std::size_t at = begin; at < end; ++at) {
            const ScatteredBlock& stone = stones[at];
            const float size_m = to_float(stone.size_m);
            const Key key =
                subject.key["blocks"][std::bit_cast<std::uint64_t>(stone.place.east_m + stone.size_m)];
            Block& block = blocks[at];
            carve(stone, staging, key, block);
            block.ground_m = heights_m[at - begin];
            block.centre =
                staging.point_on_stage({to_float(stone.place.east_m), to_float(stone.place.north_m),
                                        block.ground_m + key[5].between(-0.05F, 0.16F) * size_m});
            block.shadow =
                mix(0.25F, 1.0F, smoothstep(1, 7, size_m / (finest_rad * length(block.centre - eye_))));
            const Vec3f top = subject.point_at(stone.place, 0.6F * size_m + 0.2F);
            const auto is_lit = [&](Vec3f point) {
                return subject.is_clear(point, point + to_sun * 1500, 40);
            };
            block.sun = is_lit(subject.point_at(stone.place, 0.1F * size_m)) ? 1 : is_lit(top) ? 0.3F : 0;
            block.box.hold(camera, block.centre, 1.3F * block.radius_m);
            // Where its shadow meets the ground, which may fall away.
            float shadow_m = size_m;
            while (block.sun > 0 && shadow_m < 8 * size_m) {
                const Vec3f tip = top - to_sun * shadow_m;
                if (tip.z < subject.ground_m(flat(tip)) + 0.2F) break;
                shadow_m += size_m;
            }
            block.box.hold(camera, block.centre - sun_ * shadow_m, block.radius_m);
        }
    });
    for (const Block& block : blocks) {
        // One at the camera's feet would fill the picture.
        if (length(block.centre - eye_) > 4 * block.radius_m) blocks_.add(block);
    }
}

std::vector<const Block*> Blocks::stand(Skin& skin) const {
    std::vector<const Block*> seen(skin.film.width);
    blocks_.for_each(skin, [&](const Block& block, std::size_t x) {
        const auto entry = entry_m(block, eye_, skin.ray[x]);
        if (!entry || (skin.distance_m[x] > 0 && *entry > skin.distance_m[x])) return;
        seen[x] = &block;
        skin.distance_m[x] = *entry;
        const Vec3f point = eye_ + skin.ray[x] * *entry;
        skin.normal.set(x, worn_normal(block, point));
        skin.sun[x] = block.sun;
        skin.sky[x] = 0.55F + 0.4F * smoothstep(-0.2F, 0.5F, (point.z - block.centre.z) / block.radius_m);
        skin.share[x] = 1;
    });
    blocks_.for_each(skin, [&](const Block& block, std::size_t x) {
        if (seen[x] == &block || skin.distance_m[x] == 0) return;
        const Vec3f point = eye_ + skin.ray[x] * skin.distance_m[x];
        const float radii2 = dot(point - block.centre, point - block.centre) / square(block.radius_m);
        if (radii2 < 1.6F) skin.sky[x] *= 1 - 0.5F * smoothstep(1.6F, 0.2F, radii2);
        if (skin.sun[x] > 0 && entry_m(block, point, sun_)) skin.sun[x] *= 1 - block.shadow;
    });
    return seen;
}

}  // namespace terrella
