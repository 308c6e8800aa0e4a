#include "portrait/plume_cloud.h"

#include "portrait/grit.h"

namespace terrella {
namespace {

/// The finest particles scatter blue, as in Io's plumes.
constexpr Vec3f dust_color{0.58F, 0.59F, 0.66F}, gas_color{0.3F, 0.52F, 1.0F};

}  // namespace

PlumeCloud::PlumeCloud(const Umbrella& umbrella, bool is_over_lava, const Camera& camera,
                       const Staging& staging, Vec3f daylight, std::size_t size)
    : forward_(camera.forward),
      vent_depth_m_(camera.seen(staging.point_on_stage(umbrella.vent)).z),
      // Much further from the vent than the camera is, it is not shown.
      reach_m_(std::min(1.2F * umbrella.reach_m,
                        4 * length(staging.point_on_stage(umbrella.vent) - camera.eye) + 1)),
      before_ground_(mix(0.22F, 0.55F, saturate(vent_depth_m_ / umbrella.reach_m))),
      columns_(std::clamp(to_int(size / 6), 32, 320)),
      rows_(columns_ * 9 / 16 + 2),
      hazes_(to_size(columns_ * rows_ * (slices + 1))) {
    constexpr int parts = 3;
    const Vec3f eye = staging.point_on_site(camera.eye);
    const float vent_m = length(eye - umbrella.vent) + 0.02F * reach_m_;
    const float firelight_m2 = is_over_lava ? square(0.02F * umbrella.top_m) : 0;
    for_each_cell({columns_, rows_, 1, {}}, [&](int column, int row) {
        const float scale = 2 * camera.half_width / to_float(columns_ - 1);
        const Vec3f ray = camera.forward +
                          camera.right * (scale * (to_float(column) - to_float(columns_ - 1) / 2)) -
                          camera.up * (scale * (to_float(row) - to_float(rows_ - 1) / 2));
        // The ground curves away between the eye and the vent, which a straight line on the site ignores.
        const float anchor_m = std::max(vent_depth_m_, 0.04F * reach_m_);
        const Vec3f way = (staging.point_on_site(camera.eye + ray * anchor_m) - eye) * (1 / anchor_m);
        const Vec3f sunlight =
            daylight * (0.85F + 0.5F * square(std::max(dot(normalized(ray), camera.sun), 0.0F)));
        Haze* hazes = &hazes_[to_size((row * columns_ + column) * (slices + 1))];
        Haze sum;
        for (int step = 0; step < slices * parts; ++step) {
            const float from_m = std::max(depth_of(to_float(step) / parts), 0.0F);
            const float to_m = depth_of(to_float(step + 1) / parts);
            if (to_m > from_m) {
                const Vec3f point = eye + way * ((from_m + to_m) / 2);
                const auto [dust, gas] = umbrella.density_at(point);
                const Vec3f offset = point - umbrella.vent;
                // From within, the canopy would hide all the stars, and what falls round the camera would
                // only fog the picture. The stem is kept.
                const float shown = smoothstep(0.5F * anchor_m, 0.95F * anchor_m, to_m) *
                                    std::min(0.5F + 0.45F * vent_m / umbrella.reach_m, 1.0F) /
                                    (1 + square(1.7F * dot(offset, offset) / square(vent_m)));
                const float path_m = 1.5F * shown * (to_m - from_m) * length(way);
                const float kept = (1 - sum.opacity) * path_m / (1 + (dust + gas) * path_m);
                const float fire = firelight_m2 / (firelight_m2 + dot(offset, offset) + 1);
                sum.light = sum.light + (tinted(dust_color * dust + gas_color * gas, sunlight) +
                                         Vec3f{1.6F, 0.3F, 0.05F} * (fire * (dust + gas))) *
                                            kept;
                sum.opacity += (dust + gas) * kept;
            }
            hazes[step / parts + 1] = sum;
        }
    });
}

float PlumeCloud::depth_of(float slice) const {
    const float share = slice * (2.0F / slices) - 1;
    return vent_depth_m_ + reach_m_ * share * std::abs(share);
}

float PlumeCloud::slice_of(float depth_m) const {
    const float share = (depth_m - vent_depth_m_) / reach_m_;
    return (std::copysign(std::sqrt(std::abs(share)), share) + 1) * (slices / 2.0F);
}

void PlumeCloud::draw(Skin& skin, Points& light) const {
    const float down = std::clamp(FilmBox::down_of(skin) * to_float(columns_ - 1) + to_float(rows_ - 1) / 2,
                                  0.0F, to_float(rows_) - 1.001F);
    const auto between = [](const Haze& from, const Haze& to, float share) {
        return Haze{blend(from.light, to.light, share), mix(from.opacity, to.opacity, share)};
    };
    const std::size_t row_length = to_size(columns_ * (slices + 1));
    const Haze* upper = &hazes_[to_size(down) * row_length];
    std::vector<Haze> row(row_length);
    for (std::size_t at = 0; at < row_length; ++at) {
        row[at] = between(upper[at], upper[at + row_length], down - std::floor(down));
    }
    const float first_slice = slice_of(0);
    for (std::size_t x = 0; x < skin.film.width; ++x) {
        const float across = (to_float(x) + 0.5F) / to_float(skin.film.width) * to_float(columns_ - 1);
        const int column = to_int(across);
        const float depth_m =
            skin.distance_m[x] > 0 ? skin.distance_m[x] * dot(skin.ray[x], forward_) : HUGE_VALF;
        const float deep = std::clamp(slice_of(depth_m), 0.0F, slices - 0.001F);
        const int slice = to_int(deep);
        const Haze* near = &row[to_size(column * (slices + 1) + slice)];
        // The slice that holds the eye is empty behind it.
        const float start = std::min(std::max(to_float(slice), first_slice), to_float(slice) + 0.999F);
        const float share = saturate((deep - start) / (to_float(slice + 1) - start));
        const Haze haze =
            between(between(near[0], near[1], share), between(near[slices + 1], near[slices + 2], share),
                    across - to_float(column));
        // As with haze, less is shown before the ground than before the sky.
        const float shown = mix(before_ground_, 1.0F,
                                smoothstep(0.4F * reach_m_, 2 * reach_m_, depth_m - vent_depth_m_)),
                    clear = 1 - shown * haze.opacity;
        const float grain = 1 + 0.3F * Dice(to_int(x / 3), to_int(skin.row / 3), 0).either(0);
        light.set(x, light[x] * clear);
        skin.glow.set(x, skin.glow[x] * clear + haze.light * (shown * grain));
    }
}

void add_grains(const Subject& subject, const KeyedPlume& keyed, const Staging& staging, Vec3f eye,
                Vec3f daylight, Specks& specks) {
    // Each covers about a pixel.
    const double count = 0.04 * square(to_double(std::min<std::size_t>(specks.size(), 1920)));
    const Plume plume = at_one_moment(keyed.plume);
    const float gravity = to_float(subject.gravity_m_s2);
    const float scale_m = to_float(square(plume.speed_m_s)) / gravity;
    const Vec3f vent = subject.point_at(plume.vent);
    const float vent_m = std::max(length(vent - eye), 0.01F * scale_m);
    for (const Ejecta ejecta : {Ejecta::gas, Ejecta::dust, Ejecta::clasts}) {
        const PlumeLobes lobes(plume, ejecta, keyed.key, 0);
        const Vec3f color = ejecta == Ejecta::gas    ? gas_color
                            : ejecta == Ejecta::dust ? dust_color
                                                     : dust_color * 0.2F;
        const std::size_t share = to_size(count * share_of(plume, ejecta));
        for (std::uint64_t particle = 0; particle < share; ++particle) {
            const Key key = keyed.key["grains"][to_size(ejecta)][particle];
            const Launch launch = launch_of(plume, ejecta, lobes, key);
            const Vec3f velocity =
                Vec3{launch.across.east_m, launch.across.north_m, launch.up_m_s}.as<float>();
            const float flight_s = std::max(2 * velocity.z / gravity, 0.0F),
                        time_s = std::min(flight_s, 1.7F * vent_m / (length(velocity) + 0.01F)) *
                                 key["moment"].unit();
            const auto point_at = [&](float at_s) {
                return staging.point_on_stage(vent + velocity * at_s -
                                              Vec3f{0, 0, gravity * at_s * at_s / 2});
            };
            const Vec3f point = point_at(time_s);
            // A grain stands for many particles, so it is drawn no larger however near it is.
            const float distance_m = length(point - eye);
            const float radius_m =
                1.25F / to_float(specks.size()) * distance_m * (0.5F + square(key["size"].unit()));
            const float opacity = std::min(0.3F * to_float(launch.mass), 0.6F) *
                                  smoothstep(0, 0.3F * vent_m, length(point - vent)) *
                                  smoothstep(0.3F * vent_m, 0.8F * vent_m, distance_m) *
                                  smoothstep(1.4F * vent_m, 0.4F * vent_m, length(point - vent));
            if (opacity < 0.01F) continue;
            specks.add({point, point_at(time_s + 2 * radius_m / to_float(plume.speed_m_s)), radius_m,
                        tinted(color, daylight) * opacity, opacity});
        }
    }
}

}  // namespace terrella
