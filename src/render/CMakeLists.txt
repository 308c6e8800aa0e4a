file(GLOB files CONFIGURE_DEPENDS *.cpp)
terrella_module(render
    SOURCES ${files}
    PUBLIC terrella_image terrella_terrain
    PRIVATE terrella_climate terrella_noise PkgConfig::highway)
