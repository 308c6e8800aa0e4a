terrella_module(water
    SOURCES drainage.cpp erosion.cpp flood.cpp gorges.cpp lakes.cpp sea.cpp
    PUBLIC terrella_terrain)
