terrella_module(earthworks
    SOURCES apron.cpp cone.cpp erase.cpp fissure.cpp lava_lake.cpp pit.cpp shaping.cpp stamp.cpp transplant.cpp
    PUBLIC terrella_plane
    PRIVATE terrella_noise)
