terrella_module(water
    SOURCES drainage.cpp erosion.cpp lakes.cpp sea.cpp
    PUBLIC terrella_terrain)
