terrella_module(render
    SOURCES air.cpp captions.cpp globe.cpp globe_scene.cpp globe_shading.cpp layer_picture.cpp map.cpp
            map_shading.cpp normals.cpp paintbox.cpp palette.cpp panels.cpp rings.cpp river_ink.cpp
            survey.cpp system_sheet.cpp tints.cpp
    PUBLIC terrella_image terrella_terrain
    PRIVATE terrella_climate terrella_noise PkgConfig::highway)
