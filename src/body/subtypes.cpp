#include "body/subtypes.h"

namespace terrella {
namespace {

using Subtypes = std::array<Subtype, subtype_count>;

// clang-format off
constexpr Subtypes temperate{{
    {"Continents", {275, 300}, Weathered{}},
    {"Supercontinent", {275, 300}, Weathered{.continents = 2, .breakup = 0.8F, .land = 1.15F, .wetness = 0.85F, .dunes = 0.15F, .ground = 0xbd9068}},
    {"Broken lands", {275, 300}, Weathered{.continents = 7, .breakup = 1.9F, .land = 0.8F, .wetness = 0.7F, .ice_deg = 6, .cloud = -0.11F, .ground = 0xc4ab78}},
    {"Hothouse jungle", {286, 300}, Weathered{.continents = 3, .breakup = 1.15F, .wetness = 2.8F, .erosion = 1.3F, .ice_deg = 22, .cloud = 0.13F, .shelf = 0x1c5e66}},
    {"Ice age", {275, 287}, Weathered{.continents = 4, .breakup = 1.1F, .land = 1.1F, .wetness = 0.85F, .ice_deg = -33, .cloud = -0.06F, .ground = 0xb3a38a}},
    {"High ranges", {275, 300}, Weathered{.continents = 5, .breakup = 0.9F, .mountains = 1.3F, .wetness = 1.3F, .erosion = 0.75F, .ice_deg = -8, .cloud = -0.06F, .lava = 0.25F, .ground = 0xa88c74}},
    {"Worn plains", {275, 300}, Weathered{.continents = 6, .breakup = 1.2F, .mountains = 0.62F, .wetness = 0.6F, .erosion = 1.5F, .ice_deg = 12, .cloud = -0.14F, .sinks = 0.5F, .ground = 0xc99c66}},
    {"Brine seas", {275, 300}, Weathered{.continents = 3, .breakup = 1.3F, .land = 1.15F, .wetness = 0.3F, .ice_deg = 10, .cloud = -0.06F, .liquid = Liquid::brine, .dunes = 0.3F, .sinks = 1, .ground = 0xd2c0a2, .sea = 0x12343f, .shelf = 0x4c7f78}},
}};

constexpr Subtypes oceanic{{
    {"Island arcs", {275, 305}, Weathered{}},
    {"Lone continent", {275, 305}, Weathered{.continents = 1, .breakup = 0.55F, .land = 1.6F, .wetness = 0.55F, .cloud = -0.08F}},
    {"Scattered islands", {275, 305}, Weathered{.continents = 9, .breakup = 3.5F, .land = 1.5F, .wetness = 0.4F, .ice_deg = 6, .cloud = -0.17F, .shelf = 0x1f6674}},
    {"Shallow banks", {285, 305}, Weathered{.continents = 7, .breakup = 1.9F, .land = 0.45F, .mountains = 0.35F, .ice_deg = 14, .cloud = -0.16F, .sea = 0x0f3558, .shelf = 0x2f8f94}},
    {"Pack ice", {275, 291}, Weathered{.continents = 3, .breakup = 1.4F, .ice_deg = -42, .sea = 0x0d2032}},
    {"Brine ocean", {275, 305}, Weathered{.continents = 5, .breakup = 2.3F, .land = 1.8F, .wetness = 0.3F, .ice_deg = 10, .liquid = Liquid::brine, .dunes = 0.3F, .sinks = 1, .ground = 0xd6c4a8, .sea = 0x163a3c, .shelf = 0x8a6f6c}},
    {"Ammonia seas", {196, 240}, Weathered{.continents = 2, .breakup = 1.6F, .land = 2, .ice_deg = -12, .cloud = 0.09F, .liquid = Liquid::ammonia, .has_life = false, .ground = 0xb8aaa0, .sea = 0x1c1e3c, .shelf = 0x6a5838, .plants = 0x5c4c50}, {}, 0xe8d8c0, 0.05F},
    {"Methane seas", {88, 115}, Weathered{.continents = 4, .breakup = 2, .land = 7, .mountains = 0.5F, .wetness = 0.55F, .ice_deg = 22, .cloud = -0.22F, .liquid = Liquid::methane, .has_life = false, .dunes = 0.4F, .ground = 0xb08c5a, .sea = 0x14100e, .shelf = 0x33261a, .plants = 0x54402c}, {}, 0xf0a040, 0.16F},
}};

constexpr Subtypes arid{{
    {"Rust plains", {255, 335}, Weathered{.has_life = false, .craters = 0.35F, .canyons = 0.25F, .ground = 0xb98558, .plants = 0x54463c, .contrast = 1.6F}, {}, 0xf0b080, 0.05F},
    {"Dune seas", {255, 335}, Weathered{.continents = 3, .mountains = 0.6F, .wetness = 0.45F, .ice_deg = 5, .has_life = false, .dunes = 1, .ground = 0xcba472, .plants = 0x7c5c3c}, {}, 0xf4c890, 0.06F},
    {"Canyonlands", {255, 335}, Weathered{.continents = 2, .wetness = 0.6F, .erosion = 0.8F, .has_life = false, .canyons = 1, .ground = 0xcfa07c, .plants = 0x70503c, .contrast = 0.5F}, {}, 0xf0b888, 0.04F},
    {"Salt pans", {270, 335}, Weathered{.continents = 7, .breakup = 1.6F, .mountains = 0.8F, .wetness = 0.35F, .liquid = Liquid::brine, .has_life = false, .sinks = 4, .ground = 0xa08c74, .sea = 0x2c5458, .shelf = 0x7c9c90, .plants = 0x6c5c4c}, {}, 0xf0e0c8, 0.04F},
    {"Dry rivers", {255, 335}, Weathered{.breakup = 1.3F, .mountains = 1.15F, .wetness = 0.4F, .erosion = 1.15F, .has_life = false, .river_beds = 1, .ground = 0x96714e, .plants = 0x604c38, .contrast = 0.6F}, {}, 0xf0c898, 0.04F},
    {"Cratered desert", {255, 335}, Weathered{.continents = 1, .mountains = 0.6F, .wetness = 0.2F, .erosion = 0.3F, .ice_deg = -10, .has_life = false, .craters = 1.6F, .ground = 0xb09478, .plants = 0x605448}, {}, 0xe8c0a0, 0.03F},
    {"Basalt desert", {255, 335}, Weathered{.continents = 6, .wetness = 0.4F, .ice_deg = 8, .has_life = false, .dunes = 0.2F, .lava = 1.25F, .ground = 0x8a7866, .plants = 0x48423c, .contrast = 1.4F}, {}, 0xe0c8b0, 0.04F},
    {"Veiled furnace", {295, 760}, Weathered{.continents = 2, .breakup = 1.5F, .mountains = 1.2F, .wetness = 0.05F, .erosion = 0.2F, .ice_deg = 22, .has_life = false, .has_toxic_air = true, .canyons = 0.5F, .lava = 0.55F, .ground = 0xb87f42, .plants = 0x6a4a2c}},
}};

constexpr Subtypes frozen{{
    {"Snowball", {150, 255}, Weathered{.ice_deg = -10}},
    {"Glaciers and dry valleys", {170, 255}, Weathered{.continents = 3, .breakup = 1.4F, .land = 1.3F, .mountains = 1.4F, .wetness = 0.45F, .ice_deg = 22, .has_life = false, .craters = 0.3F, .ground = 0x94806c, .plants = 0x504844}},
    {"Ridged water ice", {30, 255}, Icy{.craters = 0.004F, .cracks = 1, .chaos = 1, .tone = 0.66F},
     {{0x6a5a4c, 0x9c8c7a, 0xc2b8a6, 0xd8d4ca, 0xeceef0}, 0x8c5a3a, 0xa8bccc}},
    {"Grooved water ice", {30, 255}, Icy{.craters = 0.4F, .grooves = 1, .tone = 0.6F},
     {{0x403830, 0x6c6052, 0x9a9084, 0xbcb8b2, 0xf0f2f4}, 0x74583e, 0xa8b0c0}},
    {"Pitted carbon dioxide ice", {30, 195}, Icy{.craters = 0.03F, .pits = 1, .tone = 0.78F},
     {{0x6c4430, 0xa47450, 0xcca888, 0xe6d8c8, 0xf6f2ee}, 0x9c6440, 0xd0d8e0}, 0xf0c8a0, 0.03F},
    {"Dimpled methane ice", {30, 90}, Icy{.craters = 0.006F, .cracks = 0.12F, .dimples = 1, .tone = 0.5F},
     {{0x443c3c, 0x7c8078, 0xa4aa9c, 0xd4c4b4, 0xf2e2d8}, 0xc09080, 0x8ca8a8}, 0x90c8d8, 0.06F},
    {"Nitrogen plains", {30, 63}, Icy{.craters = 0.3F, .plains = 1, .blades = 0.25F, .tone = 0.52F},
     {{0x301a14, 0x7a5238, 0xb89c7c, 0xdcccb4, 0xf4ecde}, 0x4a2016, 0xb0b0b4}, 0x70a0f0, 0.06F},
    {"Bladed oxygen ice", {30, 54}, Icy{.craters = 0.015F, .cracks = 0.3F, .blades = 1, .tone = 0.62F},
     {{0x34507c, 0x6c90bc, 0xa4c0dc, 0xcedeee, 0xf0f6fc}, 0x3c5c98, 0x84bcd0}},
}};

constexpr Subtypes barren{{
    {"Maria and highlands", {30, 700}, Cratered{.maria = 0.24F, .rays = 1},
     {{0x3c3c3e, 0x605e5c, 0x8e8a84, 0xb4b0aa, 0xe2e0dc}, 0x80705e, 0x545c68}},
    {"Ancient highlands", {30, 700}, Cratered{.craters = 1.35F, .rays = 0.2F, .tone = 0.3F, .freshness = 0.7F},
     {{0x302a24, 0x52483e, 0x7c7266, 0xaaa49a, 0xe0dedc}, 0x64503c, 0x505458}},
    {"Scarps and rays", {30, 700}, Cratered{.craters = 0.7F, .maria = 0.06F, .rays = 1.7F, .scarps = 1, .tone = 0.46F, .freshness = 0.38F},
     {{0x3c3a3c, 0x645e5a, 0x8a827a, 0xb0aaa2, 0xe4e2e0}, 0x947c5c, 0x4c5462}},
    {"Ringed basin", {30, 700}, Cratered{.craters = 0.8F, .rays = 0.3F, .great_basin = 1, .tone = 0.5F},
     {{0x403834, 0x6a5c54, 0x96867a, 0xbcb0a4, 0xe4ded6}, 0x8c644c, 0x68686c}},
    {"Flood basalt", {30, 700}, Cratered{.craters = 0.8F, .maria = 0.78F, .rays = 0.6F, .scarps = 0.45F, .tone = 0.62F},
     {{0x343438, 0x56545a, 0x847c74, 0xb0a698, 0xdedad4}, 0x6c5644, 0x404c60}},
    {"Two-faced", {30, 200}, Cratered{.craters = 1.1F, .dark_side = 1, .tone = 0.8F, .freshness = 0.12F},
     {{0x2a1c14, 0x5c4630, 0x9c8c74, 0xccc6ba, 0xeeeeec}, 0x6c4628, 0xb4bcc4}},
    {"Troughs", {30, 700}, Cratered{.craters = 0.45F, .rays = 0.2F, .troughs = 1, .tone = 0.6F},
     {{0x443428, 0x745c46, 0xa08468, 0xc4ac90, 0xe8dcca}, 0x985c38, 0x74706c}},
    {"Salt-spotted carbon", {30, 350}, Cratered{.craters = 0.3F, .salt_spots = 1, .tone = 0.3F, .freshness = 0.2F},
     {{0x28282a, 0x48484a, 0x747474, 0xacacac, 0xf0f0ee}, 0x54483e, 0x44505c}},
}};

constexpr Subtypes volcanic{{
    {"Sulphur plains", {90, 390}, Volcanic{},
     {{0x1e1814, 0x80603a, 0xbca464, 0xd8cc98, 0xeceadc}, 0xa85430, 0x8c9064}},
    {"Frost fields", {90, 200}, Volcanic{.paterae = 0.5F, .flows = 0.6F, .plumes = 0.6F, .frost = 1.4F, .tone = 0.68F},
     {{0x221e20, 0x8c7850, 0xc8bc88, 0xdedcc8, 0xf2f2f0}, 0xb87444, 0xa4b0b8}},
    {"Plume rings", {90, 390}, Volcanic{.paterae = 0.6F, .flows = 0.5F, .plumes = 4.5F, .frost = 0.3F, .mountains = 0.4F, .tone = 0.62F},
     {{0x201614, 0x8c5428, 0xcc9c48, 0xe4cc88, 0xf2ead4}, 0x9c3018, 0x989068}},
    {"Lava lakes", {90, 700}, Volcanic{.paterae = 0.25F, .patera_size = 5.5F, .flows = 0.1F, .plumes = 0.3F, .frost = 0.2F, .mountains = 0.3F, .tone = 0.62F},
     {{0x181212, 0x70401e, 0xb47c34, 0xd4ac60, 0xe8dab0}, 0x902c14, 0x7c7444}},
    {"Flood lavas", {90, 700}, Volcanic{.paterae = 0.7F, .flows = 2.8F, .plumes = 0.2F, .frost = 0.15F, .tone = 0.45F},
     {{0x1c1a1a, 0x54483a, 0x94804c, 0xbcb070, 0xdcd8b4}, 0x884828, 0x607048}},
    {"Rifts", {90, 700}, Volcanic{.paterae = 0.3F, .flows = 0.6F, .plumes = 0.3F, .frost = 0.35F, .fissures = 1, .tone = 0.55F},
     {{0x1a1614, 0x686040, 0xa49c68, 0xc8c898, 0xe8e8d4}, 0x9c6030, 0x748064}},
    {"Shield volcanoes", {90, 700}, Volcanic{.paterae = 0.2F, .flows = 0.8F, .plumes = 0, .frost = 0, .mountains = 0.2F, .shields = 1, .tone = 0.68F},
     {{0x1e1816, 0x583828, 0x8c5c3c, 0xb48c64, 0xd8c4a0}, 0x8c3820, 0x6c645c}},
    {"Ash and tilted blocks", {90, 700}, Volcanic{.paterae = 0.8F, .patera_size = 0.65F, .flows = 0.15F, .plumes = 0.5F, .frost = 0.1F, .mountains = 7, .tone = 0.3F},
     {{0x161616, 0x484440, 0x78726a, 0xa8a294, 0xd8d4c4}, 0x9c7c34, 0x565c60}},
}};

constexpr Paints basalt{{0x141010, 0x28221f, 0x423a35, 0x625850, 0x8c8278}, 0x54301e, 0x30343c};
constexpr Paints slag{{0x1a0e0c, 0x34201a, 0x54382a, 0x7c5c44, 0xa88c6c}, 0x6c2c14, 0x403834};
constexpr Paints glass{{0x0e1012, 0x1e2226, 0x363c42, 0x5c646a, 0x949ca0}, 0x3c3428, 0x243038};
constexpr Paints anorthosite{{0x201a18, 0x484038, 0x746a5e, 0x9c9488, 0xc4beb4}, 0x6c4c30, 0x545458};

constexpr Subtypes molten{{
    {"Magma seas", {900, 2800}, Molten{.sea = 0.38F}, basalt},
    {"Cracked crust", {900, 1700}, Molten{.sea = 0.01F, .rafts = 4.5F, .cracks = 2.3F}, glass},
    {"Rafted ocean", {1100, 2800}, Molten{.sea = 0.66F, .rafts = 8, .cracks = 1.5F}, basalt},
    {"One great sea", {900, 2800}, Molten{.sea = 0.4F, .rafts = 5, .cracks = 0.6F, .one_sided = 1}, anorthosite},
    {"Lava rivers", {900, 1700}, Molten{.sea = 0.02F, .rafts = 11, .cracks = 0.05F, .streams = 1}, slag},
    {"Impact melts", {900, 1900}, Molten{.sea = 0.01F, .rafts = 9, .cracks = 0.3F, .pools = 1}, anorthosite},
    {"Tidal belts", {1000, 2800}, Molten{.sea = 0.36F, .rafts = 5, .cracks = 0.8F, .banding = 1}, glass},
    {"Global magma ocean", {1500, 2800}, Molten{.sea = 0.97F, .rafts = 3.5F}, slag, 0xc09070, 0.1F},
}};

constexpr Subtypes gas_giant{{
    {"Ammonia belts", {90, 190}, Giant{.great_storm = 1},
     {{0x6c4630, 0xa07450, 0xc4a888, 0xdcd0bc, 0xf0ece4}, 0xbc6034, 0x74808c}},
    {"Golden haze", {65, 170}, Giant{.jets = 1.45F, .contrast = 0.62F, .turbulence = 0.7F, .ovals = 0.5F, .great_storm = 0.7F, .polar_deg = 68, .hood = -0.2F, .tone = 0.58F},
     {{0x846c48, 0xb0946a, 0xd0b888, 0xe4d4a8, 0xf2ead0}, 0xd0a070, 0x7c9098}},
    {"Tempests", {90, 220}, Giant{.jets = 0.6F, .contrast = 1.1F, .turbulence = 1.9F, .ovals = 3, .great_storm = 1.35F, .polar_deg = 48, .tone = 0.48F},
     {{0x442820, 0x84482e, 0xb88458, 0xdcc09c, 0xf2eadc}, 0x9c3820, 0x5c6478}},
    {"Methane blue", {50, 95}, Giant{.jets = 1.9F, .contrast = 0.7F, .turbulence = 0.8F, .ovals = 4, .streaks = 0.9F, .polar_deg = 62, .hood = 0.35F, .tone = 0.34F},
     {{0x28405c, 0x4c7090, 0x88a4b4, 0xc4d0cc, 0xeceee4}, 0xc8ac80, 0x405078}},
    {"Water clouds", {170, 350}, Giant{.jets = 0.8F, .contrast = 0.8F, .turbulence = 1.35F, .ovals = 0.6F, .great_storm = 0.6F, .streaks = 0.5F, .polar_deg = 42, .hood = 0.15F, .tone = 0.7F},
     {{0x4c6480, 0x8498ac, 0xb8c2c8, 0xdee0de, 0xf6f6f4}, 0xc0a888, 0x8ca4bc}},
    {"Sulphur haze", {330, 800}, Giant{.jets = 0.45F, .contrast = 0.85F, .turbulence = 0.7F, .ovals = 0.3F, .great_storm = 0.8F, .polar_deg = 60, .hood = -0.3F},
     {{0x4c4820, 0x847830, 0xb4a04c, 0xd4c478, 0xece4b4}, 0xb06c2c, 0x4c6868}},
    {"Dark alkali", {800, 1500}, Giant{.jets = 0.7F, .contrast = 0.9F, .turbulence = 1.2F, .ovals = 0.4F, .great_storm = 0.8F, .tone = 0.42F},
     {{0x120c14, 0x281c2c, 0x44303c, 0x6c5058, 0xa08888}, 0x6c2c24, 0x242c48}},
    {"Glowing silicate clouds", {1400, 2500}, Giant{.jets = 0.4F, .contrast = 1.2F, .turbulence = 1.6F, .ovals = 0.8F, .great_storm = 1.1F, .streaks = 0.3F, .polar_deg = 66},
     {{0x241410, 0x4c342c, 0x7c6c60, 0xa8a498, 0xd4d4cc}, 0x7c4428, 0x54606c}},
}};

constexpr Subtypes ice_giant{{
    {"Deep azure", {35, 120}, Giant{.jets = 0.7F, .contrast = 0.62F, .turbulence = 0.4F, .ovals = 0, .great_storm = -1.1F, .streaks = 0.9F, .polar_deg = 70, .tone = 0.45F},
     {{0x24408c, 0x3c68b8, 0x588cd4, 0x90b8e4, 0xf0f6fc}, 0x203478, 0x5c9cd0}},
    {"Pale calm", {35, 120}, Giant{.jets = 0.8F, .contrast = 0.16F, .turbulence = 0.15F, .ovals = 0, .polar_deg = 66, .hood = 0.2F, .tone = 0.6F},
     {{0x5c98a8, 0x80b8c4, 0xa0d0d8, 0xbce0e4, 0xf0fafa}, 0x6ca4b4, 0xb0d8d8}},
    {"Polar hood", {35, 120}, Giant{.jets = 0.6F, .contrast = 0.12F, .turbulence = 0.3F, .ovals = 0, .streaks = 0.1F, .polar_deg = 40, .hood = 0.45F, .tone = 0.38F, .billows = 0.5F},
     {{0x38749c, 0x5498bc, 0x80bcd0, 0xc0dce0, 0xf0f6f4}, 0x3c6c98, 0xc8dcdc}},
    {"Methane squalls", {35, 150}, Giant{.jets = 0.9F, .contrast = 0.18F, .turbulence = 1.3F, .ovals = 0, .streaks = 2.3F, .polar_deg = 72, .tone = 0.35F, .billows = 0.8F},
     {{0x20487c, 0x306ca0, 0x4c94bc, 0x94c4dc, 0xf2f8fc}, 0x1c3868, 0x509cb4}},
    {"Dark spots", {35, 150}, Giant{.jets = 0.4F, .contrast = 0.14F, .turbulence = 0.35F, .ovals = -1.1F, .great_storm = -1.5F, .streaks = 0.1F, .polar_deg = 58, .hood = -0.4F, .tone = 0.7F},
     {{0x2c3c78, 0x4c64a8, 0x7490cc, 0xa0b8e0, 0xf0f2fc}, 0x2c3470, 0x6c88b8}},
    {"Teal collars", {35, 250}, Giant{.jets = 1.3F, .contrast = 0.25F, .turbulence = 0.35F, .ovals = 0, .polar_deg = 66, .tone = 0.48F, .collars = 0.3F},
     {{0x246470, 0x3c8c94, 0x60b0b0, 0x98d0c8, 0xecf8f4}, 0x28606c, 0x68b4c0}},
    {"Steam veils", {120, 450}, Giant{.jets = 0.35F, .contrast = 0.3F, .turbulence = 1, .ovals = 0, .streaks = 1.4F, .polar_deg = 50, .hood = 0.2F, .tone = 0.66F, .billows = 0.3F, .chevrons = 0.13F},
     {{0x486c94, 0x7498b8, 0x9cbcd0, 0xc4d8e0, 0xf6f8fa}, 0x607c9c, 0xb8ccd8}},
    {"Hot violet haze", {400, 900}, Giant{.jets = 0.3F, .contrast = 0.3F, .turbulence = 0.6F, .ovals = 0, .polar_deg = 50, .hood = -0.2F, .tone = 0.46F, .chevrons = 0.18F},
     {{0x28244c, 0x444074, 0x6c64a0, 0x9c94c0, 0xe0dcec}, 0x583c6c, 0x38406c}},
}};
// clang-format on

}  // namespace

const Subtypes& subtypes_of(PlanetClass planet_class) {
    static constexpr std::array by_class{&temperate, &oceanic, &arid,      &frozen,   &barren,
                                         &volcanic,  &molten,  &gas_giant, &ice_giant};
    return *by_class.at(static_cast<std::size_t>(planet_class));
}

}  // namespace terrella
