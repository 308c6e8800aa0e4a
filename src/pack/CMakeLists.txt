terrella_module(pack
    SOURCES checkpoint.cpp forecast.cpp level_runs.cpp manifest.cpp neighbourhood.cpp pack_file.cpp pack_terrain.cpp
            pack_writer.cpp pyramid.cpp smoothness.cpp tile_directions.cpp tile_kernels.cpp tile_maker.cpp
    PUBLIC terrella_terrain
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::highway PkgConfig::xxhash)
