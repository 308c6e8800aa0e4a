#include "painters/jets.h"

#include "base/numbers.h"

namespace terrella {
namespace {

/// A zone or a belt. A jet runs along each of its borders.
struct Band {
    float south_deg, north_deg;
    bool is_zone;
    float tone, stain, turbulence;
};

/// `index` counts from the equator.
Band band_of(const Giant& form, std::size_t index, float south_deg, float north_deg, Key key) {
    const float strength =
        form.contrast * (index < 2 ? key["tone"].between(0.8F, 1) : key["tone"].between(0.1F, 0.85F));
    const float staining = std::min(form.contrast, 1.0F);
    if (index % 2 == 0) {
        return {south_deg,
                north_deg,
                true,
                0.22F * strength,
                staining * key["stain"].between(-0.18F, 0.16F),
                key["calm"].between(0.1F, 0.4F)};
    }
    return {south_deg,
            north_deg,
            false,
            -0.25F * strength,
            staining * key["stain"].between(-0.15F, 0.26F),
            key["calm"].between(0.55F, 1.1F)};
}

/// Of uneven widths, with a zone on the equator, and narrower and fainter towards the poles.
std::vector<Band> bands_of(const Giant& form, std::size_t jets, Key key) {
    std::vector<Band> bands;
    const std::size_t count = std::max<std::size_t>(jets / 2, 1) + 1;
    for (const float north : {-1.0F, 1.0F}) {
        const Key side = key[north > 0 ? "north" : "south"];
        std::vector<float> edges{0};
        for (std::size_t index = 0; index < count; ++index) {
            const float width = (index == 0   ? 0.9F
                                 : index == 1 ? 1.6F
                                              : 1) *
                                (0.4F + 1.9F * square(side[index]["width"].unit()));
            edges.push_back(edges.back() + width / (1 + 0.07F * to_float(index)));
        }
        for (std::size_t index = 0; index < count; ++index) {
            const Key own = index == 0 ? key["equator"] : side[index];
            const float from_deg = north * 78 * edges[index] / edges.back();
            const float to_deg =
                index + 1 == count ? north * 99 : north * 78 * edges[index + 1] / edges.back();
            bands.push_back(
                band_of(form, index, std::min(from_deg, to_deg), std::max(from_deg, to_deg), own));
        }
    }
    return bands;
}

Oval oval_at(float lat_deg, float lon_deg, float half_length, float roundness) {
    const Vec3f centre = direction_of({lat_deg, lon_deg}).as<float>();
    const Compass compass(centre);
    return {centre,
            2.4F * half_length,
            compass.east,
            compass.north,
            half_length,
            half_length * roundness,
            lat_deg > 0 ? -0.8F : 0.8F};
}

std::vector<Oval> ovals_of(const Giant& form, const std::vector<Band>& bands, Key key) {
    std::vector<Oval> ovals;
    if (form.great_storm != 0) {
        const Key own = key["great"];
        Oval& storm = ovals.emplace_back(
            oval_at(own["lat"].between(15, 24) * (own["side"].unit() < 0.6F ? -1.0F : 1.0F),
                    own["lon"].between(-65, 40), 0.14F * std::abs(form.great_storm), 0.6F));
        storm.tone = form.great_storm > 0 ? 0.6F : 0.2F;
        storm.stain = form.great_storm > 0 ? 0.85F : 0.75F;
    }
    // Strings of them share a band.
    for (std::size_t index = 0; to_float(index) < 46 * std::abs(form.ovals); ++index) {
        const Key own = key[index];
        const Band& band = bands[key["string"][index / 5].below(static_cast<std::uint32_t>(bands.size()))];
        const float lat_deg = mix(band.south_deg, band.north_deg, own["lat"].between(0.35F, 0.65F));
        if (std::abs(lat_deg) < 14) continue;
        const float half_length =
            (0.012F + 0.04F * square(square(own["size"].unit()))) * (form.ovals < 0 ? 2.2F : 1);
        Oval& oval =
            ovals.emplace_back(oval_at(std::clamp(lat_deg, -84.0F, 84.0F), own["lon"].between(0, 360),
                                       half_length, mix(0.6F, 0.95F, std::abs(lat_deg) / 90)));
        const bool is_white = form.ovals > 0 && own["kind"].unit() < 0.72F;
        oval.tone = is_white ? 0.95F : 0.22F;
        oval.stain = is_white ? 0 : 0.45F;
    }
    return ovals;
}

/// From -1 in a lane to 1 on a collar. Each hemisphere has its own, which fade towards the equator.
float collars_at(float lat_deg, Key key) {
    const Key side = key[lat_deg > 0 ? "north" : "south"];
    float sum = 0, middle_deg = side["first"].between(52, 60);
    for (std::uint64_t index = 0; index < 3; ++index) {
        const float width_deg = side[index]["width"].between(3.5F, 8);
        const float poleward = (std::abs(lat_deg) - middle_deg) / width_deg;
        sum += (bump(poleward) - 0.6F * bump(poleward - 1.2F)) * (1 - 0.3F * to_float(index));
        middle_deg -= side[index]["gap"].between(11, 19);
    }
    return sum;
}

}  // namespace

std::size_t jet_count(const Body& body) {
    constexpr double jupiter_km_per_hour_of_day = 71000 / 9.9;
    const double jets = 22 * std::get<Giant>(body.subtype_row().form).jets *
                        std::sqrt(body.radius_km / std::abs(body.day_hours) / jupiter_km_per_hour_of_day);
    return 2 * to_size(std::clamp(std::round(jets / 2), 1.0, 30.0));
}

Jets::Jets(const Giant& form, const Body& body, Key key) {
    const std::vector<Band> bands = bands_of(form, jet_count(body), key["bands"]);
    const float spin = body.spin();
    for (std::size_t step = 0; step <= steps + 1; ++step) {
        const float lat_deg = degrees(std::asin(std::min(2 * to_float(step) / steps - 1, 1.0F)));
        const float polar = smoothstep(form.polar_deg - 14, form.polar_deg + 10, std::abs(lat_deg));
        float own_tone = 0, own_stain = 0, own_speed = 0, own_turbulence = 0;
        for (const Band& band : bands) {
            const float soft_deg = form.contrast < 0.4F ? 5 : 1.3F;
            const float share = smoothstep(-soft_deg, soft_deg, lat_deg - band.south_deg) -
                                smoothstep(-soft_deg, soft_deg, lat_deg - band.north_deg);
            const float poleward = (std::abs(lat_deg) - std::abs(band.north_deg + band.south_deg) / 2) /
                                   (band.north_deg - band.south_deg);
            own_tone += share * band.tone;
            own_stain += share * band.stain;
            own_turbulence += share * band.turbulence;
            // A zone's poleward jet blows east, and a belt's west.
            own_speed +=
                share * std::sin(pi_f * std::clamp(poleward, -0.5F, 0.5F)) * (band.is_zone ? 1.0F : -1.0F);
        }
        // Whole groups of bands are darker or brighter together.
        const float phase_rad = key["swell"].between(0, 2 * pi_f);
        own_tone += 0.07F * form.contrast * std::sin(lat_deg / 9 + phase_rad) *
                    std::sin(lat_deg / 23 + 3 * phase_rad);
        tone.push_back(form.tone + own_tone * (1 - 0.8F * polar) +
                       form.collars * collars_at(lat_deg, key["collars"]) +
                       polar * (form.hood - 0.17F * std::min(form.contrast, 1.0F)));
        stain.push_back(mix(own_stain, -0.55F, polar));
        speed.push_back(spin * own_speed * (1 - 0.85F * polar));
        turbulence.push_back(
            mix(form.turbulence * own_turbulence, std::min(1.7F * form.turbulence, 1.4F), polar));
    }
    ovals = ovals_of(form, bands, key["ovals"]);
}

}  // namespace terrella
