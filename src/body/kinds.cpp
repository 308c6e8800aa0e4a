#include "body/kinds.h"

namespace terrella {
namespace {

using A = Atmosphere;
using H = Hydrosphere;

// clang-format off
constexpr std::array<ClassKind, 9> classes{{
    {.name = "temperate", .synonyms = "terrestrial,terran,jungle,forest,tropical,earthlike,earth like,garden,continental,habitable",
     .temperature_k = {275, 300}, .bond_albedo = 0.30, .radius_km = {5600, 7200},
     .density = {0.9, 1.08}, .day_hours = {18, 34}, .axial_tilt_deg = {12, 30}, .polar_ice_lat_deg = {68, 78},
     .land_share = 1, .atmospheres = {A::breathable, A::breathable, A::breathable, A::breathable},
     .hydrospheres = {H::ocean, H::ocean, H::ocean, H::seas},
     .inner_heat = 1, .peak_km = 8.8, .max_rivers = 12, .wetness = 1, .erosion = 1},
    {.name = "oceanic", .synonyms = "ocean,water,waterworld,aquatic,pelagic,archipelago",
     .temperature_k = {275, 305}, .bond_albedo = 0.32, .radius_km = {5800, 8200},
     .density = {0.8, 1.0}, .day_hours = {18, 36}, .axial_tilt_deg = {5, 28}, .polar_ice_lat_deg = {76, 86},
     .land_share = 0.3, .atmospheres = {A::breathable, A::breathable, A::breathable, A::dense},
     .hydrospheres = {H::ocean, H::ocean, H::ocean, H::global},
     .inner_heat = 1, .peak_km = 6, .max_rivers = 12, .wetness = 1.15F, .erosion = 1.25F},
    {.name = "arid", .synonyms = "desert,dry,dune",
     .temperature_k = {255, 335}, .bond_albedo = 0.26, .radius_km = {3400, 6800},
     .density = {0.75, 1.02}, .day_hours = {18, 40}, .axial_tilt_deg = {5, 35}, .polar_ice_lat_deg = {79, 87},
     .land_share = 1, .atmospheres = {A::thin, A::thin, A::thin, A::breathable},
     .hydrospheres = {H::trace, H::rivers, H::rivers, H::lakes},
     .inner_heat = 0.7, .peak_km = 9, .max_rivers = 3, .wetness = 0.42F, .erosion = 0.7F},
    {.name = "frozen", .synonyms = "ice,icy,iceball,glacial,snowball,arctic,tundra",
     .temperature_k = {30, 255}, .bond_albedo = 0.55, .radius_km = {2200, 6400},
     .density = {0.5, 0.95}, .day_hours = {16, 48}, .axial_tilt_deg = {2, 30}, .polar_ice_lat_deg = {18, 40},
     .land_share = 1, .atmospheres = {A::thin, A::thin, A::thin, A::trace},
     .hydrospheres = {H::ice, H::ice, H::ice, H::ice},
     .inner_heat = 0.6, .peak_km = 5, .max_rivers = 2, .wetness = 0.8F, .erosion = 0.55F},
    {.name = "barren", .synonyms = "rock,rocky,airless,dead,cratered,lunar,dwarf",
     .temperature_k = {30, 700}, .bond_albedo = 0.12, .radius_km = {800, 3600},
     .density = {0.55, 1.0}, .day_hours = {20, 700}, .axial_tilt_deg = {0, 12}, .polar_ice_lat_deg = {90, 90},
     .land_share = 1, .atmospheres = {A::none, A::none, A::none, A::trace},
     .hydrospheres = {H::none, H::none, H::none, H::none},
     .inner_heat = 0.1, .peak_km = 4.5, .max_rivers = 0, .wetness = 0, .erosion = 0},
    {.name = "volcanic", .synonyms = "volcano,sulphur,sulfur",
     .temperature_k = {90, 700}, .bond_albedo = 0.5, .radius_km = {1500, 6000},
     .density = {0.62, 1.05}, .day_hours = {20, 90}, .axial_tilt_deg = {0, 10}, .polar_ice_lat_deg = {90, 90},
     .land_share = 1, .atmospheres = {A::none, A::trace, A::trace, A::toxic},
     .hydrospheres = {H::none, H::none, H::none, H::none},
     .inner_heat = 5, .peak_km = 7, .max_rivers = 0, .wetness = 0, .erosion = 0},
    {.name = "molten", .synonyms = "lava,magma",
     .temperature_k = {900, 2800}, .bond_albedo = 0.1, .radius_km = {3500, 9000},
     .density = {0.9, 1.25}, .day_hours = {12, 72}, .axial_tilt_deg = {0, 5}, .polar_ice_lat_deg = {90, 90},
     .land_share = 1, .atmospheres = {A::none, A::none, A::trace, A::trace},
     .hydrospheres = {H::none, H::none, H::none, H::none},
     .inner_heat = 5, .peak_km = 3, .max_rivers = 0, .wetness = 0, .erosion = 0},
    {.name = "gas_giant", .synonyms = "jovian,gas,jupiter,hot jupiter,gasgiant",
     .temperature_k = {50, 2500}, .bond_albedo = 0.35, .radius_km = {54000, 80000},
     .density = {0.11, 0.26}, .day_hours = {9, 14}, .axial_tilt_deg = {1, 28}, .polar_ice_lat_deg = {90, 90},
     .land_share = 1, .atmospheres = {A::dense, A::dense, A::dense, A::dense},
     .hydrospheres = {H::none, H::none, H::none, H::none},
     .inner_heat = 0, .peak_km = 0, .max_rivers = 0, .wetness = 0, .erosion = 0},
    {.name = "ice_giant", .synonyms = "neptunian,neptune,neptune like,icegiant,gas dwarf,mini neptune,sub neptune",
     .temperature_k = {35, 900}, .bond_albedo = 0.3, .radius_km = {19000, 29000},
     .density = {0.22, 0.31}, .day_hours = {14, 20}, .axial_tilt_deg = {10, 98}, .polar_ice_lat_deg = {90, 90},
     .land_share = 1, .atmospheres = {A::dense, A::dense, A::dense, A::dense},
     .hydrospheres = {H::none, H::none, H::none, H::none},
     .inner_heat = 0, .peak_km = 0, .max_rivers = 0, .wetness = 0, .erosion = 0},
}};

constexpr std::array<HydrosphereKind, 8> hydrospheres{{
    // name    synonyms                                                  land          wetness
    {"none",   "dry,no,no water,arid",                                   {1, 1},       0},
    {"trace",  "traces,minimal,subsurface,underground,aquifer,aquifers", {0.99, 0.997}, 0.3F},
    {"ice",    "frozen,icy,glacial,glaciers,ice caps,ice sheets,subsurface ocean", {0.5, 0.65}, 0.75F},
    {"rivers", "river,streams,oases",                                    {0.92, 0.96}, 0.75F},
    {"lakes",  "lake,wetlands,swamps",                                   {0.8, 0.88},  0.85F},
    {"seas",   "sea,inland seas,shallow seas",                           {0.48, 0.6},  0.95F},
    {"ocean",  "oceans,oceanic,liquid water,water",                      {0.27, 0.35}, 1},
    {"global", "global ocean,world ocean,waterworld,water world",        {0.02, 0.05}, 1.1F},
}};

constexpr std::array<AtmosphereKind, 6> atmospheres{{
    // name        synonyms                                              pressure         greenhouse
    {"none",       "no,vacuum,airless",                                  {0, 0},          0.6},
    {"trace",      "traces,tenuous,exosphere,very thin,negligible",      {0.001, 0.012},  0.6},
    {"thin",       "sparse,low,light",                                   {0.15, 0.5},     0.7},
    {"breathable", "standard,earthlike,earth like,normal,habitable",     {0.85, 1.2},     0.84},
    {"dense",      "thick,heavy,high",                                   {1.8, 3.2},      0.84},
    {"toxic",      "corrosive,poisonous,unbreathable,caustic,acidic",    {1.2, 6},        1.3},
}};

constexpr std::array<TectonicsKind, 4> tectonics{{
    // name     synonyms                        activity  erosion  geothermal
    {"none",    "no,dead,inactive,stagnant",    0.25F,    1.3F,    0.015F},
    {"low",     "weak,quiet,slow",              0.6F,     1.15F,   0.04F},
    {"active",  "moderate,normal,earthlike",    1,        1,       0.09F},
    {"extreme", "high,violent,very active",     1.35F,    0.8F,    2.5F},
}};
// clang-format on

}  // namespace

std::span<const ClassKind> kinds_of(PlanetClass) {
    return classes;
}

std::span<const HydrosphereKind> kinds_of(Hydrosphere) {
    return hydrospheres;
}

std::span<const AtmosphereKind> kinds_of(Atmosphere) {
    return atmospheres;
}

std::span<const TectonicsKind> kinds_of(Tectonics) {
    return tectonics;
}

}  // namespace terrella
