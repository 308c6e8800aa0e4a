#include "portrait/relief.h"

#include "coat/ripples.h"
#include "noise/noise.h"

namespace terrella {
namespace {

constexpr float longest_wave_m = 8192;
/// Down to half a metre.
constexpr std::size_t octaves = 15;
/// More than all the waves can add up to.
constexpr float greatest_relief_m = 2000;

Planet with_room(Planet planet) {
    planet.lowest_m -= greatest_relief_m;
    planet.highest_m += greatest_relief_m;
    return planet;
}

/// What the ground at a place is like.
struct Make {
    /// Of the grid that it comes from.
    float cell_m = 0;
    /// How much relief it takes, and how hummocky and how rubbly that is.
    float dry = 1, hummocks = 1, rubble = 0;
    /// Of far mountains and tablelands, which the rest is laid on.
    float lift_m = 0;
    /// From 0 to 1, on mountains that overlook the site.
    float crags = 0;
    /// How far a cliff rises for each metre that it is moved outwards.
    float cliff = 0;
    /// Up to its brink, which no buttress may overtop.
    float headroom_m = 0;
    /// 0 on the map.
    float off_map_m = 0;
};

/// Noise whose hills are one distance apart, and how tall each kind of relief makes them.
struct Octave {
    Octave(float own_wave_m, float spacing_m)
        : wave_m(own_wave_m),
          shown_m(wave_m * smoothstep(2 * spacing_m, 4 * spacing_m, wave_m)),
          // Large landforms are gentler than small ones, and dust smooths the smallest.
          hills_m(shown_m * 0.028F / (1 + std::sqrt(wave_m / 300)) * wave_m / (wave_m + 1)),
          crags_m(shown_m * 0.07F * smoothstep(3000, 500, wave_m)),
          rubble_m(shown_m * smoothstep(14, 3, wave_m)),
          buttress_m(shown_m * 0.075F * smoothstep(90, 30, wave_m) * smoothstep(2, 20, wave_m)) {}

    float wave_m, shown_m, hills_m, crags_m, rubble_m, buttress_m;
};

/// The sum of octaves at many places, laid out for vector instructions.
struct Lumps {
    explicit Lumps(std::span<const Make> makes) : upwards_m(makes.size()), outwards_m(makes.size()) {
        for (const auto& [values, member] : {std::pair{&cell_m, &Make::cell_m},
                                             {&hummocks, &Make::hummocks},
                                             {&crags, &Make::crags},
                                             {&rubble, &Make::rubble}}) {
            values->resize(makes.size());
            std::ranges::transform(makes, values->begin(), member);
        }
    }

    void add(Octave octave, const std::vector<float>& noise) {
        const auto crests = [&](std::size_t at) { return 0.52F - 1.65F * std::abs(noise[at]); };
        for (std::size_t at = 0; at < noise.size(); ++at) {
            // From 1 for waves of up to 2.5 cells to 0 for those of 7, which the grid already holds.
            const float cells = octave.wave_m / cell_m[at];
            const float missing = 0.5F + (std::abs(cells - 7) - std::abs(cells - 2.5F)) * (1 / 9.0F);
            // The smallest bumps crowd on the larger ones, and dust drowns those between.
            const float crowding = octave.wave_m > 3 ? 1 : 0.12F + smoothstep(0.01F, 0.12F, upwards_m[at]);
            upwards_m[at] +=
                missing * (crowding * hummocks[at] * octave.hills_m * noise[at] +
                           (crags[at] * octave.crags_m - rubble[at] * octave.rubble_m) * crests(at));
        }
        for (std::size_t at = 0; at < noise.size(); ++at) outwards_m[at] += octave.buttress_m * crests(at);
    }

    std::vector<float> cell_m, hummocks, crags, rubble;
    std::vector<float> upwards_m, outwards_m;
};

class Relief final : public Terrain {
public:
    Relief(const Terrain& terrain, const SiteSubject& subject)
        : Terrain(with_room(terrain.planet())),
          terrain_(terrain),
          subject_(subject),
          middle_m_(subject.ground_m({})) {}

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        terrain_.heights(directions, spacing_m, heights_m);
        roughen(directions, to_float(spacing_m), heights_m);
    }

    [[nodiscard]] bool has_surface() const override { return terrain_.has_surface(); }

    void surface(const Directions& directions, double spacing_m, Surface& surface) const override {
        if (is_all_on_map(directions) && !planet().has_sea) {
            // The site's own maps colour it, so only the heights are needed.
            surface = {};
            surface.resize(directions.size());
            std::ranges::fill(surface.lake_depth_m, -1.0F);
            terrain_.heights(directions, spacing_m, surface.height_m);
        } else {
            terrain_.surface(directions, spacing_m, surface);
        }
        roughen(directions, to_float(spacing_m), surface.height_m);
    }

private:
    [[nodiscard]] bool is_all_on_map(const Directions& directions) const {
        for (std::size_t at = 0; at < directions.size(); ++at) {
            if (subject_.grid().inset_m(subject_.plane.place_of(directions[at])) < subject_.feather_m())
                return false;
        }
        return true;
    }

    /// A few stand on the plain round a DEM, so that its horizon is no ruled line.
    [[nodiscard]] float far_mountain_m(EastNorth place) const {
        const float away = to_float(length(place) / subject_.outer_m);
        if (away < 1) return 0;
        const float tallest_m = std::min(0.09F * to_float(subject_.outer_m), 0.6F * greatest_relief_m);
        const Vec3f at = Vec3{place.east_m, place.north_m, 0}.as<float>() * (1 / (22 * tallest_m));
        const Vec3f warp =
            ripples(3.1F * at.x, 3.1F * at.y, 81) * 0.16F + ripples(9.7F * at.x, 9.7F * at.y, 82) * 0.05F;
        const float massif = ripples(at.x + warp.x, at.y + warp.y, 83).x + warp.z;
        return tallest_m * smoothstep(1, 3, away) *
               (0.12F * smoothstep(0.2F, 0.25F, massif) + square(smoothstep(0.35F, 1, massif)));
    }

    /// Low tablelands with fretted scarps, as on Io's plains, which give that plain some edges.
    void add_tablelands(const Points& points, float spacing_m, std::span<Make> makes) const {
        const float farthest_m = std::ranges::max(makes, {}, &Make::off_map_m).off_map_m;
        const std::vector<float> flat(makes.size());
        float width_m = 0.3F * to_float(subject_.span_m());
        for (std::uint64_t scale = 0; scale < 3 && farthest_m > 0; ++scale, width_m *= 3.3F) {
            const float tallest_m = std::min(0.012F * width_m, 200.0F) * resolved(0.1F * width_m, spacing_m);
            if (tallest_m == 0) continue;
            std::vector<float> levels(makes.size());
            float wave_m = width_m, weight = 1;
            for (Key key = subject_.key["tablelands"][scale];
                 wave_m > std::max(0.01F * width_m, 2 * spacing_m);
                 key = key["finer"], wave_m *= 0.37F, weight *= 0.42F) {
                const std::vector<float> noise = Noise{key, 0.6F / wave_m}.at(points.x, points.y, flat);
                for (std::size_t at = 0; at < noise.size(); ++at) levels[at] += weight * noise[at];
            }
            // A scarp, and the apron under it.
            const float edge = 0.015F + spacing_m / width_m;
            for (std::size_t at = 0; at < makes.size(); ++at) {
                const float rise = smoothstep(0.15F - edge, 0.15F + edge, levels[at]) +
                                   0.5F * smoothstep(0, 0.16F, levels[at]);
                makes[at].lift_m +=
                    smoothstep(0, 0.4F * width_m, makes[at].off_map_m) * tallest_m * (rise - 0.5F);
            }
        }
    }

    /// Off the map, the waves that are added lengthen with the distance, so that no hill stands against its
    /// edge.
    [[nodiscard]] Make make_at(EastNorth place, float height_m, float spacing_m) const {
        const PlaneGrid& grid = subject_.grid();
        const float cell_m = to_float(grid.cell_m), inset_m = to_float(grid.inset_m(place));
        const float on_map = smoothstep(0, subject_.feather_m(), inset_m);
        Make make{cell_m, subject_.sway_at(place)};
        if (inset_m < 0) {
            make.cell_m -= 0.025F * inset_m;
            if (subject_.host == Host::plain) {
                make.cell_m -= 0.15F * inset_m * (1 - subject_.presence_at(place));
                make.lift_m = far_mountain_m(place);
            }
            const float overlook_m = subject_.host == Host::plain ? 3 * make.lift_m : height_m - middle_m_;
            make.crags = smoothstep(0, 700, overlook_m) * smoothstep(0, -1000, inset_m);
            make.off_map_m = -inset_m;
        }
        if (inset_m <= 0) return make;

        // Dust smooths the hollows, and leaves the rises rough.
        const float rise = value_at(subject_.surface.position_m, place) / cell_m;
        const float drift =
            ripples(to_float(place.east_m) / (12 * cell_m), to_float(place.north_m) / (12 * cell_m), 80).x;
        make.hummocks = mix(make.hummocks, 0.2F + smoothstep(-0.6F, 0.8F, rise + drift), on_map);

        const float lava = on_map * smoothstep(0.2F, 1.2F, value_at(subject_.lava.thickness_m, place));
        if (lava > 0) {
            // From afar, clinker is only a grain that hides the ridges.
            make.rubble =
                lava * mix(1.0F, 0.35F, smoothstep(0.2F, 0.7F, spacing_m)) *
                mix(0.025F, 0.12F, smoothstep(0.45F, 0.8F, subject_.surface.roughness.bilinear(place)));
        }
        make.dry = saturate(1 - value_at(subject_.ground.lava_lake, place) -
                            0.8F * value_at(subject_.ground.frost_floor, place));
        const auto climb = [&](EastNorth step) {
            return subject_.height_m.bilinear(place + step) - subject_.height_m.bilinear(place - step);
        };
        const double step_m = std::max(grid.cell_m, 4.0);
        const EastNorth gradient = EastNorth{climb({step_m, 0}), climb({0, step_m})} * (0.5 / step_m);
        const float slope = to_float(length(gradient));
        make.rubble += 0.1F * lava * smoothstep(0.5F, 1.2F, slope);
        make.cliff = on_map * make.dry * (1 - lava) * std::min(slope, 2.5F) * smoothstep(0.75F, 1.3F, slope);
        if (make.cliff == 0) return make;
        const float behind_m = subject_.height_m.bilinear(place + gradient * (1.5 * step_m / slope));
        make.headroom_m = std::max(behind_m - subject_.height_m.bilinear(place), 0.0F);
        return make;
    }

    void roughen(const Directions& directions, float spacing_m, std::span<float> heights_m) const {
        std::vector<Make> makes(heights_m.size());
        Points points(heights_m.size());
        float longest_m = 0;
        for (std::size_t at = 0; at < makes.size(); ++at) {
            const EastNorth place = subject_.plane.place_of(directions[at]);
            const Make& make = makes[at] = make_at(place, heights_m[at], spacing_m);
            // Cliffs break along upright joints, so their noise changes slowly with height.
            points.set(at, {to_float(place.east_m), to_float(place.north_m), 0.6F * heights_m[at]});
            if (make.dry > 0) longest_m = std::max({longest_m, 7 * make.cell_m, make.cliff > 0 ? 90.0F : 0});
        }
        if (subject_.host == Host::plain && !makes.empty()) add_tablelands(points, spacing_m, makes);
        Lumps lumps(makes);
        for (std::size_t index = 0; index < octaves; ++index) {
            const Octave octave(std::ldexp(longest_wave_m, -to_int(index)), spacing_m);
            if (octave.shown_m == 0 || octave.wave_m > longest_m) continue;
            lumps.add(octave, Noise{subject_.key["relief"][index], 1.5F / octave.wave_m}.at(points));
        }
        for (std::size_t at = 0; at < makes.size(); ++at) {
            const Make& make = makes[at];
            heights_m[at] += make.lift_m + make.dry * lumps.upwards_m[at] +
                             std::min(make.cliff * lumps.outwards_m[at], 0.35F * make.headroom_m);
        }
    }

    const Terrain& terrain_;
    const SiteSubject& subject_;
    float middle_m_;
};

}  // namespace

std::unique_ptr<Terrain> with_relief(const Terrain& terrain, const SiteSubject& subject) {
    return std::make_unique<Relief>(terrain, subject);
}

}  // namespace terrella
