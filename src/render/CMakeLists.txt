terrella_module(render
    SOURCES captions.cpp globe.cpp globe_scene.cpp globe_shading.cpp layer_picture.cpp map.cpp
            map_shading.cpp palette.cpp panels.cpp river_ink.cpp survey.cpp
    PUBLIC terrella_image terrella_terrain
    PRIVATE terrella_climate terrella_noise PkgConfig::highway)
