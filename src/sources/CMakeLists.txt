terrella_module(sources
    SOURCES source.cpp
    PUBLIC terrella_terrain
    PRIVATE terrella_gis terrella_world)
