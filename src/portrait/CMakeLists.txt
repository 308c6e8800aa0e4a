terrella_module(portrait
    SOURCES blocks.cpp cliffs.cpp ground_look.cpp lamplight.cpp landmarks.cpp plain_scenery.cpp plume_cloud.cpp
            portrait.cpp relief.cpp shots.cpp site_scenery.cpp sparks.cpp specks.cpp stones.cpp studio.cpp
            umbrella.cpp viewpoints.cpp
    PUBLIC terrella_site terrella_view
    PRIVATE terrella_noise)
