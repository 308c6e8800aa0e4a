#include "portrait/viewpoints.h"

#include "plane/filters.h"

namespace terrella {
namespace {

EastNorth towards(double bearing_deg) {
    return {std::sin(radians(bearing_deg)), std::cos(radians(bearing_deg))};
}

double bearing_deg(EastNorth step) {
    return degrees(std::atan2(step.east_m, step.north_m));
}

double half_height_deg(double lens_deg) {
    return degrees(std::atan(std::tan(radians(lens_deg / 2)) * 9 / 16));
}

/// From 0 to 1: greatest with the sun `best_deg` to one side, where relief shows.
double lighting_score(double heading_deg, double sun_azimuth_deg, double best_deg) {
    const double apart_deg = std::abs(std::remainder(heading_deg - sun_azimuth_deg, 360.0));
    return std::exp(-square((apart_deg - best_deg) / 45));
}

/// The first of the headings, 10° apart, that score highest.
template <class Score>
double best_heading_deg(const Score& score) {
    double best_deg = 0, most = -HUGE_VAL;
    for (int step = 0; step < 36; ++step) {
        if (const double value = score(10.0 * step); value > most)
            std::tie(best_deg, most) = std::pair(10.0 * step, value);
    }
    return best_deg;
}

/// What the site is about: a lake, a pit, a plume's vent, a cone, a flow's vent, or else its summit.
struct Heart {
    EastNorth place;
    double radius_m = 0;
    /// Null if it is no pit.
    const PlacedPit* pit = nullptr;
};

class Scout {
public:
    Scout(const Subject& subject, const Terrain& terrain, double sun_azimuth_deg)
 : subject_(subject), terrain_(terrain),
          sun_deg_(sun_azimuth_deg),
          times_(std::max(std::max(subject.grid().columns, subject.grid().rows) / 400, 1)),
          height_m_(averaged_down(subject.height_m, times_)),
          span_m_(subject.grid().cell_m * std::sqrt(to_double(subject.grid().size()))),
          heart_(find_heart()) {}

    /// The whole map, with the horizon over it.
    [[nodiscard]] Viewpoint overview() const {
        const PlaneGrid& grid = subject_.grid();
        const auto across_m = [&](double heading_deg) {
            const EastNorth way = towards(heading_deg);
            return grid.cell_m * length(EastNorth{grid.columns * way.north_m, grid.rows * way.east_m});
        };
        // Across the longer side, and with the flows before their vents.
        const EastNorth upstream = heart_.place - lava_centre();
        const double heading_deg = best_heading_deg([&](double deg) {
            return lighting_score(deg, sun_deg_, 90) + across_m(deg) / span_m_ -
 (subject_.plumes.empty() ? 0 : skyline_deg(deg) / 6) +
                   0.5 * dot(towards(deg), upstream) / (length(upstream) + 0.05 * span_m_);
        });
        const EastNorth middle = heart_.place * 0.4;
        Viewpoint view{subject_.point_at(middle), heading_deg, 20, 0.6 * std::max(across_m(heading_deg), span_m_), 80};
        if (subject_.plumes.empty()) view = {view.target, heading_deg, 22, 1.25 * view.distance_m, 66};
        view.rise_clear(subject_);
        // A plume needs the sky, but not at the cost of the map.
        const double half_deg = half_height_deg(view.lens_deg);
        const double horizon_deg = (subject_.plumes.empty() ? 0.8 : 0.27) * half_deg;
        view.tilt_deg = std::clamp(view.pitch_deg - horizon_dip_deg(view) - horizon_deg, 0.0, 0.5 * half_deg);
        return view;
    }

    /// As a player sees it: from above a flow, towards where it came from.
    [[nodiscard]] Viewpoint gameplay() const {
        const double distance_m =
            std::max({0.12 * span_m_, std::min(180 * subject_.grid().cell_m, 0.35 * span_m_), 2.2 * heart_.radius_m});
        const EastNorth place = subject_.lava.vents.empty() ? heart_.place : liveliest(0.35 * distance_m, [&](EastNorth at) {
            return 1 / (1 + square(length(at - heart_.place) / (heart_.radius_m + 2.5 * distance_m)));
        });
        const double to_heart_deg = bearing_deg(heart_.place - place);
        const double heading_deg = best_heading_deg([&](double deg) {
            return lighting_score(deg, sun_deg_, 75) + 0.7 * std::cos(radians(deg - to_heart_deg)) +
 2 * dot(slope_at(place, 0.4 * distance_m), towards(deg));
        });
        // The ground is seen at the same angle, whichever way it slopes.
        const double rise_deg = degrees(std::atan(dot(slope_at(place, 0.4 * distance_m), towards(heading_deg))));
        return cleared({subject_.point_at(place), heading_deg, 30 - 0.7 * rise_deg, distance_m, 60});
    }

    /// Into the pit from over its rim, with the sky above the far one.
    [[nodiscard]] Viewpoint vent() const { return of_heart(1.2, 80, [&](double deg) { return lighting_score(deg, sun_deg_, 115); }); }

    /// From further back, over whatever else glows.
    [[nodiscard]] Viewpoint night() const {
        const Raster glow = subject_.surface.glow.empty() ? Raster() : blurred(averaged_down(subject_.surface.glow, times_), 0.3 * heart_.radius_m);
        const auto glow_before = [&](double deg) { return value_at(glow, heart_.place - towards(deg) * (2 * heart_.radius_m)); };
        const double most = glow_before(best_heading_deg(glow_before)) + 1e-9;
        return of_heart(1.7, 88, [&](double deg) { return 0.5 * glow_before(deg) / most + 0.5 * lighting_score(deg, sun_deg_, 50) - skyline_deg(deg) / 6; });
    }

    /// At the front of a flow, from a little above it.
    [[nodiscard]] Viewpoint close() const {
        const double distance_m = std::clamp(45 * std::sqrt(subject_.grid().cell_m), 50.0, 400.0);
        const EastNorth area = liveliest(2 * distance_m, [](EastNorth) { return 1.0; });
        const EastNorth place = edge_near(area, 2 * distance_m);
        const double heading_deg = best_heading_deg([&](double deg) {
            const EastNorth step = towards(deg) * distance_m;
            return lighting_score(deg, sun_deg_, 65) + 0.5 * (cover_at(place + step * 0.6) - cover_at(place - step * 0.4)) +
                   0.3 * std::cos(radians(deg - bearing_deg(heart_.place - place))) -
                   std::abs(subject_.ground_m(place - step) - subject_.ground_m(place)) / distance_m;
        });
        Viewpoint view = cleared({subject_.point_at(place), heading_deg, 17, distance_m, 60});
        view.tilt_deg = 4;
        return view;
    }

    /// The tallest steep face that the sun rakes.
    [[nodiscard]] Viewpoint wall() const {
        const PlaneGrid& grid = height_m_.grid;
        const EastNorth to_sun = towards(sun_deg_);
        const Raster worth = blurred(
            make_raster(grid,
                        [&](int column, int row) {
                            const EastNorth slope = height_m_.gradient(column, row),
                                            place = grid.centre_of(column, row);
                            const Vec3f point = subject_.point_at(place, grid.cell_m);
                            const Vec3f sunward = Vec3{to_sun.east_m, to_sun.north_m, 0.4}.as<float>() *
                                                  to_float(0.2 * span_m_);
                            const double lit = subject_.is_clear(point, point + sunward, 24) ? 1 : 0.1;
                            return square(std::min(length(slope), 1.8)) *
                                   (0.05 + lighting_score(bearing_deg(slope), sun_deg_, 125)) * lit * inland(place) * (1 - 0.6 * value_at(subject_.ground.fresh_wall, place)) * (1 - 0.9 * cover_at(place));
                        }),
            2.5 * grid.cell_m);
        const EastNorth place = peak_of(worth);
        const EastNorth uphill = slope_at(place, 2 * grid.cell_m);
        const double heading_deg = bearing_deg(uphill);
        const double tall_m = face_height_m(place, towards(heading_deg));
        double distance_m = std::max(3.2 * tall_m, 25 * subject_.grid().cell_m);
        if (heart_.pit != nullptr && length(place - heart_.place) < 1.3 * heart_.radius_m) {
            distance_m = std::min(distance_m, 1.5 * heart_.radius_m);
        }
        const double aslant_deg = std::remainder(heading_deg - sun_deg_, 360.0) > 0 ? -15 : 15;
        return cleared({subject_.point_at(place), heading_deg + aslant_deg, 8, distance_m, 60, -5});
    }

private:
    [[nodiscard]] Viewpoint cleared(Viewpoint view) const {
        view.rise_clear(subject_);
        return view;
    }

    /// How high the far ground stands above level, within 12° of a heading.
    [[nodiscard]] double skyline_deg(double heading_deg) const {
        constexpr std::size_t count = 3 * 12;
        const auto away_m = [&](std::size_t at) { return span_m_ * std::pow(1.3, to_int(at / 3)); };
        Directions directions(count);
        for (std::size_t at = 0; at < count; ++at) {
            directions.set(at, subject_.plane.direction_at(towards(heading_deg + 12 * (to_double(at % 3) - 1)) * away_m(at)));
        }
        std::array<float, count> heights_m{};
        terrain_.heights(directions, span_m_ / 8, heights_m);
        double highest_rad = 0;
        for (std::size_t at = 0; at < count; ++at) {
            highest_rad = std::max(highest_rad, (heights_m[at] - subject_.ground_m({})) / (away_m(at) + span_m_) - away_m(at) / (2 * subject_.plane.radius_m()));
        }
        return degrees(std::atan(highest_rad));
    }

    [[nodiscard]] double horizon_dip_deg(const Viewpoint& view) const {
        const double radius_m = subject_.plane.radius_m();
        return degrees(std::acos(radius_m / (radius_m + std::max(view.eye().z - view.target.z, 0.0F))));
    }

    static EastNorth peak_of(const Raster& raster) {
        const int at = to_int(std::ranges::max_element(raster.values) - raster.values.begin());
        return raster.grid.centre_of(at % raster.grid.columns, at / raster.grid.columns);
    }

    /// From 1 well within the map to nearly 0 at its edge.
    [[nodiscard]] double inland(EastNorth place) const {
        return 0.01 + smoothstep(0, to_float(0.15 * span_m_), to_float(subject_.grid().inset_m(place)));
    }

    [[nodiscard]] EastNorth slope_at(EastNorth place, double step_m) const {
        const auto rise = [&](EastNorth step) {
            return subject_.ground_m(place + step) - subject_.ground_m(place - step);
        };
        return EastNorth{rise({step_m, 0}), rise({0, step_m})} * (0.5 / step_m);
    }

    /// Of the run of steep ground through a place.
    [[nodiscard]] double face_height_m(EastNorth place, EastNorth uphill) const {
        const double step_m = height_m_.grid.cell_m, least = 0.3 * length(slope_at(place, 2 * step_m));
        const auto end_m = [&](double way) {
            EastNorth at = place;
            for (int step = 0; step < 40 && dot(slope_at(at, step_m), uphill) > least; ++step)
                at = at + uphill * (way * step_m);
            return subject_.ground_m(at);
        };
        return end_m(1) - end_m(-1);
    }

    [[nodiscard]] double cover_at(EastNorth place) const {
        return smoothstep(0, 1, value_at(subject_.lava.thickness_m, place));
    }

    [[nodiscard]] EastNorth lava_centre() const {
        EastNorth sum = heart_.place;
        double weight = 1;
        for (int row = 0; row < height_m_.grid.rows; ++row) {
            for (int column = 0; column < height_m_.grid.columns; ++column) {
                const EastNorth place = height_m_.grid.centre_of(column, row);
                sum = sum + place * cover_at(place);
                weight += cover_at(place);
            }
        }
        return sum * (1 / weight);
    }

    /// Where there is most to see within `radius_m`: the edges of flows, their glow, and else relief.
    template <class Weight>
    [[nodiscard]] EastNorth liveliest(double radius_m, const Weight& weight) const {
        const PlaneGrid& grid = height_m_.grid;
        const auto spread = [&](const auto& value_of) {
            return blurred(
                make_raster(grid, [&](int column, int row) { return value_of(grid.centre_of(column, row)); }),
                radius_m / 2);
        };
        const Raster cover = spread([&](EastNorth place) { return cover_at(place); });
        const Raster heat =
            spread([&](EastNorth place) { return cover_at(place) * value_at(subject_.surface.glow, place); });
        const Raster steep = spread([&](EastNorth place) { return length(slope_at(place, grid.cell_m)); });
        const Raster pale = spread([&](EastNorth place) { return subject_.surface.albedo[0].bilinear(place); });
        const float hottest = std::ranges::max(heat.values) + 1e-6F;
        return peak_of(make_raster(grid, [&](int column, int row) {
            const EastNorth place = grid.centre_of(column, row);
            const double edges = 4 * cover(column, row) * (1 - cover(column, row)) * std::min(0.1F + 6 * pale(column, row), 1.0F);
            const double rolling = steep(column, row) / (0.04 + square(steep(column, row)));
            return (edges * (1 + 0.7 * heat(column, row) / hottest) / (1 + square(2 * steep(column, row))) +
                    0.03 * rolling + 1e-3) *
                   weight(place) * inland(place) * (1 - value_at(subject_.ground.lava_lake, place));
        }));
    }

    /// The tallest front of a flow near a place, or the place itself if there is none.
    [[nodiscard]] EastNorth edge_near(EastNorth centre, double radius_m) const {
        const PlaneGrid grid = PlaneGrid::square_round(centre, 65, radius_m / 32);
        return peak_of(make_raster(grid, [&](int column, int row) {
            const EastNorth place = grid.centre_of(column, row);
            double thickest_m = 0;
            for (int eighth = 0; eighth < 8; ++eighth) {
                thickest_m = std::max<double>(
                    thickest_m,
                    value_at(subject_.lava.thickness_m, place + towards(45.0 * eighth) * (3 * grid.cell_m)));
            }
            return (1 - cover_at(place)) * (thickest_m + 0.01) /
                   (1 + square(length(place - centre) / radius_m));
        }));
    }

    [[nodiscard]] Heart find_heart() const {
        const SiteGround& ground = subject_.ground;
        if (!ground.pits.empty()) {
            const PlacedPit& pit = *std::ranges::max_element(ground.pits, {}, [](const PlacedPit& each) {
                return std::pair(each.lake_level_m.has_value(), each.radius_m);
            });
            return {pit.centre, pit.radius_m, &pit};
        }
        const double usual_m = std::max(0.08 * span_m_, 20 * subject_.grid().cell_m);
        if (!subject_.plumes.empty()) return {subject_.plumes[0].plume.vent, usual_m};
        if (!subject_.lava.vents.empty()) return {subject_.lava.vents[0], usual_m};
        if (!ground.cones.empty()) {
            const PlacedCone& cone = *std::ranges::max_element(ground.cones, {}, &PlacedCone::radius_m);
            return {cone.throat, std::max(cone.radius_m, 0.5 * usual_m)};
        }
        const float lowest_m = std::ranges::min(height_m_.values);
        return {peak_of(make_raster(height_m_.grid,
                                    [&](int column, int row) {
                                        return (height_m_(column, row) - lowest_m + 1) *
                                               inland(height_m_.grid.centre_of(column, row));
                                    })),
                usual_m};
    }

    /// The middle of the lake, which may lie to one side of its pit.
    [[nodiscard]] EastNorth heart_centre() const {
        const PlaneGrid grid = PlaneGrid::square_round(heart_.place, 32, heart_.radius_m / 14);
        EastNorth sum = heart_.place * 0.01;
        double weight = 0.01;
        for (int cell = 0; cell < to_int(grid.size()); ++cell) {
            const EastNorth place = grid.centre_of(cell % grid.columns, cell / grid.columns);
            const double molten = value_at(subject_.ground.lava_lake, place);
            sum = sum + place * molten;
            weight += molten;
        }
        return sum * (1 / weight);
    }

    /// From `radii` away, as low as leaves it in sight. 
 template <class Score>
 [[nodiscard]] Viewpoint of_heart(double radii, double lens_deg, const Score& score) const {
        const Vec3f target = subject_.point_at(heart_centre());
        const auto from = [&](double heading_deg) {
            Viewpoint view{target, heading_deg, heart_.pit != nullptr ? 19.0 : 23.0, 0, lens_deg};
            const double away_m = heart_.radius_m * radii * (heart_.pit != nullptr ? 1 : 1.7);
            // Some of the floor on the near side must show too.
            const Vec3f near =
                subject_.point_at(flat(target) - towards(heading_deg) * (0.4 * heart_.radius_m / radii), 2);
            for (; view.pitch_deg < 60; view.pitch_deg += 1) {
                view.distance_m = away_m / std::cos(radians(view.pitch_deg));
                const Vec3f eye = view.eye();
                if (eye.z > subject_.ground_m(flat(eye)) + 0.1 * away_m && subject_.is_clear(eye, near, 64))
                    break;
            }
            return view;
        };
        Viewpoint view = from(best_heading_deg([&](double deg) {
            return score(deg) - from(deg).pitch_deg / 20;
        }));
        const double half_deg = half_height_deg(lens_deg);
        view.tilt_deg = subject_.plumes.empty() ? std::clamp(view.pitch_deg - 0.7 * half_deg, 0.0, 0.4 * half_deg) : 0.47 * half_deg;
        return view;
    }

    const Subject& subject_;
    const Terrain& terrain_;
    double sun_deg_;
    int times_;
    /// Coarse enough to search.
    Raster height_m_;
    double span_m_;
    Heart heart_;
};

}  // namespace

Vec3f Viewpoint::eye() const {
    const EastNorth back = towards(heading_deg) * (-distance_m * std::cos(radians(pitch_deg)));
    return target + Vec3{back.east_m, back.north_m, distance_m * std::sin(radians(pitch_deg))}.as<float>();
}

void Viewpoint::rise_clear(const Subject& subject) {
    const Vec3f over_target = target + Vec3f{0, 0, to_float(0.03 * distance_m)};
    for (; pitch_deg < 80; pitch_deg += 1) {
        const Vec3f low_eye = eye() - Vec3f{0, 0, to_float(0.08 * distance_m)};
        if (low_eye.z > subject.ground_m(flat(low_eye)) && subject.is_clear(low_eye, over_target, 48)) return;
    }
}

Sunlight usual_sunlight(const Subject& subject) {
    constexpr int steps = 16;
    const PlaneGrid& grid = subject.grid();
    EastNorth rise;
    double steepness = 0;
    for (int at = 0; at < square(steps); ++at) {
        const EastNorth slope = subject.height_m.gradient((2 * (at % steps) + 1) * grid.columns / (2 * steps),
                                                          (2 * (at / steps) + 1) * grid.rows / (2 * steps));
        rise = rise + slope * (1.0 / square(steps));
        steepness += std::min(length(slope), 1.0) / square(steps);
    }
    // From the south-west, unless that would leave a mountainside in the dark.
    const double azimuth_deg = best_heading_deg([&](double deg) {
        return std::cos(radians(deg - 250)) + 25 * std::min(-dot(rise, towards(deg)), 0.3 * length(rise));
    });
    return {azimuth_deg, 17 + 30 * steepness};
}

Viewpoint usual_viewpoint(const Subject& subject, const Terrain& terrain, std::size_t camera, double sun_azimuth_deg) {
    constexpr std::array finders{&Scout::overview, &Scout::gameplay, &Scout::vent,
                                 &Scout::close,    &Scout::wall,     &Scout::night};
    return (Scout(subject, terrain, sun_azimuth_deg).*finders.at(camera))();
}

}  // namespace terrella
