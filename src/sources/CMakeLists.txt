terrella_module(sources
    SOURCES inputs.cpp own_world.cpp paints.cpp palette_file.cpp recipe_outline.cpp settings.cpp sites.cpp
            sketch_paints.cpp source.cpp
    PUBLIC terrella_gis terrella_opening terrella_pack terrella_site terrella_terrain
    PRIVATE terrella_contours terrella_world tomlplusplus::tomlplusplus)
