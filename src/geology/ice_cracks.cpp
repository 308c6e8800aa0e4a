#include "geology/ice_cracks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geology/ice_cracks.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void mark_cracks(std::span<const Crack> cracks, const Points& directions, std::size_t begin, std::size_t end,
                 float spacing_rad, std::uint32_t seed, IceCracks::Marks& marks) {
    const Octaves kinks(24, 6, 0.45F, spacing_rad);
    for (std::size_t i = begin; i < end; i += lanes) {
        const Triples point = load_triples(directions, i);
        Floats zigzag = 0;
        kinks.for_each(point, seed, [&](Floats noise, float height) TERRELLA_INLINE_LAMBDA {
            zigzag += ridged(noise) * height;
        });
        zigzag = clamp(zigzag, -1, 1);
        const Floats swell = clamp(0.75F + 0.4F * simplex(point * 31, seed + 16), 0.3F, 1);

        Floats whole = 1;
        Floats ridge = 0;
        for (const Crack& crack : cracks) {
            const Triples offset = point - spread(crack.middle);
            const Floats across = abs(dot(offset, spread(crack.pole)) + crack.wander * zigzag);
            if (!any(across < crack.half_width + spacing_rad)) continue;
            const Floats taper = saturate(2.5F - dot(offset, offset) * (2.5F / square(crack.half_length)));
            const Floats half_width = crack.half_width * taper * swell;
            // The share of a sample's width that the crack covers.
            const Floats covered =
                saturate(min(half_width - across + spacing_rad / 2, 2 * half_width) * (1 / spacing_rad));
            // New ice wells up along the middle of a wide one, between two ridges.
            const Floats outward = across / max(half_width, 1e-9F);
            const Floats resolved = smoothstep(1, 3, half_width * (1 / spacing_rad));
            whole *= 1 - crack.strength * covered * (1 - 0.7F * resolved * smoothstep(0.45F, 0.1F, outward));
            const Floats crests = smoothstep(-0.25F, 0.5F, outward) * smoothstep(1, 0.5F, outward);
            ridge = max(ridge, mix(covered, crests * taper, resolved) *
                                   std::min(crack.half_width * 250 + 0.15F, 1.0F));
        }
        store(1 - whole, marks.stain, i);
        store(ridge, marks.ridge, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(mark_cracks);

Crack long_arc(Key key) {
    const Vec3f middle = random_direction(key["place"]);
    const Vec3f straight = normalized(cross(middle, random_direction(key["heading"])));
    const float half_length = 0.1F + 1.1F * square(key["length"].unit());
    return {middle,
            normalized(straight + middle * key["curve"].between(0, 0.8F)),
            half_length,
            0.0005F + 0.0085F * half_length * square(square(key["width"].unit())),
            0.0016F * key["wander"].unit(),
            0.18F + 0.7F * square(key["age"].unit())};
}

/// Starts on an earlier crack, and leaves it at an angle.
Crack branch_of(const Crack& parent, float width, Key key) {
    const Vec3f along = cross(parent.pole, parent.middle);
    const Vec3f fork =
        rotated(parent.middle, parent.pole, parent.half_length * key["place"].between(-0.9F, 0.9F));
    const Vec3f heading =
        rotated(normalized(along - fork * dot(along, fork)), fork, key["angle"].between(-1.3F, 1.3F));
    const float half_length = std::min(parent.half_length, 0.2F) * key["length"].between(0.4F, 0.9F);
    const Vec3f middle =
        normalized(fork + heading * ((key["way"].unit() < 0.5F ? -0.9F : 0.9F) * half_length));
    return {middle,
            normalized(cross(middle, heading)),
            half_length,
            std::min(parent.half_width * key["width"].between(0.5F, 0.95F), 0.03F * width * half_length),
            parent.wander,
            parent.strength * key["age"].between(0.75F, 1)};
}

/// Those that can touch any of the given run of points.
std::vector<Crack> cracks_near(const std::vector<Crack>& cracks, const Points& points, std::size_t begin,
                               std::size_t end, float spacing_rad) {
    const Vec3f centre = (points[begin] + points[end - 1]) * 0.5F;
    float spread_squared = 0;
    for (std::size_t i = begin; i < end; ++i) {
        spread_squared = std::max(spread_squared, dot(points[i] - centre, points[i] - centre));
    }
    const float reach = std::sqrt(spread_squared) + spacing_rad + 1e-5F;

    std::vector<Crack> near;
    std::copy_if(cracks.begin(), cracks.end(), std::back_inserter(near), [&](const Crack& crack) {
        const Vec3f offset = centre - crack.middle;
        return std::abs(dot(offset, crack.pole)) < reach + crack.half_width + crack.wander &&
               dot(offset, offset) < square(reach + crack.half_length);
    });
    return near;
}

}  // namespace

IceCracks::IceCracks(Key key, bool is_shell, float share, float width) : seed_(key["kinks"].bits32()) {
    for (std::size_t index = 0; index < to_size(share * (is_shell ? 620.0F : 170.0F)); ++index) {
        Crack& crack = cracks_.emplace_back(long_arc(key["arc"][index]));
        if (is_shell) {
            crack.half_width *= width;
            continue;
        }
        crack.half_length = std::min(crack.half_length, 0.4F);
        crack.half_width = width * (0.0009F + 0.45F * crack.half_width);
        crack.wander = 0.006F;
        crack.strength = 0.3F + 0.7F * crack.strength;
    }
    for (std::size_t index = 0; index < to_size(share * 1700); ++index) {
        const Key own = key["branch"][index];
        cracks_.push_back(
            branch_of(cracks_[own["parent"].below(static_cast<std::uint32_t>(cracks_.size()))], width, own));
    }
}

IceCracks::Marks IceCracks::at(const Points& directions, float spacing_rad) const {
    const std::size_t count = directions.size();
    Marks marks{std::vector<float>(count), std::vector<float>(count)};
    if (count == 0) return marks;
    spacing_rad = std::max(spacing_rad, 1e-7F);
    const std::vector<Crack> in_batch = cracks_near(cracks_, directions, 0, count, spacing_rad);
    constexpr std::size_t run = 128;
    for (std::size_t begin = 0; begin < count; begin += run) {
        const std::size_t end = std::min(begin + run, count);
        const std::vector<Crack> in_run = cracks_near(in_batch, directions, begin, end, spacing_rad);
        if (!in_run.empty()) {
            HWY_DYNAMIC_DISPATCH(mark_cracks)(in_run, directions, begin, end, spacing_rad, seed_, marks);
        }
    }
    return marks;
}

}  // namespace terrella
#endif
