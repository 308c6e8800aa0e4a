#include "portrait/ground_look.h"

#include "portrait/grit.h"

namespace terrella {
namespace {

std::array<const Raster*, 3> apron_of(const SiteSurface& surface) {
    const ColorRaster& color = surface.apron_albedo[0].empty() ? surface.albedo : surface.apron_albedo;
    return {color.data(), &color[1], &color[2]};
}

float cliff_share(const Glimpse& glimpse) {
    return smoothstep(0.85F, 1.1F, glimpse.slope() + 0.08F * glimpse.grain - 0.15F * glimpse.hollow);
}

/// Broad paler and rustier tracts, for a plain that has only one colour.
Vec3f provinces_at(const Glimpse& glimpse, float size_m) {
    const Vec3f point = glimpse.point * (1 / size_m);
    const Vec3f fine = ripples(4.3F * point.x, 4.3F * point.y, 6);
    const float tone = ripples(point.x + 0.2F * fine.x, point.y + 0.2F * fine.y, 7).x + 0.3F * fine.z +
                       0.8F * glimpse.hollow;
    return blend(blend({0.72F, 0.56F, 0.45F}, {1, 1, 1}, smoothstep(-0.5F, -0.1F, tone)),
                 {1.15F, 1.25F, 1.9F}, smoothstep(0.2F, 0.6F, tone));
}

/// Reading a map a little astray frays its edges, which would otherwise be blurs. The result is within about
/// ±0.5.
Vec3f astray(const Glimpse& glimpse, float size_m) {
    Vec3f shift;
    for (int scale = 0; scale < 3 && size_m > 1.2F * glimpse.footprint_m; ++scale, size_m *= 0.33F) {
        shift = shift + ripples(glimpse.point.x / size_m, glimpse.point.y / size_m, scale) *
                            (0.45F / to_float(1 + scale) * resolved(size_m, glimpse.footprint_m));
    }
    return shift;
}

}  // namespace

GroundLook::GroundLook(const SiteSubject& subject, const Scree& scree)
    : subject_(subject),
      scree_(scree),
      map_({subject.surface.albedo.data(), &subject.surface.albedo[1], &subject.surface.albedo[2],
            &subject.surface.roughness, &subject.surface.emission, &subject.surface.glow, &subject.height_m,
            &subject.lava.thickness_m, &subject.ground.lava_lake, &subject.ground.fresh_wall}),
      apron_(apron_of(subject.surface)),
      lake_(subject),
      cliff_colors_{subject.color_of(Stuff::wall, 0.55F),
                    blend(subject.color_of(Stuff::scoria, 0.8F), subject.color_of(Stuff::wall, 0.25F), 0.58F),
                    subject.color_of(Stuff::rust, 0.6F),
                    blend(subject.color_of(Stuff::sulphur, 0), subject.color_of(Stuff::rust, 0), 0.5F)},
      lava_color_(subject.color_of(Stuff::flow, 0.4F)),
      cell_m_(to_float(subject.grid().cell_m)) {}

Look GroundLook::broadly_at(Vec3f point) const {
    const auto here = map_.at(point.x, point.y, 4);
    return {.albedo = {here[red], here[green], here[blue]}, .tilt = {}, .glow = here[glow]};
}

void GroundLook::add_flow(const Glimpse& glimpse, float thickness_m, float share, Look& look) const {
    const float slope = glimpse.slope();
    // Its front is bare, and its edge is sharper than the map's cells.
    const float edge = smoothstep(0.12F, 0.2F, thickness_m) * smoothstep(1.5F, 0.5F, thickness_m);
    const float front = std::max(share * smoothstep(0.2F, 0.5F, slope), edge) *
                        smoothstep(cell_m_, 0.3F * cell_m_, glimpse.breadth_m);
    look.albedo = blend(look.albedo, lava_color_, front * mix(0.92F, 0.4F, smoothstep(2, 4, thickness_m)));
    // Its ridges have weathered, and the furrows between them are black.
    const float ridge = std::clamp(-2.2F * glimpse.hollow, -0.7F, 0.45F);
    look.albedo = tinted(look.albedo, Vec3f{1, 1, 1} + Vec3f{0.8F, 0.75F, 0.7F} * (share * ridge));
    look.emission += smoothstep(1, 3, thickness_m) * embers_at(glimpse, look.glow);

    const float clinker = mix(0.15F, 1.0F, smoothstep(0.45F, 0.8F, look.roughness));
    const float sheer = smoothstep(0.8F, 1.4F, slope);
    if (clinker < 1) add_slabs(glimpse, share * (1 - clinker), look);
    add_clinker(glimpse, share * sheer, look);
    add_rubble(glimpse, 1.2F,
               share * clinker * (1 - sheer) * mix(1.0F, 0.4F, smoothstep(0.15F, 0.4F, glimpse.breadth_m)),
               look.albedo, look);
}

void GroundLook::add_land(const Glimpse& glimpse, float share, float wall_age, Look& look) const {
    const Vec3f dust = look.albedo;
    const float cliff = cliff_share(glimpse);
    if (cliff < 1) {
        if (const float floor =
                share * smoothstep(0.55F, 0.25F, glimpse.slope()) * subject_.pit_floor_at(glimpse.point);
            floor > 0)
            add_old_crust(glimpse, floor, blend(lava_color_, cliff_colors_.rock, 0.5F), look);
        add_gravel(glimpse, cliff_colors_.rock * 0.7F, look);
        ScreeSample scree = scree_.at(flat(glimpse.point));
        const float stony = 0.7F * share * smoothstep(0.42F, 0.68F, glimpse.slope()) * (1 - scree.share);
        scree.share *= share;
        if (scree.share > 0) scree_.dress(glimpse, scree, cliff_colors_, look);
        if (stony > 0) add_rubble(glimpse, 2.2F, stony, blend(cliff_colors_.rock * 0.7F, dust, 0.15F), look);
    }
    if (cliff > 0) look.blend_in(cliff_look(glimpse, cliff_colors_, wall_age, dust), share * cliff);
}

Look GroundLook::on_map(const Glimpse& glimpse) const {
    const Vec3f point = glimpse.point + astray(glimpse, 1.4F * cell_m_) * cell_m_;
    const auto here = map_.at(point.x, point.y, glimpse.footprint_m);
    const float molten = smoothstep(0.4F, 0.6F, here[lake]);
    if (molten == 1) return lake_.at(glimpse);
    Look look{{here[red], here[green], here[blue]}, {}, here[roughness]};
    look.glow = here[glow];
    look.emission = in_cracks(glimpse, here[emission], cell_m_);
    // A front is drawn a little further out than it lies, and must not take the look of the ground under it.
    const float lava =
        smoothstep(0.05F, 0.5F, here[lava_m] * mix(1.0F, 8.0F, smoothstep(0.5F, 1, glimpse.slope())));

    // From afar, the map knows the slope better than the view's mesh does.
    if (const float far = smoothstep(0.3F * cell_m_, cell_m_, glimpse.breadth_m); far > 0) {
        const auto [east, north] = here.slope(height_m);
        // Coarse levels flatten the ridges of a flow, which would leave it a black stain.
        const float gain = 1 + lava * std::min(0.6F * glimpse.breadth_m / cell_m_, 1.6F);
        look.tilt = (normalized(Vec3f{-gain * east, -gain * north, 1}) - glimpse.normal) * (0.7F * far);
    }
    if (lava > 0) add_flow(glimpse, here[lava_m], lava, look);
    add_dust(glimpse, 1 - 0.6F * lava, look);
    if (lava < 1) add_land(glimpse, 1 - lava, 1 - here[fresh], look);
    // Spatter blackens a shore.
    look.albedo = look.albedo *
                  (1 - 0.55F * (1 - lava) * smoothstep(0.01F, 0.1F, look.glow * (1 + 0.4F * glimpse.grain)));
    if (subject_.ground.lava_lake.empty()) {
        for (const Fountain& fountain : subject_.fountains) add_pool(glimpse, fountain, look);
    }
    if (molten > 0) look.blend_in(lake_.at(glimpse), molten);
    return look;
}

Look GroundLook::off_map(const Glimpse& glimpse, Vec3f beyond) const {
    if (subject_.host == Host::plain)
        beyond = tinted(beyond, provinces_at(glimpse, to_float(subject_.outer_m)));
    // Crests and steep ground shed their dust, as they do on the map.
    const float slope = glimpse.slope();
    const float bare = smoothstep(0.3F, 1.0F, slope - 0.3F * glimpse.hollow + 0.1F * glimpse.grain);
    Look look{blend(beyond * (1 + 0.25F * glimpse.hollow),
                    blend(cliff_colors_.rock, cliff_colors_.rust, 0.5F), 0.8F * bare),
              {}};
    if (const float presence = subject_.presence_at(flat(glimpse.point));
        presence > 0 && !subject_.apron_m.empty()) {
        const float cell_m = to_float(subject_.apron_m.grid.cell_m);
        const Vec3f point =
            glimpse.point + astray(glimpse, 3 * cell_m) * (3 * cell_m) + glimpse.bumps * (0.15F * cell_m);
        const auto here = apron_.at(point.x, point.y, 0.7F * glimpse.footprint_m);
        // Close up its cells are blurs, so the colour is made to follow the relief that is drawn.
        const Vec3f color{here[red], here[green], here[blue]};
        const float crest =
            std::max(0.7F * smoothstep(-0.03F, -0.12F, glimpse.hollow + 0.04F * glimpse.grain) *
                         resolved(3 * here.cell_m, glimpse.breadth_m),
                     subject_.host == Host::plain ? smoothstep(0.15F, 0.4F, slope) : 0);
        look.albedo = blend(
            look.albedo, tinted(color, blend({1.04F, 1.05F, 1.1F}, {0.75F, 0.62F, 0.5F}, crest)), presence);
    }
    const Vec3f dust = look.albedo;
    add_dust(glimpse, 1, look);
    look.tilt = look.tilt - glimpse.bumps * (0.08F * bare);
    const float cliff = cliff_share(glimpse) * resolved(20, glimpse.footprint_m);
    if (cliff > 0) look.blend_in(cliff_look(glimpse, cliff_colors_, 1, dust), cliff);
    return look;
}

Look GroundLook::at(const Glimpse& glimpse, Vec3f beyond) const {
    const float map_share =
        smoothstep(0, subject_.feather_m(), to_float(subject_.grid().inset_m(flat(glimpse.point))));
    if (map_share == 0) return off_map(glimpse, beyond);
    Look look = on_map(glimpse);
    if (map_share < 1) look.blend_in(off_map(glimpse, beyond), 1 - map_share);
    return look;
}

}  // namespace terrella
