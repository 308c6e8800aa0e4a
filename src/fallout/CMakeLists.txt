terrella_module(fallout
    SOURCES fallout.cpp plume.cpp spokes.cpp sprays.cpp
    PUBLIC terrella_plane)
