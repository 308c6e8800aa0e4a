terrella_module(portrait
    SOURCES blocks.cpp cliffs.cpp ground_look.cpp lamplight.cpp plume_cloud.cpp portrait.cpp
            relief.cpp shots.cpp site_scenery.cpp sparks.cpp specks.cpp stones.cpp viewpoints.cpp
    PUBLIC terrella_site terrella_view
    PRIVATE terrella_noise)
