#include "geology/ice_shell.h"

#include "base/numbers.h"
#include "noise/noise.h"

namespace terrella {
namespace {

/// An arc of a small circle.
struct Crack {
    Crack(Key key, float cell_size)
        : middle(random_direction(key["place"])),
          pole(normalized(normalized(cross(middle, random_direction(key["heading"]))) +
                          middle * key["curve"].between(0, 1.1F))),
          half_length(0.12F + 1.25F * square(key["length"].unit())),
          half_width(std::max(0.003F + 0.016F * half_length * square(square(key["width"].unit())),
                              1.3F * cell_size)),
          strength(key["age"].between(0.12F, 0.9F)) {}

    [[nodiscard]] float across(Vec3f point) const { return dot(point - middle, pole); }

    Vec3f middle;
    Vec3f pole;
    float half_length;
    float half_width;
    float strength;
};

}  // namespace

Field crack_ice(const Grid& grid, Key key, std::size_t count) {
    std::vector<Crack> cracks;
    cracks.reserve(count);
    for (std::size_t index = 0; index < count; ++index) cracks.emplace_back(key[index], grid.cell_size);

    Field cracked(grid.size());
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const Points bent = Noise{key["bend"], 3, 4, 0.42F}.warp(centres, 0.011F);
        const auto swell = Noise{key["swell"], 12, 2}.at(centres);
        float spread = 0;
        for (std::size_t i = 0; i < bent.size(); ++i) spread = std::max(spread, length(bent[i] - bent[0]));
        for (const Crack& crack : cracks) {
            if (std::abs(crack.across(bent[0])) > spread + crack.half_width) continue;
            if (length(bent[0] - crack.middle) > spread + crack.half_length) continue;
            for (std::size_t i = 0; i < bent.size(); ++i) {
                const float along = bump(length(bent[i] - crack.middle) / crack.half_length);
                const float open = crack.strength * bump(crack.across(bent[i]) / crack.half_width) *
                                   saturate(2 * along) * saturate(0.8F + swell[i]);
                cracked[first + i] += open * (1 - cracked[first + i]);
            }
        }
    });
    return cracked;
}

}  // namespace terrella
