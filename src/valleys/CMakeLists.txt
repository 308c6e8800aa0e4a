terrella_module(valleys
    SOURCES hillsides.cpp reach.cpp reach_index.cpp refine.cpp river_lines.cpp scale.cpp squares.cpp
            texture.cpp network.cpp overview.cpp trunks.cpp valleys.cpp
    PUBLIC terrella_terrain
    PRIVATE terrella_noise PkgConfig::highway)
