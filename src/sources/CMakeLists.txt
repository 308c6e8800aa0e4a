terrella_module(sources
    SOURCES palette_file.cpp settings.cpp source.cpp
    PUBLIC terrella_gis terrella_pack terrella_terrain
    PRIVATE terrella_contours terrella_world tomlplusplus::tomlplusplus)
