file(GLOB files CONFIGURE_DEPENDS *.cpp)
terrella_module(world
    SOURCES ${files}
    PUBLIC terrella_terrain
    PRIVATE terrella_climate terrella_geology terrella_noise terrella_water
            nlohmann_json::nlohmann_json PkgConfig::highway PkgConfig::zip)
