terrella_module(valleys
    SOURCES extents.cpp hillsides.cpp piece.cpp reach.cpp reach_index.cpp refine.cpp river_lines.cpp scale.cpp springs.cpp
            squares.cpp texture.cpp network.cpp overview.cpp trunks.cpp valleys.cpp
    PUBLIC terrella_terrain
    PRIVATE terrella_noise PkgConfig::highway)
