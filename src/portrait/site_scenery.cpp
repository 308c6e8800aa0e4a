#include "portrait/site_scenery.h"

#include "portrait/blocks.h"
#include "portrait/fountains.h"
#include "portrait/plume_cloud.h"
#include "portrait/stars.h"
#include "render/tints.h"

namespace terrella {
namespace {

constexpr Vec3f planetshine{0.09F, 0.125F, 0.21F};
/// Of the light that lava throws on what is round it.
constexpr Vec3f firelight{1, 0.26F, 0.045F};

Scenery::Lighting lighting_of(const Studio& studio, const Camera& camera, bool is_night) {
    const SiteSubject& subject = studio.subject;
    constexpr std::size_t samples = 4093;
    std::array<float, 3> mean{};
    for (std::size_t channel = 0; channel < mean.size(); ++channel) {
        const std::vector<float>& albedo = subject.surface.albedo[channel].values;
        for (std::size_t at = 0; at < samples; ++at)
            mean[channel] += albedo[at * albedo.size() / samples] / samples;
    }
    const Color color{mean[0], mean[1], mean[2]};
    Scenery::Lighting lighting{mix(color, Color{1, 1, 1} * luma_of(color), 0.8F) * (is_night ? 3.0F : 1.9F)};
    if (is_night) lighting.tint = {planetshine.x, planetshine.y, planetshine.z};
    // Under air the light on the ground is not known here, and the meter is left free.
    if (!studio.is_airless) return lighting;
    const float incident = 1 / (std::max(camera.sun.z, 0.0F) + 0.2F);
    lighting.least_exposure = 0.9F * incident;
    lighting.most_exposure = 1.6F * incident;
    return lighting;
}

/// A block is the rock that it broke from, with the dust of the ground round it on its top.
Look block_look(const Glimpse& glimpse, const Blocks::Block& block, Vec3f rock, const Look& ground) {
    const float above_m = glimpse.point.z - block.ground_m;
    Look look{tinted(rock, Vec3f{1, 1, 1} + Vec3f{0.45F, 0.28F, 0.15F} * block.tone), {}, 0.95F};
    float size_m = 0.5F * block.radius_m;
    for (int scale = 0; scale < 3 && size_m > 1.2F * glimpse.footprint_m; ++scale, size_m *= 0.35F) {
        const Vec3f lumps =
            ripples(glimpse.point * (1 / size_m), 70 + scale) * resolved(size_m, glimpse.footprint_m);
        look.tilt = look.tilt + lumps * (block.origin == BlockOrigin::lava ? 0.6F : 0.35F);
        look.albedo = look.albedo * (1 + 0.2F * lumps.z);
    }
    // Dust lies on its top, and has drifted against its foot.
    const float top =
        smoothstep(0.35F, 0.85F, glimpse.normal.z + look.tilt.z + 0.1F * glimpse.grain - 0.2F * block.tone);
    const float foot = smoothstep(0.3F, -0.05F, above_m / block.radius_m + 0.2F * look.tilt.x);
    look.albedo =
        blend(look.albedo, ground.albedo, block.dusted * (0.14F + 0.8F * std::max(top, 0.7F * foot)));
    look.glow = ground.glow;
    return look;
}

class SiteScenery final : public Scenery {
public:
    SiteScenery(std::shared_ptr<const Studio> studio, const Camera& camera, std::size_t size, bool is_night)
        : Scenery(lighting_of(*studio, camera, is_night)),
          studio_(std::move(studio)),
          eye_(camera.eye),
          staging_(studio_->subject.plane, camera.stage),
          blocks_(*studio_, camera, staging_,
                  2 * camera.half_width / to_float(std::min<std::size_t>(size, 2400))),
          stars_(camera, size),
          specks_(camera, size),
          is_night_(is_night),
          firelight_(firelight * (is_night ? 30.0F : 4.0F)) {
        const SiteSubject& subject = studio_->subject;
        const Vec3f daylight = is_night ? planetshine * 2.3F : Vec3f{1, 1, 1};
        if (is_night || studio_->is_airless)
            add_stars(camera, (is_night ? 1.8F : 1.5F) * std::min(to_float(size) / 1920, 1.0F), stars_);
        const Onlooker onlooker{staging_.point_on_site(eye_), staging_.way_on_site(camera.sun), daylight};
        for (const KeyedPlume& plume : subject.plumes) {
            const auto [stem, canopy] = umbrella_of(subject, plume, onlooker);
            clouds_.emplace_back(canopy, PlumeCloud::Before::distance, camera, staging_, size);
            clouds_.emplace_back(stem, PlumeCloud::Before::anything, camera, staging_, size);
            add_grains(canopy, camera, staging_, specks_);
            add_grains(stem, camera, staging_, specks_);
        }
        add_fountains(subject, camera, staging_, specks_);
    }

    void dress(Skin& skin) const override {
        const std::vector<const Blocks::Block*> blocks = blocks_.stand(skin);
        std::optional<Sample> last;
        for (std::size_t x = 0; x < skin.film.width; ++x) {
            if (skin.share[x] == 0) continue;
            // Two samples of each pixel are enough for a surface's own pattern, though not for its edges.
            const bool is_beside =
                last && last->column + 1 == x && (x + skin.row) % 2 == 1 && blocks[x] == blocks[x - 1] &&
                std::abs(skin.distance_m[x] - skin.distance_m[x - 1]) < 0.01F * skin.distance_m[x];
            if (!is_beside) last = sample_at(skin, x, blocks[x]);
            set(*last, x, skin);
        }
    }

    void veil(Skin& skin, Points& light) const override {
        stars_.draw(skin, light);
        for (const PlumeCloud& cloud : clouds_) cloud.draw(skin, light);
        specks_.draw(skin, light);
    }

private:
    /// Its vectors are on the stage.
    struct Sample {
        std::size_t column = 0;
        float share = 1;
        Look look{};
        Vec3f glow{};
    };

    [[nodiscard]] Glimpse glimpse_at(const Skin& skin, std::size_t x) const {
        const Vec3f ray = skin.ray[x], normal = skin.normal[x];
        const float breadth_m = skin.distance_m[x] / skin.film.focal_length();
        // The samples of a pixel differ in size, which blends one level of the maps into the next.
        const float spread = skin.row % 2 == 0 ? 1 : 1.4F;
        return {staging_.point_on_site(eye_ + ray * skin.distance_m[x]),
                staging_.way_on_site(normal),
                staging_.way_on_site(ray),
                spread * breadth_m / std::sqrt(std::max(std::abs(dot(normal, ray)), 0.12F)),
                breadth_m,
                skin.grain[x],
                staging_.way_on_site(skin.bumps[x]),
                (0.92F - skin.sky[x]) * (1 / 0.36F)};
    }

    [[nodiscard]] Sample sample_at(const Skin& skin, std::size_t x, const Blocks::Block* block) const {
        const Glimpse glimpse = glimpse_at(skin, x);
        const GroundLook& ground = studio_->look;
        Sample sample{x, studio_->subject.sway_at(flat(glimpse.point))};
        if (sample.share == 0) return sample;
        Look& look = sample.look;
        look = block == nullptr ? ground.at(glimpse, skin.albedo[x])
                                : block_look(glimpse, *block, ground.color_of_block(block->origin),
                                             ground.broadly_at(glimpse.point));
        look.albedo = {saturate(look.albedo.x), saturate(look.albedo.y), saturate(look.albedo.z)};
        // A long exposure brings out the dull cracks.
        sample.glow =
            lava_light(is_night_ ? look.emission * 1.8F / (1 + 0.8F * look.emission) : look.emission) +
            firelight_on(glimpse, look, skin.sky[x]) + mirrored_in(glimpse, look);
        // By so faint a light, an eye sees little colour.
        if (is_night_)
            look.albedo = blend(look.albedo, Vec3f{1, 1, 1} * dot(look.albedo, {0.3F, 0.5F, 0.2F}), 0.65F);
        look.tilt = staging_.way_on_stage(look.tilt);
        return sample;
    }

    [[nodiscard]] Vec3f firelight_on(const Glimpse& glimpse, const Look& look, float sky) const {
        const Vec3f lamp = studio_->lamplight.at(glimpse.point);
        // A lake is wide, and so lights a little way round each corner.
        const float lit =
            std::max(0.92F * dot(normalized(glimpse.normal + look.tilt), lamp) + 0.08F * length(lamp), 0.0F) +
            0.35F * look.glow * (0.4F + 0.6F * sky);
        return tinted(look.albedo, firelight_) * (lit * look.open);
    }

    /// A glassy skin shows the fountains, and the walls where it is seen aslant.
    [[nodiscard]] Vec3f mirrored_in(const Glimpse& glimpse, const Look& look) const {
        if (look.gloss == 0) return {};
        const Vec3f normal = normalized(glimpse.normal + look.tilt);
        const float facing = std::max(-dot(normal, glimpse.ray), 0.0F);
        const Vec3f mirrored = glimpse.ray + normal * (2 * facing);
        const Vec3f walls = (is_night_ ? planetshine : Vec3f{0.5F, 0.52F, 0.56F}) * 0.14F;
        return (firelight * (0.55F * studio_->lamplight.glint_at(glimpse.point, mirrored)) + walls) *
               (look.gloss * (0.12F + square(square(1 - facing))));
    }

    static void set(const Sample& sample, std::size_t x, Skin& skin) {
        skin.share[x] = sample.share;
        skin.normal.set(x, normalized(skin.normal[x] + sample.look.tilt));
        skin.albedo.set(x, sample.look.albedo);
        skin.roughness[x] = sample.look.roughness;
        skin.sun[x] *= sample.look.open;
        skin.sky[x] *= sample.look.open;
        skin.glow.set(x, sample.glow);
    }

    std::shared_ptr<const Studio> studio_;
    Vec3f eye_;
    Staging staging_;
    Blocks blocks_;
    Specks stars_, specks_;
    std::vector<PlumeCloud> clouds_;
    bool is_night_;
    Vec3f firelight_;
};

}  // namespace

std::unique_ptr<const Scenery> site_scenery(std::shared_ptr<const Studio> studio, const Camera& camera,
                                            std::size_t size, bool is_night) {
    return std::make_unique<SiteScenery>(std::move(studio), camera, size, is_night);
}

}  // namespace terrella
