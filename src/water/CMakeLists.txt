terrella_module(water
    SOURCES drainage.cpp erosion.cpp lakes.cpp river_lines.cpp sea.cpp
    PUBLIC terrella_terrain)
