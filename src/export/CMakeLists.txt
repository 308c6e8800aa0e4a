terrella_module(export
    SOURCES export.cpp place_parser.cpp sample.cpp
    PUBLIC terrella_terrain
    PRIVATE terrella_climate terrella_gis terrella_render)
