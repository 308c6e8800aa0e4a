#include "earthworks/pit.h"

#include "plane/patch.h"

namespace terrella {
namespace {

constexpr std::size_t outline_steps = 2048;

/// How far a ray from the origin goes before it leaves a circle, or 0 if it misses.
double leaves_circle(EastNorth ray, EastNorth centre, double radius) {
    const double along = dot(ray, centre),
                 half_chord_squared = square(radius) - dot(centre, centre) + square(along);
    return half_chord_squared > 0 ? along + std::sqrt(half_chord_squared) : 0;
}

void add_circle(EastNorth centre, double radius, Ring& outline) {
    for (std::size_t step = 0; step < outline.values.size(); ++step) {
        float& reach = outline.values[step];
        reach = std::max(reach, to_float(leaves_circle(towards(outline.angle_rad(step)), centre, radius)));
    }
}

/// Slumps take shallow bites all round, which meet in spurs.
void add_scallops(Key key, int count, double size, Ring& outline) {
    const Ring before = outline.smoothed(size / 2);
    for (int index = 0; index < count; ++index) {
        const Key own = key[to_size(index)];
        const double angle = 2 * pi * (to_double(index) + own["angle"].between(-0.7F, 0.7F)) / count;
        const double radius = size * own["size"].between(0.55F, 1.45F),
                     bite = radius * own["bite"].between(0.05F, 0.36F);
        add_circle(towards(angle) * (before.at(angle) + bite - radius), radius, outline);
    }
}

/// Pits grow as neighbouring collapses join.
Ring outline_of(const PitShape& shape, Key key) {
    const double elongation = shape.elongation.value_or(key["elongation"].between(1.2F, 1.45F));
    const double axis = radians(90 - shape.bearing_deg.value_or(key["bearing"].between(0, 360)));
    const Ring wobble = ring_noise(key["wobble"], 3, 2);
    Ring outline = make_ring(outline_steps, [&](double angle) {
        const EastNorth ray = towards(angle - axis);
        return (1 + 0.05 * wobble.at(angle)) / std::hypot(ray.east_m / elongation, ray.north_m);
    });
    add_scallops(key["collapses"], 4, 0.62, outline);
    add_scallops(key["slumps"], 13, 0.27, outline);
    add_scallops(key["falls"], 45, 0.08, outline);
    const float scale = to_float(shape.radius_m) / outline.mean();
    for (float& radius : outline.values) radius *= scale;
    return outline;
}

/// What has fallen down one chute.
struct TalusCone {
    EastNorth apex;
    double apex_m;
    Ring streaks;
};

class Pit {
public:
    Pit(const PitShape& shape, const PitRim& rim, const Raster& ground_m, Key key)
        : rim_(rim),
          radius_m_(shape.radius_m),
          rim_m_(rim.heights_m(ground_m).smoothed(0.15)),
          foot_radius_m_(rim.radius_m.smoothed(0.2)),
          floor_m_(floor_of(shape, rim_m_)),
          depth_m_(rim_m_.mean() - floor_m_),
          talus_share_(shape.talus_share),
          deepest_(rim.centre + towards(key["deepest"].between(0, 2 * pi_f)) * (0.15 * radius_m_)),
          talus_variety_(ring_noise(key["talus"], 4, 2)),
          ribs_(ring_noise(key["ribs"], 40, 3, 0.6F)),
          crags_(plane_noise(ground_m.grid, key["crags"], 0.3 * depth_m_, 0, 0.62F)),
          swells_(plane_noise(ground_m.grid, key["swells"], 0.9 * radius_m_, 0)),
          rubble_(plane_noise(ground_m.grid, key["rubble"], 14, 0, 0.85F)) {
        const Ring variety = ring_noise(key["steepness"], 7, 2);
        wall_run_ = make_ring(outline_steps, [&](double angle) {
            return std::exp(0.3 * variety.at(angle)) / std::tan(radians(shape.wall_deg));
        });
        heap_talus(key["cones"]);
    }

    [[nodiscard]] double height_m(int column, int row, double ground_m) const {
        const EastNorth place = crags_.grid.centre_of(column, row), step = place - rim_.centre;
        const double angle = angle_of(step), away_m = length(step);
        // Ribs and crags move the face in and out, so they cannot make ledges that run along it.
        const double inset_m = rim_.radius_m.at(angle) - away_m;
        const double face_m =
            inset_m + depth_m_ * (0.012 * crags_(column, row) + 0.01 * std::abs(ribs_.at(angle)) - 0.008);
        const double lip_m = 0.012 * depth_m_;
        if (face_m < -lip_m) return ground_m;
        const double cliff_m = ground_m - rounded_max(face_m, 0, lip_m) / wall_run_.at(angle);
        const double floor_m = floor_at_m(place, column, row), talus_m = talus_at_m(place, angle, away_m);
        // The largest blocks roll furthest.
        const float toe = bump(to_float((talus_m - floor_m) / (0.14 * depth_m_)));
        const double debris_m =
            rounded_max(floor_m, talus_m + 0.006 * depth_m_ * swells_(column, row), 0.05 * depth_m_) +
            std::min(depth_m_ / 100, 1.0) * (0.09 + 0.3 * toe) * rubble_(column, row);
        return std::min(ground_m, std::max(cliff_m, debris_m));
    }

private:
    static constexpr double repose = 0.68;

    /// On a hillside it sinks, so that the lowest side still has a wall.
    static double floor_of(const PitShape& shape, const Ring& rim_m) {
        const double depth_m = shape.depth_m.value_or(0.4 * shape.radius_m);
        return std::min(rim_m.mean() - depth_m, std::ranges::min(rim_m.values) - 0.3 * depth_m);
    }

    /// How high above the floor talus lies, when it has a `share` of the usual.
    [[nodiscard]] double talus_rise_m(double angle, double share) const {
        const double wall_m = rim_m_.at(angle) - floor_m_;
        // In a narrow pit, full cones would bury the floor.
        const double usual_m = std::min(talus_share_ * wall_m, 0.4 * radius_m_);
        return std::min(usual_m * share * (1.1 + 0.25 * std::tanh(talus_variety_.at(angle))), 0.88 * wall_m);
    }

    [[nodiscard]] double face_inset_m(double angle, double height_m) const {
        return (rim_m_.at(angle) - height_m) * wall_run_.at(angle);
    }

    void heap_talus(Key key) {
        const int count = std::clamp(to_int(8 * radius_m_ / depth_m_), 10, 60);
        for (int index = 0; index < count; ++index) {
            const Key own = key[to_size(index)];
            const double angle = 2 * pi * (to_double(index) + own["angle"].between(-0.5F, 0.5F)) / count;
            const double apex_m = floor_m_ + talus_rise_m(angle, 0.84 + 0.55 * square(own["size"].unit()));
            const double away_m = rim_.radius_m.at(angle) - 0.8 * face_inset_m(angle, apex_m);
            cones_.push_back(
                {rim_.centre + towards(angle) * away_m, apex_m, ring_noise(own["streaks"], 9, 3, 0.45F)});
        }
    }

    [[nodiscard]] double talus_at_m(EastNorth place, double angle, double away_m) const {
        const double top_m = floor_m_ + talus_rise_m(angle, 0.72);
        double talus_m = top_m - repose * (foot_radius_m_.at(angle) - face_inset_m(angle, top_m) - away_m);
        for (const TalusCone& cone : cones_) {
            const EastNorth step = place - cone.apex;
            const double fall_m = repose * length(step), rounding_m = 0.02 * depth_m_;
            if (cone.apex_m - 0.8 * fall_m < talus_m - rounding_m) continue;
            // Slopes ease towards the toe.
            const double eased = 1 - 0.12 * std::min(fall_m / (cone.apex_m - floor_m_ + 1), 1.0);
            talus_m =
                rounded_max(talus_m, cone.apex_m - fall_m * (eased + 0.006 * cone.streaks.at(angle_of(step))),
                            rounding_m);
        }
        return talus_m;
    }

    /// A shallow dish, so that a lake gathers in one piece.
    [[nodiscard]] double floor_at_m(EastNorth place, int column, int row) const {
        return floor_m_ + depth_m_ * (0.09 * std::min(square(length(place - deepest_) / radius_m_), 1.0) +
                                      0.005 * swells_(column, row));
    }

    const PitRim& rim_;
    double radius_m_;
    Ring rim_m_, foot_radius_m_;
    double floor_m_, depth_m_, talus_share_;
    EastNorth deepest_;
    Ring talus_variety_, ribs_;
    /// Metres inwards for each metre down.
    Ring wall_run_;
    Raster crags_, swells_, rubble_;
    std::vector<TalusCone> cones_;
};

}  // namespace

void require_room(const PlaneGrid& site, const PitRim& rim) {
    for (std::size_t step = 0; step < rim.radius_m.values.size(); ++step) {
        const double reach_m = rim.radius_m.values[step];
        if (site.inset_m(rim.centre + towards(rim.radius_m.angle_rad(step)) * reach_m) < 0)
            require_room(site, rim.centre, reach_m);
    }
}

PitRim dig_pit(const PitShape& shape, EastNorth centre, Key key, Raster& height_m) {
    PitRim rim{centre, outline_of(shape, key["outline"])};
    require_room(height_m.grid, rim);
    Raster patch_m = cropped(height_m, patch_round(height_m.grid, centre, 1.1 * rim.reach_m()));
    const Pit pit(shape, rim, patch_m, key);
    for_each_cell(patch_m.grid, [&](int column, int row) {
        patch_m(column, row) = to_float(pit.height_m(column, row, patch_m(column, row)));
    });
    paste(patch_m, height_m);
    return rim;
}

PitRim find_rim(const Raster& height_m, EastNorth centre, double radius_m) {
    constexpr std::size_t rays = 720;
    constexpr int samples = 150;
    const auto height_at_m = [&](double angle, double share) {
        return height_m.bilinear(centre + towards(angle) * (share * radius_m));
    };
    const Ring shares = make_ring(rays, [&](double angle) {
        // The rim stands furthest above a line that climbs half as fast as the wall.
        const double rise_m = std::max(0.0F, height_at_m(angle, 1.3) - height_at_m(angle, 0.4)) / 0.9;
        double best_share = 1, best_m = -HUGE_VAL;
        for (int sample = 0; sample <= samples; ++sample) {
            const double share = mix(0.7, 1.3, to_double(sample) / samples);
            const double above_m =
                height_at_m(angle, share) - 0.5 * rise_m * share - 0.1 * radius_m * square(share - 1);
            if (above_m > best_m) std::tie(best_share, best_m) = std::pair(share, above_m);
        }
        return best_share;
    });
    const Ring crests_m = make_ring(rays, [&](double angle) {
        const double share = shares.at(angle);
        return height_at_m(angle, share) -
               (height_at_m(angle, share - 0.15) + height_at_m(angle, share + 0.15)) / 2;
    });
    // Where no crest stands out, as in a breach, the given radius holds.
    const float plain_m = std::max(crests_m.mean(), 1e-3F);
    const Ring trust = make_ring(rays, [&](double angle) {
                           return smoothstep(0.2F, 0.5F, crests_m.at(angle) / plain_m);
                       }).smoothed(0.25);
    const Ring radii_m = make_ring(
        rays, [&](double angle) { return radius_m * mix(1.0F, shares.at(angle), square(trust.at(angle))); });
    return {centre, radii_m.smoothed(0.04)};
}

void record_pit(const PitRim& rim, bool is_obstacle, bool is_fresh, SiteGround& ground) {
    const PlaneGrid& site = ground.height_m.grid;
    const double radius_m = rim.radius_m.mean(), margin_m = std::max(0.04 * radius_m, 2 * site.cell_m);
    const Raster patch_m =
        cropped(ground.height_m, patch_round(site, rim.centre, rim.reach_m() + 2 * margin_m));
    const PlaneGrid& patch = patch_m.grid;
    const Raster inset_m =
        make_raster(patch, [&](int x, int y) { return rim.inset_m(patch.centre_of(x, y)); });

    float floor_m = patch_m.bilinear(rim.centre);
    for (std::size_t cell = 0; cell < patch.size(); ++cell) {
        if (inset_m.values[cell] > 0.3 * radius_m) floor_m = std::min(floor_m, patch_m.values[cell]);
    }
    ground.pits.push_back({rim.centre, radius_m, floor_m, rim.heights_m(patch_m).mean(), {}});
    if (is_obstacle)
        mark(make_raster(patch, [&](int x, int y) { return inset_m(x, y) > -margin_m; }), site,
             ground.obstacle);
    if (is_fresh) {
        const auto freshness = [&](int x, int y) {
            return smoothstep(-2, -1, to_float(inset_m(x, y) / margin_m));
        };
        mark(make_raster(patch, freshness), site, ground.fresh_wall);
    }
}

}  // namespace terrella
