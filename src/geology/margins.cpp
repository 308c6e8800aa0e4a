#include "geology/margins.h"

namespace terrella {
namespace {

/// Between these speeds of closing, plates count as sliding past each other.
constexpr float slowest_parting = -0.06F;
constexpr float slowest_closing = 0.16F;

// In each profile x is the distance from the border in radians (0.01 is 64 km on Earth), and is
// positive on the plate that rides over the other.

float hill(float x, float centre, float half_width) {
    return bump((x - centre) / half_width);
}

/// A sharp crest with long foothills.
float crest(float x, float centre, float half_width) {
    const float nearness = std::max(1 - std::abs(x - centre) / half_width, 0.0F);
    return nearness * nearness * (1.6F - 0.6F * nearness);
}

float gate(float noise) {
    return smoothstep(-0.35F, 0.35F, noise);
}

/// Two ranges that part and rejoin, with high ground between them and broken country behind.
void raise_orogen(float x, float breadth, float strength, const Variety& variety, CellLandforms& land) {
    const float inside =
        smoothstep(-0.02F, 0.03F, x + 0.035F * variety[2]) * smoothstep(breadth + 0.035F, breadth - 0.02F, x);
    const float plateau = inside * (0.15F + 0.85F * gate(variety[1])) * smoothstep(-0.02F, 0.07F, breadth);
    const float hinterland = hill(x, breadth / 2 + 0.035F, 0.15F) * (0.4F + 0.6F * gate(-variety[1]));
    land.plateau_m += strength * (2100 * plateau + 330 * hinterland - 330 * hill(x, -0.07F, 0.05F));
    land.range_m += strength * (4400 * crest(x, 0.04F * variety[3], 0.045F + 0.03F * gate(variety[1])) *
                                    (0.2F + 0.8F * gate(variety[2])) +
                                3200 * crest(x, breadth + 0.02F, 0.045F) * gate(variety[3]) + 450 * inside +
                                1400 * hinterland * gate(variety[2] - variety[3]));
    land.add_grain(x, strength * hill(x, breadth / 2, 0.2F));
}

void collide(float x, float strength, const Variety& variety, CellLandforms& land) {
    land.crust += 0.55F * strength * hill(x, 0.04F, 0.2F);
    raise_orogen(x, 0.015F + 0.13F * square(gate(variety[0])), strength, variety, land);
}

/// Sediment fills some stretches of a trench and starves others.
void dig_trench(float x, float strength, const Variety& variety, CellLandforms& land) {
    const float starved = 0.3F + 0.7F * gate(variety[1] + 0.6F * variety[2] + 0.15F);
    const float wall_rad = x > -0.004F ? 0.019F : 0.019F + 0.022F * gate(variety[3]);
    land.sea_floor_m +=
        strength * (200 * hill(x, -0.06F, 0.04F) - 3100 * starved * strength * hill(x, -0.004F, wall_rad));
    land.crust -= 0.9F * strength * smoothstep(0.045F, -0.015F, x) * hill(x, 0, 0.24F);
}

void raise_island_arc(float x, float strength, const Variety& variety, CellLandforms& land) {
    const float girth = 0.014F + 0.024F * gate(variety[2]);
    const float arc =
        strength * hill(x, 0.018F + girth, girth) * (0.45F + 0.55F * gate(variety[3] - variety[1] + 0.25F));
    land.island_arc += arc + 0.6F * strength * hill(x, 0.1F + 0.07F * variety[1], 0.02F) * gate(variety[0]);
    land.sea_floor_m += 700 * strength * smoothstep(0, 0.03F, x) * hill(x, 0.03F, 0.18F);
    land.crust += 1.25F * strength * hill(x, 0.046F, 0.042F) * smoothstep(-0.2F, 0.5F, variety[3]);
    land.range_m += 1900 * arc;
    land.add_grain(x, 0.5F * strength * hill(x, 0.05F, 0.12F));
    land.volcanism += 0.6F * arc;
}

/// A coastal range like the Andes, or an arc like Japan with a sea behind it.
void subduct_under_continent(float x, float strength, const Variety& variety, CellLandforms& land) {
    const float offshore = strength * smoothstep(-0.1F, -0.35F, variety[0]);
    const float onshore = strength - offshore;
    raise_island_arc(x, offshore, variety, land);
    land.crust -= 0.85F * offshore * hill(x, 0.115F, 0.075F);
    land.crust += 0.75F * onshore * hill(x, 0.04F, 0.06F) * (variety[2] - variety[3]);
    land.crust += 0.6F * onshore * smoothstep(0, 0.06F, x) * hill(x, 0.06F, 0.2F);
    raise_orogen(x - 0.066F, 0.008F + 0.085F * smoothstep(0, 0.6F, variety[0]), 0.85F * onshore, variety,
                 land);
    land.volcanism += 0.6F * onshore * hill(x, 0.066F, 0.022F);
}

void rift(float x, float strength, const Variety& variety, CellLandforms& land) {
    const float trough = strength * hill(x, 0, 0.012F) * gate(variety[2] + 0.1F);
    land.rift += trough;
    land.add_grain(x, 0.3F * strength * hill(x, 0, 0.07F));
    land.plateau_m += 750 * strength * hill(x, 0, 0.07F) - 650 * trough;
    land.range_m += 900 * strength * crest(std::abs(x), 0.02F, 0.022F) * gate(variety[1]);
    land.crust -= 0.8F * strength * hill(x, 0, 0.034F) * smoothstep(0, 0.4F, variety[0]);
    land.volcanism += 0.6F * strength * hill(x, 0, 0.03F) * gate(variety[3]);
}

}  // namespace

PlateMargin::PlateMargin(const Plates& world, std::size_t first, std::size_t second, Key key)
    : width_(key["width"].between(0.85F, 1.15F)), first_arc_(key["arc"].unit()) {
    const Plate& a = world.plates[first];
    const Plate& b = world.plates[second];
    kind_ = a.is_continental() != b.is_continental() ? Kind::continent_ocean
            : !a.is_continental()                    ? Kind::ocean_ocean
            : a.continent == b.continent             ? Kind::one_continent
                                                     : Kind::two_continents;
    const bool first_rides =
        kind_ == Kind::continent_ocean ? a.is_continental() : key["polarity"].unit() < 0.5F;
    polarity_ = first_rides ? 1 : -1;
    closing_ = world.closing_of(first, second);
    along_ = normalized(cross(world.mosaic.site(first), world.mosaic.site(second)));

    float offset_rad = 0;
    for (std::size_t stretch = 0; stretch < ridge_offsets_rad_.size(); ++stretch) {
        if (key["fault"][stretch].unit() < 0.62F) {
            offset_rad = key["offset"][stretch].between(-0.036F, 0.036F);
        }
        ridge_offsets_rad_[stretch] = offset_rad;
    }
}

/// A sinking plate bends into arcs that bulge towards it and meet in cusps.
float PlateMargin::festoon(Vec3f point) const {
    const float arcs = 3 + first_arc_ + 2.3F * width_ * dot(point, along_);
    const float share = arcs - to_float(to_int(arcs));
    return (kind_ == Kind::continent_ocean ? 0.04F : 0.08F) * (4 * share * (1 - share) - 0.6F);
}

float PlateMargin::from_trench(Vec3f point, float x, const Variety& variety) const {
    return x + festoon(point) + (kind_ == Kind::ocean_ocean ? 0 : 0.022F * variety[2]);
}

PlateMargin::Stretch PlateMargin::stretch_at(Vec3f point) const {
    const float place = 42 + 40 * dot(point, along_);
    const std::size_t stretch = to_size(place);
    return {ridge_offsets_rad_[stretch], ridge_offsets_rad_[stretch + 1],
            smoothstep(0.1F, 0.9F, place - to_float(stretch))};
}

PlateEdge PlateMargin::edge_of(bool is_first, float closing) const {
    if (closing < slowest_parting) return PlateEdge::parting;
    if (closing < slowest_closing) return PlateEdge::sliding;
    return is_first == (polarity_ > 0) ? PlateEdge::riding : PlateEdge::sinking;
}

float PlateMargin::shift_rad(Vec3f point, float closing, const Variety& variety) const {
    if (kind_ == Kind::one_continent) return 0;
    // A ridge's offsets are followed only in part: where the border runs aslant, they would make spikes.
    const auto [offset_rad, next_offset_rad, past] = stretch_at(point);
    return polarity_ *
           (0.65F * smoothstep(0.05F, slowest_parting, closing) * mix(offset_rad, next_offset_rad, past) +
            smoothstep(0, 2 * slowest_closing, closing) * from_trench(point, 0, variety));
}

void PlateMargin::spread(Vec3f point, float x, float strength, CellLandforms& land) const {
    const auto [offset_rad, next_offset_rad, past] = stretch_at(point);
    const float from_axis = std::abs(x + mix(offset_rad, next_offset_rad, past));

    // The floor sinks with the square root of its age, and so of its distance from the axis.
    const float youth = std::max(1 - std::sqrt(from_axis / 0.255F), 0.0F);
    const float fault = std::abs(offset_rad - next_offset_rad) * past * (1 - past);
    land.ridge_m = std::max(land.ridge_m, strength * (2300 * youth + 1000 * crest(from_axis, 0, 0.04F)));
    land.sea_floor_m -= strength * 58000 * fault * crest(x, 0, 0.26F);
    land.add_grain(x, 0.1F * strength * youth);
}

void PlateMargin::shape(Vec3f point, float closing, float distance_rad, float weight, const Variety& variety,
                        CellLandforms& land) const {
    const float x = polarity_ * distance_rad;
    // Plates that only slide past each other still squeeze up some hills.
    const float converging = weight * smoothstep(-0.02F, 0.45F, closing);
    const float diverging = weight * smoothstep(0.12F, -0.2F, closing);

    if (kind_ == Kind::two_continents)
        land.crust -= 1.7F * weight *
                      crest(x, 0, std::min(0.24F * width_ * (1 + 0.45F * variety[2]), Plates::reach_rad));
    if (diverging > 0 && kind_ == Kind::one_continent) {
        rift(x, diverging, variety, land);
    } else if (diverging > 0) {
        spread(point, x, diverging, land);
        land.crust -= (kind_ == Kind::continent_ocean ? 0.6F : 0.25F) * diverging * hill(x, 0, 0.22F);
    }
    if (converging == 0) return;
    if (kind_ == Kind::one_continent) return collide(x * width_, converging, variety, land);
    const float inboard = from_trench(point, x, variety);
    dig_trench(inboard, converging, variety, land);
    if (kind_ == Kind::continent_ocean) {
        return subduct_under_continent(inboard, converging, variety, land);
    }
    raise_island_arc(inboard, kind_ == Kind::two_continents ? 0.7F * converging : converging, variety, land);
}

void shape_suture(Key key, float distance_rad, float weight, const Variety& variety, CellLandforms& land) {
    const float fate = key.unit();
    const float x = distance_rad;
    if (fate < 0.3F) {
        const float strength = weight * (0.45F + 2.2F * fate) * (0.3F + 0.7F * gate(variety[1]));
        land.range_m +=
            1750 * strength * crest(x, 0.02F * variety[3], 0.055F) * (0.4F + 0.6F * gate(variety[2]));
        land.add_grain(x, 0.3F * strength * hill(x, 0, suture_reach_rad));
        land.plateau_m += 260 * strength * hill(x, 0, suture_reach_rad);
        land.crust += 0.5F * strength * hill(x, 0, 0.055F);
    } else if (fate < 0.37F) {
        rift(x, 0.7F * weight, variety, land);
    } else if (fate < 0.47F) {
        land.crust -= 0.45F * weight * hill(x, 0, suture_reach_rad) * gate(variety[3]);
    }
}

}  // namespace terrella
