#include "valleys/texture.h"

#include "noise/anchor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "valleys/texture.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// One size of noise, readable anywhere in a tract.
struct Octave {
    Octave(const GroundFinish& finish, float own_size_m, std::uint32_t salt)
        : size_m(own_size_m),
          shown(smoothstep(1.7F, 3.2F, size_m / std::max(finish.spacing_m, 0.7F))),
          frequency(to_float(finish.radius_m / size_m)),
          anchor(finish.origin.x * frequency, finish.origin.y * frequency, finish.origin.z * frequency,
                 finish.seed + salt) {}

    [[nodiscard]] HWY_INLINE Triples at(Triples offset) const {
        return offset * frequency + spread(anchor.shift);
    }
    [[nodiscard]] HWY_INLINE Floats noise(Triples offset) const { return simplex(at(offset), anchor.seed); }

    float size_m, shown, frequency;
    Anchor anchor;
};

/// Those that the spacing can show, from the largest.
std::vector<Octave> octaves_of(const GroundFinish& finish, float size_m, float ratio, float least_m,
                               std::uint32_t salt) {
    std::vector<Octave> octaves;
    for (; size_m > least_m && size_m > 1.7F * finish.spacing_m; size_m /= ratio)
        octaves.emplace_back(finish, size_m, salt++);
    return octaves;
}

struct Spot {
    Triples offset, up;
    Floats height_m, shape, grain, rock;
    /// Noise that favours the largest octaves, for moving edges.
    Floats sway;
};

/// Gullies run down the slope, each with smaller ones down its own flanks, so they dam nothing.
HWY_INLINE void add_gullies(std::span<const Octave> octaves, Triples uphill, Floats from_floor_m,
                            Floats strength, Spot& spot) {
    for (const Octave& octave : octaves) {
        const Floats slope = sqrt(dot(uphill, uphill));
        const Triples across = cross(spot.up, uphill) * (1 / (slope + 0.02F));
        const Wave wave = furrows(octave.at(spot.offset), across * 1.2F, octave.anchor.seed);
        const Floats depth =
            octave.shown * strength * min(slope, 0.8F) * saturate(from_floor_m * (5 / octave.size_m));
        spot.height_m +=
            wave.height * depth * (0.13F * octave.size_m * std::sqrt(std::sqrt(octave.size_m / 280)));
        spot.shape += 0.6F * wave.height * depth;
        uphill = uphill + across * (0.7F * wave.rise * depth);
    }
}

/// Hummocks everywhere, and on steep ground crags that break out above smooth scree.
HWY_INLINE void add_rubble(std::span<const Octave> octaves, Floats slope, Floats clear, Spot& spot) {
    Floats craggy = slope - 0.56F + 0.12F * spot.shape;
    Floats crags_m = 0;
    // Waves smooth the shore, which would otherwise be a scatter of puddles.
    const Floats bumpy = (0.0025F + 0.16F * slope / (1 + 4.5F * slope) * (0.3F + 0.7F * clear)) *
                         min(0.1F + 0.4F * abs(spot.height_m), 1);
    for (const Octave& octave : octaves) {
        const Floats noise = octave.noise(spot.offset) * octave.shown;
        const float fineness = std::sqrt(std::sqrt(20 / octave.size_m));
        spot.height_m += noise * (octave.size_m * fineness) * bumpy;
        spot.grain += noise * (0.42F / std::sqrt(fineness));
        spot.sway += noise * (octave.size_m / octaves.front().size_m);
        craggy += noise * (0.09F / square(fineness));
        crags_m += smoothstep(0, 0.2F, craggy) * (0.32F * octave.shown - abs(noise)) *
                   (0.2F * std::min(octave.size_m, 45.0F));
    }
    spot.height_m += crags_m * clear;
    spot.rock = smoothstep(0.08F, 0.3F, craggy) * clear;
}

/// A stream cuts a notch as it grows, which shows its course among gentle hills.
HWY_INLINE Floats notch_m(Floats from_floor_m, Floats floor_m, Floats relief_m, Floats sway) {
    const Floats out_m = max(from_floor_m - max(5 + 11 * sway, 0), 0);
    // The edge of a wide floor is a smooth arc, which a steep step would draw as a line.
    const Floats breadth_m = 12 + 1.5F * max(floor_m - 10, 0);
    return min(0.04F * relief_m, 5) * saturate(0.25F + floor_m * (1 / 14.0F)) * out_m / (out_m + breadth_m);
}

/// Ridges across the wind, gentle to windward and steep in their lee, with smaller ones riding on them.
HWY_INLINE void add_dunes(std::span<const Octave> octaves, float spacing_m, Floats share, Spot& spot) {
    Triples wind = Triples{-spot.up.y, spot.up.x, 0} + cross(spot.up, {0.3F, 0.2F, 0.25F});
    for (const Octave& octave : octaves) {
        const Wave wave = furrows(octave.at(spot.offset), normalized(wind) * 2.2F, octave.anchor.seed);
        const Floats phase = 0.5F + atan2(wave.rise, wave.height) * (0.5F / pi_f);
        const Floats windward = phase * (1 / 0.74F);
        // A crest dies away where its wave forks.
        const Floats dune =
            (min(windward * windward * (1.7F - 0.7F * windward), (1 - phase) * (1 / 0.26F)) - 0.42F) *
            smoothstep(0.15F, 0.85F, abs(wave.height) + abs(wave.rise)) *
            smoothstep(4, 8, octave.size_m / spacing_m);
        spot.height_m += share * dune * std::min(0.045F * octave.size_m, 70.0F);
        spot.shape += share * dune;
        wind = normalized(wind) + cross(spot.up, normalized(wind)) * 0.55F;
    }
}

/// Pools and bars, a width or two long, that move a river's edge by up to a bank's breadth.
HWY_INLINE Floats bars_of(std::span<const Octave> octaves, Triples offset, Floats half_width_m,
                          float spacing_m) {
    Floats bars = 0;
    for (const Octave& octave : octaves) {
        const Floats widths = octave.size_m / (2 * half_width_m + 1e-3F);
        const Floats share = octave.shown * saturate(0.4F * widths - 0.1F) * smoothstep(12, 4, widths);
        if (any(share > 0)) bars += share * octave.noise(offset);
    }
    return bars * smoothstep(2 * spacing_m + 3, 5 * spacing_m + 8, half_width_m);
}

/// Waves cut a cliff into a high coast, and throw up a beach on a low one. The shoreline does not move.
HWY_INLINE Floats worn_by_waves(Floats height_m, Floats relief_m, Floats sharpness) {
    const Floats cliff_m = sharpness * min(0.1F * relief_m, 30) * smoothstep(35, 110, relief_m);
    const Floats beyond_m = max(height_m - 1.2F, 0);
    const Floats cliff = beyond_m / (beyond_m + 0.12F * cliff_m + 0.2F);
    const Floats berm_m =
        sharpness * 0.9F * height_m / (abs(height_m) + 0.5F) * smoothstep(12, 0, abs(height_m));
    return height_m + berm_m + cliff_m * cliff * saturate(1 - height_m / (4 * cliff_m + 1));
}

}  // namespace

void sway_kernel(const GroundFinish& finish, const Points& offsets, std::vector<float>& sway) {
    const std::vector<Octave> octaves =
        octaves_of(finish, finish.is_close ? 0.26F * finish.scale.cell_m : 0, 2.6F, 20, 64);
    sway.resize(octaves.empty() ? 0 : offsets.size());
    for (std::size_t i = 0; i < sway.size(); i += lanes) {
        Floats sum = 0;
        // Any more, and a slope could fold over into a pit, or the sum pass `greatest_sway`.
        for (const Octave& octave : octaves)
            sum += octave.noise(load_triples(offsets, i)) *
                   (0.14F * octave.shown * octave.size_m / finish.scale.cell_m);
        store(sum, sway, i);
    }
}

void finish_kernel(const GroundFinish& finish, const Points& offsets, std::span<const float> sand,
                   const Hillsides& hillsides, const Banks* banks, FineGround& ground) {
    const Scale& scale = finish.scale;
    const float largest_m = finish.is_close ? std::min(0.75F * scale.cell_m, 800.0F) : 0;
    const std::vector<Octave> gullies = octaves_of(finish, largest_m, 2.3F, 12, 0);
    const std::vector<Octave> rubble = octaves_of(finish, 0.3F * largest_m, 2.3F, 1.1F, 16);
    const std::vector<Octave> dunes = octaves_of(finish, 4200, 7, 50, 32);
    const std::vector<Octave> bars = octaves_of(finish, 6000, 3, 20, 48);
    const float sharpness = smoothstep(60, 20, finish.spacing_m);
    for (std::size_t i = 0; i < offsets.size(); i += lanes) {
        const Triples offset = load_triples(offsets, i);
        const Floats relief_m = load(hillsides.relief_m, i);
        const Floats from_floor = load(hillsides.from_floor, i);
        const Floats lake_m = load(hillsides.lake_m, i);
        Spot spot{offset,
                  offset + spread(finish.origin),
                  load(hillsides.height_m, i),
                  2.4F * from_floor - 0.5F,
                  0,
                  0,
                  0};

        const Floats dry = saturate(0.5F + (spot.height_m - max(lake_m, finish.sea_level_m)) /
                                               (0.6F * scale.rise_to_come * relief_m + 1e-3F));
        // Finer hills will stand in all but the widest valleys.
        const Floats hilly = 0.65F * smoothstep(0.5F, 0, load(hillsides.floor, i)) +
                             0.1F * smoothstep(0, 0.3F, from_floor) + 0.85F * from_floor;
        spot.height_m += scale.rise_to_come * relief_m * dry * hilly;
        const Floats off_floor = smoothstep(0, 70, from_floor * scale.cell_m);
        const Floats sandy = smoothstep(900, 0, load(hillsides.floor, i) * scale.cell_m) *
                             smoothstep(0.36F, 0.7F, load(sand, i)) *
                             smoothstep(0, 25, spot.height_m - max(lake_m, finish.sea_level_m));
        if (finish.is_close) {
            const Triples uphill = load_triples(hillsides.uphill, i);
            const Floats slope = sqrt(dot(uphill, uphill));
            const Floats from_floor_m = from_floor * scale.cell_m;
            add_gullies(gullies, uphill, from_floor_m,
                        mix(1.6F, 1, smoothstep(50, 250, relief_m)) * (1 - sandy), spot);
            add_rubble(rubble, slope, smoothstep(0, 25, from_floor_m) * (1 - sandy), spot);
            const Floats ashore = saturate(0.2F * (spot.height_m - max(lake_m, finish.sea_level_m)));
            spot.height_m +=
                smoothstep(40, 10, finish.spacing_m) * ashore * (1 - sandy) *
                notch_m(from_floor_m, load(hillsides.floor, i) * scale.cell_m, relief_m, spot.sway);
        }
        if (any(sandy > 0)) add_dunes(dunes, finish.spacing_m, sandy, spot);
        if (finish.sea_level_m == 0 && sharpness > 0)
            spot.height_m = worn_by_waves(spot.height_m, relief_m, sharpness * off_floor);

        Floats depth_m = far_from_water_m;
        if (banks != nullptr && any(load(banks->up_bank, i) < 1)) {
            const Floats half_width_m = load(banks->half_width, i) * scale.cell_m;
            const Floats shift =
                clamp(0.09F * spot.sway + 0.9F * bars_of(bars, offset, half_width_m, finish.spacing_m), -1.5F,
                      0.85F);
            const auto frayed = [&](Floats up)
                                    TERRELLA_INLINE_LAMBDA { return up + shift * (1 - max(up, 0)); };
            const Floats up_bank = frayed(load(banks->up_bank, i));
            const Floats river_m = load(banks->bed_m, i);
            spot.height_m =
                select(up_bank < 1, mix(river_m, spot.height_m, smoothstep(0, 1, up_bank)), spot.height_m);
            // Narrower water would show as a row of puddles.
            depth_m = select(both(spot.height_m > finish.sea_level_m, half_width_m > 0.5F * finish.spacing_m),
                             min(far_from_water_m * frayed(load(banks->from_water, i)), 14), depth_m);
        }
        // A lake covers only ground that drains to it.
        const Floats lake_depth_m =
            min(lake_m - spot.height_m, 200 * (load(hillsides.lake_share, i) - 0.23F));
        store(select(lake_depth_m > 0, lake_m, spot.height_m), ground.height_m, i);
        store(max(depth_m, lake_depth_m), ground.water_depth_m, i);
        store(spot.shape, ground.shape, i);
        store(spot.grain, ground.grain, i);
        store(spot.rock, ground.rock, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(sway_kernel);
HWY_EXPORT(finish_kernel);

void sway_crests(const GroundFinish& finish, Plotted& places) {
    HWY_DYNAMIC_DISPATCH(sway_kernel)(finish, places.offsets, places.sway);
}

void finish_ground(const GroundFinish& finish, const Points& offsets, std::span<const float> sand,
                   const Hillsides& hillsides, const Banks* banks, FineGround& ground) {
    ground.resize(offsets.size());
    HWY_DYNAMIC_DISPATCH(finish_kernel)(finish, offsets, sand, hillsides, banks, ground);
}

}  // namespace terrella
#endif
