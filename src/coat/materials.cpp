#include "coat/materials.h"

#include <cmath>

namespace terrella {

ByStuff<Finish> usual_finishes() {
    ByStuff<Finish> finishes;
    const auto set = [&](Stuff stuff, std::uint32_t color, std::uint32_t second_color, float roughness) {
        finishes[stuff] = {Color::hex(color), Color::hex(second_color), roughness};
    };
    set(Stuff::sulphur, 0xc2a850, 0xa39a52, 0.85F);
    set(Stuff::rust, 0xa87638, 0x7c4c2a, 0.92F);
    set(Stuff::pale, 0xd8ca8c, 0xe2dcb8, 0.75F);
    set(Stuff::basalt, 0x4c4034, 0x2e2a27, 0.88F);
    set(Stuff::wall, 0x3a3532, 0x5e554a, 0.9F);
    set(Stuff::scoria, 0x74382a, 0x8a5236, 0.95F);
    set(Stuff::cinder, 0x2c2624, 0x56302a, 0.97F);
    set(Stuff::flow, 0x242322, 0x3a3b3e, 0.9F);
    set(Stuff::deposit, 0xffffff, 0xffffff, 0.95F);
    set(Stuff::fan, 0x4a3c30, 0x2a2622, 0.96F);
    set(Stuff::fumarole, 0xd6c23c, 0xece6a8, 0.7F);
    set(Stuff::frost, 0xdcdcd0, 0xe8ecee, 0.55F);
    set(Stuff::lake, 0x1a1919, 0x343437, 0.5F);
    return finishes;
}

Color in_linear_light(Color color) {
    const auto linear = [](float x) {
        return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F);
    };
    return {linear(color.r), linear(color.g), linear(color.b)};
}

}  // namespace terrella
