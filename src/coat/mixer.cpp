#include "coat/mixer.h"

namespace terrella {
namespace {

constexpr float glassy_roughness = 0.38F;
/// Textures are slow, and would not show below this weight.
constexpr float faintest_texture = 0.01F;

Color filtered(Color color, Color by) {
    return {color.r * by.r, color.g * by.g, color.b * by.b};
}

}  // namespace

Mixer::Mixer(const SurfaceOptions& options, double cell_m) {
    std::ranges::transform(options.deposit_colors, deposit_colors_.begin(), in_linear_light);
    for (std::size_t stuff = 0; stuff < stuff_count; ++stuff) {
        const Finish& finish = options.finishes[stuff];
        Paint& paint = paints_[stuff];
        paint = {in_linear_light(finish.color), in_linear_light(finish.second_color), finish.roughness, {}};
        if (finish.textures.empty()) continue;
        paint.tiling.emplace(finish, cell_m, options.key["textures"][stuff]);
        if (!finish.tinted) paint.first = paint.second = paint.tiling->mean();
    }
    if (paints_[Stuff::deposit].tiling && !options.finishes[Stuff::deposit].tinted)
        deposit_colors_.fill(paints_[Stuff::deposit].first);
}

Mixture Mixer::mixed(const Covers& covers, EastNorth place) const {
    Mixture mixture;
    const float hue = std::clamp(covers.hue, 0.0F, 2.9999F);
    const std::size_t redder = to_size(to_int(hue));
    mixture.deposit_color = mix(deposit_colors_[redder], deposit_colors_[redder + 1], hue - to_float(redder));

    // Roots of colours are mixed, as the eye does. In linear light, a trace of dust would bleach black lava.
    Color roots;
    float bare = 1;
    for (std::size_t stuff = stuff_count; stuff-- > 0;) {
        const float weight = bare * covers.hides[stuff];
        if (weight <= 0) continue;
        bare -= weight;
        const Paint& paint = paints_[stuff];
        Color color = stuff == to_size(Stuff::deposit) ? mixture.deposit_color * covers.dust_tone
                                                       : mix(paint.first, paint.second, covers.tint[stuff]);
        if (paint.tiling && weight > faintest_texture) color = filtered(color, paint.tiling->at(place));
        roots = roots + Color{std::sqrt(color.r), std::sqrt(color.g), std::sqrt(color.b)} * weight;
        mixture.weights[stuff] = weight;
        mixture.roughness +=
            weight * (stuff == to_size(Stuff::flow) ? mix(paint.roughness, glassy_roughness, covers.sheen)
                                                    : paint.roughness);
    }
    const Color albedo = filtered(roots, roots) * covers.tone;
    mixture.albedo = {saturate(albedo.r), saturate(albedo.g), saturate(albedo.b)};
    return mixture;
}

}  // namespace terrella
