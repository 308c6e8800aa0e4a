#include "coat/materials.h"

#include <cmath>

namespace terrella {

ByStuff<Finish> usual_finishes() {
    ByStuff<Finish> finishes;
    const auto set = [&](Stuff stuff, std::uint32_t color, std::uint32_t second_color, float roughness) {
        finishes[stuff] = {Color::hex(color), Color::hex(second_color), roughness};
    };
    set(Stuff::sulphur, 0xcdb35e, 0xb3a560, 0.85F);
    set(Stuff::rust, 0x9a7040, 0x68442c, 0.92F);
    set(Stuff::pale, 0xd6c98e, 0xded8b4, 0.75F);
    set(Stuff::basalt, 0x54402f, 0x2e2a27, 0.88F);
    set(Stuff::wall, 0x322e2b, 0x756650, 0.9F);
    set(Stuff::scoria, 0x74382a, 0x8a5236, 0.95F);
    set(Stuff::cinder, 0x2c2624, 0x56302a, 0.97F);
    set(Stuff::flow, 0x211f1e, 0x444342, 0.9F);
    set(Stuff::deposit, 0xffffff, 0xffffff, 0.95F);
    set(Stuff::fan, 0x4a3c30, 0x2a2622, 0.96F);
    set(Stuff::fumarole, 0xc4ac48, 0xe0d8a0, 0.7F);
    set(Stuff::frost, 0xdad8c4, 0xe4e6e2, 0.55F);
    set(Stuff::lake, 0x161515, 0x3c3c3f, 0.5F);
    return finishes;
}

Color in_linear_light(Color color) {
    const auto linear = [](float x) {
        return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F);
    };
    return {linear(color.r), linear(color.g), linear(color.b)};
}

}  // namespace terrella
